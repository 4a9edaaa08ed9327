package report

import (
	"context"

	"github.com/gazegrid/gazegrid/bench/internal/race"
)

func (r *report) workers(ctx context.Context) (string, error) {
	var entrants []race.Entrant
	for n := 1; n < max(r.threads, 2); n *= 2 {
		entrants = append(entrants, race.Entrant{Tracer: race.Engine, Workers: n})
	}
	entrants = append(entrants, race.Entrant{Tracer: race.Engine, Workers: max(r.threads, 2)})

	t := newTable("Workload", "Size", "One worker /s", "Two workers /s", "Ratio", "Target")
	f := figure{name: "scaling-workers"}
	for _, scene := range leafScenes {
		p := &panel{title: "Speed-up, " + scene, x: "workers", y: "times one worker", linear: true}
		for _, h := range []raceSpec{
			{Workload: race.Map, Eyes: 512 * 512},
			{Workload: race.Scattered, Eyes: million, Directions: 16},
			{Workload: race.FirstHit, Eyes: million / 2},
			{Workload: race.Build},
		} {
			h.Scene, h.Objects = scene, million
			result, err := r.shrunk(h).run(ctx, r.log, entrants, 2*r.Runs+1) // noise is large beside this target
			if err != nil {
				return "", err
			}
			one, two := &result.Standings[0], &result.Standings[1]
			gain := two.Over(one)
			t.add(h.String(), size(result), rate(one), rate(two), gain.Format(race.Times),
				verdict(gain.Median, 1.8))
			for _, s := range result.Standings {
				p.add(string(h.Workload), s.Workers, s.Over(one).Median)
			}
		}
		for _, e := range entrants {
			p.add("ideal", e.Workers, float64(e.Workers))
		}
		f.panels = append(f.panels, p)
	}
	r.figures = append(r.figures, f)
	return t.String(), nil
}

// eyes crosses the number of eyes at which the sweep overtakes the walk.
func (r *report) eyes(ctx context.Context) (string, error) {
	const worstPick = 0.67
	t := newTable("Workload", "Eyes", "Picked /s", "Walk /s", "Sweep /s", "Picked / better", "Target", "Against Embree")
	f := figure{name: "scaling-eyes"}
	for _, series := range []struct {
		raceSpec
		eyes []int
	}{
		{raceSpec{Scene: "forest", Objects: 100_000, Workload: race.Map}, []int{64, 256, 1024, 4096, 65_536}},
		{raceSpec{Scene: "forest", Objects: 100_000, Workload: race.Scattered}, []int{256, 1024, 4096, 16_384, 65_536}},
		{raceSpec{Scene: "crowns", Objects: 350, Workload: race.Map}, []int{4, 64, 1024, 16_384}},
	} {
		series.Directions = 16
		p := &panel{title: series.String(), x: "eyes", y: "gazes a second"}
		for _, series.Eyes = range series.eyes {
			result, err := r.race(ctx, series.raceSpec, race.Engine, race.Embree, race.Walk, race.Sweep)
			if err != nil {
				return "", err
			}
			picked, peer, walk, sweep := &result.Standings[0], &result.Standings[1], &result.Standings[2], &result.Standings[3]
			pick, lead := min(picked.Over(walk).Median, picked.Over(sweep).Median), picked.Over(peer).Median
			t.add(series.String(), count(result.Size), rate(picked), rate(walk), rate(sweep), race.Times(pick),
				verdict(pick, worstPick), race.Times(lead))
			p.addRates(result, result.Size)
		}
		f.panels = append(f.panels, p)
	}
	r.figures = append(r.figures, f)
	return t.String(), nil
}

func (r *report) objects(ctx context.Context) (string, error) {
	// Beyond this, building Embree's trees for the trials of its settings would take minutes.
	const mostForEmbree = million
	specs := []raceSpec{
		{Workload: race.Build},
		{Workload: race.FirstHit, Eyes: 250_000},
		{Workload: race.Map, Eyes: 512 * 512, Directions: 8},
	}
	t := newTable("Leaves", "Grid", "Build, objects/s", "Against Embree", "First hit /s", "Against Embree", "Map /s", "Against Embree")
	f := figure{name: "scaling-objects", panels: []*panel{
		{title: "Build, forest", x: "leaves", y: "objects a second"},
		{title: "First hit, forest", x: "leaves", y: "gazes a second"},
		{title: "Light map, forest", x: "leaves", y: "gazes a second"},
	}}
	for objects := 1000; objects <= 10*million; objects *= 10 {
		var cells []string
		for i, h := range specs {
			h.Scene, h.Objects = "forest", objects
			tracers := []race.Tracer{race.Engine, race.Embree}
			if objects > mostForEmbree {
				if h.mostRuns = 1; h.Workload != race.Build {
					tracers = tracers[:1]
				}
			}
			result, err := r.race(ctx, h, tracers...)
			if err != nil {
				return "", err
			}
			engine, against := &result.Standings[0], "not raced"
			if len(tracers) > 1 {
				lead := engine.Over(&result.Standings[1]).Median
				against = race.Times(lead)
			}
			if i == 0 {
				cells = append(cells, count(result.Objects), bytesOf(engine.Bytes))
			}
			cells = append(cells, rate(engine), against)
			f.panels[i].addRates(result, result.Objects)
		}
		t.add(cells...)
	}
	r.figures = append(r.figures, f)
	return t.String(), nil
}
