package report

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/bench/internal/tick"
	"github.com/gazegrid/gazegrid/traverse/sight"
)

// crowd stands for a scene in the race of who sees whom.
const crowd = "crowd"

// instructions counts those of an arm64 build under emulation, with and without its vector kernels.
func (r *report) instructions(ctx context.Context) (string, error) {
	dir, err := os.MkdirTemp("", "loadgen")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	plugin, guest := filepath.Join(dir, "count.so"), filepath.Join(dir, "loadgen")
	for _, line := range [][]string{
		{"cc", "-O2", "-shared", "-fPIC", "-o", plugin, "bench/internal/report/qemu/count.c"},
		{"env", "GOOS=linux", "GOARCH=arm64", "go", "build", "-pgo=off", "-o", guest, "./cmd/loadgen"},
	} {
		build := exec.CommandContext(ctx, line[0], line[1:]...)
		build.Dir = r.Root
		if output, err := build.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w: %s", build, err, output)
		}
	}

	const maps, walks = 3, 2
	t := newTable("Workload", "For each", "NEON", "Portable", "Times fewer", "Target")
	for _, job := range []struct {
		raceSpec
		target float64
	}{
		{raceSpec{Scene: "forest", Objects: 100_000, Workload: race.Map, Eyes: 160 * 160, Directions: 16}, maps},
		{raceSpec{Scene: "crowns", Objects: 350, Workload: race.Map, Eyes: 200 * 200, Directions: 16}, maps},
		{raceSpec{Scene: "city", Objects: 90_000, Workload: race.Map, Eyes: 300 * 300, Directions: 16}, maps},
		{raceSpec{Scene: "forest", Objects: 100_000, Workload: race.Scattered, Eyes: 100_000, Directions: 4}, maps},
		{raceSpec{Scene: "forest", Objects: 200_000, Workload: race.AnyHit, Eyes: 20_000}, walks},
		{raceSpec{Scene: "forest", Objects: 200_000, Workload: race.FirstHit, Eyes: 20_000}, walks},
		{raceSpec{Scene: "level", Objects: 75_000, Workload: race.FirstHit, Eyes: 20_000}, walks},
		{raceSpec{Scene: "crowns", Objects: 350, Workload: race.FirstHit, Eyes: 20_000}, walks},
		{raceSpec{Scene: "city", Objects: 90_000, Workload: race.FirstHit, Eyes: 20_000}, walks},
		{raceSpec{Scene: "level", Objects: 75_000, Workload: race.OneFirst, Eyes: 20_000}, walks},
		{raceSpec{Scene: "level", Objects: 75_000, Workload: race.Camera, Eyes: 200 * 200}, 0},
		{raceSpec{Scene: "forest", Objects: 200_000, Workload: race.Build}, 0},
		{raceSpec{Scene: crowd, Objects: 20_000}, 0},
	} {
		var each [2]float64
		for i, setting := range []string{"", "cpu.asimd=off"} {
			emulator := exec.CommandContext(ctx, "qemu-aarch64", "-plugin", plugin, guest, "child")
			if each[i], err = r.countInstructions(job.raceSpec, emulator, setting); err != nil {
				return "", err
			}
		}
		name, unit, ratio := job.String(), "gaze", each[1]/each[0]
		switch {
		case job.Scene == crowd:
			name, unit = "Who sees whom", "agent"
		case job.Workload == race.Build:
			unit = "object"
		}
		fmt.Fprintf(r.log, "%s: %.0f and %.0f\n", name, each[0], each[1])
		t.add(name, unit, fmt.Sprintf("%.0f", each[0]), fmt.Sprintf("%.0f", each[1]), fmt.Sprintf("%.1f", ratio), verdict(ratio, job.target))
	}
	return fmt.Sprintf("%v\nCounted with %s.\n", t, runtime.Version()), nil
}

// countInstructions returns the instructions for each gaze, object or agent of a race.
func (r *report) countInstructions(h raceSpec, emulator *exec.Cmd, godebug string) (float64, error) {
	h.Counted = true
	reply, err := r.runChild(h, emulator, "GOMAXPROCS=1", "GOGC=off", "GODEBUG="+godebug)
	if err != nil {
		return 0, err
	}
	var setup, instructions, done float64
	_, err = fmt.Sscan(string(reply), &setup, &instructions, &done)
	return instructions / done, err
}

// runBetweenMarks does the work twice, the second time between two calls that the emulator's plugin watches for.
// It prints how much that was.
func (h raceSpec) runBetweenMarks(ctx context.Context, out io.Writer) error {
	work, done, err := h.prepare(ctx)
	if err != nil {
		return err
	}
	for range 2 {
		if err := work(); err != nil {
			return err
		}
		os.Getppid()
	}
	_, err = fmt.Fprintln(out, done())
	return err
}

func (h raceSpec) prepare(ctx context.Context) (work func() error, done func() int64, err error) {
	if h.Scene == crowd {
		agents, err := tick.NewCrowd(tick.Even, h.Objects, seed)
		if err != nil {
			return nil, nil, err
		}
		search := agents.Engine(sight.Options{Workers: 1})
		return func() error { _, err := search(ctx); return err }, func() int64 { return int64(h.Objects) }, nil
	}
	_, task, err := h.task()
	if err != nil {
		return nil, nil, err
	}
	runner, err := task.Prepare(ctx, race.Entrant{Tracer: race.Engine, Workers: 1})
	return func() error { _, err := runner.Run(ctx); return err }, func() int64 { return runner.Outcome().Done }, err
}
