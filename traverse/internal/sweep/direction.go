// Package sweep answers many gazes that share a direction at once, by casting the objects' shadows
// on the eyes.
//
//   - A [Rasteriser] draws the shadows of surfaces and of opaque cones on a [Lattice], a regular map of eyes.
//   - A [FieldSweeper] casts a height field and its canopy on a [FieldLattice], whose eyes are whole cells apart.
//   - A [RasterBeam] casts any height fields and voxel blocks on any compact patch of eyes.
//   - A [Beam] casts any primitives on any compact patch of eyes. It also finishes what the first two leave,
//     which they describe in a [Shadow].
//
// A sweep stops when walking the eyes that are still lit would be cheaper, and says how far they are
// known to see. That choice rests on counts and fixed costs, never on clocks, so it is the same in every run.
package sweep

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
)

// Direction is the direction that the gazes of a sweep share.
type Direction struct {
	Heading frame.Vec    // a metric unit vector
	Dir     frame.Triple // in units
	Range   float64      // the metric range; +Inf if there is none
	Layers  uint32       // the layers that cast shade

	Longest  float64 // bounds the metric length of a gaze that Sweeps
	WalkCost float64 // of one gaze; see [WalkCost]

	// Sweeps is set if every gaze that nothing blocks is sure to reach the sky, within the budget
	// of walls. Other directions must be walked.
	Sweeps bool

	// Sinks is set if every gaze is sure to hit the sloping floor of an endless world, within that budget.
	Sinks bool
}

// NewDirection takes a unit heading, and a horizontal range in world lengths, or zero for none.
func NewDirection(f *frame.Frame, heading frame.Vec, reach float64, layers uint32) Direction {
	d := Direction{Heading: heading, Dir: f.ToUnits(heading).Triple(), Range: math.Inf(1), Layers: layers}
	if reach > 0 {
		d.Range = reach * f.Metric / heading.Level()
	}
	if layers == 0 {
		d.Layers = math.MaxUint32
	}
	if f.Tilings[2].Repeats || heading.Z <= 0 || d.Dir[2] == 0 {
		return d
	}
	longest, crossings := min(2*f.Half[2]/math.Abs(d.Dir[2]), d.Range), 0.0
	for a := range 2 {
		if f.Tilings[a].Repeats {
			crossings += math.Abs(d.Dir[a])*longest/(2*f.Half[a]) + 2
		}
	}
	if d.Longest = longest; crossings == 0 {
		d.Longest = min(longest, 2*f.Longest)
	}
	d.Sinks = d.Dir[2] < 0 && reach == 0 && f.Tilings[0].Repeats && f.Tilings[1].Repeats && crossings <= float64(f.Budget)
	d.Sweeps = d.Dir[2] > 0 && crossings <= float64(min(f.Budget, maxLaps)) && longest < f.Longest*maxLaps
	return d
}

// below reports whether a node is too low to shade eyes at a height, in units.
// A node that reaches the ceiling never is: it may hold a solid that is cut off there, with the eyes inside it.
func (d *Direction) below(f *frame.Frame, n *geom.Node, height float64) bool {
	return float64(n.High[2])-height < 0.5*f.Tol*d.Dir[2] && float64(n.High[2]) < f.Half[2]
}
