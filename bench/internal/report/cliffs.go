package report

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
)

// A job is a command line, on the files of [scenes.SaveJobs].
type job struct {
	name, line string
	gain       float64 // over the first release, that is the target; or zero
	slowdown   float64 // the most that is allowed, or zero
	fresh      bool    // whether the first release cannot do it, or answers it for other eyes or directions
}

// jobsFor returns each main job, followed by those that are one step from it.
func jobsFor(side int) [][]job {
	const winter = " --sky sun --site 60,0 --from 2025-12-21T00:00Z --to 2025-12-22T00:00Z"
	const hour = " --sky sun --site 45,0 --from 2025-06-21T12:00Z --to 2025-06-21T13:00Z --directions 512"
	var tiles string
	for i := range 16 {
		tiles += fmt.Sprintf("tile%d.asc ", i)
	}
	city, crowns := "sky city.asc --height 1.1 --map ", "1 --crowns-above-ground --crown-top "
	scan := "sky scan.vox --height 1.1 --map "
	crop := fmt.Sprintf(" --box 0,0,0,%[1]d,%[1]d,2.2 --walls p,p", scenes.CropSide)
	return [][]job{{
		{name: "**A raster on its own cells**", line: city + "1", gain: 0.9},
		{name: "Eyes on the surface", line: "sky city.asc --map 1"},
		{name: "A step of half a cell", line: city + "0.5", gain: 10},
		{name: "A step of 0.7 cells", line: city + "0.7", fresh: true},
		{name: "A step of two cells", line: city + "2", slowdown: 4, fresh: true},
		{name: "A step of three cells", line: city + "3", gain: 3, slowdown: 9},
		{name: "A step of nine cells", line: city + "9", slowdown: 81},
		{name: "A box 1 m inside it", line: city + fmt.Sprintf("1 --box 1,1,%[1]d,%[1]d", side-1), gain: 10},
		{name: "16 tiles", line: "sky " + tiles + "--height 1.1 --map 1", gain: 10},
		{name: "Periodic sides", line: city + "1 --walls p,p", gain: 10},
		{name: "Mirrors", line: city + "1 --walls r,r"},
		{name: "Periodic sides on a slope", line: city + "1 --walls p,p --slope 0.05,0"},
		{name: "A reach of 50 m", line: city + "1 --reach 50"},
		{name: "A winter's day at 60°", line: city + "1" + winter, fresh: true},
		{name: "The same eyes from a table", line: "sky city.asc --eyes city-eyes.csv", gain: 5},
		{name: "Crown rasters on its grid", line: city + crowns + "crowns.asc"},
		{name: "Crown rasters on another grid", line: city + crowns + "crowns-coarse.asc", gain: 2},
		{name: "Trees from a table", line: "sky city.asc trees.csv --height 1.1 --map 1"},
		{name: "As smooth terrain", line: "sky --terrain city.asc --height 1.1 --map 1", slowdown: 3, fresh: true},
	}, {
		{name: "**Voxels, 60 x 60 x 30**", line: scan + "0.5", gain: 10},
		{name: "A step of 0.7 voxels", line: scan + "0.7"},
		{name: "Periodic sides", line: scan + "0.5 --walls p,p", gain: 10},
		{name: "Mirrors", line: scan + "0.5 --walls r,r"},
		{name: "Periodic sides, a winter's day at 60°", line: scan + "1 --walls p,p" + winter, fresh: true},
		{name: "Eyes from a table", line: "sky scan.vox --eyes scan-eyes.csv"},
		{name: "On terrain", line: scan + "0.5 --terrain hill.asc --voxels-above-ground", fresh: true},
		{name: "`absorb`", line: "absorb scan.vox --samples 1 --by group"},
	}, {
		{name: "**100,000 leaves**, periodic", line: "sky leaves.csv --map 0.05" + crop},
		{name: "Partly clear", line: "sky clear.csv --map 0.05" + crop, gain: 3},
		{name: "20,000 thin branches 3 m long", line: "sky branches.csv --map 0.05" + strings.Replace(crop, "2.2", "10", 1), gain: 5},
		{name: "Eyes among the leaves", line: "sky leaves.csv --map 0.05 --height 1" + crop},
		{name: "Mirrors", line: "sky leaves.csv --map 0.05" + strings.Replace(crop, "p,p", "r,r", 1)},
		{name: "On a slope", line: "sky leaves.csv --map 0.05 --slope 0.02,0" + crop},
		{name: "A winter's day at 60°", line: "sky leaves.csv --map 0.05" + crop + winter, fresh: true},
		{name: "Eyes from a table", line: "sky leaves.csv --eyes crop-eyes.csv" + crop},
		{name: "`absorb`, an hour of sun", line: "absorb leaves.csv --by group" + crop + hour},
	}}
}

// cliffs takes each main job one step from its best case, with the command and with that of the first release.
func (r *report) cliffs(ctx context.Context) (string, error) {
	dir, err := os.MkdirTemp("", "gazegrid-jobs")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	surface, err := r.surface(ctx)
	if err == nil {
		err = scenes.SaveJobs(dir, surface, r.Shrink, seed)
	}
	if err != nil {
		return "", err
	}
	programs, err := buildCommands(ctx, r.Root, dir)
	if err != nil {
		return "", err
	}
	t := newTable("Job", "Time", "ns a gaze", "Slowdown", "Target", "First release, time", "Gain", "Target", "Differ")
	for _, group := range jobsFor(min(surface.Cols, surface.Rows)) {
		for _, j := range group {
			runs, err := programs.race(ctx, group[0], j, min(r.Runs, 3))
			if err != nil {
				return "", fmt.Errorf("%s: %w", j.line, err)
			}
			row := j.row(runs)
			fmt.Fprintln(r.log, strings.Join(row, " | "))
			t.add(row...)
		}
	}
	conditions := fmt.Sprintf("one worker; medians of %d or more runs; a raster of %d by %d cells", min(r.Runs, 3), surface.Cols, surface.Rows)
	return t.String() + "\n" + r.describe(conditions), nil
}

func (r *report) surface(ctx context.Context) (soa.HeightField, error) {
	if r.Surface == "" {
		world, err := scenes.New("city", max(160_000/r.Shrink, 1600), seed)
		if err != nil {
			return soa.HeightField{}, err
		}
		return world.Scene.HeightFields[0], nil
	}
	scene, err := load.ReadScene(ctx, nil, load.Options{Terrain: []string{r.Surface}})
	if err != nil {
		return soa.HeightField{}, err
	}
	return scene.HeightFields[0], nil
}

func (j job) row(runs *commandRuns) []string {
	seconds := func(times []float64) string { return fmt.Sprintf("%.3g s", race.SpreadOf(times).Median) }
	slowdown := runs.slowdown()
	row := []string{j.name, seconds(runs.own), race.Short(1e9 * runs.perGaze()), race.Times(slowdown), "", "", "", "", ""}
	if j.slowdown > 0 {
		if row[4] = fmt.Sprintf("%gx, met", j.slowdown); slowdown > j.slowdown {
			row[4] = fmt.Sprintf("**%gx, missed**", j.slowdown)
		}
	}
	if len(runs.released) > 0 {
		row[5], row[6], row[7] = seconds(runs.released), race.Times(runs.gain()), verdict(runs.gain(), j.gain)
		if row[8] = fmt.Sprintf("%.0e", runs.differ); runs.differ == 0 {
			row[8] = "0"
		}
	}
	return row
}
