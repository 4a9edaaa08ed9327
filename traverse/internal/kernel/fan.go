package kernel

import (
	"math"
	"math/bits"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// Fan is a bundle of the first legs of consecutive gazes from one eye. They have no rays: all is in
// columns, and one triangle meets a vector of them at once. It finds the hits that rays would, with
// the same bits, or else leaves a gaze unsettled. It knows no Near, and one set of layers for all.
type Fan struct {
	// These are as in a ray.
	Dir                         [3][Rays]float64
	Slope                       [2][Rays]float64
	Inverse, Leave, Until, Best [Rays]float64
	Hits                        [Rays]FanHit
	Exits                       [Rays]Ref

	Bundle
	Eye         Quad // in units
	Least, Sure float64
	Layers      uint32
	Axes        [3]int32 // of the view of the gazes under way
	Row         int      // the first gaze's
	Unsettled   uint64
}

// FanHit is the occluder of a gaze. Row is negative if there is none.
type FanHit struct {
	Primitive uint32
	Row       int32
}

// AxisShift says where a fan's classes have the axis of the view.
const AxisShift = 5

// Place takes the eye and the layers from a gaze, and reports whether that is a usual one.
func (f *Fan) Place(l *Legs, scratch *Ray, row int) bool {
	if l.start(scratch, row) == Unstarted {
		return false
	}
	f.Eye, f.Layers = scratch.Start, scratch.Layers
	f.Least, f.Sure = scratch.Least, scratch.Sure
	for a := range f.Origin {
		for i := range Rays {
			f.Origin[a][i] = scratch.Origin[a]
		}
	}
	return true
}

// Start takes the gazes from a row on. The unusual ones are unsettled.
func (f *Fan) Start(l *Legs, row int) {
	f.Row = row
	runOn(f, l, startFanVector, startFanPortable)
}

// Trace takes gazes of one class through the tree under a node.
func (f *Fan) Trace(s *Search, root Ref, gazes uint64) {
	z := uint64(f.Classes[bits.TrailingZeros64(gazes)%Rays]) >> AxisShift
	x, y := shape.AcrossAxis(z)
	f.Axes = [3]int32{int32(x), int32(y), int32(z)}
	f.begin(s, root, gazes)
	for ref := f.next(s, 1); f.Members != 0; ref = f.next(s, 1) {
		if ref.Kind() == PacketRef {
			s.PacketVisits += int64(bits.OnesCount64(f.Members))
			f.Packet = ref
			runOn(f, s, visitFanVector, visitFanPortable)
		} else {
			f.Unsettled |= f.Members
		}
		f.Alive &^= f.Unsettled
	}
}

// End writes Distance and At for all the gazes, as if each ended with its first leg.
func (f *Fan) End(l *Legs) { runOn(f, l, endFanVector, endFanPortable) }

func startFanPortable(f *Fan, l *Legs) {
	f.Unsettled = 0
	r := &l.Rays[0]
	for i := range Rays {
		if l.start(r, f.Row+i) == Unstarted {
			f.Unsettled |= 1 << i
			continue
		}
		for a := range 3 {
			f.Dir[a][i], f.Backward[a][i] = r.Dir[a], r.Backward[a]
		}
		f.Slope[0][i], f.Slope[1][i] = r.Slope[0], r.Slope[1]
		f.Inverse[i], f.Far[i] = r.Inverse, r.Far
		f.Leave[i], f.Until[i] = r.Leave, r.Until
		f.Best[i], f.Hits[i] = r.Best, FanHit{Row: -1}
		f.Exits[i], f.Classes[i] = r.Refs[0], r.Octant|r.Axis[2]/(3*PacketSize)<<AxisShift
	}
}

// visitFanPortable tests Packet against the members, triangle by triangle.
func visitFanPortable(f *Fan, s *Search) {
	p := &s.Packets[f.Packet.Index()]
	var view shearView
	for a, axis := range f.Axes {
		view.axis[a], view.from[a] = axis*3*PacketSize, f.Eye[axis]
	}
	for slot, layers := range &p.Layers {
		for gazes := f.Members; gazes != 0 && layers&f.Layers != 0; gazes &= gazes - 1 {
			i := bits.TrailingZeros64(gazes)
			view.slope, view.inverse = [2]float64{f.Slope[0][i], f.Slope[1][i]}, f.Inverse[i]
			distance := view.intersect(p, slot, f.Least, f.Until[i])
			tied := distance + s.TieEpsilon
			switch {
			case math.IsInf(distance, 1):
			case distance <= f.Sure || f.Best[i] <= tied || p.Primitives[slot]&Translucent != 0:
				f.Unsettled |= 1 << i
			default:
				f.Best[i], f.Hits[i] = distance, FanHit{p.Primitives[slot], p.Rows[slot]}
				f.Until[i] = min(f.Until[i], tied)
				f.Far[i] = min(f.Far[i], float32(f.Until[i]))
			}
		}
	}
}

func endFanPortable(f *Fan, l *Legs) {
	for i, distance := range &f.Best {
		if f.Hits[i].Row < 0 {
			distance = f.Leave[i]
		}
		l.write(f.Row+i, f.Eye.Vec(), frame.V(f.Dir[0][i], f.Dir[1][i], f.Dir[2][i]), distance)
	}
}
