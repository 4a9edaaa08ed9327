// Loadgen makes large seeded scenes, and times the engine on them beside its reference and its peer.
// With no arguments it builds a forest of a million leaves and prints gazes a second.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/alecthomas/kong"

	"github.com/gazegrid/gazegrid/bench"
)

type commands struct {
	Demo    demoCommand    `cmd:"" default:"1" help:"Build a forest of a million leaves and print gazes a second. This is the default."`
	Race    raceCommand    `cmd:"" help:"Time tracers side by side, and compare their answers."`
	Tick    tickCommand    `cmd:"" help:"Time the ways to find who sees whom, and compare their answers."`
	Soak    soakCommand    `cmd:"" help:"Send gazes at closed meshes, and fail if any leaks."`
	Profile profileCommand `cmd:"" help:"List the hot spots of one workload."`
	Save    saveCommand    `cmd:"" help:"Write a scene, eyes and gazes as files that gazegrid reads."`
	Report  reportCommand  `cmd:"" help:"Run the published races, and rewrite the tables and plots of BENCHMARKS.md."`
	Child   childCommand   `cmd:"" hidden:""`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	parser := newParser(ctx)
	command, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)
	command.FatalIfErrorf(command.Run())
}

func newParser(ctx context.Context) *kong.Kong {
	return kong.Must(&commands{},
		kong.Name("loadgen"),
		kong.Description("Make large seeded scenes, and time gazegrid on them."),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Vars{
			"scenes":    "crop,forest,crowns,city,citymesh,tree,level,blob,arena,orchard,plantation,blocks",
			"workloads": "map,scattered,any,first,one-any,one-first,camera,build,move",
			"tracers":   "engine,walk,sweep,naive,embree,embree-low,plain,written-out",
		})
}

type looking struct {
	Eyes       int    `short:"e" help:"Eyes, unrelated gazes or pixels. Default: 512 x 512 for a map, otherwise a million (100,000 to save)."`
	Directions int    `short:"d" default:"64" help:"Directions of the sky."`
	Seed       uint64 `default:"1" help:"Seed of the scene, the eyes and the gazes."`
	Mesh       string `short:"m" placeholder:"FILE" help:"A mesh file to use in place of the seeded scenes."`
	YUp        bool   `help:"The mesh was saved with Y up."`
}

func (l looking) at(scene string, objects int) bench.Load {
	return bench.Load{
		Scene: scene, Objects: objects, Mesh: l.Mesh, YUp: l.YUp,
		Eyes: l.Eyes, Directions: l.Directions, Seed: l.Seed,
	}
}

type oneScene struct {
	Scene   string `short:"s" default:"forest" enum:"${scenes}" help:"One of ${enum}."`
	Objects int    `short:"n" help:"Size of the scene. Default: a million leaves, 350 crowns, a city 1 km across, a level of 40,000 triangles, a blob of 100,000, 2,000 placings (200 in the orchard) or 2^25 cells of blocks."`
	looking
}

type demoCommand struct{}

func (demoCommand) Run(ctx context.Context) error {
	fmt.Println(bench.Machine())
	return bench.Race(ctx, os.Stdout, bench.Load{Scene: "forest", Seed: 1},
		bench.Heat{Workloads: []string{"build", "map", "first"}, Tracers: []string{"engine"}, Runs: 1})
}

type raceCommand struct {
	Workloads []string `arg:"" optional:"" enum:"${workloads}" help:"Any of ${enum}. Default: all but move."`
	Scenes    []string `short:"s" default:"forest" enum:"${scenes}" help:"Any of ${enum}."`
	Objects   []int    `short:"n" default:"0" help:"Sizes of the scenes. 0 is a million leaves, 350 crowns, a city 1 km across, a level of 40,000 triangles, a blob of 100,000, 2,000 placings (200 in the orchard) or 2^25 cells of blocks."`
	looking
	Tracers []string `short:"t" enum:"${tracers}" help:"Any of ${enum}; the others are compared with the first. Default: engine, naive and, if linked, embree."`
	Workers []int    `short:"w" help:"Numbers of threads. Default: all cores."`
	Runs    int      `short:"r" default:"3" help:"Runs of each tracer, taken in turns."`
}

func (c *raceCommand) Run(ctx context.Context) error {
	fmt.Println(bench.Machine())
	heat := bench.Heat{Workloads: c.Workloads, Tracers: c.Tracers, Workers: c.Workers, Runs: c.Runs}
	if c.Mesh != "" {
		return bench.Race(ctx, os.Stdout, c.at("", 0), heat)
	}
	for _, scene := range c.Scenes {
		for _, objects := range c.Objects {
			if err := bench.Race(ctx, os.Stdout, c.at(scene, objects), heat); err != nil {
				return err
			}
		}
	}
	return nil
}

type tickCommand struct {
	Shape  string `arg:"" default:"even" enum:"even,tight" help:"How the crowd is spread: one of ${enum}."`
	Agents int    `short:"n" default:"100000" help:"Size of the crowd. The torus grows with it."`
	Seed   uint64 `default:"1" help:"Seed of the crowd."`
	Runs   int    `short:"r" default:"5" help:"Runs of each way, taken in turns."`
	Python string `help:"A Python that has SciPy. With it, SciPy and tidwall/rtree race too."`
	Root   string `default:"." help:"The repository, which holds those two peers."`
}

func (c *tickCommand) Run(ctx context.Context) error {
	fmt.Println(bench.Machine())
	return bench.Tick(ctx, os.Stdout, bench.Crowding(*c))
}

type soakCommand struct {
	Gazes int64  `short:"n" default:"100000000" help:"Send at least this many."`
	Seed  uint64 `default:"1" help:"Seed of the meshes and the gazes."`
	Holes int    `help:"Leave out one triangle in this many, to see the soak fail."`
}

func (c *soakCommand) Run(ctx context.Context) error {
	fmt.Println(bench.Machine())
	return bench.Soak(ctx, os.Stdout, bench.Soaking(*c))
}

type profileCommand struct {
	Workload string `arg:"" default:"map" enum:"${workloads}" help:"One of ${enum}."`
	oneScene
	Tracer   string        `short:"t" default:"engine" enum:"engine,walk,sweep" help:"One of ${enum}."`
	Workers  int           `short:"w" help:"Threads. Default: all cores."`
	Duration time.Duration `default:"2s" help:"Repeat the workload for at least this long."`
	Top      int           `default:"10" help:"Functions to list for each phase."`
	Dir      string        `short:"o" default:"." help:"Where cpu.pprof and heap.pprof go."`
}

func (c *profileCommand) Run(ctx context.Context) error {
	fmt.Println(bench.Machine())
	return bench.Profile(ctx, os.Stdout, c.at(c.Scene, c.Objects), bench.Profiling{
		Workload: c.Workload, Tracer: c.Tracer, Workers: c.Workers, Duration: c.Duration, Top: c.Top, Dir: c.Dir,
	})
}

type saveCommand struct {
	Dir string `arg:"" help:"Where scene.csv (for a city, scene.asc), eyes.csv and gazes.csv go."`
	oneScene
}

func (c *saveCommand) Run() error { return bench.Save(os.Stdout, c.at(c.Scene, c.Objects), c.Dir) }

type reportCommand struct {
	Parts   []string `arg:"" optional:"" enum:"gazes,anygaze,cliffs,worlds,light,lidar,agents,inputs,neon" help:"Any of ${enum}. Default: all."`
	Python  string   `default:"python3" help:"A Python that has SciPy, for the agents."`
	Surface string   `placeholder:"FILE" help:"A raster for the cliffs, in place of the seeded city."`
	Root    string   `default:"." help:"The directory that holds BENCHMARKS.md."`
	Runs    int      `short:"r" default:"3" help:"Runs of each race."`
	Shrink  int      `default:"1" help:"Divide all sizes by this, for a trial."`
}

func (c *reportCommand) Run(ctx context.Context) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	return bench.Report(ctx, os.Stdout, bench.Reporting{
		Root: c.Root, Runs: c.Runs, Shrink: c.Shrink, Child: []string{self, "child"}, Parts: c.Parts, Python: c.Python, Surface: c.Surface,
	})
}

type childCommand struct{}

func (childCommand) Run(ctx context.Context) error {
	return bench.ReportChild(ctx, os.Stdin, os.Stdout, os.Stderr)
}
