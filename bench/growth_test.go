package bench_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/scenes"
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// allocated returns the bytes that some work asks for. Its test must not run in parallel with others.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// A toll is what one step of a job takes.
type toll struct {
	time  time.Duration
	bytes uint64
	work  int64 // cells, tests and objects swept
}

// tolls builds a scene on one worker, casts unrelated gazes through it, and maps its floor.
func tolls(tb testing.TB, scene *soa.Scene, gazes, side int) (build, cast, lattice toll) {
	d, box, ctx := seeded(1), scenes.AwkwardBox, tb.Context()
	take := func(step func(traverse.Job) error) (t toll) {
		var counts traverse.Counts
		t.bytes = allocated(func() {
			start := time.Now()
			if err := step(traverse.Job{Workers: 1, Counts: &counts}); err != nil {
				tb.Fatal(err)
			}
			t.time = time.Since(start)
		})
		t.work = counts.Steps + counts.Tests + counts.Swept
		return t
	}
	batch := traverse.Gazes{From: d.eyes(box, gazes, 0).At}
	for range gazes {
		batch.Dir.Add(d.direction().Plus(vec.V{Z: 1.1}).Vec())
	}
	floor := traverse.Map{North: box.Y.Max, Step: box.X.Length() / float64(side), Cols: side, Rows: side}
	var grid *traverse.Grid
	build = take(func(traverse.Job) (err error) {
		grid, err = traverse.Build(ctx, scene, box, traverse.Options{Workers: 1})
		return err
	})
	castAll := func(job traverse.Job) error { return grid.Cast(ctx, &batch, new(traverse.Ends), job) }
	take(castAll) // so that the next finds its scratch space pooled
	cast = take(castAll)
	lattice = take(func(job traverse.Job) error {
		_, err := grid.SkyMap(ctx, floor, sky.Hemisphere(8, sky.Uniform), traverse.Watch{Job: job})
		return err
	})
	return build, cast, lattice
}

func TestWorkAndMemoryGrowInStepWithTheScene(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // each processor has a pool of its own
	for _, kind := range scenes.Awkwards {
		var small, large [3]toll
		small[0], small[1], small[2] = tolls(t, kind.Scene(kind.Usual/5), 500, 16)
		large[0], large[1], large[2] = tolls(t, kind.Scene(2*kind.Usual), 500, 16)
		most := int64(13)
		if kind.Name == "leaves" || kind.Name == "rasters" { // a gaze passes a dwindling share of them
			most = 4
		}
		for i, step := range []string{"build", "cast", "map"} {
			const beam = 4 << 20 // which a map may or may not find pooled
			if large[i].bytes > 13*small[i].bytes+beam*uint64(i/2) || large[i].work > most*small[i].work || i > 0 && small[i].work == 0 {
				t.Errorf("%s, %s: %+v, and at ten times the size %+v", kind.Name, step, small[i], large[i])
			}
		}
	}
}

func BenchmarkAwkward(b *testing.B) {
	for _, kind := range scenes.Awkwards {
		for _, objects := range []int{kind.Usual, 10 * kind.Usual} {
			b.Run(fmt.Sprintf("scene=%s/objects=%d", kind.Name, objects), func(b *testing.B) {
				scene, sums := kind.Scene(objects), map[string]float64{}
				for b.Loop() {
					build, cast, lattice := tolls(b, scene, 2000, 64)
					for step, t := range map[string]toll{"build": build, "cast": cast, "map": lattice} {
						sums[step+"-ms"] += t.time.Seconds() * 1e3
						sums[step+"-MB"] += float64(t.bytes) / 1e6
					}
				}
				for unit, sum := range sums {
					b.ReportMetric(sum/float64(b.N), unit)
				}
			})
		}
	}
}
