package kernel

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// Legs starts gazes from a batch's columns, takes them across walls, and writes their ends. It gives
// each leg the bits that [frame.Path] does, and leaves to that whatever is unusual.
type Legs struct {
	*Walls
	Rays []Ray
	Root Ref
	Next int // the row of the next gaze to start

	In     LegsIn
	Out    LegsOut
	Shapes []soa.Shape // by source; not empty
}

// Input is a column of a batch. A row's number is masked, so with a mask of zero, [StartRows] equal
// values stand for a whole column.
type Input[T any] struct {
	Rows []T
	Mask int
}

func (c *Input[T]) at(row int) T { return c.Rows[row&c.Mask] }

// LegsIn is what [Legs.Start] reads, in the world's measures.
type LegsIn struct {
	From, Dir   [3]Input[float64]
	Near, Range Input[float64]
	Layers      Input[uint32]
}

// LegsOut is what [Legs.End] writes, in the world's measures. Transmittance is 0 or 1.
type LegsOut struct {
	Fate                    []frame.Fate
	Distance, Transmittance []float64
	At                      [3][]float64
	Shape                   []soa.Shape
	Row                     []int
}

// Unstarted is where a ray is parked if its gaze is faulty or starts outside the box. Only Gaze is set.
const Unstarted = Ref(LaneRef) | 1<<RefKindBits

// StartRows is how many gazes are started at once, if their number is a multiple of it.
const StartRows = Width / 2

// Start gives some rays the next gazes, and adds them to the ready ones.
func (l *Legs) Start(free, ready *Queue) {
	if free.Len%StartRows == 0 {
		runWith(l, free, ready, startRowsVector, startPortable)
	} else {
		runWith(l, free, ready, startVector, startPortable)
	}
}

// Cross takes rays that are at a [WallRef] to their next legs, and adds them to the ready ones.
// It parks those that have an occluder, or have used up the budget.
func (l *Legs) Cross(atWall, ready *Queue) { runWith(l, atWall, ready, crossVector, crossPortable) }

// End writes the ends of rays that are at an [EndRef].
func (l *Legs) End(ended *Queue) { runOn(l, ended, endVector, endPortable) }

func startPortable(l *Legs, free, ready *Queue) {
	for _, ray := range free.Rays[:free.Len] {
		ready.Add(ray, l.start(&l.Rays[ray], l.Next))
		l.Next++
	}
}

func (w *Walls) unshear(v frame.Vec) frame.Vec {
	return frame.V(v.X, v.Y, v.Z-float64(w.SlopeX[2]*v.X)-float64(w.SlopeY[2]*v.Y))
}

func (l *Legs) start(r *Ray, row int) Ref {
	in := &l.In
	r.Gaze = row
	from := frame.V(in.From[0].at(row), in.From[1].at(row), in.From[2].at(row))
	dir := frame.V(in.Dir[0].at(row), in.Dir[1].at(row), in.Dir[2].at(row))
	near, reach := in.Near.at(row), in.Range.at(row)
	square := dir.Dot(dir)
	if !(square > frame.LeastSquare && square < frame.MostSquare && near >= 0 && near <= math.MaxFloat64 && reach >= 0) {
		return Unstarted
	}
	r.Start.Set(l.unshear(from.Sub(l.Low.Vec())).Mul(l.PerWorld.Vec()).Sub(l.Half.Vec()))
	r.Heading.Set(dir.Times(1 / math.Sqrt(square)))
	r.Dir.Set(l.unshear(r.Heading.Vec()).Mul(l.Scale.Vec()))
	for a := range 3 {
		r.Start[a] = frame.Settle(r.Start[a])
		if !(r.Start[a] >= -l.Half[a] && r.Start[a] < l.Half[a]) {
			return Unstarted
		}
		if math.Abs(r.Dir[a]) <= 1/frame.Huge {
			r.Dir[a] = 0
		}
	}
	r.Near, r.Reach = math.Abs(near)*l.Metric, math.Inf(1)
	if reach > 0 {
		r.Reach = reach * l.Metric
	}
	r.Least, r.Until = max(r.Near, l.Tol/2), r.Reach+l.TieEpsilon
	r.Clear, r.Sure = l.Tol, frame.Grazing*l.Tol
	r.Best, r.Row = math.Inf(1), -1
	r.Crossings, r.Depth = 0, Quad{}
	if r.Layers = in.Layers.at(row); r.Layers == 0 {
		r.Layers = math.MaxUint32
	}
	l.aim(r, 0)
	return l.Root
}

// aim finds where a leg ends, and points the ray along it.
func (w *Walls) aim(r *Ray, enter float64) {
	var line frame.Line
	walls := Quad{3: r.Reach}
	for a := range 3 {
		line.From[a], line.Dir[a], line.Inverse[a] = r.Start[a], r.Dir[a], min(1/r.Dir[a], frame.Huge)
		walls[a] = (math.Copysign(w.Half[a], line.Inverse[a]) - r.Start[a]) * line.Inverse[a]
		if r.Dir[a] == 0 {
			walls[a] = frame.Huge
		}
	}
	r.Leave = max(min(walls[0], walls[1], walls[2], walls[3]), enter)
	met, instant := 0, frame.Instant(r.Leave, w.TieEpsilon)
	for a := range 3 {
		if walls[a] <= instant {
			met |= 1 << a
		}
	}
	if r.Reach <= r.Leave {
		met |= 1 << 3
	}
	var shear shape.Shear
	shear.Aim(&line)
	r.Aim(&line, &shear, max(r.Near, enter), r.Leave)
	r.Refs[0] = w.Exits[r.Octant/4][met]
}

func crossPortable(l *Legs, atWall, ready *Queue) {
	for i, ray := range atWall.Rays[:atWall.Len] {
		r, c := &l.Rays[ray], &l.Crossings[atWall.Refs[i].Index()]
		if r.Row >= 0 || r.Crossings >= l.Budget {
			ready.Add(ray, Ref(LaneRef))
			continue
		}
		r.Crossings++
		for a := range 3 {
			r.Start[a] = c.To[a] + float64(c.Flip[a]*(r.Start[a]-c.From[a]))
			r.Dir[a] *= c.Flip[a]
			r.Heading[a] *= c.Flip[a]
		}
		l.aim(r, r.Leave)
		ready.Add(ray, l.Root)
	}
}

func endPortable(l *Legs, ended *Queue) {
	out := &l.Out
	for i, ray := range ended.Rays[:ended.Len] {
		r := &l.Rays[ray]
		row, distance := r.Gaze, r.Leave
		out.Fate[row], out.Shape[row] = frame.Fate(ended.Refs[i].Index()), 0
		out.Row[row], out.Transmittance[row] = int(r.Row), 1
		if r.Row >= 0 {
			out.Fate[row], out.Shape[row] = frame.Blocked, l.Shapes[r.Source]
			out.Transmittance[row], distance = 0, r.Best
		}
		l.write(row, r.Start.Vec(), r.Dir.Vec(), distance)
	}
}

// write follows [frame.Frame.World].
func (l *Legs) write(row int, start, dir frame.Vec, distance float64) {
	var world Quad
	for a, at := range start.Add(dir.Times(distance)).Triple() {
		switch {
		case at >= l.Half[a]-frame.Fine:
			world[a] = l.High[a]
		case at <= frame.Fine-l.Half[a]:
			world[a] = l.Low[a]
		default:
			world[a] = l.Low[a] + float64(l.Length[a]*(0.5+float64(at*l.PerPeriod[a])))
		}
	}
	l.Out.Distance[row] = distance * l.PerMetric
	l.Out.At[0][row], l.Out.At[1][row] = world[0], world[1]
	l.Out.At[2][row] = world[2] + (float64(l.SlopeX[2]*(world[0]-l.Low[0])) + float64(l.SlopeY[2]*(world[1]-l.Low[1])))
}
