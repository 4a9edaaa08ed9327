package report

import (
	"context"
	"fmt"

	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/traverse"
)

const million = 1_000_000

var leafScenes = []string{"crop", "forest"}

type target struct {
	raceSpec
	lead float64
}

func embreeTargets() (targets []target) {
	for _, t := range []target{
		{raceSpec{Workload: race.Map, Eyes: 512 * 512}, 10},
		{raceSpec{Workload: race.Scattered, Eyes: million, mostRuns: 2}, 4},
		{raceSpec{Workload: race.AnyHit, Eyes: million}, 1},
		{raceSpec{Workload: race.FirstHit, Eyes: million}, 1},
		{raceSpec{Workload: race.Build}, 4},
	} {
		for _, t.Scene = range leafScenes {
			t.Objects = million
			targets = append(targets, t)
		}
	}
	return append(targets,
		target{raceSpec{Scene: "crowns", Objects: 350, Workload: race.Map, Eyes: 200 * 200}, 10},
		target{raceSpec{Scene: "tree", Objects: million, Workload: race.AnyHit, Eyes: million}, 0.5},
		target{raceSpec{Scene: "tree", Objects: million, Workload: race.FirstHit, Eyes: million}, 0.5},
		target{raceSpec{Scene: "city", Objects: million, Workload: race.Map, Eyes: million}, 10},
	)
}

func (r *report) againstEmbree(ctx context.Context) (string, error) {
	t := newTable("Workload", "Size", "gazegrid /s", "Embree /s", "Ratio", "Target", "Differ", "Embree's setting")
	for _, target := range embreeTargets() {
		tracers := []race.Tracer{race.Engine, race.Embree}
		if target.Workload == race.Build {
			tracers = append(tracers, race.EmbreeLow)
		}
		result, err := r.race(ctx, target.raceSpec, tracers...)
		if err != nil {
			return "", err
		}
		engine, title := &result.Standings[0], target.String()
		for i := range result.Standings[1:] {
			peer := &result.Standings[i+1]
			lead, differ := engine.Over(peer), differing(peer)
			if target.Workload == race.Build {
				r.builds[target.Scene], differ = result, ""
			}
			t.add(title, size(result), rate(engine), rate(peer), lead.Format(race.Times),
				verdict(lead.Median, target.lead), differ, peer.Setting)
			target.lead = 0
		}
	}
	return t.String(), nil
}

func size(result *race.Result) string {
	switch result.Workload {
	case race.Map, race.Scattered:
		return count(result.Size) + " eyes"
	case race.Build:
		return count(result.Size) + " objects"
	}
	return count(result.Size) + " gazes"
}

func (r *report) memory(ctx context.Context) (string, error) {
	t := newTable("Scene", "gazegrid", "Embree", "Embree's tree alone", "Embree / gazegrid", "Target")
	for _, scene := range leafScenes {
		engine, peer := r.builds[scene].Standings[0], r.builds[scene].Standings[1]
		ratio := float64(peer.Bytes) / float64(engine.Bytes)
		t.add(scene, bytesOf(engine.Bytes), bytesOf(peer.Bytes), bytesOf(peer.Bytes-peer.ObjectBytes),
			race.Times(ratio), verdict(ratio, 1))
	}

	const limit = 8e9
	huge := raceSpec{Scene: "forest", Objects: 50 * million, Workload: race.Map, Eyes: 512 * 512, Directions: 8}
	result, err := r.inChild(ctx, huge)
	if err != nil {
		return "", err
	}
	verdict := "met"
	if result.PeakBytes > limit {
		verdict = "**missed**"
	}
	return t.String() + fmt.Sprintf(
		"\nA process that makes a forest of %s leaves, builds it and traces a map peaks at %s (target 8 GB, %s).\n"+
			"The grid is %s of that, and the scene's own float64 columns are %s.\n",
		count(result.Objects), bytesOf(result.PeakBytes), verdict,
		bytesOf(result.Standings[0].Bytes), bytesOf(9*8*int64(result.Objects))), nil
}

// smallRaces are the workloads on 100,000 leaves.
func smallRaces() (specs []raceSpec) {
	for _, h := range []raceSpec{
		{Workload: race.Map, Eyes: 160 * 160},
		{Workload: race.Scattered, Eyes: 100_000, Directions: 16},
		{Workload: race.AnyHit, Eyes: 200_000},
		{Workload: race.FirstHit, Eyes: 200_000},
	} {
		h.Scene, h.Objects = "forest", 100_000
		specs = append(specs, h)
	}
	return specs
}

func (r *report) againstReference(ctx context.Context) (string, error) {
	t := newTable("Workload", "Size", "gazegrid /s", "Reference /s", "Ratio", "Target", "Differ")
	for _, h := range smallRaces() {
		result, err := r.race(ctx, h, race.Engine, race.Naive)
		if err != nil {
			return "", err
		}
		engine, naive := &result.Standings[0], &result.Standings[1]
		lead := engine.Over(naive)
		t.add(h.String(), size(result), rate(engine), rate(naive), lead.Format(race.Times),
			verdict(lead.Median, 200), differing(naive))
	}
	return t.String(), nil
}

func (r *report) kernels(ctx context.Context) (string, error) {
	t := newTable("Workload", "Size", "Kernels", "First /s", "Second /s", "Ratio")
	for _, h := range append(smallRaces(),
		raceSpec{Scene: "forest", Objects: 100_000, Workload: race.Build},
		raceSpec{Scene: "crowns", Objects: 350, Workload: race.Map, Eyes: 200 * 200},
	) {
		if err := r.raceKernels(ctx, t, h, r.Runs, race.PortableKernels()); err != nil {
			return "", err
		}
	}
	if traverse.Kernel() != "avx512" {
		return t.String(), nil
	}
	for _, scene := range leafScenes {
		h := raceSpec{Scene: scene, Objects: million, Workload: race.Map, Eyes: 512 * 512}
		if err := r.raceKernels(ctx, t, h, 3*r.Runs, "GODEBUG=cpu.avx512f=off"); err != nil {
			return "", err
		}
	}
	return t.String(), nil
}

// raceKernels adds a row for this machine's kernels against those that a variable of the environment leaves.
func (r *report) raceKernels(ctx context.Context, t *table, h raceSpec, runs int, variable string) (err error) {
	var result *race.Result
	var sides [2]race.Standing
	for range runs {
		for i, environment := range [][]string{nil, {variable}} {
			if result, err = r.inChild(ctx, h, environment...); err != nil {
				return err
			}
			sides[i].Setting = result.Standings[0].Setting
			sides[i].Rates = append(sides[i].Rates, result.Standings[0].Rates...)
		}
	}
	first, second := &sides[0], &sides[1]
	t.add(h.String(), size(result), first.Setting+" and "+second.Setting, rate(first), rate(second), first.Over(second).Format(race.Times))
	return nil
}
