//go:build embree

package race

import (
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
)

// A race runs only the fastest setting, so this tries them all, with walls that matter and walls that do not.
func TestEveryLayoutOfEmbreeEqualsTheEngine(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for name, size := range map[string]int{"crop": 3000, "crowns": 50, "level": 5000} {
		world, err := scenes.New(name, size, 1)
		must(err)
		for _, workload := range []Workload{Scattered, AnyHit, FirstHit, Camera} {
			task, err := NewTask(world, workload, 1003, 21)
			must(err)
			outcome := func(runner Runner) Standing {
				_, err := runner.Run(t.Context())
				must(err)
				return Standing{Outcome: runner.Outcome()}
			}
			engine, err := task.Prepare(t.Context(), Entrant{Engine, 1})
			must(err)
			runner, err := newPeer(t.Context(), task, 1, embree.Medium)
			must(err)
			want, p := outcome(engine), runner.(*peer)
			for _, p.layout = range task.layouts(1) {
				for _, p.mode = range embree.Modes() {
					clear(p.sums)
					clear(p.ends)
					result := Result{Standings: []Standing{want, outcome(p)}}
					must(result.compare(task.gazesEach()))
					if s := result.Standings[1]; s.Differing > 1e-3 {
						t.Errorf("%s, %v, %s: %g of the gazes differ", name, task, s.Setting, s.Differing)
					}
				}
			}
			p.Close()
		}
	}
}
