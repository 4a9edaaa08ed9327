package race

import (
	"context"
	"fmt"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/naive"
	"github.com/gazegrid/gazegrid/traverse"
)

// referenceTests bounds a run of the reference, in gazes times objects. All of a large task would
// take it days.
const referenceTests = 20_000_000

const mostPlaced = 5_000_000 // take some gigabytes

type reference struct {
	*Task
	workers, stride int
	naive           *naive.World
	answers         []float64
}

func newReference(t *Task, workers int) (Runner, error) {
	scene := &t.world.Scene
	placed := 0
	for _, prototype := range scene.Placings.Prototype {
		placed += scene.Prototypes[prototype].Len()
	}
	if placed > mostPlaced {
		return nil, fmt.Errorf("the reference writes placings out, and takes %d objects of them, not %d; name other tracers", mostPlaced, placed)
	}
	r := &reference{Task: t, workers: workers}
	if t.Workload != Build {
		r.naive = naive.New(&t.world.Scene, t.world.Box)
		sample := max(referenceTests/(scene.Len()+placed)/t.gazesEach(), workers)
		r.stride = t.Size/sample | 1 // odd, so as not to fall in step with a lattice
		r.answers = make([]float64, (t.Size+r.stride-1)/r.stride)
	}
	return r, nil
}

func (r *reference) Run(ctx context.Context) (time.Duration, error) {
	return timed(func() error {
		if r.Workload == Build {
			r.naive = naive.New(&r.world.Scene, r.world.Box)
		}
		return share(ctx, r.workers, len(r.answers), func(i int) { r.answers[i] = r.trace(i * r.stride) })
	})
}

func (r *reference) trace(i int) (answer float64) {
	if r.sky == nil {
		end := r.naive.First(traverse.Gaze{From: r.origin(i), Dir: r.gazes.Dir.At(i)})
		return r.answer(end.Transmittance, end.Index)
	}
	for dir := range r.sky.Dirs.Len() {
		light, _ := r.naive.Skylight(r.origin(i), r.sky.Dirs.At(dir), traverse.Watch{})
		answer += light
	}
	return answer
}

func (r *reference) Outcome() Outcome {
	if r.Workload == Build {
		return Outcome{Done: int64(r.Size), Setting: "copies only"}
	}
	return Outcome{Done: int64(len(r.answers) * r.gazesEach()), Setting: "a sample", answers: r.answers, stride: r.stride}
}

func (r *reference) Close() { r.naive = nil }
