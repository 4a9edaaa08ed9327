package main

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// rows emits the start of consecutive gazes, in vectors that have a lane for each.
type rows struct {
	legs
	rays                 [kernel.StartRows]ray
	start, dir, inverses [3]Address
}

// field returns the address of a part of the first ray, in each ray.
func (l rows) field(part any) func(lane int) Address {
	offset := l.rays[0].at(part).Disp
	return func(lane int) Address { return l.rays[lane].at(l.rays[lane].Ray).Offset(offset) }
}

// scatter stores four fields of four bytes in each ray, from the first halves of vectors.
func (l rows) scatter(first any, fields [4]Vector) {
	for lane, row := range Transpose(fields) {
		StoreHalf(l.field(first)(lane), row)
	}
}

func (l rows) scatterQuad(q *kernel.Quad, v triple) {
	ScatterPairs64(l.field(&q[0]), v[0], v[1])
	ScatterPairs64(l.field(&q[2]), v[2], Zero())
}

func startRows() {
	Begin("startRows", "l", "free", "ready")
	l := rows{legs: legsParameter()}
	q, freeAt := Parameter[kernel.Queue]("free")
	Count(freeAt(&q.Len), kernel.StartRows, func(i Scalar) {
		numbers := freeAt(&q.Rays).Idx(i, 4)
		for lane := range l.rays {
			l.rays[lane] = l.rayOf(numbers.Offset(4 * lane))
		}
		r, row := l.rays[0], Get64(l.at(&l.Next))
		inside := l.place(row)
		heading, usual := l.heading(row)
		l.scatterQuad(&r.Heading, heading)
		l.scatterQuad(&r.Dir, l.direct(heading))
		near, reach := Load(l.rowOf(row, &l.In.Near)), Load(l.rowOf(row, &l.In.Range))
		ready, readyAt := Parameter[kernel.Queue]("ready")
		refs := Blend(Permute(And(areDistances(near, reach), inside, usual), evenLanes()), Broadcast(l.at(&l.Root)), Integer(int32(kernel.Unstarted)))
		place := Get64(readyAt(&ready.Len))
		StoreHalf(readyAt(&ready.Rays).Idx(place, 4), LoadHalf(numbers))
		StoreHalf(readyAt(&ready.Refs).Idx(place, 4), refs)
		AddTo(readyAt(&ready.Len), Imm(kernel.StartRows))

		near, reach = l.metricNear(near), l.metricReach(reach)
		tol := l.constant(&l.Tol)
		ScatterPairs64(l.field(&r.Near), near, reach)
		ScatterPairs64(l.field(&r.Least), Max64(near, Mul64(tol, Float64(0.5))), Add64(reach, l.constant(&l.TieEpsilon)))
		ScatterPairs64(l.field(&r.Sure), Mul64(tol, Float64(frame.Grazing)), near)
		leave, backward, octants := l.measure(reach, l.field(&r.Refs))
		ScatterPairs64(l.field(&r.Leave), leave, l.constant(&l.Tol))
		l.aimSlabs(near, leave, backward, octants)
		l.aimShear(LoadHalf(l.input(row, &l.In.Layers.Rows, &l.In.Layers.Mask, 4)))
		none, zero := Load(noOccluder()), Zero()
		for _, r := range l.rays {
			r.reset(row, none, zero)
			AddTo(row, Imm(1))
		}
		Put64(l.at(&l.Next), row)
	})
}

func (l rows) unshear(v triple) Vector {
	return Sub64(v[2], Mul64(l.constant(&l.SlopeX[2]), v[0]), Mul64(l.constant(&l.SlopeY[2]), v[1]))
}

// place sets the starts, and returns the lanes that are in the box.
func (l *rows) place(row Scalar) (inside Vector) {
	var v triple
	for a := range v {
		v[a] = Sub64(l.rowOf(row, &l.In.From[a]), l.constant(&l.Low[a]))
	}
	v[2] = l.unshear(v)
	inside = Load(Integer(-1))
	for a := range v {
		start, within := settle(Mul64(v[a], l.constant(&l.PerWorld[a])), l.constant(&l.Half[a]))
		v[a], l.start[a], inside = start, Spill(start), And(inside, within)
	}
	l.scatterQuad(&l.rays[0].Start, v)
	return inside
}

// heading also returns the lanes that one step has normalised.
func (l rows) heading(row Scalar) (v triple, usual Vector) {
	for a := range v {
		v[a] = Load(l.rowOf(row, &l.In.Dir[a]))
	}
	scale, usual := normaliser(v)
	for a := range v {
		v[a] = Mul64(v[a], scale)
	}
	return v, usual
}

// direct converts a heading to units.
func (l *rows) direct(v triple) triple {
	v[2] = l.unshear(v)
	for a := range v {
		dir := withoutTiny(Mul64(v[a], l.constant(&l.Scale[a])))
		v[a], l.dir[a], l.inverses[a] = dir, Spill(dir), Spill(invert(dir))
	}
	return v
}

// measure stores the legs' exits. It returns where they end, and what the test of boxes needs of their directions.
func (l rows) measure(reach Vector, exit func(lane int) Address) (leave Vector, backward [3]Vector, octants Vector) {
	var walls [3]Vector
	for a := range walls {
		walls[a] = toWall(l.start[a], l.dir[a], Load(l.inverses[a]), l.constant(&l.Half[a]))
	}
	leave = Max64(Min64(walls[0], walls[1], walls[2], reach), Float64(0))
	instant, met := l.instant(leave), And(AtMost64(reach, leave), Integer(1<<3))
	octants = Zero()
	for a := range walls {
		met = Or(met, And(AtMost64(walls[a], instant), Integer(1<<a)))
		backward[a] = backwardOf(l.inverses[a])
		octants = Or(octants, AndNot(ShiftRightSigned(backward[a], 31), Integer(4<<a)))
	}
	exits := Spill(Or(ShiftLeft(octants, 2), Permute(met, evenLanes())))
	for lane := range kernel.StartRows {
		Put32(exit(lane), Get32(l.walls(&l.Exits).Idx(Get32(exits.Offset(4*lane)), 4)))
	}
	return leave, backward, octants
}

func (l rows) aimSlabs(began, leave Vector, backward [3]Vector, octants Vector) {
	r := l.rays[0]
	l.scatter(&r.Backward, [4]Vector{backward[0], backward[1], backward[2], octants})
	fields := [4]Vector{3: Load(Integer(1))}
	for a := range backward {
		fields[a] = Or(AndNot(ShiftRightSigned(backward[a], 31), Integer(Width)), Integer(int32(2*a*Width)))
	}
	l.scatter(&r.NearSide, fields)
	for a := range backward {
		fields[a] = Narrow(Add64(Mul64(began, l.dir[a]), l.start[a]))
	}
	fields[3] = Narrow(Sub64(leave, began))
	l.scatter(&r.Origin, fields)
}

// view returns a function that picks, for an axis of each gaze's view, one of three columns.
func (l rows) view() func(axis int, of [3]Address) Vector {
	var size [3]Vector
	for a := range size {
		size[a] = And(l.dir[a], Bits64(math.MaxInt64&^shape.AxisBits))
	}
	alongZ := AtMost64(Max64(size[0], size[1]), size[2])
	alongX := AndNot(alongZ, Below64(size[1], size[0]))
	return func(axis int, of [3]Address) Vector {
		switch axis {
		case 0:
			return Blend64(alongX, of[1], of[0])
		case 1:
			return Blend64(alongZ, of[1], of[2])
		}
		return Blend64(alongZ, of[2], Blend64(alongX, of[0], of[1]))
	}
}

func (l rows) aimShear(layers Vector) {
	r, view := l.rays[0], l.view()
	perUnit := view(2, l.inverses)
	ScatterPairs64(l.field(&r.From[0]), view(0, l.start), view(1, l.start))
	ScatterPairs64(l.field(&r.From[2]), view(2, l.start), Mul64(view(0, l.dir), perUnit))
	ScatterPairs64(l.field(&r.Slope[1]), Mul64(view(1, l.dir), perUnit), perUnit)

	fields := [4]Vector{3: Or(layers, EqualI(layers, Integer(0)))}
	for axis := range 3 {
		const corners = 3 * kernel.PacketSize
		fields[axis] = Permute(view(axis, [3]Address{Integer(0), Integer(corners), Integer(2 * corners)}), evenLanes())
	}
	l.scatter(&r.Axis, fields)
}
