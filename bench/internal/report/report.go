// Package report runs every published race, and rewrites the tables and plots of BENCHMARKS.md.
package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
	"github.com/gazegrid/gazegrid/bench/internal/machine"
	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
)

// Settings are those of one report.
type Settings struct {
	Root    string   // holds BENCHMARKS.md and docs/img
	Child   []string // a command that calls [Serve]
	Runs    int
	Shrink  int      // divides the numbers of objects, eyes, gazes and agents
	Parts   []string // none means all
	Python  string   // an interpreter that has SciPy
	Surface string   // a raster in place of the seeded city, or empty
}

const seed = 1

type report struct {
	Settings
	log     io.Writer
	threads int

	builds  map[string]*race.Result // against Embree, by scene
	figures []interface{ save(dir string) error }
}

// Write prints each race to log as it ends. It changes no file until all have run.
func Write(ctx context.Context, log io.Writer, s Settings) error {
	sections, err := s.sections()
	if err != nil {
		return err
	}
	if s.Shrink < 1 || len(s.Child) == 0 {
		return errors.New("the report needs a shrink of 1 or more, and a command for its children")
	}
	path := filepath.Join(s.Root, "BENCHMARKS.md")
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for _, section := range append(sections, section{name: "summary"}) {
		if _, _, _, err := cutSection(string(old), section.name); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}

	r := &report{Settings: s, log: log, threads: runtime.GOMAXPROCS(0), builds: map[string]*race.Result{}}
	page, start := string(old), time.Now()
	for _, section := range sections {
		fmt.Fprintf(log, "\n== %s, at %v\n", section.name, time.Since(start).Round(time.Second))
		text, err := section.fill(r, ctx)
		if err == nil {
			page, err = replace(page, section.name, text)
		}
		if err != nil {
			return err
		}
	}
	summary, err := r.summarise(page)
	if err == nil {
		page, err = replace(page, "summary", summary)
	}
	if err != nil {
		return err
	}
	for _, f := range r.figures {
		if err := f.save(filepath.Join(s.Root, "docs", "img")); err != nil {
			return err
		}
	}
	return os.WriteFile(path, []byte(page), 0o666)
}

func (r *report) describeGazes(context.Context) (string, error) {
	return r.describe(fmt.Sprintf("Embree %s; runs of each race: %d, unless a section says otherwise", embree.Version(), r.Runs)), nil
}

func (r *report) describe(conditions string) string {
	text := fmt.Sprintf("Measured on %s: %s; %s.\n", time.Now().Format(time.DateOnly), machine.Describe(), conditions)
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-pgo" && setting.Value != "off" {
				text += "\n**Built with a profile, which a program that embeds the engine would not have.**\n"
			}
		}
	}
	if r.Shrink > 1 {
		text += fmt.Sprintf("\n**A trial with sizes divided by %d. The targets are meant for the full sizes.**\n", r.Shrink)
	}
	return text
}

// raceSpec is one race, at its full size.
type raceSpec struct {
	Scene      string
	Objects    int
	Workload   race.Workload
	Eyes       int
	Directions int
	Counted    bool // its instructions are counted, in place of a race
	mostRuns   int  // for a long race; zero is no limit
}

func (r *report) shrunk(h raceSpec) raceSpec {
	if h.Scene != "crowns" {
		h.Objects = max(h.Objects/r.Shrink, 10)
	}
	h.Eyes = max(h.Eyes/r.Shrink, 1)
	return h
}

func (h raceSpec) task() (*scenes.World, *race.Task, error) {
	world, err := scenes.New(h.Scene, h.Objects, seed)
	if err != nil {
		return nil, nil, err
	}
	task, err := race.NewTask(world, h.Workload, h.Eyes, h.Directions)
	return world, task, err
}

func (h raceSpec) run(ctx context.Context, log io.Writer, entrants []race.Entrant, runs int) (*race.Result, error) {
	world, task, err := h.task()
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(log, "%s of %d objects: %v\n", h.Scene, world.Scene.Len(), task)
	result, err := task.Run(ctx, entrants, runs)
	if err != nil {
		return nil, err
	}
	return result, result.Print(log)
}

// race runs the tracers on all threads.
func (r *report) race(ctx context.Context, h raceSpec, tracers ...race.Tracer) (*race.Result, error) {
	var entrants []race.Entrant
	for _, tracer := range tracers {
		entrants = append(entrants, race.Entrant{Tracer: tracer, Workers: r.threads})
	}
	return r.shrunk(h).run(ctx, r.log, entrants, min(r.Runs, cmp.Or(h.mostRuns, r.Runs)))
}

func (h raceSpec) String() string {
	return map[race.Workload]string{
		race.Map: "Light map", race.Scattered: "Scattered eyes", race.AnyHit: "Any hit",
		race.FirstHit: "First hit", race.Build: "Build", race.Move: "Moving all placings",
		race.OneAny: "One `Any`", race.OneFirst: "One `First`", race.Camera: "Camera",
	}[h.Workload] + ", " + h.Scene
}
