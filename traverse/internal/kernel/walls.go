package kernel

import (
	"math/bits"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Quad is a vector of float64 with a lane for each axis, and a spare one.
type Quad [Width / 2]float64

// Vec returns the lanes of the axes.
func (q *Quad) Vec() frame.Vec { return frame.V(q[0], q[1], q[2]) }

// Set sets the lanes of the axes.
func (q *Quad) Set(v frame.Vec) { q[0], q[1], q[2] = v.X, v.Y, v.Z }

func quad(t frame.Triple) Quad { return Quad{t[0], t[1], t[2]} }

// Walls is a frame and its wall table, laid out for the kernels.
type Walls struct {
	Low, High, Length Quad // of the box, in the world
	PerWorld, Scale   Quad
	Half, PerPeriod   Quad // the latter is one over twice the former
	SlopeX, SlopeY    Quad // in the lane of z

	Crossings [3 * 2]Crossing // by axis and side

	// Exits has what ends a leg, by its octant and by the set of axes whose walls it meets.
	// The bit above those is set if the gaze is at its range.
	Exits [1 << 3][1 << 4]Ref

	Metric, PerMetric float64
	Tol, TieEpsilon   float64
	Budget            int
}

// A Crossing takes a line that starts at x to one that starts at To + Flip*(x - From), and
// multiplies its direction by Flip.
type Crossing struct{ From, Flip, To Quad }

// NewWalls returns the walls of a frame.
func NewWalls(f *frame.Frame) *Walls {
	w := &Walls{
		Low: quad(f.Low), PerWorld: quad(f.PerWorld), Scale: quad(f.Scale), Half: quad(f.Half),
		SlopeX: Quad{2: f.Box.SlopeX}, SlopeY: Quad{2: f.Box.SlopeY},
		Metric: f.Metric, PerMetric: 1 / f.Metric, Tol: f.Tol, TieEpsilon: f.TieEpsilon, Budget: f.Budget,
	}
	for a, axis := range f.Box.Axes() {
		w.High[a] = axis.Max
		w.Length[a] = axis.Length()
		w.PerPeriod[a] = 0.5 / f.Half[a]
		for side := range f.Walls[a] {
			c := &w.Crossings[2*a+side]
			c.Flip = Quad{1, 1, 1, 1}
			c.From[a], c.Flip[a], c.To[a] = f.Crossing(a, boundary.Side(side))
		}
	}
	for octant := range w.Exits {
		for met := range w.Exits[octant] {
			w.Exits[octant][met] = exit(f, octant, met)
		}
	}
	return w
}

// exit follows [frame.Path.Next], and leaves to it the corners that a gaze goes through.
func exit(f *frame.Frame, octant, met int) Ref {
	if met>>3 != 0 {
		return NewRef(EndRef, int(frame.Range))
	}
	ref := Ref(LaneRef)
	for a := range 3 {
		side := ^octant >> a & 1
		switch {
		case met>>a&1 == 0:
		case f.Walls[a][side].Stop:
			ref = NewRef(EndRef, int(frame.Exits[a][side]))
		case bits.OnesCount(uint(met)) == 1:
			return NewRef(WallRef, 2*a+side)
		default:
			return Ref(LaneRef)
		}
	}
	return ref
}
