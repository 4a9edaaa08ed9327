// Package isa is the one interface through which kernels emit instructions. A kernel is written once
// in these operations, and a back end gives them for one instruction set: AVX2, or with the build tag
// neon, NEON. An operation's contract stands on its AVX2 form.
//
// A [Vector] has [Width] lanes of 32 bits, or half as many of 64. A mask is a vector whose lanes are
// all ones or all zeros. A [Scalar] has 64 bits. An [Operand] is a vector, a scalar, an [Address] or an
// immediate. Operations return a new register, except those that say that they update one.
//
// Names that end in I work on int32, those that end in 64 on float64, and the others on float32.
package isa

import (
	"fmt"
	"math"
	"reflect"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Width is the number of 32-bit lanes in a vector.
const Width = kernel.Width

// Lanes is [Width], or twice that while a twin for AVX-512 is written. Kernels that have such a twin count by it.
var Lanes = Width

// Fields turns a pointer to a part of a model struct into the address of that part at run time.
type Fields func(part any) Address

// Parameter returns a model of the struct that a parameter points to, and its fields.
func Parameter[T any](name string) (*T, Fields) { return Pointee[T](Pointer(name)) }

// Pointee returns a model of the struct that a scalar points to, and its fields.
func Pointee[T any](base Scalar) (*T, Fields) {
	model := new(T)
	return model, func(part any) Address {
		offset := reflect.ValueOf(part).Pointer() - reflect.ValueOf(model).Pointer()
		if offset >= reflect.TypeFor[T]().Size() {
			panic(fmt.Sprintf("not a part of %T", model))
		}
		return At(base).Offset(int(offset))
	}
}

// SizeOf returns the bytes in a T.
func SizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

// LengthOf is the address of a slice's length, given that of the slice.
func LengthOf(slice Address) Address { return slice.Offset(8) }

// Item is the address of a four-byte element.
func Item(array, index Scalar) Address { return At(array).Idx(index, 4) }

// Integer is a constant vector.
func Integer(x int32) Address {
	return Table(fmt.Sprintf("all%08x", uint32(x)), Lanes, func(int) uint32 { return uint32(x) })
}

// Float is a constant vector.
func Float(x float32) Address { return Integer(int32(math.Float32bits(x))) }

// Bits64 is a constant vector of 64-bit lanes.
func Bits64(x uint64) Address {
	return Table(fmt.Sprintf("all%016x", x), Width, func(i int) uint32 { return uint32(x >> (32 * (i & 1))) })
}

// Float64 is a constant vector.
func Float64(x float64) Address { return Bits64(math.Float64bits(x)) }

// LaneNumbers counts from 0.
func LaneNumbers() Address { return Table("lanes", Lanes, func(i int) uint32 { return uint32(i) }) }

// MaskOf returns the mask of the lanes that have their bit set.
func MaskOf(bits Scalar) Vector {
	each := Table("laneBits", Width, func(i int) uint32 { return 1 << i })
	return EqualI(And(Broadcast(bits), each), each)
}

// Abs clears the signs.
func Abs(v Operand) Vector { return And(v, Integer(math.MaxInt32)) }

// Abs64 clears the signs.
func Abs64(v Operand) Vector { return And(v, Bits64(math.MaxInt64)) }

// FlipSign negates the lanes of v in which like is negative.
func FlipSign(v, like Operand) Vector { return Xor(And(like, Integer(math.MinInt32)), v) }

// Dot returns the sum of the products of pairs, from the left.
func Dot(pairs ...Operand) Vector { return sumOfProducts(Add, Mul, pairs) }

// Dot64 returns the sum of the products of pairs, from the left.
func Dot64(pairs ...Operand) Vector { return sumOfProducts(Add64, Mul64, pairs) }

func sumOfProducts(add, mul Binary, pairs []Operand) Vector {
	sum := mul(pairs[0], pairs[1])
	for i := 2; i < len(pairs); i += 2 {
		sum = add(sum, mul(pairs[i], pairs[i+1]))
	}
	return sum
}

// Binary is an operation on two vectors. Given more, it folds from the left.
type Binary func(a Operand, rest ...Operand) Vector

// Spill keeps a vector on the stack.
func Spill(v Operand) Address {
	slot := Local(4 * Lanes)
	Store(slot, v)
	return slot
}

// CountBits adds the number of set bits to a sum.
func CountBits(sum, bits Scalar) { AddTo(sum, PopCount(bits)) }

// Loop runs body while the counter, which it raises by stride, is below the limit.
func Loop(counter Scalar, limit Operand, stride int, body func()) {
	top, test := NewLabel("loop"), NewLabel("test")
	Jump(test)
	Mark(top)
	body()
	AddTo(counter, Imm(stride))
	Mark(test)
	JumpIf(counter, Less, limit, top)
}

// Count runs body for a new counter from zero.
func Count(limit Operand, stride int, body func(i Scalar)) {
	i := Get64(Imm(0))
	Loop(i, limit, stride, func() { body(i) })
}

// Condition compares two scalars.
type Condition uint8

// The conditions. They take the scalars as signed, unless they say otherwise.
const (
	Equal Condition = iota
	NotEqual
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	NotBelowUnsigned
)
