package kernel

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// Input is a column of a batch. A row's number is masked, so with a mask of zero, a vector of
// equal numbers stands for a whole column.
type Input[T any] struct {
	Rows []T
	Mask int
}

func (c *Input[T]) at(row int) T { return c.Rows[row&c.Mask] }

// Exit says how a gaze's first leg ends. Where it meets several walls at once, the greatest counts.
type Exit int32

// The low bits of an exit are a fate.
const (
	FateMask Exit = 7
	Level    Exit = 8  // by the floor or the ceiling
	Onward   Exit = 16 // the gaze has another leg, and no fate yet
	Unusual  Exit = 32 // the gaze is faulty, starts outside, or the like; its ray is not set
)

// Legs starts and ends a vector of gazes at a time, straight from and to a batch's columns. It knows
// only first legs that start inside the box, and gives them the bits that [frame.Path] does.
type Legs struct {
	// These have a row for each ray.
	From, Dir [3][Rays]float64 // in units
	Leave     [Rays]float64
	Exit      [Rays]Exit

	In       LegsIn
	Out      LegsOut
	Row, Ray int // the first of each

	Frame       frame.Frame
	Exits       [3][2]float64 // of each wall
	Least, Sure float64       // as in [Ray]
}

// LegsIn is what [Legs.Start] reads, in the world's measures.
type LegsIn struct {
	From, Dir   [3]Input[float64]
	Near, Range Input[float64]
	Layers      Input[uint32]
}

// LegsOut is what [Legs.End] writes, in the world's measures.
type LegsOut struct {
	Distance []float64
	At       [3][]float64
}

// Enclose sets the box.
func (l *Legs) Enclose(f *frame.Frame) {
	l.Frame, l.Least, l.Sure = *f, f.Tol/2, frame.Grazing*f.Tol
	for a, walls := range f.Walls {
		for side, wall := range walls {
			exit := Exit(frame.Exits[a][side])
			switch {
			case !wall.Stop:
				exit = Onward
			case a == 2:
				exit |= Level
			}
			l.Exits[a][side] = float64(exit)
		}
	}
}

// Start aims the rays along the gazes' first legs.
func (l *Legs) Start(w *Wavefront) { runOn(l, w, startVector, startPortable) }

// End writes where the rays ended: at their occluders, or else at the ends of their legs.
func (l *Legs) End(w *Wavefront) { runOn(l, w, endVector, endPortable) }

func startPortable(l *Legs, w *Wavefront) {
	for i := range Width {
		l.Exit[l.Ray+i] = l.start(l.Row+i, l.Ray+i, &w.Rays[l.Ray+i])
	}
}

func (l *Legs) start(row, ray int, r *Ray) Exit {
	f, in := &l.Frame, &l.In
	from := frame.V(in.From[0].at(row), in.From[1].at(row), in.From[2].at(row))
	dir := frame.V(in.Dir[0].at(row), in.Dir[1].at(row), in.Dir[2].at(row))
	near, reach := in.Near.at(row)*f.Metric, in.Range.at(row)*f.Metric
	square := dir.Dot(dir)
	if !(square > frame.LeastSquare && square < frame.MostSquare && in.Near.at(row) >= 0 && in.Range.at(row) >= 0) {
		return Unusual
	}
	for a, at := range f.Place(from).Triple() {
		if at = frame.Settle(at); !(at >= -f.Half[a] && at < f.Half[a]) {
			return Unusual
		}
	}
	if in.Range.at(row) == 0 {
		reach = math.Inf(1)
	}
	var path frame.Path
	heading, _ := dir.Unit()
	path.Start(f, from, heading, reach)
	if near > path.Leave {
		return Unusual
	}
	var shear shape.Shear
	shear.Aim(&path.Line)
	r.Aim(&path.Line, &shear, math.Abs(near), path.Leave)
	r.Least, r.Sure, r.Until = max(near, l.Least), l.Sure, reach+f.TieEpsilon
	r.Best, r.Primitive, r.Row = math.Inf(1), 0, -1
	if r.Layers = in.Layers.at(row); r.Layers == 0 {
		r.Layers = math.MaxUint32
	}
	exit := Exit(0)
	for a := range 3 {
		l.From[a][ray], l.Dir[a][ray] = path.From[a], path.Dir[a]
		if path.Meets(f, a) {
			exit = max(exit, Exit(l.Exits[a][path.Side(a)]))
		}
	}
	if l.Leave[ray] = path.Leave; path.Leave >= reach {
		return Exit(frame.Range)
	}
	return exit
}

func endPortable(l *Legs, w *Wavefront) {
	for i := range Width {
		row, ray := l.Row+i, l.Ray+i
		distance := w.Rays[ray].Best
		if math.IsInf(distance, 1) {
			distance = l.Leave[ray]
		}
		from := frame.V(l.From[0][ray], l.From[1][ray], l.From[2][ray])
		dir := frame.V(l.Dir[0][ray], l.Dir[1][ray], l.Dir[2][ray])
		l.Out.Distance[row] = distance / l.Frame.Metric
		for a, at := range l.Frame.World(from.Add(dir.Times(distance))).Triple() {
			l.Out.At[a][row] = at
		}
	}
}
