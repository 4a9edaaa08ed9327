package isa

import "math/bits"

// Across64 folds the 64-bit lanes by a minimum or a maximum, and returns the result in every lane.
func Across64(fold Binary, v Vector) Vector {
	v = fold(v, SwapHalves(v))
	return fold(v, Shuffle(v, [4]int{2, 3, 0, 1}))
}

// Advance adds the number of chosen lanes to a length.
func (c Compressor) Advance(length Scalar) { AddTo(length, PopCount(c.chosen)) }

// chosenLane returns the number of a set's kth lane, or 0 if it has too few.
func chosenLane(set, k int) int {
	for range k {
		set &= set - 1
	}
	return bits.TrailingZeros(uint(set)|1<<Width) % Width
}

// Gather loads the four-byte elements of an array that the lanes of index name.
// It goes lane by lane, since on most processors that beats the gather instruction.
func Gather(array Scalar, index Operand) Vector {
	return GatherEach(func(int) Scalar { return array }, index)
}

// Transpose takes each half of four vectors as a 4 by 4 matrix, and exchanges its rows and columns.
func Transpose(rows [4]Vector) (columns [4]Vector) {
	for half, zip := range interleave {
		front, back := zip(rows[0], rows[1]), zip(rows[2], rows[3])
		columns[2*half] = interleave64[0](front, back)
		columns[2*half+1] = interleave64[1](front, back)
	}
	return columns
}

// ScatterPairs64 stores lane i of a, and then lane i of b, at each address.
func ScatterPairs64(to func(lane int) Address, a, b Operand) {
	first := Load(a)
	for lane, zip := range interleave64 {
		pairs := zip(first, b)
		StoreHalf(to(lane), pairs)
		storeSecondHalf(to(lane+2), pairs)
	}
}

// Interleave takes two vectors that each have one number in every lane, and returns them in turns.
func Interleave(a, b Operand) Vector { return interleave[0](a, b) }
