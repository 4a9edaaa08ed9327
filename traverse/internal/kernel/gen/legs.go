package main

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// legs emits the work on one gaze, in vectors that have a lane for each axis.
type legs struct {
	*kernel.Legs
	at, walls Fields
	ray       ray
	ref       Address // the ray's entry in the queue
}

func legsParameter() (l legs) {
	l.Legs, l.at = Parameter[kernel.Legs]("l")
	l.Walls, l.walls = Pointee[kernel.Walls](Get64(l.at(&l.Walls)))
	return l
}

func (l legs) rayOf(number Address) ray {
	base := Times(Get32(number), SizeOf[kernel.Ray]())
	AddTo(base, l.at(&l.Rays))
	return rayAt(base)
}

// eachRay runs body for each ray of a queue. If there is a second, the ray is added to that with the
// reference that body returns.
func eachRay(name string, queues []string, body func(legs) Scalar) {
	Begin(name, append([]string{"l"}, queues...)...)
	l := legsParameter()
	q, at := Parameter[kernel.Queue](queues[0])
	Count(at(&q.Len), 1, func(i Scalar) {
		number := at(&q.Rays).Idx(i, 4)
		l.ray, l.ref = l.rayOf(number), at(&q.Refs).Idx(i, 4)
		if ref := body(l); len(queues) > 1 {
			ready, readyAt := Parameter[kernel.Queue](queues[1])
			place := Get64(readyAt(&ready.Len))
			Put32(readyAt(&ready.Rays).Idx(place, 4), Get32(number))
			Put32(readyAt(&ready.Refs).Idx(place, 4), ref)
			AddTo(readyAt(&ready.Len), Imm(1))
		}
	})
}

func (l legs) constant(part *float64) Vector { return Broadcast64(l.walls(part)) }

func (l legs) input(row Scalar, rows, mask any, size uint8) Address {
	masked := Get64(row)
	AndWith(masked, l.at(mask))
	return At(Get64(l.at(rows))).Idx(masked, size)
}

// rowOf returns the address of a row of a column.
func (l legs) rowOf(row Scalar, c *kernel.Input[float64]) Address {
	const ahead = 512 // bytes
	at := l.input(row, &c.Rows, &c.Mask, 8)
	Prefetch(at.Offset(ahead))
	return at
}

// read returns a row of three columns, each number in every lane.
func (l legs) read(row Scalar, columns *[3]kernel.Input[float64]) (v triple) {
	for a := range v {
		v[a] = Broadcast64(l.input(row, &columns[a].Rows, &columns[a].Mask, 8))
	}
	return v
}

// join returns a quad of three vectors that each have one number in every lane.
func join(v triple) Vector { return WithLane64(WithLane64(v[0], 1, v[1]), 2, v[2]) }

func (l legs) unshear(v, x, y Vector) Vector {
	return Sub64(v, Mul64(x, l.walls(&l.SlopeX)), Mul64(y, l.walls(&l.SlopeY)))
}

func startLegs() {
	eachRay("start", []string{"free", "ready"}, func(l legs) Scalar {
		r, row := l.ray, Get64(l.at(&l.Next))
		AddTo(l.at(&l.Next), Imm(1))
		r.reset(row, Load(noOccluder()), Zero())
		offset := Sub64(join(l.read(row, &l.In.From)), l.walls(&l.Low))
		start, inside := settle(Mul64(l.unshear(offset, Lane64(offset, 0), Lane64(offset, 1)), l.walls(&l.PerWorld)), Load(l.walls(&l.Half)))
		given := l.read(row, &l.In.Dir)
		scale, usual := normaliser(given)
		heading := Mul64(join(given), scale)
		Store(r.at(&r.Heading), heading)
		dir := withoutTiny(Mul64(l.unshear(heading, Mul64(given[0], scale), Mul64(given[1], scale)), l.walls(&l.Scale)))

		near, reach := Broadcast64(l.rowOf(row, &l.In.Near)), Broadcast64(l.rowOf(row, &l.In.Range))
		ref, axes := Get32(l.at(&l.Root)), MoveMask64(And(usual, inside, areDistances(near, reach)))
		AndWith(axes, Imm(0b111))
		MoveIf(axes, NotEqual, Imm(0b111), ref, Get64(Imm(int(kernel.Unstarted))))
		near, reach = l.metricNear(near), l.metricReach(reach)
		tol := l.constant(&l.Tol)
		StoreFirst64(r.at(&r.Near), near)
		StoreFirst64(r.at(&r.Reach), reach)
		StoreFirst64(r.at(&r.Clear), tol)
		StoreFirst64(r.at(&r.Least), Max64(near, Mul64(tol, Float64(0.5))))
		StoreFirst64(r.at(&r.Until), Add64(reach, l.constant(&l.TieEpsilon)))
		StoreFirst64(r.at(&r.Sure), Mul64(tol, Float64(frame.Grazing)))
		l.aim(start, dir, Zero(), near, reach)
		layers := Get32(l.input(row, &l.In.Layers.Rows, &l.In.Layers.Mask, 4))
		MoveIf(layers, Equal, Imm(0), layers, Get64(Imm(-1)))
		Put32(r.at(&r.Layers), layers)
		return ref
	})
}

// noOccluder is Best, Primitive and Row.
func noOccluder() Address {
	return quad("noOccluder", math.Float64bits(math.Inf(1)), math.MaxUint32<<32)
}

func (r ray) reset(row Scalar, noOccluder, zero Vector) {
	Put64(r.at(&r.Gaze), row)
	StoreHalf(r.at(&r.Best), noOccluder)
	Store(r.at(&r.Depth), zero)
	Put64(r.at(&r.Crossings), Imm(0))
}

// quad is a constant vector of 64-bit lanes. Those that are left out are zero.
func quad(name string, lanes ...uint64) Address {
	lanes = append(lanes, 0, 0, 0)
	return Table(name, Width, func(i int) uint32 { return uint32(lanes[i/2] >> (32 * (i % 2))) })
}

// aim sets the leg, and points the ray along it. The spare lane of dir is zero.
func (l legs) aim(start, dir, enter, near, reach Vector) {
	r, inverses := l.ray, invert(dir)
	Store(r.at(&r.Start), start)
	Store(r.at(&r.Dir), dir)
	walls := WithLane64(toWall(start, dir, inverses, l.walls(&l.Half)), 3, reach)
	leave := Max64(Across64(Min64, walls), enter)
	StoreFirst64(r.at(&r.Leave), leave)
	exit, octant := MoveMask64(AtMost64(walls, WithLane64(l.instant(leave), 3, leave))), octantOf(inverses)
	Put32(r.at(&r.Refs), Get32(l.walls(&l.Exits).Idx(AddressOf(At(exit).Idx(octant, 4)), 4)))
	r.aim(start, dir, inverses, octant, Max64(near, enter), leave)
}

// octantOf returns [kernel.Ray.Octant].
func octantOf(inverses Vector) Scalar {
	octant := MoveMask64(inverses)
	AndWith(octant, Imm(0b111))
	ShiftUp(octant, 2)
	return octant
}

// aim follows [kernel.Ray.Aim], but for the bottom of the stack.
func (r ray) aim(start, dir, inverses Vector, octant Scalar, began, leave Vector) {
	StoreFirst64(r.at(&r.Began), began)
	StoreHalf(r.at(&r.Origin), Narrow(WithLane64(Add64(start, Mul64(began, dir)), 3, Sub64(leave, began))))
	StoreHalf(r.at(&r.Backward), backwardOf(inverses))
	Put32(r.at(&r.Octant), octant)
	sides := Table("nearSides", 4<<3, func(i int) uint32 {
		if octant, a := i/4, i%4; a < 3 {
			return uint32((2*a + octant>>a&1) * Width)
		}
		return 1 // the height of the stack
	})
	StoreHalf(r.at(&r.NearSide), LoadHalf(Item(AddressOf(sides), octant)))
	r.aimShear(start, dir, inverses)
}

func (r ray) aimShear(start, dir, inverses Vector) {
	along := First(Across64(Max64, Or(And(dir, Bits64(math.MaxInt64&^shape.AxisBits)), quad("axes", 0, 1, 2))))
	AndWith(along, Imm(shape.AxisBits))
	ShiftUp(along, 4)

	// For each axis that a line may run along: the lanes of its view, and then Ray.Axis.
	views := Item(AddressOf(Table("views", 4<<4, func(i int) uint32 {
		axes := [3]uint64{2: uint64(i >> 4 % 3)}
		axes[0], axes[1] = shape.AcrossAxis(axes[2])
		if i%16 < Width {
			return uint32(2*int(axes[i%Width/2%3]) + i%2)
		}
		return uint32(axes[i%4%3]) * 3 * kernel.PacketSize
	})), along)
	view := Load(views)
	perUnit := Lane64(Permute(inverses, view), 2)
	Store(r.at(&r.From), Permute(start, view))
	StoreHalf(r.at(&r.Slope), Mul64(Permute(dir, view), perUnit))
	StoreFirst64(r.at(&r.Inverse), perUnit)
	Put64(r.at(&r.Axis[0]), Get64(views.Offset(4*Width)))
	Put32(r.at(&r.Axis[2]), Get32(views.Offset(4*Width+8)))
}

func crossWalls() {
	eachRay("cross", []string{"atWall", "ready"}, func(l legs) Scalar {
		r, ref, done := l.ray, Get64(Imm(int(kernel.LaneRef))), NewLabel("done")
		JumpIf(GetSigned32(r.at(&r.Row)), GreaterOrEqual, Imm(0), done)
		JumpIf(Get64(r.at(&r.Crossings)), GreaterOrEqual, l.walls(&l.Budget), done)
		AddTo(r.at(&r.Crossings), Imm(1))
		c, at := fieldsAt[kernel.Crossing](child[kernel.Crossing](AddressOf(l.walls(&l.Crossings)), kernel.WallRef, l.ref))
		flip := Load(at(&c.Flip))
		start := Add64(Mul64(flip, Sub64(r.at(&r.Start), at(&c.From))), at(&c.To))
		Store(r.at(&r.Heading), Mul64(flip, r.at(&r.Heading)))
		l.aim(start, Mul64(flip, r.at(&r.Dir)), Broadcast64(r.at(&r.Leave)), Broadcast64(r.at(&r.Near)), Broadcast64(r.at(&r.Reach)))
		Put64(ref, Get32(l.at(&l.Root)))
		Mark(done)
		return ref
	})
}

func endLegs() {
	eachRay("end", []string{"ended"}, func(l legs) Scalar {
		r, out := l.ray, &l.Out
		row, hit := Get64(r.at(&r.Gaze)), GetSigned32(r.at(&r.Row))
		to := func(column any, size uint8) Address {
			at := At(Get64(l.at(column))).Idx(row, size)
			if size > 1 {
				Prefetch(at.Offset(2 * int(size) * kernel.Rays))
			}
			return at
		}
		Put64(to(&out.Row, 8), hit)
		fate, source, none := Get32(l.ref), Get64(r.at(&r.Source)), Get64(Imm(0))
		ShiftDown(fate, kernel.RefKindBits)
		MoveIf(hit, GreaterOrEqual, none, fate, Get64(Imm(int(frame.Blocked))))
		Put8(to(&out.Fate, 1), fate)
		MoveIf(hit, Less, none, source, none)
		solid := Get8(At(Get64(l.at(&l.Shapes))).Idx(source, 1))
		MoveIf(hit, Less, none, solid, none)
		Put8(to(&out.Shape, 1), solid)

		missed := Broadcast(r.at(&r.Row))
		distance := Blend64(missed, Broadcast64(r.at(&r.Leave)), Broadcast64(r.at(&r.Best)))
		StoreFirst64(to(&out.Transmittance, 8), Blend64(missed, Float64(1), Zero()))
		StoreFirst64(to(&out.Distance, 8), Mul64(distance, l.constant(&l.PerMetric)))
		world := l.between(Add64(Mul64(distance, r.at(&r.Dir)), r.at(&r.Start)), func(q *kernel.Quad) Operand { return l.walls(q) })
		offset := Sub64(world, l.walls(&l.Low))
		rise := Dot64(Lane64(offset, 0), l.walls(&l.SlopeX), Lane64(offset, 1), l.walls(&l.SlopeY))
		StoreLanes64(func(a int) Address { return to(&out.At[a], 8) }, WithLane64(world, 2, Add64(world, rise)))
		return nil
	})
}
