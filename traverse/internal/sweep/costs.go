package sweep

import "github.com/gazegrid/gazegrid/traverse/internal/geom"

// These costs decide whether gazes are swept or walked. They are fixed, so that every run makes the
// same choices, and only their ratios matter.
//
// They are round estimates of nanoseconds on one core with AVX2, not a fit to measurements. The terms
// for misses come from scenes of long slivers, where one walk makes thousands of tests. To check a
// cost, divide a phase's time in "loadgen profile" by its count in traverse.Counts. A change
// moves gazes between the sweep and the walk, and so can change the last digits of a reading.
const (
	nodeCost      = 25  // to test a BVH node
	rasteriseCost = 5   // to set up a surface on a lattice
	spanCost      = 2   // to fill one row of its shadow
	countCost     = 0.5 // to count the dark eyes in one word of a bitmap
	beamCost      = 18  // to cast a primitive in a beam

	cachedWalkCost = 600 // a short walk through geometry that fits in cache
	memoryWalkCost = 600 // what cache misses add to that, at uncachedPrimitives or more
	missCost       = 20  // each primitive whose bounds a walk crosses in vain, beyond usualMisses
	hitCost        = 150 // each primitive whose bounds a walk crosses, if none ends it

	uncachedPrimitives = 1e6
	usualMisses        = 16
)

// MinBeamEyes is the fewest eyes that repay the cost of setting up a beam.
const MinBeamEyes = 8

// walkCost returns the cost of a short walk. It rises as the geometry outgrows the caches, and where
// primitives fill little of their bounds.
func walkCost(g *geom.Geometry) float64 {
	primitives := 0
	for _, set := range g.Sets {
		primitives += len(set.Rows)
	}
	memory := float64(memoryWalkCost * min(float64(primitives)/uncachedPrimitives, 1))
	misses := float64(missCost * max(g.Misses-usualMisses, 0))
	return cachedWalkCost + memory + misses
}
