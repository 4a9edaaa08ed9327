// Package bench measures the engine, and checks it against a naive reference and against Embree.
//
// Its tests are the differential and property tests of the engine, and its benchmarks cover each
// workload at a small size. Its functions are the commands of cmd/loadgen. See docs/benchmarking.md.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
	"github.com/gazegrid/gazegrid/bench/internal/machine"
	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
)

// Load is a seeded scene and the amount of looking to do in it. A number left at zero takes the
// usual value for the scene and the workload.
type Load struct {
	Scene      string // crop, forest, crowns, city, citymesh, tree, level or blob
	Objects    int
	Eyes       int // or gazes, or pixels
	Directions int
	Seed       uint64

	// Mesh, if set, is the path of a mesh file that takes the place of Scene and Objects.
	Mesh string
	YUp  bool // the mesh was saved with Y up
}

func (l Load) world(ctx context.Context) (*scenes.World, error) {
	switch {
	case l.Mesh != "":
		return scenes.Read(ctx, l.Mesh, l.YUp, l.Seed)
	case l.YUp:
		return nil, errors.New("only a mesh file can have Y up")
	}
	return scenes.New(l.Scene, l.Objects, l.Seed)
}

func (l Load) name() string { return cmp.Or(l.Mesh, l.Scene) }

// Heat says who races at what.
type Heat struct {
	Workloads []string // map, scattered, any, first, one-any, one-first, camera or build; none means all

	// Tracers are engine, walk, sweep, naive, embree or embree-low. None means the engine, the
	// reference and, if it is linked, Embree.
	Tracers []string

	Workers []int // each tracer runs on each number of threads; none means all cores
	Runs    int
}

// Machine names the processor, the system and the kernels in use.
func Machine() string { return machine.Describe() }

// Race prints a table for each workload. It fails if the tracers' answers disagree.
func Race(ctx context.Context, out io.Writer, load Load, heat Heat) error {
	world, err := load.world(ctx)
	if err != nil {
		return err
	}
	for _, workload := range heat.workloads() {
		task, err := race.NewTask(world, workload, load.Eyes, load.Directions)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "\n%s of %d objects: %v\n", load.name(), world.Scene.Len(), task)
		result, err := task.Run(ctx, heat.entrants(), heat.Runs)
		if result != nil {
			err = cmp.Or(result.Print(out), err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (h Heat) workloads() (workloads []race.Workload) {
	if len(h.Workloads) == 0 {
		return race.Workloads()
	}
	for _, name := range h.Workloads {
		workloads = append(workloads, race.Workload(name))
	}
	return workloads
}

func (h Heat) entrants() (entrants []race.Entrant) {
	if len(h.Tracers) == 0 {
		h.Tracers = []string{string(race.Engine), string(race.Naive)}
		if embree.Linked {
			h.Tracers = append(h.Tracers, string(race.Embree))
		}
	}
	if len(h.Workers) == 0 {
		h.Workers = []int{runtime.GOMAXPROCS(0)}
	}
	for _, workers := range h.Workers {
		for _, tracer := range h.Tracers {
			entrants = append(entrants, race.Entrant{Tracer: race.Tracer(tracer), Workers: workers})
		}
	}
	return entrants
}

// Save writes the scene, eyes.csv and gazes.csv into dir, and prints a gazegrid command that reads them.
func Save(out io.Writer, load Load, dir string) error {
	if load.Eyes < 0 {
		return fmt.Errorf("there cannot be %d eyes", load.Eyes)
	}
	world, err := load.world(context.Background())
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := world.Save(dir, cmp.Or(load.Eyes, 100_000)); err != nil {
		return err
	}
	x, y, z := world.Box.X, world.Box.Y, world.Box.Z
	_, err = fmt.Fprintf(out, "gazegrid sky %[1]s/%[2]s --eyes %[1]s/eyes.csv --box %[3]g,%g,%g,%g,%g,%g --walls %v,%v,%v\n",
		dir, world.FileName(), x.Min, y.Min, z.Min, x.Max, y.Max, z.Max, x.Kind, y.Kind, z.Kind)
	return err
}
