package sweep

import (
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
)

// These costs decide whether gazes are swept or walked. They are fixed, so that every run makes the
// same choices, and only their ratios matter.
//
// They are round estimates of nanoseconds on one core with AVX2. Those of a walk follow the races of
// unrelated gazes in BENCHMARKS.md. To check a cost, divide a phase's time in "loadgen profile" by its
// count in traverse.Counts. A change moves gazes between the sweep and the walk, and so can change the
// last digits of a reading.
const (
	nodeCost      = 25  // to test a BVH node
	rasteriseCost = 5   // to set up a surface on a lattice
	spanCost      = 2   // to fill one row of its shadow
	countCost     = 0.5 // to count the dark eyes in one word of a bitmap
	surfaceCost   = 18  // to cast a surface in a beam
	solidCost     = 150 // to cast a solid
	screenCost    = 40  // to take one scattered eye through a beam

	lineCost       = 40  // to begin the bounds of a line of a height field
	stripCost      = 0.5 // to bound one strip there
	crossCost      = 2.5 // to march a gaze over a line
	finerGain      = 3   // what strips of half the width save a gaze
	rasterWalkCost = 500 // to walk a gaze from the ground over a height field

	gazeCost = 30  // to start and end a walk
	stepCost = 8   // for each node or cell on its way
	testCost = 4   // for each primitive that it tests
	laneCost = 300 // more for one that needs more than the kernels

	placedCost     = 30  // to make a placed primitive ready for sweeps, and cast it a few times
	placedWalkCost = 400 // of a usual walk among placings

	uncachedPrimitives = 1e6 // with so many or more, cache misses double a walk's cost
)

// MinBeamEyes is the fewest eyes that repay the cost of setting up a beam.
const MinBeamEyes = 8

// WalkCost returns the mean cost of some walks, from the counts of their work.
func WalkCost(g *geom.Geometry, gazes int, steps, tests, lanes int64) float64 {
	primitives := 0
	for _, set := range g.Sets {
		primitives += int(set.Tree[0].Count)
	}
	cached := gazeCost + float64(stepCost*steps+testCost*tests+laneCost*lanes)/float64(max(gazes, 1))
	inGrids := float64(lanes) / float64(max(gazes, 1))
	return float64(cached * (1 + float64(inGrids*min(float64(primitives)/uncachedPrimitives, 1))))
}

// RepaysPlacings reports whether there are enough gazes to make placings with so many primitives ready for sweeps.
func RepaysPlacings(gazes, primitives float64) bool {
	return gazes*placedWalkCost > primitives*placedCost
}

func castCost(set *geom.Set) float64 {
	if geom.IsSurface(set.Shape) {
		return surfaceCost
	}
	return solidCost
}

// CostAbove estimates the cost of casting all that stands over a box, in units. A beam from eyes that
// fill the box casts about as much.
func CostAbove(g *geom.Geometry, low, high frame.Vec) (cost float64) {
	for _, set := range g.Sets {
		for i := int32(0); int(i) < len(set.Tree); {
			n := &set.Tree[i]
			least, most := frame.Double(n.Low), frame.Double(n.High)
			switch {
			case most.Sub(low).Least() < 0 || least.X > high.X || least.Y > high.Y:
			case n.Leaf() || least.Sub(low).Least() >= 0 && most.X <= high.X && most.Y <= high.Y:
				cost += float64(castCost(set) * float64(n.Count))
			default:
				i++
				continue
			}
			i = n.Skip
		}
	}
	return cost
}
