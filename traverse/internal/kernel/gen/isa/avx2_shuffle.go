package isa

import "math/bits"

// Permute returns the lanes of v that the low three bits of each index name.
func Permute(v, index Operand) Vector { return binary(asm.VPERMD)(index, v) }

// SwapHalves exchanges the two halves of a vector.
func SwapHalves(v Operand) Vector { return unary(asm.VPERMQ, imm8(0b01_00_11_10))(v) }

// JoinHalves returns the first half of a, and then the second of b.
func JoinHalves(a, b Operand) Vector {
	r := asm.YMM()
	asm.VPBLENDD(imm8(0xf0), b, Load(a), r)
	return r
}

// Shuffle reorders the four lanes of each half alike.
func Shuffle(v Operand, lanes [4]int) Vector {
	return unary(asm.VPSHUFD, imm8(lanes[0]|lanes[1]<<2|lanes[2]<<4|lanes[3]<<6))(v)
}

// Across64 folds the 64-bit lanes by a minimum or a maximum, and returns the result in every lane.
func Across64(fold Binary, v Vector) Vector {
	v = fold(v, SwapHalves(v))
	return fold(v, Shuffle(v, [4]int{2, 3, 0, 1}))
}

// Compressor moves chosen lanes to the front of a vector, in their order.
type Compressor struct {
	Lanes  Vector // the numbers of the chosen lanes, first
	chosen Scalar
}

// Compress returns the compressor of the lanes that have their bit set.
func Compress(chosen Scalar) Compressor { return CompressWith(CompressTable(), chosen) }

// CompressTable returns what [CompressWith] needs, for a loop that has a register to spare.
func CompressTable() Scalar {
	return AddressOf(Table("compress", Width/4<<Width, func(i int) (word uint32) {
		set := uint(i / (Width / 4))
		for range i % (Width / 4) * 4 {
			set &= set - 1
		}
		for k := 0; k < 4 && set != 0; k++ {
			word |= uint32(bits.TrailingZeros(set)) << (8 * k)
			set &= set - 1
		}
		return word
	}))
}

// CompressWith is [Compress], given its table.
func CompressWith(table, chosen Scalar) Compressor {
	return Compressor{unary(asm.VPMOVZXBD)(At(table).Idx(chosen, Width)), chosen}
}

// Of compresses a vector.
func (c Compressor) Of(v Operand) Vector { return Permute(v, c.Lanes) }

// Advance adds the number of chosen lanes to a length.
func (c Compressor) Advance(length Scalar) { AddTo(length, PopCount(c.chosen)) }

// Transpose takes each half of four vectors as a 4 by 4 matrix, and exchanges its rows and columns.
func Transpose(rows [4]Vector) (columns [4]Vector) {
	for half, interleave := range []Binary{binary(asm.VPUNPCKLDQ), binary(asm.VPUNPCKHDQ)} {
		front, back := interleave(rows[0], rows[1]), interleave(rows[2], rows[3])
		columns[2*half] = binary(asm.VPUNPCKLQDQ)(front, back)
		columns[2*half+1] = binary(asm.VPUNPCKHQDQ)(front, back)
	}
	return columns
}

// Lane64 returns one 64-bit lane, in every lane.
func Lane64(v Operand, lane int) Vector { return unary(asm.VPERMQ, imm8(lane*0b01_01_01_01))(v) }

// WithLane64 returns v with one 64-bit lane taken from another vector.
func WithLane64(v Operand, lane int, from Operand) Vector {
	r := asm.YMM()
	asm.VPBLENDD(imm8(3<<(2*lane)), from, Load(v), r)
	return r
}

// StoreLanes64 stores the first three 64-bit lanes, each at its own address.
func StoreLanes64(to func(lane int) Address, v Vector) {
	StoreFirst64(to(0), v)
	asm.VMOVHPD(v.AsX(), to(1))
	StoreFirst64(to(2), SwapHalves(v))
}

// First returns the first four bytes of a vector.
func First(v Vector) Scalar {
	r := asm.GP64()
	asm.VMOVD(v.AsX(), r.As32())
	return r
}

// ScatterPairs64 stores lane i of a, and then lane i of b, at each address.
func ScatterPairs64(to func(lane int) Address, a, b Operand) {
	first := Load(a)
	for lane, interleave := range []Binary{binary(asm.VPUNPCKLQDQ), binary(asm.VPUNPCKHQDQ)} {
		pairs := interleave(first, b)
		StoreHalf(to(lane), pairs)
		asm.VEXTRACTI128(imm8(1), pairs, to(lane+2))
	}
}

// Interleave takes two vectors that each have one number in every lane, and returns them in turns.
func Interleave(a, b Operand) Vector { return binary(asm.VPUNPCKLDQ)(a, b) }
