// Package watch directs a sky watch. It cuts the eyes into compact patches, and the sky's directions
// into groups. Each direction goes through the rasteriser or the height-field sweep, then the beam,
// then the walk, until every gaze has its answer. The light that arrives is added up for each eye.
//
// A task is one patch of eyes with one group of directions. The tasks, and the order of each eye's
// sums, follow from the inputs alone, so the readings do not depend on the number of workers.
package watch

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Settings are a caller's choices.
type Settings struct {
	Workers             int
	Reach               float64
	Layers              uint32
	WalkOnly, SweepOnly bool
	Anywhere            bool // eyes beyond absorptive walls watch too
	Progress            func(done, total int64)
}

// Result is what a watch found, and counts of what it did.
type Result struct {
	Readings [][]float64 // by weighting and eye
	Outside  int
	Work
}

// Work counts what a watch did.
type Work struct{ Trapped, Walked, Cells, Tests, Swept int64 }

// Add adds more work.
func (w *Work) Add(more Work) {
	*w = Work{w.Trapped + more.Trapped, w.Walked + more.Walked, w.Cells + more.Cells, w.Tests + more.Tests, w.Swept + more.Swept}
}

// watch is the state of one call.
type watch struct {
	Settings
	ctx      context.Context
	index    *accel.Tree
	eyes     int
	runs     int // so far
	dirs     []direction
	totals   []float64     // what each weighting's sums are divided by
	sums     [][][]float64 // by direction group, weighting and eye
	progress pool.Progress
	workers  pool.PerWorker[worker]
}

// newWatch readies a watch of a valid sky. The eyes all have the normal, or if it is zero, their own.
func newWatch(ctx context.Context, x *accel.Tree, s *sky.Sky, eyes int, normal frame.Vec, settings Settings) *watch {
	w := &watch{Settings: settings, ctx: ctx, index: x, eyes: eyes}
	w.weigh(s, normal)
	w.progress.Reset(int64(eyes)*int64(len(w.dirs)), w.Progress)
	w.workers = pool.Each(w.Workers, func() *worker { return &worker{watch: w} })
	return w
}

// groupsFor returns the number of direction groups. Patches are large, since that makes sweeps cheap.
// Where that leaves few, the groups make enough tasks.
func (w *watch) groupsFor(patchEyes int) int {
	const enoughTasks, fewestDirections = 16, 16
	return max(min(enoughTasks/(w.eyes/patchEyes+1), len(w.dirs)/fewestDirections), 1)
}

func (w *watch) makeSums(groups int) error {
	const fewWeightings, fewestGroups, mostSums = 128, 4, 1 << 25
	if len(w.totals) > fewWeightings { // each group has sums of its own
		groups = min(groups, max(mostSums/len(w.totals)/max(w.eyes, 1), fewestGroups))
	}
	w.sums = make([][][]float64, groups)
	for group := range w.sums {
		w.sums[group] = make([][]float64, len(w.totals))
	}
	return pool.Phase(w.ctx, "watch", w.Workers, len(w.sums)*len(w.totals), func(_, i int) {
		w.sums[i/len(w.totals)][i%len(w.totals)] = columns.Make[float64](w.eyes)
	})
}

// run watches the directions from first up to end, from each patch. Take returns a patch by its
// number, and may use the worker's memory for it.
func (w *watch) run(patches, first, end int, take func(k *worker, patch int) patch) error {
	groups := len(w.sums)
	w.runs++
	return pool.Phase(w.ctx, "watch", w.Workers, patches*groups, func(worker, task int) {
		k := w.workers.Of(worker)
		if taken := [2]int{w.runs, task / groups}; k.taken != taken {
			k.patch, k.taken, k.beamLoaded, k.rastersLoaded = take(k, task/groups), taken, false, false
		}
		k.watchPatch(task%groups, first, end)
	})
}

// release returns the workers' beams, which are large, to their pool.
func (w *watch) release() {
	for _, k := range w.workers.Made {
		if k != nil && k.beam != nil {
			k.beam.Release()
		}
		if k != nil && k.rasterBeam != nil {
			k.rasterBeam.Release()
		}
	}
}

// finish turns the sums into readings.
func (w *watch) finish() (r Result, err error) {
	const chunk = 1 << 14
	r.Readings = w.sums[0]
	err = pool.Phase(w.ctx, "watch", w.Workers, pool.Chunks(w.eyes, chunk), func(_, task int) {
		first, end := pool.Chunk(w.eyes, chunk, task)
		for weighting, total := range w.totals {
			readings := r.Readings[weighting][first:end]
			for _, group := range w.sums[1:] {
				for eye, sum := range group[weighting][first:end] {
					readings[eye] += sum
				}
			}
			for eye := range readings {
				readings[eye] /= total
			}
		}
	})
	for _, k := range w.workers.Made {
		if k != nil {
			r.Add(Work{k.trapped, k.walks, k.work.Steps, k.work.Tests, k.swept})
		}
	}
	return r, err
}

func (r *Result) markOutside(eye int) {
	for _, readings := range r.Readings {
		readings[eye] = math.NaN()
	}
}

// report adds finished gazes to the progress.
func (w *watch) report(gazes int) {
	if gazes > 0 && w.ctx.Err() == nil {
		w.progress.Add(gazes)
	}
}
