// Gen writes the assembly twins of package kernel. Each file here mirrors the file of the same name
// there, and takes its offsets from the same structs. Run it with go generate.
package main

import (
	"log"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// families lists the kernels of each assembly file.
var families = map[string][]func(){}

func main() {
	for name, kernels := range families {
		if err := isa.Write("../"+name, kernels); err != nil {
			log.Fatal(err)
		}
	}
}
