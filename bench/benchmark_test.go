package bench_test

import (
	"cmp"
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
)

func BenchmarkMap(b *testing.B) { benchmark(b, race.Map, 160*160, "crop", "forest", "crowns", "city") }
func BenchmarkScattered(b *testing.B) {
	benchmark(b, race.Scattered, 25_000, "crop", "forest", "citymesh")
}
func BenchmarkAnyHit(b *testing.B) {
	benchmark(b, race.AnyHit, 100_000, "crop", "forest", "tree", "level")
}
func BenchmarkFirstHit(b *testing.B) {
	benchmark(b, race.FirstHit, 100_000, "crop", "forest", "tree", "level")
}
func BenchmarkBuild(b *testing.B)    { benchmark(b, race.Build, 0, "crop", "forest", "tree") }
func BenchmarkOneFirst(b *testing.B) { benchmark(b, race.OneFirst, 100_000, "crop", "level", "blob") }
func BenchmarkCamera(b *testing.B)   { benchmark(b, race.Camera, 320*320, "forest", "level", "blob") }

func BenchmarkMove(b *testing.B)     { benchmark(b, race.Move, 0, "arena") }
func BenchmarkPlacings(b *testing.B) { benchmark(b, race.FirstHit, 100_000, "arena", "orchard") }
func BenchmarkBlocks(b *testing.B)   { benchmark(b, race.FirstHit, 100_000, "blocks") }

// benchmark runs on 100,000 triangles, a hectare of crowns, a cell an eye or the published placings and blocks,
// with as many workers as -cpu says. The reference does a sample of the task, so compare rates, not times.
func benchmark(b *testing.B, workload race.Workload, eyes int, sceneNames ...string) {
	sizes := map[string]int{"crowns": 350, "city": eyes, "arena": 2000, "orchard": 400, "blocks": 512 * 512 * 128}
	for _, name := range sceneNames {
		for _, tracer := range tracersOf(name) {
			b.Run(fmt.Sprintf("scene=%s/tracer=%s", name, tracer), func(b *testing.B) {
				world, err := scenes.New(name, cmp.Or(sizes[name], 100_000), 1)
				if err != nil {
					b.Fatal(err)
				}
				task, err := race.NewTask(world, workload, eyes, 0)
				if err != nil {
					b.Fatal(err)
				}
				measure(b, task, tracer)
			})
		}
	}
}

func tracersOf(scene string) []race.Tracer {
	tracers := []race.Tracer{race.Engine}
	switch scene {
	case "blocks":
		return append(tracers, race.Plain)
	case "arena", "orchard": // too many objects for the reference
	default:
		tracers = append(tracers, race.Naive)
	}
	if embree.Linked {
		tracers = append(tracers, race.Embree)
	}
	return tracers
}

func measure(b *testing.B, task *race.Task, tracer race.Tracer) {
	runner, err := task.Prepare(b.Context(), race.Entrant{Tracer: tracer, Workers: runtime.GOMAXPROCS(0)})
	if err != nil {
		b.Fatal(err)
	}
	defer runner.Close()
	run := func() time.Duration {
		took, err := runner.Run(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		return took
	}
	run() // sizes the buffers that a steady batch reuses
	b.ReportAllocs()
	var total time.Duration
	for b.Loop() {
		total += run()
	}

	outcome, unit := runner.Outcome(), "gazes/s"
	if task.Workload == race.Build || task.Workload == race.Move {
		unit = "objects/s"
	}
	b.ReportMetric(float64(total)/float64(b.N), "ns/op")
	b.ReportMetric(float64(outcome.Done)*float64(b.N)/total.Seconds(), unit)
	if c := outcome.Counts; c.Gazes > 0 {
		b.ReportMetric(float64(c.Steps)/float64(c.Gazes), "cells/gaze")
		b.ReportMetric(float64(c.Tests)/float64(c.Gazes), "tests/gaze")
		b.ReportMetric(float64(c.Swept)/float64(c.Gazes), "swept/gaze")
	}
}
