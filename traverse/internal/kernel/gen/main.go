// Gen writes the assembly twins of package kernel. Each file here mirrors the file of the same name
// there, and takes its offsets from the same structs. Run it with go generate.
package main

import (
	"log"
	"maps"
	"os"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// families lists the kernels of each assembly file.
var families = map[string][]func(){}

func main() {
	if len(os.Args) != 2 || families[os.Args[1]] == nil {
		log.Fatalf("usage: gen FAMILY, one of %v", slices.Sorted(maps.Keys(families)))
	}
	if err := isa.Write("../"+os.Args[1], families[os.Args[1]]); err != nil {
		log.Fatal(err)
	}
}
