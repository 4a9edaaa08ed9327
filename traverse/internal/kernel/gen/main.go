// Gen writes the assembly twins of package kernel. Each file here mirrors the file of the same name
// there, and takes its offsets from the same structs. Run it with go generate.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"regexp"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

var asm = build.NewContext()

// beyondAVX2 matches the registers that avo hands out, but only AVX-512 has.
var beyondAVX2 = regexp.MustCompile(`.*\b[XY](1[6-9]|[23]\d)\b`)

// families lists the kernels of each assembly file.
var families = map[string][]func(){}

func main() {
	if len(os.Args) != 2 || families[os.Args[1]] == nil {
		log.Fatalf("usage: gen FAMILY, one of %v", slices.Sorted(maps.Keys(families)))
	}
	asm.ConstraintExpr("!purego")
	for _, kernel := range families[os.Args[1]] {
		kernel()
		asm.VZEROUPPER()
		asm.RET()
	}
	if err := write("../" + os.Args[1] + "_amd64.s"); err != nil {
		log.Fatal(err)
	}
}

func write(path string) error {
	file, err := asm.Result()
	if err != nil {
		return err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return err
	}
	text, err := printer.NewGoAsm(printer.Config{Name: "gen"}).Print(file)
	if err != nil {
		return err
	}
	if extra := beyondAVX2.Find(text); extra != nil {
		return fmt.Errorf("a kernel needs more registers than there are: %s", extra)
	}
	return os.WriteFile(path, text, 0o644)
}
