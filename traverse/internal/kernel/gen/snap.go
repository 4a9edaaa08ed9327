package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func snap() {
	Begin("snap", "s")
	s, at := Parameter[kernel.Snapper]("s")
	for k := range s.Columns {
		var from [3]Scalar
		for a := range from {
			from[a] = AddressOf(At(Get64(at(&s.Columns[k][a]))).Idx(Get64(at(&s.First)), 8))
		}
		Count(at(&s.Count), Width, func(i Scalar) {
			for _, half := range []int{0, Width / 2} {
				var offset [3]Vector
				for a := range offset {
					next := At(from[a]).Idx(i, 8).Offset(8 * half)
					Prefetch(next.Offset(8 * kernel.LeafSize))
					offset[a] = Sub64(next, Broadcast64(at(&s.Low[a])))
				}
				offset[2] = Sub64(offset[2], Mul64(Broadcast64(at(&s.Slope[0])), offset[0]), Mul64(Broadcast64(at(&s.Slope[1])), offset[1]))
				for a := range offset {
					StoreHalf(at(&s.At[k][a][half]).Idx(i, 4), NearestOrLeast64(Sub64(Mul64(offset[a], Broadcast64(at(&s.Scale[a]))), Broadcast64(at(&s.Half[a])))))
				}
			}
		})
	}
	Count(at(&s.Count), Width, func(i Scalar) {
		size, outside := Load(Integer(0)), Load(Integer(0))
		for a := range 3 {
			corner := func(k int) Vector { return Load(at(&s.At[k][a]).Idx(i, 4)) }
			p, q, r := corner(0), corner(1), corner(2)
			low, high := MinI(p, q, r), MaxI(p, q, r)
			outside = Or(outside, AboveI(Broadcast(at(&s.Least[a])), low), AboveI(high, Broadcast(at(&s.Most[a]))))
			Store(at(&s.Middle[a]).Idx(i, 4), ShiftRightSigned(AddI(low, high), 1))
			size = MaxI(size, SubI(high, low))
		}
		Store(at(&s.Size).Idx(i, 4), Or(size, outside))
	})
}

func store() {
	Begin("store", "s")
	s, at := Parameter[kernel.Snapper]("s")
	places, triangles, rows := Get64(at(&s.Places)), Get64(at(&s.Triangles)), Get64(at(&s.Rows))
	destination := func(at Address) (triangle, row Address) {
		place := Get32(at)
		return Item(triangles, AddressOf(At(place).Idx(place, 8))), Item(rows, place)
	}
	Count(at(&s.Count), 1, func(i Scalar) {
		triangle, row := destination(Item(places, i).Offset(4 * kernel.Ahead))
		Prefetch(triangle)
		Prefetch(triangle.Offset(triangleBytes - 1))
		Prefetch(row)
		outside := NewLabel("outside")
		JumpIfNegative32(at(&s.Size).Idx(i, 4), outside)
		triangle, row = destination(Item(places, i))
		for k := range 9 {
			Put32(triangle.Offset(4*k), Get32(at(&s.At[k/3][k%3]).Idx(i, 4)))
		}
		number := Get32(at(&s.Row))
		AddTo(number, i)
		Put32(row, number)
		Mark(outside)
	})
}
