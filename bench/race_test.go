package bench_test

import (
	"cmp"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
)

// checkRaces runs every workload on every kind of scene, and bounds the share of gazes that differ.
func checkRaces(t *testing.T, rival race.Tracer, eyes int) {
	const mostDiffering = 5e-4
	placings := map[string]int{"arena": 20, "orchard": 6, "plantation": 2} // each has thousands of objects
	for _, name := range scenes.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if name == "blocks" && rival == race.Embree {
				t.Skip("Embree has no blocks")
			}
			world, err := scenes.New(name, cmp.Or(placings[name], 1000), 1)
			if err != nil {
				t.Fatal(err)
			}
			for _, workload := range race.Workloads() {
				task, err := race.NewTask(world, workload, eyes, 4)
				if err != nil {
					t.Fatal(err)
				}
				result, err := task.Run(t.Context(), []race.Entrant{{Tracer: race.Engine, Workers: 2}, {Tracer: rival, Workers: 2}}, 1)
				if err != nil {
					t.Fatal(err)
				}
				if s := result.Standings[1]; s.Differing > mostDiffering || s.Done == 0 {
					t.Errorf("%s: %s differs on %g of %d gazes", workload, rival, s.Differing, s.Done)
				}
			}
		})
	}
}

func TestLongTheReferenceAgreesInARace(t *testing.T) {
	long(t)
	checkRaces(t, race.Naive, 900)
}
