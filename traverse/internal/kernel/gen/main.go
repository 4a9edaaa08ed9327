// Gen writes the assembly twins of package kernel. Each file here mirrors the file of the same name
// there, and takes its offsets from the same structs. Run it with go generate.
package main

import (
	"fmt"
	"log"
	"os"
	"regexp"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

var asm = build.NewContext()

// beyondAVX2 matches the registers that avo hands out, but only AVX-512 has.
var beyondAVX2 = regexp.MustCompile(`.*\b[XY](1[6-9]|[23]\d)\b`)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gen FILE")
	}
	asm.ConstraintExpr("!purego")
	for _, kernel := range []func(){step, fetch, sift, prefetch, load, bound, spread, snap, survey, triangles, discs, paint, project, view, outline, enlist, scan, coverTriangles, coverDiscs, chords, transmit, accrue, lit, keep, oval} {
		kernel()
		asm.VZEROUPPER()
		asm.RET()
	}
	if err := write(os.Args[1]); err != nil {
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
