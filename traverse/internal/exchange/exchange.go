// Package exchange lets many small triangles gather light from each other, along bundles of parallel lines.
//
// All triangles are drawn onto a lattice of lines, and each line is sorted. Every crossing then sees the one above
// it and the one below, so it is two samples at a small part of the cost of one gaze. Each side of a triangle is taken
// to be evenly bright, as in radiosity. See Sbert, "The Use of Global Random Directions to Compute Radiosity", 1997.
package exchange

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

// Leaves are opaque triangles in a box whose sides are periodic or absorptive, and whose Z walls are absorptive.
type Leaves struct {
	// Rows and Areas are by leaf: its place in the caller's order, and its area within the box.
	Rows  []int32
	Areas []float32

	// Patches is how many the floor has along x and along y.
	Patches [2]int

	box      boundary.Box
	leaves   []leaf
	strips   []int // where each begins, and then the end
	meanArea float64
	top      float64 // of the leaves
	bundles  []*bundle
}

// A leaf is a corner and two sides, from the box's low corner and with its slope sheared away.
type leaf struct {
	corner, u, v [3]float32
	cut          bool // by a wall
}

// Sources returns how many places light can come from: the front and the back of each leaf, each patch of the
// floor from the south-west, row by row, then the open ground beyond the sides, and last the sky.
func (l *Leaves) Sources() int { return 2*len(l.leaves) + l.Patches[0]*l.Patches[1] + 2 }

// Gather takes the light that leaves each source, and returns the light that arrives on each side of each leaf. Both are
// per unit of area, and by band. It is the mean over so many directions, which follow from the shift, and NaN if no line has met the leaf.
func (l *Leaves) Gather(ctx context.Context, leaving []float32, directions int, shift [2]float64, workers int) ([]float32, error) {
	const mostBundles, chunk = 8, 1 << 12
	bands := len(leaving) / l.Sources()
	arriving, weights := columns.Make[float32](2*len(l.leaves)*bands), make([]float32, len(l.leaves))
	for len(l.bundles) < min(pool.Size(workers), mostBundles) {
		l.bundles = append(l.bundles, &bundle{Leaves: l, crossings: make([]crossing, 0, 2*len(l.leaves))})
	}
	for first := 0; first < directions; first += len(l.bundles) {
		bundles := l.bundles[:min(len(l.bundles), directions-first)]
		err := pool.Phase(ctx, "exchange", workers, len(bundles), func(_, i int) {
			n := float64(first + i)
			rise := (n + shift[0]) / float64(directions)
			sin, cos := math.Sincos(2 * math.Pi * (shift[1] + n*math.Phi))
			level := math.Sqrt(1 - rise*rise)
			bundles[i].trace(ctx, frame.V(level*cos, level*sin, rise), [2]float64{shift[1] + n*math.Sqrt2, shift[0] + n*math.SqrtE})
		})
		if err == nil {
			err = pool.Phase(ctx, "exchange", workers, pool.Chunks(len(l.leaves), chunk), func(_, task int) {
				for _, b := range bundles { // in order, so that the sums do not depend on the workers
					from, end := pool.Chunk(len(l.leaves), chunk, task)
					b.gather(from, end, leaving, arriving, weights)
				}
			})
		}
		if err != nil {
			return nil, err
		}
	}
	for leaf, weight := range weights {
		for i := 2 * leaf * bands; i < 2*(leaf+1)*bands; i++ {
			arriving[i] /= weight
		}
	}
	return arriving, nil
}

// gather adds what the crossings of some leaves see.
func (b *bundle) gather(first, end int, leaving, arriving, weights []float32) {
	bands, weight := len(arriving)/len(weights)/2, float32(b.section)
	for first < end {
		strip := b.stripOf(first)
		last := min(end, b.strips[strip+1])
		for _, c := range b.crossingsOf(strip, first, last) {
			weights[c.upper/2] += weight
			upper, lower := arriving[int(c.upper)*bands:][:bands], arriving[int(c.upper^1)*bands:][:bands]
			above, below := leaving[int(c.above)*bands:][:bands], leaving[int(c.below)*bands:][:bands]
			for band := range upper {
				upper[band] += float32(weight * above[band])
				lower[band] += float32(weight * below[band])
			}
		}
		first = last
	}
}
