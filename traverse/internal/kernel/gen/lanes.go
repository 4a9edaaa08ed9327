package main

import (
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// evenLanes makes a permutation narrow 64-bit masks, and doubledLanes widen the first half of 32-bit ones.
func evenLanes() Address {
	return Table("even", Width, func(i int) uint32 { return uint32(2 * i % Width) })
}

func doubledLanes() Address {
	return Table("doubled", Width, func(i int) uint32 { return uint32(i / 2) })
}

// eachBit runs body for each bit of a set that is not empty, from the lowest. It empties the set.
func eachBit(set Scalar, body func(bit Scalar)) {
	more := NewLabel("more")
	Mark(more)
	body(LowestBit(set))
	Put64(set, WithoutLowestBit(set))
	JumpUnlessZero(set, more)
}

// eachVectorOf is like eachBit, for the first lane of each vector that has a bit in the set.
func eachVectorOf(set Scalar, lanes int, body func(first Scalar)) {
	for span := 1; span < lanes; span *= 2 {
		folded := Get64(set)
		ShiftDown(folded, span)
		OrWith(set, folded)
	}
	AndWith(set, Bits64(^uint64(0)/(1<<lanes-1)))
	eachBit(set, body)
}
