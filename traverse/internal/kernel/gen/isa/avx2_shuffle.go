//go:build !neon

package isa

// Permute returns the lanes of v that the low three bits of each index name.
func Permute(v, index Operand) Vector { return binary(asm.VPERMD)(index, v) }

// SwapHalves exchanges the two halves of a vector.
func SwapHalves(v Operand) Vector { return unary(asm.VPERMQ, imm8(0b01_00_11_10))(v) }

// Shuffle reorders the four lanes of each half alike.
func Shuffle(v Operand, lanes [4]int) Vector {
	return unary(asm.VPSHUFD, imm8(lanes[0]|lanes[1]<<2|lanes[2]<<4|lanes[3]<<6))(v)
}

// Compressor moves chosen lanes to the front of a vector, in their order.
type Compressor struct {
	Lanes  Vector // the numbers of the chosen lanes, first
	chosen Scalar
}

// Compress returns the compressor of the lanes that have their bit set.
func Compress(chosen Scalar) Compressor {
	if wide() {
		return compressWide(chosen)
	}
	return CompressWith(CompressTable(), chosen)
}

// CompressTable returns what [CompressWith] needs, for a loop that has a register to spare.
func CompressTable() Scalar {
	return AddressOf(Table("compress", Width/4<<Width, func(i int) (word uint32) {
		for k := range 4 {
			word |= uint32(chosenLane(i/(Width/4), i%(Width/4)*4+k)) << (8 * k)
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

// These take turns between the lanes of two vectors: the first two of each half, or the last two.
var (
	interleave   = [2]Binary{binary(asm.VPUNPCKLDQ), binary(asm.VPUNPCKHDQ)}
	interleave64 = [2]Binary{binary(asm.VPUNPCKLQDQ), binary(asm.VPUNPCKHQDQ)}
)

func storeSecondHalf(to Address, v Vector) { asm.VEXTRACTI128(imm8(1), v, to) }
