package report

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
	"github.com/gazegrid/gazegrid/bench/internal/race"
)

// A family is races against Embree that share a target. A target of zero is none.
type family struct {
	name        string
	mean, least float64 // the targets for the geometric mean of the ratios, and for the least of them
	specs       []raceSpec
}

func families() []family {
	meshes := []raceSpec{
		{Scene: "level", Objects: 10_000},
		{Scene: "level", Objects: 75_000},
		{Scene: "blob", Objects: 100_000},
		{Scene: "citymesh", Objects: million},
	}
	small := slices.Concat([]raceSpec{{Scene: "forest", Objects: 1000}, {Scene: "crop", Objects: 20_000}}, meshes)
	crowns, forest := raceSpec{Scene: "crowns", Objects: 350}, raceSpec{Scene: "forest", Objects: 100_000}
	city, cityMesh := raceSpec{Scene: "city", Objects: million / 4}, meshes[3]

	var watches []raceSpec
	for _, size := range []struct{ eyes, directions int }{{4, 512}, {64, 512}, {4000, 64}} {
		for _, h := range racesOf([]raceSpec{forest, crowns, cityMesh}, size.eyes, race.Scattered) {
			h.Directions = size.directions
			watches = append(watches, h)
		}
	}
	watches = append(watches, racesOf([]raceSpec{cityMesh}, 500*500, race.Scattered)...)

	return []family{
		{"Batches on meshes and small scenes", 1, 0.8, racesOf(small, million/4, race.AnyHit, race.FirstHit)},
		{"One `First` or `Any`", 0.6, 0, racesOf(small, million/4, race.OneAny, race.OneFirst)},
		{"Batches among crowns, and over a height field", 0, 0.8, racesOf([]raceSpec{crowns, city}, million/4, race.AnyHit, race.FirstHit)},
		{"One eye, many directions", 0, 0.4, racesOf(append(small, forest), million, race.Camera)},
		{"A sky watch with few eyes, or over a city mesh", 0, 1, watches},
		{"Building a mesh's index", 1.5, 0, racesOf(meshes, 0, race.Build)},
	}
}

// racesOf returns each workload on each scene.
func racesOf(scenes []raceSpec, eyes int, workloads ...race.Workload) (specs []raceSpec) {
	for _, h := range scenes {
		for _, workload := range workloads {
			h.Workload, h.Eyes = workload, eyes
			specs = append(specs, h)
		}
	}
	return specs
}

// anyGaze has a row for each family, and then a row for each race.
func (r *report) anyGaze(ctx context.Context) (string, error) {
	summary := newTable("Workload", "Races", "Geometric mean", "Target", "Least", "Target")
	detail := newTable("Workload", "Objects", "Size", "gazegrid /s", "Embree /s", "Ratio", "Differ", "Embree's setting")
	for _, f := range families() {
		var leads []float64
		for _, h := range f.specs {
			result, err := r.race(ctx, h, race.Engine, race.Embree)
			if err != nil {
				return "", err
			}
			engine, peer := &result.Standings[0], &result.Standings[1]
			lead := engine.Over(peer)
			leads = append(leads, lead.Median)
			work, differ := size(result), differing(peer)
			if h.Workload == race.Build {
				work, differ = "", ""
			}
			detail.add(h.String(), count(result.Objects), work, rate(engine), rate(peer), lead.Format(race.Times), differ, peer.Setting)
		}
		mean, least := geometricMean(leads), slices.Min(leads)
		summary.add(f.name, fmt.Sprint(len(leads)), race.Times(mean), verdict(mean, f.mean), race.Times(least), verdict(least, f.least))
	}
	fmt.Fprintf(r.log, "\n%s", summary)
	conditions := r.describe(fmt.Sprintf("Embree %s; runs of each race: %d", embree.Version(), r.Runs))
	return summary.String() + "\n" + detail.String() + "\n" + conditions, nil
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += math.Log(value)
	}
	return math.Exp(sum / float64(len(values)))
}
