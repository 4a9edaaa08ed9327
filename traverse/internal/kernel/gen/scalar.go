package main

import (
	"fmt"
	"reflect"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	op     = operand.Op
	mem    = operand.Mem
	scalar = reg.GPVirtual
)

// begin starts a kernel. Its parameters are pointers, declared as in package kernel.
func begin(name string, parameters ...string) {
	asm.Function(name + "Vector")
	list := ""
	for _, p := range parameters {
		list += p + " *byte,"
	}
	asm.SignatureExpr("func(" + list + ")")
	labels = 0
}

// parameter returns a model of a parameter's struct, and a function that turns a pointer to a part
// of the model into the address of that part of the parameter.
func parameter[T any](name string) (*T, func(part any) mem) {
	return pointee[T](asm.Load(asm.Param(name), asm.GP64()))
}

// pointee does the same for the struct that a register points to.
func pointee[T any](base reg.Register) (*T, func(part any) mem) {
	model := new(T)
	return model, func(part any) mem {
		offset := reflect.ValueOf(part).Pointer() - reflect.ValueOf(model).Pointer()
		if offset >= reflect.TypeFor[T]().Size() {
			panic(fmt.Sprintf("not a part of %T", model))
		}
		return mem{Base: base, Disp: int(offset)}
	}
}

var labels int

func label(name string) operand.LabelRef {
	labels++
	return operand.LabelRef(fmt.Sprint(name, labels))
}

func mark(l operand.LabelRef) { asm.Label(string(l)) }

func imm(x int) op { return operand.I32(x) }

func imm8(x int) op { return operand.U8(x) }

// get64 and get32 copy into a new register; get32 clears its upper half.
func get64(from op) scalar {
	r := asm.GP64()
	asm.MOVQ(from, r)
	return r
}

func get32(from op) scalar {
	r := asm.GP64()
	asm.MOVL(from, r.As32())
	return r
}

// getSigned is like get32, but extends the sign.
func getSigned(from mem) scalar {
	r := asm.GP64()
	asm.MOVLQSX(from, r)
	return r
}

// lengthOf is the address of a slice's length, given that of the slice.
func lengthOf(slice mem) mem { return slice.Offset(8) }

func address(m mem) scalar {
	r := asm.GP64()
	asm.LEAQ(m, r)
	return r
}

// item is the address of a four-byte element.
func item(array, index scalar) mem { return mem{Base: array, Index: index, Scale: 4} }

// loop runs body while the counter, which it raises by stride, is below the limit.
func loop(counter scalar, limit op, stride int, body func()) {
	top, test := label("loop"), label("test")
	asm.JMP(test)
	mark(top)
	body()
	asm.ADDQ(imm(stride), counter)
	mark(test)
	asm.CMPQ(counter, limit)
	asm.JLT(top)
}

// count runs body for a new counter from zero.
func count(limit op, stride int, body func(i scalar)) {
	i := get64(imm(0))
	loop(i, limit, stride, func() { body(i) })
}

// leaveIfAbove jumps when a register is above a bound.
func leaveIfAbove(r scalar, bound int, to operand.LabelRef) {
	asm.CMPQ(r, imm(bound))
	asm.JGT(to)
}

// leaveIfZero jumps when a register is zero.
func leaveIfZero(r scalar, to operand.LabelRef) {
	asm.TESTQ(r, r)
	asm.JZ(to)
}

// tally adds the number of set bits to a sum.
func tally(bits, sum scalar) {
	n := asm.GP64()
	asm.POPCNTQ(bits, n)
	asm.ADDQ(n, sum)
}

// before clears the bits of those lanes of the vector at first that are not before end.
func before(end, first, bits scalar) scalar {
	rest, most := get64(end), get64(imm(width))
	asm.SUBQ(first, rest)
	asm.CMPQ(rest, most)
	asm.CMOVQGT(most, rest)
	asm.BZHIQ(rest, bits, bits)
	return bits
}
