package main

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

func init() {
	families["sight"] = []func(){keyViewers, joinStretches, muster}
	for detail, name := range []string{"Flat", "Solid", "Full"} {
		families["sight"] = append(families["sight"],
			func() { drawBodies("draw"+name, kernel.Detail(detail)) },
			func() { spotBodies("spot"+name, kernel.Detail(detail)) })
	}
}

// viewerOf is the address of the viewer with an ID.
func viewerOf(viewers op, id mem) mem {
	offset := get32(id)
	asm.SHLQ(imm8(5), offset)
	asm.ADDQ(viewers, offset)
	return mem{Base: offset}
}

func muster() {
	begin("muster", "l")
	l, at := parameter[kernel.Lookout]("l")
	viewers, members, rows := get64(at(&l.Viewers)), get64(at(&l.Members)), get64(at(&l.Rows))
	low := clone(viewerOf(viewers, mem{Base: members}))
	high := clone(low)
	count(lengthOf(at(&l.Members)), 1, func(i scalar) {
		asm.PREFETCHT0(viewerOf(viewers, item(members, i).Offset(4*kernel.Party)))
		row := get32(item(members, i))
		asm.ADDQ(row, row) // a row is two words
		asm.PREFETCHT0(mem{Base: rows, Index: row, Scale: 8})
		viewer := hold(viewerOf(viewers, item(members, i)))
		set(low, lesser(low, viewer))
		set(high, greater(high, viewer))
	})
	set(at(&l.Low), low)
	set(at(&l.High), high)
}

func drawBodies(name string, detail kernel.Detail) {
	begin(name, "l")
	l, at := parameter[kernel.Lookout]("l")
	element := func(column any, i scalar) mem { return item(get64(at(column)), i) }
	var sign, shift, low, high [3]op
	for a := range detail.Axes() {
		sign[a], shift[a] = spill(all(at(&l.Sign[a]))), spill(all(at(&l.Shift[a])))
		low[a], high[a] = all(at(&l.Low.At[a])), all(at(&l.High.At[a]))
	}
	partyReach := add(all(at(&l.High.Reach)), all(at(&l.Margin)))
	runs, drawn := get64(at(&l.Runs)), get64(at(&l.Count))
	count(lengthOf(at(&l.Runs)), 1, func(run scalar) {
		bounds := mem{Base: runs, Index: run, Scale: 8}
		i, end := get32(bounds), get32(bounds.Offset(4))
		loop(i, end, width, func() {
			var place [3]vector
			var squares []op
			for a := range detail.Axes() {
				place[a] = add(mul(element(&l.All.At[a], i), sign[a]), shift[a])
				gap := sub(place[a], lesser(greater(place[a], low[a]), high[a]))
				squares = append(squares, gap, gap)
			}
			reach := partyReach
			if detail == kernel.Full {
				reach = add(reach, element(&l.All.Radius, i))
			}
			p := pack(before(end, i, signs(atMost(dot(squares...), mul(reach, reach)))))
			for a := range detail.Axes() {
				set(element(&l.Near.At[a], drawn), p.of(place[a]))
			}
			set(element(&l.Near.ID, drawn), p.of(element(&l.All.ID, i)))
			if detail == kernel.Full {
				set(element(&l.Near.Radius, drawn), p.of(element(&l.All.Radius, i)))
				set(element(&l.Near.Layers, drawn), p.of(element(&l.All.Layers, i)))
			}
			p.advance(drawn)
		})
	})
	asm.MOVQ(drawn, at(&l.Count))
	// Whatever else the last vector holds is out of every reach.
	set(element(&l.Near.At[0], drawn), float(kernel.Nowhere))
	for a := 1; a < detail.Axes(); a++ {
		set(element(&l.Near.At[a], drawn), float(0))
	}
	if detail == kernel.Full {
		set(element(&l.Near.Radius, drawn), float(0))
	}
}

func spotBodies(name string, detail kernel.Detail) {
	begin(name, "l")
	l, at := parameter[kernel.Lookout]("l")
	var columns [3]scalar
	for a := range detail.Axes() {
		columns[a] = get64(at(&l.Near.At[a]))
	}
	ids, seen, filled := get64(at(&l.Near.ID)), get64(at(&l.Seen)), get64(imm(0))
	margin := spill(all(at(&l.Margin)))
	asm.MOVL(imm(0), at(&l.Doubtful))
	count(lengthOf(at(&l.Members)), 1, func(member scalar) {
		id := item(get64(at(&l.Members)), member)
		viewer := viewerOf(at(&l.Viewers), id)
		field := func(n int) vector { return all(viewer.Offset(4 * n)) }
		var from, facing [3]vector
		for a := range detail.Axes() {
			from[a], facing[a] = field(a), field(3+a)
		}
		var reach, cos op = field(6), field(7)
		least := clone(integer(-1))
		var self, sees op = all(id), nil
		if detail > kernel.Flat {
			cos = spill(cos)
		}
		if detail == kernel.Full {
			self, sees = spill(self), spill(all(item(get64(at(&l.Sees)), get32(id))))
		}
		// A square root takes long, so each is begun one vector early.
		measure := func(i scalar, early int) (distance, ahead vector) {
			var squares, products []op
			for a := range detail.Axes() {
				offset := sub(item(columns[a], i).Offset(4*early), from[a])
				squares, products = append(squares, offset, offset), append(products, offset, facing[a])
			}
			return sqrt(dot(squares...)), dot(products...)
		}
		distance, ahead := measure(get64(imm(0)), 0)
		count(at(&l.Count), width, func(i scalar) {
			inRange, inCone := sub(reach, distance), sub(ahead, mul(distance, cos))
			nextDistance, nextAhead := measure(i, width)
			set(distance, nextDistance)
			set(ahead, nextAhead)
			others := hold(item(ids, i))
			barred := equalI(others, self)
			if detail == kernel.Full {
				radius := item(get64(at(&l.Near.Radius)), i)
				inRange, inCone = add(inRange, radius), add(inCone, radius, radius)
				barred = or(barred, equalI(and(item(get64(at(&l.Near.Layers)), i), sees), integer(0)))
			}
			score := or(add(lesser(inCone, inRange), margin), barred)
			asm.VPMINUD(score, least, least)
			listed := signs(score)
			asm.XORQ(imm(math.MaxUint8), listed)
			p := pack(listed)
			set(item(seen, filled), p.of(others))
			p.advance(filled)
		})
		asm.PREFETCHT0(item(seen, filled).Offset(512))
		asm.MOVL(filled.As32(), at(&l.Ends).Idx(member, 4))
		sure := label("sure")
		leaveIfZero(signs(equalI(minU(least, add(margin, margin)), least)), sure)
		doubtful := get32(at(&l.Doubtful))
		asm.BTSQ(member, doubtful)
		asm.MOVL(doubtful.As32(), at(&l.Doubtful))
		mark(sure)
	})
}
