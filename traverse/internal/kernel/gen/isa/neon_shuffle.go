//go:build neon

package isa

import "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/arm64"

// bytesOf returns the numbers of a lane's four bytes.
func bytesOf(lane int) uint32 { return uint32(lane)*0x04040404 + 0x03020100 }

var lookUp = op(arm64.Lookup, "VTBL V{2}.B16, [V{0}.B16, V{1}.B16], V{d}.B16")

// permuteBytes returns the bytes of v that those of an index name. They move in whole lanes.
func permuteBytes(v, index Vector) Vector {
	picked := eachHalf(func(h int) arm64.Reg { return half(lookUp, v.halves[0], v.halves[1], index.halves[h]) })
	return picked.masking(min(v.maskBits, 32))
}

func Permute(v, index Operand) Vector {
	if words, ok := known(index); ok {
		return rearrange(v, func(lane int) int { return int(words[lane]) })
	}
	first := MulI(And(index, Integer(Width-1)), Integer(0x04040404))
	return permuteBytes(Load(v), Or(first, Integer(int32(bytesOf(0)))))
}

// shuffles has the orders of one register's lanes that need no table.
var shuffles = map[[4]int]arm64.Op{
	{0, 1, 2, 3}: move,
	{0, 0, 0, 0}: pure("VDUP V{0}.S[0], V{d}.S4"),
	{0, 1, 0, 1}: pure("VDUP V{0}.D[0], V{d}.D2"),
	{2, 3, 2, 3}: pure("VDUP V{0}.D[1], V{d}.D2"),
	{1, 0, 3, 2}: pure("VREV64 V{0}.S4, V{d}.S4"),
	{2, 3, 0, 1}: pure("VEXT $8, V{0}.B16, V{0}.B16, V{d}.B16"),
	{0, 0, 1, 1}: pure("VZIP1 V{0}.S4, V{0}.S4, V{d}.S4"),
	{2, 2, 3, 3}: pure("VZIP2 V{0}.S4, V{0}.S4, V{d}.S4"),
}

// rearrange is a permutation that is known beforehand. Each half takes the even lanes, or lanes of one half.
func rearrange(x Operand, source func(lane int) int) Vector {
	v := Load(x)
	return eachHalf(func(h int) arm64.Reg {
		order := [4]int{source(4 * h), source(4*h + 1), source(4*h + 2), source(4*h + 3)}
		if order == [4]int{0, 2, 4, 6} {
			return lowWords(v).halves[0]
		}
		from := order[0] / 4
		var bytes [4]uint32
		for lane := range order {
			if order[lane]/4 != from {
				panic("a half draws on both halves")
			}
			order[lane] %= 4
			bytes[lane] = bytesOf(order[lane])
		}
		if shuffle, ok := shuffles[order]; ok {
			return half(shuffle, v.halves[from])
		}
		return half(pure("VTBL V{1}.B16, [V{0}.B16], V{d}.B16"), v.halves[from], constantHalf(bytes))
	}).masking(min(v.maskBits, 32))
}

func SwapHalves(v Operand) Vector { return rearrange(v, func(lane int) int { return lane ^ Width/2 }) }

func Shuffle(v Operand, lanes [4]int) Vector {
	return rearrange(v, func(lane int) int { return lane&^3 + lanes[lane&3] })
}

func Lane64(v Operand, lane int) Vector { return rearrange(v, func(i int) int { return 2*lane + i&1 }) }

type Compressor struct {
	Lanes  Vector
	bytes  Vector
	chosen Scalar
}

func Compress(chosen Scalar) Compressor { return CompressWith(CompressTable(), chosen) }

func CompressTable() Scalar {
	return AddressOf(Table("compress", Width<<Width, func(i int) uint32 { return bytesOf(chosenLane(i/Width, i%Width)) }))
}

func CompressWith(table, chosen Scalar) Compressor {
	bytes := Load(At(&scalar{general(pure("ADD R{1}<<5, R{0}, R{d}"), table.Reg, chosen.Reg)}))
	return Compressor{ShiftRight(bytes, 26), bytes, chosen} // a quarter of the number of each lane's last byte
}

func (c Compressor) Of(v Operand) Vector { return permuteBytes(Load(v), c.bytes) }

var (
	interleave   = [2]Binary{binary(native("VZIP1", "S4")), binary(native("VZIP2", "S4"))}
	interleave64 = [2]Binary{binary(native("VZIP1", "D2")), binary(native("VZIP2", "D2"))}
)

func WithLane64(v Operand, lane int, from Operand) Vector {
	r := Copy(v)
	insert(r.halves[lane/2], pure("VMOV V{0}.D[%d], V{d}.D[%[1]d]", lane%2), Load(from).halves[lane/2])
	return r
}

func StoreLanes64(to func(lane int) Address, v Vector) {
	StoreFirst64(to(0), v)
	StoreFirst64(to(1), Lane64(v, 1))
	StoreFirst64(to(2), SwapHalves(v))
}

func First(v Vector) Scalar { return &scalar{general(pure("FMOVS F{0}, R{d}"), v.halves[0])} }

func storeSecondHalf(to Address, v Vector) { StoreHalf(to, SwapHalves(v)) }
