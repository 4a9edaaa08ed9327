package race

import (
	"context"
	"runtime"
	"time"

	"github.com/gazegrid/gazegrid/traverse"
)

type engine struct {
	*Task
	watch  traverse.Watch
	counts traverse.Counts
	grid   *traverse.Grid
	light  *traverse.Light
	ends   traverse.Ends
}

func newEngine(ctx context.Context, t *Task, workers int, method traverse.Method) (Runner, error) {
	e := &engine{Task: t}
	e.watch = traverse.Watch{Job: traverse.Job{Workers: workers, Counts: &e.counts}, Method: method}
	if t.Workload == Build {
		return e, nil
	}
	if t.Workload.oneByOne() {
		e.ends.Transmittance = make([]float64, t.Size)
		e.ends.Index = make([]int, t.Size)
	}
	return e, e.build(ctx)
}

func (e *engine) build(ctx context.Context) (err error) {
	e.grid = nil // so that two grids are never held at once
	e.grid, err = traverse.Build(ctx, &e.world.Scene, e.world.Box, traverse.Options{Workers: e.watch.Workers})
	return err
}

func (e *engine) Run(ctx context.Context) (time.Duration, error) {
	e.counts = traverse.Counts{}
	return timed(func() (err error) {
		switch e.Workload {
		case Map:
			e.light, err = e.grid.SkyMap(ctx, e.lattice, e.sky, e.watch)
		case Scattered:
			e.light, err = e.grid.SkyWatch(ctx, e.eyes, e.sky, e.watch)
		case AnyHit:
			err = e.grid.CastAny(ctx, e.gazes, &e.ends, e.watch.Job)
		case FirstHit:
			err = e.grid.Cast(ctx, e.gazes, &e.ends, e.watch.Job)
		case OneAny, OneFirst:
			err = e.oneByOne(ctx)
		case Camera:
			err = e.grid.CastFrom(ctx, e.camera.Eye, e.gazes, &e.ends, e.watch.Job)
		case Build:
			err = e.build(ctx)
		}
		return err
	})
}

// oneByOne shares the gazes among the workers in the pieces that the peer gets.
func (e *engine) oneByOne(ctx context.Context) error {
	rows := e.pieceRows(e.watch.Workers)
	return share(ctx, e.watch.Workers, (e.Size+rows-1)/rows, func(piece int) {
		from, dir := &e.gazes.From, &e.gazes.Dir
		firstHit := e.Workload.firstHit()
		for i := piece * rows; i < min((piece+1)*rows, e.Size); i++ {
			gaze := traverse.Gaze{From: from.At(i), Dir: dir.At(i)}
			var end traverse.End
			if firstHit {
				end = e.grid.First(gaze)
			} else {
				end = e.grid.Any(gaze)
			}
			e.ends.Transmittance[i], e.ends.Index[i] = end.Transmittance, end.Index
		}
	})
}

func (e *engine) Outcome() Outcome {
	o := Outcome{
		Done: e.work(), Setting: traverse.Kernel(),
		Counts: e.counts, Bytes: e.grid.Bytes(), stride: 1,
	}
	if e.light != nil {
		for _, openness := range e.light.Readings[0] {
			o.answers = append(o.answers, openness*float64(e.gazesEach()))
		}
	}
	for i, index := range e.ends.Index {
		o.answers = append(o.answers, e.answer(e.ends.Transmittance[i], index))
	}
	return o
}

func (e *engine) Close() { e.grid = nil }

// PortableKernels returns the variable of the environment with which a new process uses no vector instructions in the engine.
func PortableKernels() string {
	if runtime.GOARCH == "arm64" {
		return "GODEBUG=cpu.asimd=off"
	}
	return "GODEBUG=cpu.avx2=off"
}
