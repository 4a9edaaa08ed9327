package main

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

// fan emits the work on a vector of a fan's gazes, in float64.
type fan struct {
	*kernel.Fan
	at    Fields
	first Scalar
}

func beginFan(name, other string) (f fan) {
	Begin(name, "f", other)
	f.Fan, f.at = Parameter[kernel.Fan]("f")
	return f
}

func (f fan) wide(column any) Address   { return f.at(column).Idx(f.first, 8) }
func (f fan) narrow(column any) Address { return f.at(column).Idx(f.first, 4) }

// eachVector runs body with the row of each vector's first gaze.
func (f fan) eachVector(body func(f fan, row Scalar)) {
	Count(Imm(kernel.Rays), Width/2, func(first Scalar) {
		row := Get64(f.at(&f.Row))
		AddTo(row, first)
		f.first = first
		body(f, row)
	})
}

func (f fan) unsettle(lanes Scalar) { OrWith(f.at(&f.Unsettled), ShiftedUp(lanes, f.first)) }

func startFan() {
	f := beginFan("startFan", "l")
	l := rows{legs: legsParameter()}
	for a := range l.start {
		l.start[a] = Spill(Broadcast64(f.at(&f.Eye[a])))
	}
	Put64(f.at(&f.Unsettled), Imm(0))
	f.eachVector(func(f fan, row Scalar) {
		heading, usual := l.heading(row)
		for a, dir := range l.direct(heading) {
			Store(f.wide(&f.Dir[a]), dir)
		}
		reach := Load(l.rowOf(row, &l.In.Range))
		unusual := MoveMask64(And(usual, AtMost64(Zero(), reach)))
		XorWith(unusual, Imm(1<<kernel.StartRows-1))
		f.unsettle(unusual)
		reach = l.metricReach(reach)
		Store(f.wide(&f.Until), Add64(reach, l.constant(&l.TieEpsilon)))
		Store(f.wide(&f.Best), Float64(math.Inf(1)))
		Store(f.wide(&f.Hits), Bits64(math.MaxUint32<<32))

		leave, backward, octants := l.measure(reach, func(lane int) Address { return f.narrow(&f.Exits[lane]) })
		Store(f.wide(&f.Leave), leave)
		StoreHalf(f.narrow(&f.Far), Narrow(leave))
		for a := range backward {
			StoreHalf(f.narrow(&f.Backward[a]), backward[a])
		}
		view := l.view()
		perUnit := view(2, l.inverses)
		Store(f.wide(&f.Inverse), perUnit)
		for a := range f.Slope {
			Store(f.wide(&f.Slope[a]), Mul64(view(a, l.dir), perUnit))
		}
		axis := view(2, [3]Address{Integer(0), Integer(1 << kernel.AxisShift), Integer(2 << kernel.AxisShift)})
		StoreHalf(f.narrow(&f.Classes), Or(octants, Permute(axis, evenLanes())))
	})
}

func visitFan() {
	f := beginFan("visitFan", "s")
	s, search := Parameter[kernel.Search]("s")
	p, at := fieldsAt[kernel.Packet](child[kernel.Packet](search(&s.Packets), kernel.PacketRef, f.at(&f.Packet)))
	var corners [3][3]Address // from the eye, by axis and corner
	for a := range corners {
		axis := Get32(f.at(&f.Axes[a]))
		eye, first := Broadcast64(f.at(&f.Eye).Idx(axis, 8)), Times(axis, 3*kernel.PacketSize)
		for k := range corners[a] {
			corners[a][k] = Spill(Sub64(LoadIntegers64(at(&p.Corners[k]).Idx(first, 4)), eye))
		}
	}
	Count(Imm(kernel.PacketSize), 1, func(slot Scalar) {
		off, layers := NewLabel("off"), Get32(at(&p.Layers).Idx(slot, 4))
		AndWith(layers, Get32(f.at(&f.Layers)))
		JumpIfZero(layers, off)
		var triangle [3][3]Operand
		for a := range triangle {
			for k, column := range corners[a] {
				if triangle[a][k] = Broadcast64(column.Idx(slot, 8)); a != 2 {
					triangle[a][k] = Spill(triangle[a][k])
				}
			}
		}
		eachVectorOf(Get64(f.at(&f.Members)), Width/2, func(first Scalar) {
			f.first = first
			f.meetTriangle(triangle, search(&s.TieEpsilon), at(&p.Primitives).Idx(slot, 4), at(&p.Rows).Idx(slot, 4))
		})
		Mark(off)
	})
}

// meetTriangle has x and y negated, which changes no product of two.
func (f fan) meetTriangle(triangle [3][3]Operand, tieEpsilon, primitive, row Address) {
	next, z := NewLabel("next"), triangle[2]
	var view [2][3]Vector
	for a := range view {
		slope := Load(f.wide(&f.Slope[a]))
		for k := range view[a] {
			view[a][k] = Sub64(Mul64(slope, z[k]), triangle[a][k])
		}
	}
	edges, agreement := edgeFunctions(view[0], view[1])
	outside := Below64(agreement, Float64(0))
	JumpIf(MoveMask64(outside), Equal, Imm(1<<kernel.StartRows-1), next)

	distance, until := Mul64(depthAt(edges, z), f.wide(&f.Inverse)), Load(f.wide(&f.Until))
	members := Permute(MaskOf(ShiftedDown(Get64(f.at(&f.Members)), f.first)), doubledLanes())
	met := AndNot(Or(outside, Below64(distance, Broadcast64(f.at(&f.Least))), Below64(until, distance)), members)
	tied := Add64(distance, Broadcast64(tieEpsilon))
	hit := Interleave(Broadcast(primitive), Broadcast(row))
	doubt := Or(Equal64(agreement, Float64(0)), AtMost64(distance, Broadcast64(f.at(&f.Sure))), AtMost64(f.wide(&f.Best), tied))
	doubt = Or(doubt, Broadcast(primitive)) // whose sign says that it is translucent
	f.unsettle(MoveMask64(And(met, doubt)))
	met = AndNot(doubt, met)
	Store(f.wide(&f.Best), Blend64(met, distance, f.wide(&f.Best)))
	Store(f.wide(&f.Hits), Blend64(met, hit, f.wide(&f.Hits)))
	until = Blend64(met, Min64(until, tied), until)
	Store(f.wide(&f.Until), until)
	StoreHalf(f.narrow(&f.Far), Min(Narrow(until), LoadHalf(f.narrow(&f.Far))))
	Mark(next)
}

func endFan() {
	f := beginFan("endFan", "l")
	l := legsParameter()
	f.eachVector(func(f fan, row Scalar) {
		write := func(column any, v Vector) { Store(At(Get64(l.at(column))).Idx(row, 8), v) }
		distance := Blend64(f.wide(&f.Hits), f.wide(&f.Leave), f.wide(&f.Best))
		write(&l.Out.Distance, Mul64(distance, l.constant(&l.PerMetric)))
		var world [3]Vector
		for a := range world {
			at := Add64(Mul64(distance, f.wide(&f.Dir[a])), Broadcast64(f.at(&f.Eye[a])))
			world[a] = l.between(at, func(q *kernel.Quad) Operand { return l.constant(&q[a]) })
		}
		x, y := Sub64(world[0], l.constant(&l.Low[0])), Sub64(world[1], l.constant(&l.Low[1]))
		world[2] = Add64(world[2], Dot64(x, l.constant(&l.SlopeX[2]), y, l.constant(&l.SlopeY[2])))
		for a := range world {
			write(&l.Out.At[a], world[a])
		}
	})
}
