package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func init() {
	families["sight"] = []func(){keyViewers, joinStretches, boundBatch}
	for detail, name := range []string{"Flat", "Solid", "Full"} {
		families["sight"] = append(families["sight"],
			func() { gatherBodies("gather"+name, kernel.Detail(detail)) },
			func() { listBodies("list"+name, kernel.Detail(detail)) })
	}
}

// viewerOf is the address of the viewer with an ID.
func viewerOf(viewers Operand, id Address) Address {
	offset := Get32(id)
	ShiftUp(offset, 5)
	AddTo(offset, viewers)
	return At(offset)
}

func boundBatch() {
	Begin("boundBatch", "l")
	l, at := Parameter[kernel.Neighbourhood]("l")
	viewers, members, rows := Get64(at(&l.Viewers)), Get64(at(&l.Members)), Get64(at(&l.Rows))
	low := Copy(viewerOf(viewers, At(members)))
	high := Copy(low)
	Count(LengthOf(at(&l.Members)), 1, func(i Scalar) {
		Prefetch(viewerOf(viewers, Item(members, i).Offset(4*kernel.BatchSize)))
		row := Get32(Item(members, i))
		AddTo(row, row) // a row is two words
		Prefetch(At(rows).Idx(row, 8))
		viewer := Load(viewerOf(viewers, Item(members, i)))
		Store(low, Min(low, viewer))
		Store(high, Max(high, viewer))
	})
	Store(at(&l.Low), low)
	Store(at(&l.High), high)
}

func gatherBodies(name string, detail kernel.Detail) {
	Begin(name, "l")
	l, at := Parameter[kernel.Neighbourhood]("l")
	element := func(column any, i Scalar) Address { return Item(Get64(at(column)), i) }
	var sign, shift, low, high [3]Operand
	for a := range detail.Axes() {
		sign[a], shift[a] = Spill(Broadcast(at(&l.Sign[a]))), Spill(Broadcast(at(&l.Shift[a])))
		low[a], high[a] = Broadcast(at(&l.Low.At[a])), Broadcast(at(&l.High.At[a]))
	}
	batchReach := Add(Broadcast(at(&l.High.Reach)), Broadcast(at(&l.Margin)))
	runs, gathered := Get64(at(&l.Runs)), Get64(at(&l.Count))
	Count(LengthOf(at(&l.Runs)), 1, func(run Scalar) {
		bounds := At(runs).Idx(run, 8)
		i, end := Get32(bounds), Get32(bounds.Offset(4))
		Loop(i, end, Width, func() {
			var place [3]Vector
			var squares []Operand
			for a := range detail.Axes() {
				place[a] = Add(Mul(element(&l.All.At[a], i), sign[a]), shift[a])
				gap := Sub(place[a], Min(Max(place[a], low[a]), high[a]))
				squares = append(squares, gap, gap)
			}
			reach := batchReach
			if detail == kernel.Full {
				reach = Add(reach, element(&l.All.Radius, i))
			}
			p := Compress(Before(end, i, MoveMask(AtMost(Dot(squares...), Mul(reach, reach)))))
			for a := range detail.Axes() {
				Store(element(&l.Near.At[a], gathered), p.Of(place[a]))
			}
			Store(element(&l.Near.ID, gathered), p.Of(element(&l.All.ID, i)))
			if detail == kernel.Full {
				Store(element(&l.Near.Radius, gathered), p.Of(element(&l.All.Radius, i)))
				Store(element(&l.Near.Layers, gathered), p.Of(element(&l.All.Layers, i)))
			}
			p.Advance(gathered)
		})
	})
	Put64(at(&l.Count), gathered)
	// Whatever else the last vector holds is out of every reach.
	Store(element(&l.Near.At[0], gathered), Float(kernel.Nowhere))
	for a := 1; a < detail.Axes(); a++ {
		Store(element(&l.Near.At[a], gathered), Float(0))
	}
	if detail == kernel.Flat { // its list has a twin of twice the width
		Store(element(&l.Near.At[0], gathered).Offset(4*Width), Float(kernel.Nowhere))
		Store(element(&l.Near.At[1], gathered).Offset(4*Width), Float(0))
	}
	if detail == kernel.Full {
		Store(element(&l.Near.Radius, gathered), Float(0))
	}
}

func listBodies(name string, detail kernel.Detail) {
	Begin(name, "l")
	l, at := Parameter[kernel.Neighbourhood]("l")
	var columns [3]Scalar
	for a := range detail.Axes() {
		columns[a] = Get64(at(&l.Near.At[a]))
	}
	ids, seen, filled := Get64(at(&l.Near.ID)), Get64(at(&l.Seen)), Get64(Imm(0))
	margin := Spill(Broadcast(at(&l.Margin)))
	Put32(at(&l.Doubtful), Imm(0))
	Count(LengthOf(at(&l.Members)), 1, func(member Scalar) {
		id := Item(Get64(at(&l.Members)), member)
		viewer := viewerOf(at(&l.Viewers), id)
		field := func(n int) Vector { return Broadcast(viewer.Offset(4 * n)) }
		var from, facing [3]Vector
		for a := range detail.Axes() {
			from[a], facing[a] = field(a), field(3+a)
		}
		var reach, cos Operand = field(6), field(7)
		least := Copy(Integer(-1))
		var self, sees Operand = Broadcast(id), nil
		if detail > kernel.Flat {
			cos = Spill(cos)
		}
		if detail == kernel.Full {
			self, sees = Spill(self), Spill(Broadcast(Item(Get64(at(&l.Sees)), Get32(id))))
		}
		// A square root takes long, so each is begun one vector early.
		measure := func(i Scalar, early int) (distance, ahead Vector) {
			var squares, products []Operand
			for a := range detail.Axes() {
				offset := Sub(Item(columns[a], i).Offset(4*early), from[a])
				squares, products = append(squares, offset, offset), append(products, offset, facing[a])
			}
			return Sqrt(Dot(squares...)), Dot(products...)
		}
		distance, ahead := measure(Get64(Imm(0)), 0)
		Count(at(&l.Count), Lanes, func(i Scalar) {
			inRange, inCone := Sub(reach, distance), Sub(ahead, Mul(distance, cos))
			nextDistance, nextAhead := measure(i, Lanes)
			Store(distance, nextDistance)
			Store(ahead, nextAhead)
			others := Load(Item(ids, i))
			barred := EqualI(others, self)
			if detail == kernel.Full {
				radius := Item(Get64(at(&l.Near.Radius)), i)
				inRange, inCone = Add(inRange, radius), Add(inCone, radius, radius)
				barred = Or(barred, EqualI(And(Item(Get64(at(&l.Near.Layers)), i), sees), Integer(0)))
			}
			score := Or(Add(Min(inCone, inRange), margin), barred)
			MinUnsignedInto(least, score)
			listed := MoveMask(score)
			XorWith(listed, Imm(1<<Lanes-1))
			p := Compress(listed)
			Store(Item(seen, filled), p.Of(others))
			p.Advance(filled)
		})
		Prefetch(Item(seen, filled).Offset(512))
		Put32(at(&l.Ends).Idx(member, 4), filled)
		sure := NewLabel("sure")
		JumpIfZero(MoveMask(EqualI(MinUnsigned(least, Add(margin, margin)), least)), sure)
		doubtful := Get32(at(&l.Doubtful))
		OrWith(doubtful, ShiftedUp(Get64(Imm(1)), member))
		Put32(at(&l.Doubtful), doubtful)
		Mark(sure)
	})
}
