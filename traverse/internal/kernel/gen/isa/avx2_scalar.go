//go:build !neon

package isa

import "github.com/mmcloughlin/avo/operand"

type immediate = operand.I32

// Imm is a scalar constant.
func Imm(x int) Operand { return immediate(x) }

func imm8(x int) Operand { return operand.U8(x) }

// At is the address that a scalar holds.
func At(base Scalar) Address { return Address{Base: base} }

// AddressOf returns an address as a scalar.
func AddressOf(m Address) Scalar {
	r := asm.GP64()
	asm.LEAQ(m, r)
	return r
}

// Get64 copies eight bytes, a scalar or a constant.
func Get64(from Operand) Scalar {
	r := asm.GP64()
	asm.MOVQ(from, r)
	return r
}

// Get32 copies four bytes, and clears the upper half.
func Get32(from Operand) Scalar {
	r := asm.GP64()
	asm.MOVL(low32(from), r.As32())
	return r
}

// Get8 copies one byte, and clears the rest.
func Get8(from Address) Scalar {
	r := asm.GP64()
	asm.MOVBQZX(from, r)
	return r
}

// GetSigned32 copies four bytes, and extends their sign.
func GetSigned32(from Address) Scalar {
	r := asm.GP64()
	asm.MOVLQSX(from, r)
	return r
}

// Put64 stores a scalar or a constant, or updates a scalar.
func Put64(to, from Operand) { asm.MOVQ(from, to) }

// Put32 stores the low four bytes of a scalar or a constant.
func Put32(to Address, from Operand) { asm.MOVL(low32(from), to) }

func low32(x Operand) Operand {
	if r, ok := x.(Scalar); ok {
		return r.As32()
	}
	return x
}

// AddTo updates a scalar, or eight bytes of memory. So do the operations that follow it.
func AddTo(to, x Operand) { asm.ADDQ(x, to) }

// SubFrom subtracts.
func SubFrom(to, x Operand) { asm.SUBQ(x, to) }

// AndWith keeps the bits that x has.
func AndWith(to, x Operand) { asm.ANDQ(x, to) }

// OrWith sets the bits that x has.
func OrWith(to, x Operand) { asm.ORQ(x, to) }

// ClearBits clears the bits that x has.
func ClearBits(to, x Scalar) { asm.ANDNQ(to, x, to) }

// MulBy multiplies.
func MulBy(to Scalar, x Operand) { asm.IMULQ(x, to) }

// XorWith flips the bits that x has.
func XorWith(to, x Operand) { asm.XORQ(x, to) }

// ShiftUp moves the bits up.
func ShiftUp(to Scalar, bits int) { asm.SHLQ(imm8(bits), to) }

// ShiftDown moves the bits down, and brings in zeros.
func ShiftDown(to Scalar, bits int) { asm.SHRQ(imm8(bits), to) }

// Times returns a product.
func Times(x Operand, factor int) Scalar {
	r := asm.GP64()
	asm.IMUL3Q(Imm(factor), x, r)
	return r
}

// ShiftedUp returns x with its bits moved up by a count below 64.
func ShiftedUp(x, count Scalar) Scalar {
	r := asm.GP64()
	asm.SHLXQ(count, x, r)
	return r
}

// ShiftedDown returns x with its bits moved down by a count below 64.
func ShiftedDown(x, count Scalar) Scalar {
	r := asm.GP64()
	asm.SHRXQ(count, x, r)
	return r
}

// LowBits returns the lowest bits of x, for a count below 64.
func LowBits(x, count Scalar) Scalar {
	r := asm.GP64()
	asm.BZHIQ(count, x, r)
	return r
}

// PopCount returns the number of lanes that have their bit set.
func PopCount(lanes Scalar) Scalar {
	r := asm.GP64()
	asm.POPCNTQ(lanes, r)
	return r
}

// LowestBit returns the number of the lowest set bit. If there is none, the result has no meaning.
func LowestBit(bits Scalar) Scalar {
	r := asm.GP64()
	asm.TZCNTQ(bits, r)
	return r
}

// HighestBit returns the number of the highest set bit. If there is none, the result has no meaning.
func HighestBit(bits Scalar) Scalar {
	r := asm.GP64()
	asm.BSRQ(bits, r)
	return r
}

// WithoutLowestBit returns the bits with the lowest set one cleared.
func WithoutLowestBit(bits Scalar) Scalar {
	r := asm.GP64()
	asm.BLSRQ(bits, r)
	return r
}

// Before clears, in place, the bits of those lanes of the vector at first that are not before end.
func Before(end Operand, first, bits Scalar) Scalar {
	rest, most := Get64(end), Get64(Imm(Width))
	asm.SUBQ(first, rest)
	asm.CMPQ(rest, most)
	asm.CMOVQGT(most, rest)
	asm.BZHIQ(rest, bits, bits)
	return bits
}

// CountIfBelow adds 1 to a sum if a is below b, taken as unsigned, without a branch.
func CountIfBelow(sum, a, b Scalar) {
	asm.CMPQ(a, b)
	asm.ADCQ(imm8(0), sum)
}

// CountIfZero adds 1 to a sum if x is zero, without a branch.
func CountIfZero(sum, x Scalar) {
	asm.CMPQ(x, imm8(1))
	asm.ADCQ(imm8(0), sum)
}

// CountUnlessZero adds 1 to a sum unless x is zero, without a branch.
func CountUnlessZero(sum, x Scalar) {
	asm.CMPQ(x, imm8(1))
	asm.SBBQ(operand.I8(-1), sum)
}

// MoveIf updates a scalar if a stands to b as the condition says, without a branch.
func MoveIf(a Operand, c Condition, b Operand, to Scalar, from Operand) {
	asm.CMPQ(a, b)
	[...]func(mr, r Operand){
		Equal: asm.CMOVQEQ, NotEqual: asm.CMOVQNE, Less: asm.CMOVQLT, LessOrEqual: asm.CMOVQLE,
		Greater: asm.CMOVQGT, GreaterOrEqual: asm.CMOVQGE, NotBelowUnsigned: asm.CMOVQCC,
	}[c](from, to)
}

// Jump goes to a label.
func Jump(to Label) { asm.JMP(to) }

// JumpIf goes to a label if a stands to b as the condition says.
func JumpIf(a Operand, c Condition, b Operand, to Label) {
	asm.CMPQ(a, b)
	[...]func(Operand){
		Equal: asm.JEQ, NotEqual: asm.JNE, Less: asm.JLT, LessOrEqual: asm.JLE,
		Greater: asm.JGT, GreaterOrEqual: asm.JGE, NotBelowUnsigned: asm.JCC,
	}[c](to)
}

// JumpIfZero goes to a label if x is zero.
func JumpIfZero(x Scalar, to Label) {
	asm.TESTQ(x, x)
	asm.JZ(to)
}

// JumpUnlessZero goes to a label unless x is zero.
func JumpUnlessZero(x Scalar, to Label) {
	asm.TESTQ(x, x)
	asm.JNZ(to)
}

// JumpIfAnyBit goes to a label if x has any of the bits.
func JumpIfAnyBit(x Scalar, bits int, to Label) {
	asm.TESTQ(operand.U32(bits), x)
	asm.JNZ(to)
}

// Prefetch asks for a cache line. Any address will do.
func Prefetch(m Address) { asm.PREFETCHT0(m) }
