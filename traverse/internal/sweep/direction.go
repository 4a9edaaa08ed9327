// Package sweep answers many gazes that share a direction at once, by casting the objects' shadows
// on the eyes.
//
// A [Lattice] paints plain opaque leaves on a regular map, at a few nanoseconds each. A [Beam] takes
// any objects and any patch of eyes, also what a lattice has left. Each stops when walking the eyes
// that are still lit would be cheaper, and says how far they are known to see. Those choices rest
// on counts and fixed costs, never on clocks, so they are the same in every run.
package sweep

import (
	"math"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
)

// What work costs, in about nanoseconds.
const (
	nodeCost  = 25
	paintCost = 5 // a surface on a lattice
	spanCost  = 2
	shadeCost = 18  // an object in a beam
	meetCost  = 150 // each object whose bounds a walk passes, where none ends it
	missCost  = 20  // each whose bounds it passes in vain
)

// walkCost returns the cost of a short walk. It rises as the stock outgrows the caches, and where
// objects fill little of their bounds.
func walkCost(s *geom.Geometry) float64 {
	const usualMisses = 16
	records := 0
	for _, set := range s.Sets {
		records += len(set.Rows)
	}
	return 600 + float64(600*min(float64(records)/1e6, 1)) + float64(missCost*max(s.Misses-usualMisses, 0))
}

// Direction is one way to the sky.
type Direction struct {
	Heading frame.Vec    // a metric unit vector
	Dir     frame.Triple // in units
	Farther float64      // the metric range; +Inf if there is none
	Layers  uint32       // those that cast shade

	// Sweeps is set if every gaze that nothing blocks is sure to reach the sky, within the budget
	// of walls. Other directions must be walked.
	Sweeps bool

	// Sinks is set if every gaze is sure to end in an endless slope, within that budget.
	Sinks bool
}

// NewDirection takes a unit heading, and a level reach in the world or zero.
func NewDirection(f *frame.Frame, heading frame.Vec, reach float64, layers uint32) Direction {
	d := Direction{Heading: heading, Dir: f.ToUnits(heading).Triple(), Farther: math.Inf(1), Layers: layers}
	if reach > 0 {
		d.Farther = reach * f.Metric / heading.Level()
	}
	if layers == 0 {
		d.Layers = math.MaxUint32
	}
	if f.Box.Z.Kind != boundary.Absorb || heading.Z <= 0 || d.Dir[2] == 0 {
		return d
	}
	longest, crossings := min(2*f.Half[2]/math.Abs(d.Dir[2]), d.Farther), 0.0
	for a := range 2 {
		if repeats(f, a) {
			crossings += math.Abs(d.Dir[a])*longest/(2*f.Half[a]) + 2
		}
	}
	d.Sinks = d.Dir[2] < 0 && reach == 0 && repeats(f, 0) && repeats(f, 1) && crossings <= float64(f.Budget)
	d.Sweeps = d.Dir[2] > 0 && crossings <= float64(min(f.Budget, mostLaps)) && longest < f.Longest*mostLaps
	return d
}

// mostLaps keeps the offset of an image exact in float32.
const mostLaps = 1 << 14

// repeats reports whether the world has images of the box along an axis.
func repeats(f *frame.Frame, axis int) bool { return !f.Walls[axis][boundary.High].Stop }

// image returns how the image of the box some laps along an axis holds a coordinate: sign*x + shift.
func image(f *frame.Frame, axis, lap int) (sign, shift float64) {
	sign = 1
	if lap&1 != 0 {
		sign = float64(f.Walls[axis][boundary.High].Sign)
	}
	return sign, float64(lap) * 2 * f.Half[axis]
}

// underfoot reports whether a node is too low to be met from a height: it is the ground at most.
// One that reaches the ceiling may be a solid that is cut off there, with the eyes inside it.
func (d *Direction) underfoot(f *frame.Frame, n *geom.Node, height float64) bool {
	return float64(n.High[2])-height < 0.5*f.Tol*d.Dir[2] && float64(n.High[2]) < f.Half[2]
}
