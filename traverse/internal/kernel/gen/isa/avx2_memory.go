//go:build !neon

package isa

// Put8 stores the low byte of a scalar or a constant.
func Put8(to Address, from Operand) {
	if constant, ok := from.(immediate); ok {
		asm.MOVB(imm8(int(constant)), to)
		return
	}
	asm.MOVB(from.(Scalar).As8(), to)
}

// JumpIfTrue goes to a label if a bool in memory is true.
func JumpIfTrue(flag Address, to Label) {
	asm.CMPB(flag, imm8(0))
	asm.JNE(to)
}

// JumpIfNegative32 goes to a label if an int32 in memory is negative.
func JumpIfNegative32(x Address, to Label) {
	asm.CMPL(x, imm8(0))
	asm.JLT(to)
}

// PrefetchFar is [Prefetch] for a line that is not needed soon, so that it stops short of the first cache.
func PrefetchFar(m Address) { asm.PREFETCHT1(m) }

// GatherEach is [Gather] with an array for each lane.
func GatherEach(array func(lane int) Scalar, index Operand) Vector {
	indices := Spill(index)
	var join func(first, n int) Vector
	join = func(first, n int) Vector {
		if n == 1 {
			return Broadcast(Item(array(first), Get32(indices.Offset(4*first))))
		}
		front, back := join(first, n/2), join(first+n/2, n/2)
		r := asm.YMM()
		asm.VPBLENDD(imm8((1<<(n/2)-1)<<(first+n/2)), back, front, r)
		return r
	}
	return join(0, Width)
}

// GatherInserting is [Gather] in fewer instructions, for a loop that does little shuffling of its own.
func GatherInserting(array Scalar, index Operand) Vector {
	indices, halves := Spill(index), [2]Vector{asm.YMM(), asm.YMM()}
	for lane := range Width {
		from, half := Item(array, Get32(indices.Offset(4*lane))), halves[lane/4].AsX()
		if lane%4 == 0 {
			asm.VMOVSS(from, half)
		} else {
			asm.VINSERTPS(imm8(lane%4<<4), from, half, half)
		}
	}
	r := asm.YMM()
	asm.VINSERTF128(imm8(1), halves[1].AsX(), halves[0], r)
	return r
}

// LoadColumns reads four numbers at each lane's address, and returns them transposed. Only the
// columns from first up to end are made.
func LoadColumns(from func(lane int) Address, first, end int) (columns [4]Vector) {
	var rows [4]Vector
	for i := range rows {
		rows[i] = LoadHalf(from(i))
		asm.VINSERTI128(imm8(1), from(i+4), rows[i], rows[i])
	}
	for half, zip := range interleave {
		if first > 2*half+1 {
			continue
		}
		front, back := zip(rows[0], rows[1]), zip(rows[2], rows[3])
		if first <= 2*half {
			columns[2*half] = interleave64[0](front, back)
		}
		if 2*half+1 < end {
			columns[2*half+1] = interleave64[1](front, back)
		}
	}
	return columns
}

// StoreWidened stores a vector of float32 as two vectors of float64.
func StoreWidened(to Address, v Vector) {
	upper := asm.XMM()
	asm.VEXTRACTF128(imm8(1), v, upper)
	Store(to, unary(asm.VCVTPS2PD)(v.AsX()))
	Store(to.Offset(4*Width), unary(asm.VCVTPS2PD)(upper))
}
