package sweep

import (
	"math"
	"math/bits"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// A target is one direction's bitmap while shadows are drawn on it.
type target struct {
	*Direction
	*Shadow
	bitmap      kernel.Target
	projections [2]kernel.Projection // of x and of y, in the box itself
	lean        [2]float64           // the direction's units in x and y per unit of z

	lit, litBefore int     // the lit eyes at the last two counts
	cost, objects  float64 // spent and passed since the last count
}

func (t *target) begin(l *Lattice, d *Direction, s *Shadow) {
	l.begin(s, d)
	rows := l.Size[1-s.Along]
	words := columns.Reuse(t.bitmap.Words, rows*s.Pitch)
	clear(words)
	steps := t.bitmap.Steps[:0]
	*t = target{Direction: d, Shadow: s, lit: l.Size[0] * l.Size[1]}
	t.bitmap = kernel.Target{Words: words, Steps: steps, Cols: float32(l.Size[s.Along]), Rows: float32(rows), Pitch: float32(32 * s.Pitch)}
	for a := range t.projections {
		t.lean[a] = d.Dir[a] / d.Dir[2]
		shift := -l.Origin[a] - float64(t.lean[a]*(math.Round(l.Origin[2])-l.Origin[2]))
		t.projections[a] = kernel.Projection{
			Axis: a, Scale: float32(1 / l.Step[a]), Lean: float32(-t.lean[a] / l.Step[a]), Shift: float32(shift / l.Step[a]),
		}
	}
}

// worthGoingOn weighs rasterising the next tier against walking the eyes that are still lit. It takes
// the tier to cost as much per primitive, and to darken as large a share, as the last did.
func (t *target) worthGoingOn(l *Lattice, s *tier) bool {
	perObject := float64(rasteriseCost*l.share()) + 2.0*nodeCost/kernel.LeafSize
	if t.objects > 0 {
		perObject = t.cost / t.objects
	}
	if len(t.bitmap.Steps) > 0 { // to stop would waste the depths
		return true
	}
	// Count the lit eyes only when that is cheap beside the work since the last count.
	if t.cost > 8*countCost*float64(len(t.bitmap.Words)) {
		t.litBefore = t.lit
		t.lit = l.Size[0]*l.Size[1] - t.fold()
		darkened := float64(t.litBefore-t.lit) * float64(t.lit) / float64(max(t.litBefore, 1))
		worth := darkened*t.WalkCost > t.cost
		t.cost, t.objects = 0, 0
		if worth {
			return true
		}
	} else if t.objects > 0 {
		return true
	}
	return perObject*float64(s.objects) < float64(t.lit)*t.WalkCost
}

// fold merges the bitmap's overlapping words into the shadow's bits, and counts those that are set.
func (t *target) fold() (dark int) {
	words := t.bitmap.Words
	t.Dark = columns.Reuse(t.Dark, len(words))
	folded, spill := t.Dark, uint32(0)
	for i, word := range words {
		folded[i], spill = uint32(word)|spill, uint32(word>>32)
		dark += bits.OnesCount32(folded[i])
	}
	return dark
}

func (t *target) finish(l *Lattice) {
	if t.fold() == 0 && len(t.bitmap.Steps) == 0 {
		t.Dark = t.Dark[:0]
	}
	t.Depths = columns.Reuse(t.Depths, len(t.bitmap.Steps))
	depths, depth := t.Depths, uint64(0)
	for i, step := range t.bitmap.Steps {
		depth += step
		depths[i] = uint32(min(depth, kernel.Dark))
	}
	t.Clear = max((t.lowestLeft-geom.BoundsEpsilon-l.Origin[2])/t.Dir[2]-float64(frame.Grazing*l.Tol)-t.edgeEpsilon, 0)
	if t.Clear >= t.Range {
		t.Clear = math.Inf(1)
	}
}

// project sets c to the projection of one axis in the image so many laps along it.
func (t *target) project(f *frame.Frame, c *kernel.Projection, axis, lap int) {
	sign, shift := imageTransform(f, axis, lap)
	*c = t.projections[axis]
	c.Lap, c.Scale = float32(sign*shift), c.Scale*float32(sign)
}

// eyes returns where the lattice begins and ends along an axis, with room for rounding.
func (t *target) eyes(l *Lattice, a int) (from, to float64) {
	extent, edgeEpsilon := float64(l.Step[a]*float64(l.Size[a]-1)), 2*t.edgeEpsilon/l.Frame.Size[a]
	return l.Origin[a] + min(extent, 0) - edgeEpsilon, l.Origin[a] + max(extent, 0) + edgeEpsilon
}

// laps returns the images along an axis in which the part of a BVH leaf between two heights above the
// lattice may shade it.
func (t *target) laps(l *Lattice, n *geom.Node, a int, heights [2]float64) (first, last int) {
	from, to := t.eyes(l, a)
	foot, head := float64(t.lean[a]*heights[0]), float64(t.lean[a]*heights[1])
	if foot > head {
		foot, head = head, foot
	}
	from, to = from+foot, to+head // where the gazes pass those heights
	low := float64(n.Low[a])
	high := float64(n.High[a])
	perLap := 0.5 / l.Half[a]
	switch {
	case l.Wraps[a]:
		return int(math.Ceil((from - high) * perLap)), int(math.Floor((to - low) * perLap))
	case !l.Tilings[a].Repeats:
		if from > high || to < low {
			return 0, -1
		}
		return 0, 0
	}
	first, last = int(math.Floor(float64(from*perLap)+0.5)), int(math.Floor(float64(to*perLap)+0.5))
	misses := func(lap int) bool {
		sign, shift := imageTransform(l.Frame, a, lap)
		return from > max(sign*low, sign*high)+shift || to < min(sign*low, sign*high)+shift
	}
	if misses(first) {
		first++
	}
	if misses(last) {
		last--
	}
	return first, last
}
