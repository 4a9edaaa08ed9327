// Package watch directs a sky watch. It cuts the eyes into patches, passes each direction down from
// the lattice to the beam to the walk until it is answered, and adds up the light.
//
// The patches, and the order of each eye's sums, follow from the inputs alone.
package watch

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
	"github.com/gazegrid/gazegrid/traverse/internal/voxel"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Settings are a caller's choices.
type Settings struct {
	Workers             int
	Reach               float64
	Layers              uint32
	WalkOnly, SweepOnly bool
	Progress            func(done, total int64)
}

// Tally counts what a watch did.
type Tally struct {
	Outside                              int
	Trapped, Walked, Cells, Tests, Swept int64
}

// Watch is one job.
type Watch struct {
	Readings [][]float64 // by weighting and eye

	Settings
	ctx      context.Context
	index    *voxel.Index
	dirs     []direction
	plain    []bool    // by weighting
	totals   []float64 // what an open level eye gets
	progress pool.Progress
	workers  pool.Kit[worker]
}

type direction struct {
	sweep.Direction
	weights []float64 // by weighting
	needed  bool      // by some weighting
	always  bool      // by one that ignores which way an eye faces
}

// New readies a watch of a valid sky by some number of eyes.
func New(ctx context.Context, x *voxel.Index, s *sky.Sky, eyes int, settings Settings) *Watch {
	w := &Watch{Settings: settings, ctx: ctx, index: x, dirs: make([]direction, s.Dirs.Len())}
	for i := range w.dirs {
		heading, _ := frame.V(s.Dirs.X[i], s.Dirs.Y[i], s.Dirs.Z[i]).Unit()
		d := &w.dirs[i]
		d.Direction = sweep.NewDirection(x.Frame, heading, w.Reach, w.Layers)
		d.Sweeps = d.Sweeps && !w.WalkOnly
	}
	for _, weighting := range s.Weightings {
		_, exponent := math.Frexp(slices.Max(weighting.Weights))
		total := 0.0
		for i, weight := range weighting.Weights {
			d := &w.dirs[i]
			weight = math.Ldexp(weight, -exponent) // so that no sum overflows
			d.weights = append(d.weights, weight)
			d.needed, d.always = d.needed || weight > 0, d.always || weight > 0 && weighting.Plain
			if !weighting.Plain {
				weight *= d.Heading.Z
			}
			total += float64(weight)
		}
		w.plain, w.totals = append(w.plain, weighting.Plain), append(w.totals, total)
		w.Readings = append(w.Readings, make([]float64, eyes))
	}
	w.progress.Reset(int64(eyes)*int64(len(w.dirs)), w.Progress)
	w.workers = pool.Each(w.Workers, func() *worker { return newWorker(w) })
	return w
}

// finish turns the sums into readings, and returns the workers' counts.
func (w *Watch) finish() (t Tally) {
	for k, sums := range w.Readings {
		for i := range sums {
			sums[i] /= w.totals[k]
		}
	}
	for _, k := range w.workers.Made {
		if k != nil {
			t.Outside, t.Trapped, t.Walked = t.Outside+k.Outside, t.Trapped+k.Trapped, t.Walked+k.Walked
			t.Cells, t.Tests, t.Swept = t.Cells+k.walker.Cells, t.Tests+k.walker.Tests, t.Swept+k.Swept
		}
	}
	return t
}

// ReachesSky reports whether a gaze that ended so, with that heading, got to the sky.
func ReachesSky(fate frame.Fate, heading frame.Vec) bool {
	return fate == frame.Top || (fate == frame.Side || fate == frame.Range) && heading.Z > 0
}

// patchSize returns the most eyes in a patch: enough to sweep well, yet leaving many patches.
func patchSize(eyes int) int { return min(max(eyes/16, min(eyes/4+1, 1024)), sweep.MostEyes) }
