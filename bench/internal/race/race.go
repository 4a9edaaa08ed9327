// Package race times the engine, the reference and the peer on one task, and compares their answers.
package race

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/machine"
)

// Result is one race. The first entrant is the one that the others are compared with.
type Result struct {
	Workload  Workload
	Objects   int
	Size      int // eyes, gazes, or objects to index
	Standings []Standing
	PeakBytes int64 // of the whole process so far
}

// Standing is how one entrant did.
type Standing struct {
	Entrant
	Outcome
	Rates []float64 // gazes or objects a second, a run each

	// Differing is the share of gazes on which it disagrees with the first entrant. A sum over the
	// sky can hide two differences that cancel.
	Differing float64
}

// Run lets the entrants take turns at the task, so that a slow spell of the machine falls on all.
// It fails if their answers differ by more than rounding can explain.
func (t *Task) Run(ctx context.Context, entrants []Entrant, runs int) (*Result, error) {
	if runs < 1 || len(entrants) == 0 || slices.ContainsFunc(entrants, func(e Entrant) bool { return e.Workers < 1 }) {
		return nil, errors.New("a race needs at least one run, one tracer and one worker")
	}
	result := &Result{Workload: t.Workload, Objects: t.world.Scene.Len(), Size: t.Size}
	var runners []Runner
	for _, entrant := range entrants {
		runtime.GC() // or the peak would count what an earlier race left behind
		runner, err := t.Prepare(ctx, entrant)
		if err != nil {
			return nil, err
		}
		defer runner.Close()
		runners = append(runners, runner)
		result.Standings = append(result.Standings, Standing{Entrant: entrant})
	}
	for range runs {
		for i, runner := range runners {
			runtime.GC() // nobody pays for the litter of the run before
			took, err := meanTime(ctx, runner.Run)
			if err != nil {
				return nil, err
			}
			s := &result.Standings[i]
			s.Outcome = runner.Outcome()
			s.Rates = append(s.Rates, float64(s.Done)/took.Seconds())
		}
	}
	result.PeakBytes = machine.PeakBytes()
	return result, result.compare(t.gazesEach())
}

// meanTime repeats a task that is too short to time in one go.
func meanTime(ctx context.Context, run func(context.Context) (time.Duration, error)) (time.Duration, error) {
	const shortest = 30 * time.Millisecond
	var total, runs time.Duration
	for start := time.Now(); runs == 0 || time.Since(start) < shortest; runs++ {
		took, err := run(ctx)
		if err != nil {
			return 0, err
		}
		total += took
	}
	return total / runs, nil
}

// Embree's float32 errs by 0.03 mm at the far side of the lone tree's plain, which puts some
// gazes in a thousand on the other side of a leaf's edge. A fault shows in far more.
const mostDiffering = 0.01

func (r *Result) compare(gazesEach int) (err error) {
	first := &r.Standings[0]
	for i := range r.Standings[1:] {
		s := &r.Standings[i+1]
		var differing, compared float64
		for row, answer := range s.answers {
			if at := row * s.stride; at%first.stride == 0 {
				differing += min(math.Abs(answer-first.answers[at/first.stride]), float64(gazesEach))
				compared += float64(gazesEach)
			}
		}
		s.Differing = differing / max(compared, 1)
		if !(s.Differing <= mostDiffering) {
			err = errors.Join(err, fmt.Errorf("%s: %s and %s disagree on %.2g%% of the gazes",
				r.Workload, first.Tracer, s.Tracer, 100*s.Differing))
		}
	}
	return err
}

// Spread is the median of some runs, with the least and the most.
type Spread struct{ Median, Low, High float64 }

// SpreadOf sums up some values.
func SpreadOf(values []float64) Spread {
	sorted := slices.Sorted(slices.Values(values))
	n := len(sorted)
	return Spread{(sorted[(n-1)/2] + sorted[n/2]) / 2, sorted[0], sorted[n-1]}
}

// Rate returns the gazes or objects a second.
func (s *Standing) Rate() Spread { return SpreadOf(s.Rates) }

// Over returns how many times as fast as a rival it was, run for run.
func (s *Standing) Over(rival *Standing) Spread {
	var ratios []float64
	for run, rate := range s.Rates {
		ratios = append(ratios, rate/rival.Rates[run])
	}
	return SpreadOf(ratios)
}
