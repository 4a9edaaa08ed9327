//go:build !neon

package isa

import (
	"fmt"
	"os"
	"regexp"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// The kinds of operand.
type (
	Operand = operand.Op
	Address = operand.Mem
	Scalar  = reg.GPVirtual
	Vector  = reg.VecVirtual
	Label   = operand.LabelRef
)

var (
	asm    = new(build.Context) // operations are bound to it, so each file overwrites it
	labels int
	tables map[string]Address
)

// beyondAVX2 matches the registers that avo hands out, but only AVX-512 has.
var beyondAVX2 = regexp.MustCompile(`.*\b[XY](1[6-9]|[23]\d)\b`)

// Write runs each kernel's generator, and writes the assembly to a file whose name starts with stem.
func Write(stem string, kernels []func()) error {
	*asm, tables = *build.NewContext(), map[string]Address{}
	asm.ConstraintExpr("!purego")
	for _, generate := range kernels {
		generate()
		asm.VZEROUPPER()
		asm.RET()
	}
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
	return os.WriteFile(stem+"_amd64.s", text, 0o644)
}

// Begin starts a kernel. Its parameters are pointers, declared as in package kernel.
func Begin(name string, parameters ...string) {
	if wide() {
		asm.Function(name + "Wide")
	} else {
		asm.Function(name + "Vector")
	}
	list := ""
	for _, p := range parameters {
		list += p + " *byte,"
	}
	asm.SignatureExpr("func(" + list + ")")
	labels = 0
}

// Pointer returns a parameter.
func Pointer(name string) Scalar {
	r := asm.GP64()
	asm.Load(asm.Param(name), r)
	return r
}

// Local reserves some bytes of the stack.
func Local(bytes int) Address { return asm.AllocLocal(bytes) }

// Table returns the address of constant words. Their number is even.
func Table(name string, length int, entry func(i int) uint32) Address {
	if _, ok := tables[name]; !ok {
		tables[name] = asm.StaticGlobal(name)
		asm.DataAttributes(attr.RODATA | attr.NOPTR)
		for i := 0; i < length; i += 2 {
			asm.AppendDatum(operand.U64(uint64(entry(i)) | uint64(entry(i+1))<<32))
		}
	}
	return tables[name]
}

// NewLabel returns a label that is still to be marked.
func NewLabel(name string) Label {
	labels++
	return Label(fmt.Sprint(name, labels))
}

// Mark puts a label before the next operation.
func Mark(l Label) { asm.Label(string(l)) }
