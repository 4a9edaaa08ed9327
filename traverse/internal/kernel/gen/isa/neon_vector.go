//go:build neon

package isa

import (
	"fmt"
	"math"
	"strings"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/arm64"
)

func vectorOf(first, second arm64.Reg) Vector { return &vector{halves: [2]arm64.Reg{first, second}} }

func eachHalf(emit func(h int) arm64.Reg) Vector { return vectorOf(emit(0), emit(1)) }

// twice returns a vector whose halves are alike. What is done to both is then done once.
func twice(r arm64.Reg) Vector { return vectorOf(r, half(move, r)) }

func (v Vector) masking(bits int) Vector {
	v.maskBits = bits
	return v
}

// lanewise applies an instruction to each half of its operands.
func lanewise(op arm64.Op, operands ...Operand) Vector {
	var halves [2][]arm64.Reg
	for _, x := range operands {
		for h, r := range Load(x).halves {
			halves[h] = append(halves[h], r)
		}
	}
	return eachHalf(func(h int) arm64.Reg { return half(op, halves[h]...) })
}

// insert changes a part of a register that nothing else has read.
func insert(into arm64.Reg, op arm64.Op, from arm64.Reg) {
	op.Kind = arm64.Insert
	asm.Emit(op, into, from)
}

func Load(v Operand) Vector {
	if r, ok := v.(Vector); ok {
		return r
	}
	return eachHalf(func(h int) arm64.Reg { return loadHalf(v.(Address).Offset(16 * h)) })
}

func Copy(v Operand) Vector { return lanewise(move, v) }

func Store(to, v Operand) {
	from := Load(v)
	for h, r := range from.halves {
		switch to := to.(type) {
		case Address:
			lanes.store(to.Offset(16*h), r)
		case Vector:
			if from.maskBits < to.maskBits {
				panic("a register that began as a mask gets other values: begin it with Copy")
			}
			asm.Emit(move, to.halves[h], r)
		}
	}
}

func Zero() Vector { return Load(Integer(0)) }

func Broadcast(from Operand) Vector {
	if m, ok := from.(Address); ok {
		return replicate(m, lane32, "S4")
	}
	return twice(half(pure("VDUP R{0}, V{d}.S4"), value(from)))
}

func Broadcast64(from Address) Vector { return replicate(from, lane64, "D2") }

// replicate takes the shorter way: the load that fills all lanes has no offset.
func replicate(m Address, lane access, arrangement string) Vector {
	if m.Disp < 4096 {
		return twice(half(op(arm64.Load, "VLD1R (R{0}), [V{d}.%s]", arrangement), AddressOf(m).Reg))
	}
	return twice(half(pure("VDUP V{0}.%c[0], V{d}.%s", arrangement[0], arrangement), lane.load(m)))
}

func StoreFirst(to Address, v Vector) { lane32.store(to, v.halves[0]) }

func StoreFirst64(to Address, v Vector) { lane64.store(to, v.halves[0]) }

func LoadHalf(from Address) Vector { return twice(loadHalf(from)) }

func StoreHalf(to Address, v Vector) { lanes.store(to, v.halves[0]) }

// native is an instruction of two operands that Go's assembler has.
func native(mnemonic, arrangement string) arm64.Op {
	return pure("%s V{1}.%s, V{0}.%[2]s, V{d}.%[2]s", mnemonic, arrangement)
}

// threeSame and twoSame are forms of instruction on 32-bit lanes, as Arm's manual names them.
func threeSame(encoding uint32, mnemonic string) arm64.Op {
	return word(encoding, mnemonic+" v{d}.4s, v{0}.4s, v{1}.4s")
}

func twoSame(encoding uint32, mnemonic string) arm64.Op {
	return word(encoding, mnemonic+" v{d}.4s, v{0}.4s")
}

// wide returns the same instruction on 64-bit lanes.
func wide(op arm64.Op) arm64.Op { return word(op.Word|1<<22, strings.ReplaceAll(op.Text, "4s", "2d")) }

var (
	fadd, fsub          = threeSame(0x4e20d400, "fadd"), threeSame(0x4ea0d400, "fsub")
	fmul, fdiv          = threeSame(0x6e20dc00, "fmul"), threeSame(0x6e20fc00, "fdiv")
	fminnm, fmaxnm      = threeSame(0x4ea0c400, "fminnm"), threeSame(0x4e20c400, "fmaxnm")
	fcmgt, fcmge, fcmeq = threeSame(0x6ea0e400, "fcmgt"), threeSame(0x6e20e400, "fcmge"), threeSame(0x4e20e400, "fcmeq")
	facgt               = threeSame(0x6ea0ec00, "facgt")
	fsqrt, frintn       = twoSame(0x6ea1f800, "fsqrt"), twoSame(0x4e218800, "frintn")
	frintm, frintp      = twoSame(0x4e219800, "frintm"), twoSame(0x4ea18800, "frintp")
	fcvtns, fcvtzs      = twoSame(0x4e21a800, "fcvtns"), twoSame(0x4ea1b800, "fcvtzs")
	scvtf, neg          = twoSame(0x4e21d800, "scvtf"), twoSame(0x6ea0b800, "neg")
	mul, cmgt           = threeSame(0x4ea09c00, "mul"), threeSame(0x4ea03400, "cmgt")
	smin, smax          = threeSame(0x4ea06c00, "smin"), threeSame(0x4ea06400, "smax")
	ushl, sshl          = threeSame(0x6ea04400, "ushl"), threeSame(0x4ea04400, "sshl")
	cmlt                = word(0x4ea0a800, "cmlt v{d}.4s, v{0}.4s, #0")
	bic                 = word(0x4e601c00, "bic v{d}.16b, v{0}.16b, v{1}.16b")
)

func folding(pair func(a, b Operand) Vector) Binary {
	return func(a Operand, rest ...Operand) Vector {
		left := Load(a)
		for _, b := range rest {
			left = pair(left, b)
		}
		return left
	}
}

func binary(op arm64.Op) Binary {
	return folding(func(a, b Operand) Vector { return lanewise(op, a, b) })
}

func swapped(op Binary) Binary { return folding(func(a, b Operand) Vector { return op(b, a) }) }

func unary(op arm64.Op) func(Operand) Vector {
	return func(v Operand) Vector { return lanewise(op, v) }
}

// extreme is a minimum or a maximum that keeps a only where it wins. The instruction for it treats NaN and the signs
// of zero otherwise, so it serves only against a constant which is not the zero that it would get wrong.
func extreme(wins Binary, direct arm64.Op, wrongZero uint32) Binary {
	return folding(func(a, b Operand) Vector {
		if words, ok := known(b); ok && words[1] != wrongZero {
			return lanewise(direct, a, b)
		}
		b = Load(b)
		return lanewise(arm64.Op{Kind: arm64.Select}, wins(a, b), a, b)
	})
}

var (
	Add, Sub, Mul, Div         = binary(fadd), binary(fsub), binary(fmul), binary(fdiv)
	Add64, Sub64, Mul64, Div64 = binary(wide(fadd)), binary(wide(fsub)), binary(wide(fmul)), binary(wide(fdiv))
	AddI, SubI, MulI           = binary(native("VADD", "S4")), binary(native("VSUB", "S4")), binary(mul)
	Min, Max                   = extreme(Below, fminnm, 0), extreme(swapped(Below), fmaxnm, 1<<31)
	Min64, Max64               = extreme(Below64, wide(fminnm), 0), extreme(swapped(Below64), wide(fmaxnm), 1<<31)
	MinI, MaxI, MinUnsigned    = binary(smin), binary(smax), binary(native("VUMIN", "S4"))
	Sqrt, Sqrt64               = unary(fsqrt), unary(wide(fsqrt))
	Floor, Ceil                = unary(frintm), unary(frintp)
	Floor64, Ceil64, Round64   = unary(wide(frintm)), unary(wide(frintp)), unary(wide(frintn))
)

func AddInto(sum Vector, x Operand) { Store(sum, Add(sum, x)) }

func MinUnsignedInto(least Vector, x Operand) { Store(least, MinUnsigned(least, x)) }

func FlipSignI(v, like Operand) Vector {
	negative := signs(like, 32)
	return SubI(Xor(v, negative), negative)
}

func compare(op arm64.Op, bits int) Binary {
	return folding(func(a, b Operand) Vector { return lanewise(op, a, b).masking(bits) })
}

var (
	Below, AtMost     = swapped(compare(fcmgt, 32)), swapped(compare(fcmge, 32))
	Below64, AtMost64 = swapped(compare(wide(fcmgt), 64)), swapped(compare(wide(fcmge), 64))
	Equal64           = compare(wide(fcmeq), 64)
	AboveI, EqualI    = compare(cmgt, 32), compare(native("VCMEQ", "S4"), 32)
)

func bitwise(op arm64.Op) Binary {
	return folding(func(a, b Operand) Vector {
		left, right := Load(a), Load(b)
		return lanewise(op, left, right).masking(min(left.maskBits, right.maskBits))
	})
}

func shiftRightEach(op arm64.Op) Binary {
	return folding(func(v, bits Operand) Vector { return lanewise(op, v, lanewise(neg, bits)) })
}

var (
	And, Or, Xor, AndNot          = bitwise(native("VAND", "B16")), bitwise(native("VORR", "B16")), bitwise(native("VEOR", "B16")), swapped(bitwise(bic))
	ShiftLeftEach, ShiftRightEach = binary(ushl), shiftRightEach(ushl)
	ShiftRightSignedEach          = shiftRightEach(sshl)
)

func ShiftLeft(v Operand, bits int) Vector {
	return shift(pure("VSHL $%d, V{0}.S4, V{d}.S4", bits), v, bits)
}

func ShiftRight(v Operand, bits int) Vector {
	return shift(pure("VUSHR $%d, V{0}.S4, V{d}.S4", bits), v, bits)
}

func ShiftRightSigned(v Operand, bits int) Vector {
	return shift(word(0x4f000400|uint32(64-bits)<<16, fmt.Sprint("sshr v{d}.4s, v{0}.4s, #", bits)), v, bits)
}

func shift(op arm64.Op, v Operand, bits int) Vector {
	if bits == 0 {
		return Load(v)
	}
	return lanewise(op, v)
}

var ToFloat, Nearest, Truncate = unary(scvtf), unary(fcvtns), unary(fcvtzs)

func LoadIntegers64(from Address) Vector { return Widen(LoadHalf(from)) }

func Widen(v Vector) Vector {
	first, second := word(0x0f20a400, "sxtl v{d}.2d, v{0}.2s"), word(0x4f20a400, "sxtl2 v{d}.2d, v{0}.4s")
	return lanewise(wide(scvtf), vectorOf(half(first, v.halves[0]), half(second, v.halves[0])))
}

func Narrow(v Vector) Vector {
	r := half(word(0x0e616800, "fcvtn v{d}.2s, v{0}.2d"), v.halves[0])
	insert(r, word(0x4e616800, "fcvtn2 v{d}.4s, v{0}.2d"), v.halves[1])
	return vectorOf(r, Zero().halves[1])
}

// lowWords packs the low halves of 64-bit lanes into the first half of a vector.
func lowWords(v Vector) Vector {
	return vectorOf(half(native("VUZP1", "S4"), v.halves[:]...), Zero().halves[1])
}

func Nearest64(v Vector) Vector { return lowWords(lanewise(wide(fcvtns), v)) }

func NearestOrLeast64(v Vector) Vector {
	fits := lowWords(lanewise(wide(facgt), Float64(math.MaxInt32+0.5), v)).masking(32)
	return Blend(fits, Nearest64(v), Integer(math.MinInt32))
}

// signs returns a mask of the lanes of so many bits that are negative.
func signs(x Operand, bits int) Vector {
	v := Load(x)
	switch {
	case v.maskBits >= bits:
		return v
	case bits == 32:
		return lanewise(cmlt, v)
	}
	return lanewise(wide(cmlt), v)
}

func Blend(mask, yes, no Operand) Vector {
	return lanewise(arm64.Op{Kind: arm64.Select}, signs(mask, 32), yes, no)
}

func Blend64(mask, yes, no Operand) Vector {
	return lanewise(arm64.Op{Kind: arm64.Select}, signs(mask, 64), yes, no)
}

func MoveMask(mask Operand) Scalar {
	return moveMask(Load(mask), "H8", word(0x4e60a800, "cmlt v{d}.8h, v{0}.8h, #0"), [4]uint32{1 | 2<<16, 4 | 8<<16, 16 | 32<<16, 64 | 128<<16})
}

func MoveMask64(mask Operand) Scalar { return moveMask(Load(mask), "S4", cmlt, [4]uint32{1, 2, 4, 8}) }

// moveMask packs the upper half of each lane into one register, and sums a bit for each that is negative.
func moveMask(v Vector, arrangement string, negative arm64.Op, laneBits [4]uint32) Scalar {
	packed := half(native("VUZP2", arrangement), v.halves[:]...)
	if v.maskBits == 0 {
		packed = half(negative, packed)
	}
	sum := half(pure("VADDV V{0}.%s, V{d}", arrangement), half(native("VAND", "B16"), packed, constantHalf(laneBits)))
	return First(vectorOf(sum, sum))
}
