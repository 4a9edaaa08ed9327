package bench

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/hotspot"
	"github.com/gazegrid/gazegrid/bench/internal/race"
)

// Profiling says what to profile, and where the profiles go.
type Profiling struct {
	Workload, Tracer string        // as in [Heat]
	Workers          int           // zero is all cores
	Duration         time.Duration // the workload is repeated for at least this long
	Top              int           // functions listed for each phase
	Dir              string        // receives cpu.pprof and heap.pprof
}

// Profile prints the hot spots of one workload. The heap profile also covers making the scene and
// the grid.
func Profile(ctx context.Context, out io.Writer, load Load, p Profiling) error {
	world, err := load.world(ctx)
	if err != nil {
		return err
	}
	task, err := race.NewTask(world, race.Workload(p.Workload), load.Eyes, load.Directions)
	if err != nil {
		return err
	}
	if p.Workers < 1 {
		p.Workers = runtime.GOMAXPROCS(0)
	}
	runner, err := task.Prepare(ctx, race.Entrant{Tracer: race.Tracer(p.Tracer), Workers: p.Workers})
	if err != nil {
		return err
	}
	defer runner.Close()

	var cpu, heap bytes.Buffer
	if err := pprof.StartCPUProfile(&cpu); err != nil {
		return err
	}
	runs := 0
	for start := time.Now(); err == nil && (runs == 0 || time.Since(start) < p.Duration); runs++ {
		_, err = runner.Run(ctx)
	}
	pprof.StopCPUProfile()
	if err != nil {
		return err
	}
	runtime.GC() // the heap profile is as of the last collection
	if err := pprof.WriteHeapProfile(&heap); err != nil {
		return err
	}

	fmt.Fprintf(out, "\n%s of %d objects: %v; %d runs\n", load.name(), world.Scene.Len(), task, runs)
	if err := p.keep(out, "cpu.pprof", "cpu", cpu.Bytes()); err != nil {
		return err
	}
	return p.keep(out, "heap.pprof", "alloc_space", heap.Bytes())
}

func (p Profiling) keep(out io.Writer, name, measure string, encoded []byte) error {
	if err := os.MkdirAll(p.Dir, 0o777); err != nil {
		return err
	}
	path := filepath.Join(p.Dir, name)
	if err := os.WriteFile(path, encoded, 0o666); err != nil {
		return err
	}
	fmt.Fprintf(out, "\n%s\n", path)
	return hotspot.Print(out, encoded, measure, max(p.Top, 0))
}
