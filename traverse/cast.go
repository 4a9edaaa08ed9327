package traverse

import (
	"context"
	"errors"
	"fmt"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/walk"
)

// Cast is [Grid.First] for a batch, on all workers, and several times faster per gaze. A faulty
// gaze ends as Invalid; an error means mismatched columns, or that the context ended.
func (g *Grid) Cast(ctx context.Context, gazes *Gazes, ends *Ends, job Job) error {
	return g.cast(ctx, gazes, ends, job, walk.First)
}

// CastAny is [Grid.Any] for a batch. It is otherwise like [Grid.Cast].
func (g *Grid) CastAny(ctx context.Context, gazes *Gazes, ends *Ends, job Job) error {
	return g.cast(ctx, gazes, ends, job, walk.Any)
}

// CastFrom is [Grid.Cast] for gazes that all start at one eye, such as a camera's or a lidar's.
// Their From must be left empty. It is fastest when neighbouring rows look nearly the same way.
func (g *Grid) CastFrom(ctx context.Context, eye soa.Vec, gazes *Gazes, ends *Ends, job Job) error {
	if gazes == nil || gazes.From.Len() > 0 {
		return errors.New("the gazes are nil, or have their own From")
	}
	filled := *gazes
	for range gazes.Dir.Len() {
		filled.From.Add(eye)
	}
	return g.Cast(ctx, &filled, ends, job)
}

// A batch is the state of a cast, kept between calls so that a steady one allocates nothing.
type batch struct {
	grid     *Grid
	walkers  []*walk.Walker
	group    pool.Group
	progress pool.Progress
	task     func(worker, task int)
	single   single

	ctx   context.Context
	goal  walk.Goal
	gazes Gazes
	ends  Ends
	chunk int
}

func (g *Grid) borrow() *batch {
	if b, ok := g.batches.Get().(*batch); ok {
		return b
	}
	b := &batch{grid: g}
	b.task = b.run
	return b
}

// walker returns a worker's walker, making those up to it if need be.
func (b *batch) walker(worker int) *walk.Walker {
	for len(b.walkers) <= worker {
		b.walkers = append(b.walkers, new(walk.Walker))
	}
	return b.walkers[worker]
}

func (g *Grid) cast(ctx context.Context, gazes *Gazes, ends *Ends, job Job, goal walk.Goal) error {
	if gazes == nil || ends == nil {
		return errors.New("the gazes or the ends are nil")
	}
	if err := errors.Join(gazes.check(), job.check()); err != nil {
		return err
	}
	n, workers := gazes.From.Len(), pool.Size(job.Workers)
	ends.resize(n)
	b := g.borrow()
	defer g.batches.Put(b)
	b.ctx, b.goal, b.gazes, b.ends = ctx, goal, *gazes, *ends
	// A chunk's columns are to take a fraction of the cache, and every worker is to get several.
	const bytesPerGaze = 100
	b.chunk = max(min(kernel.CacheBytes()/bytesPerGaze, n/(4*workers)), 4*kernel.Lanes)
	chunks := pool.Chunks(n, b.chunk)
	b.walker(max(min(workers, chunks), 1) - 1)
	for _, w := range b.walkers {
		w.Cells, w.Tests = 0, 0
	}
	b.progress.Reset(int64(n), job.Progress)
	err := b.group.Run(ctx, workers, chunks, b.task)
	b.ctx, b.gazes, b.ends = nil, Gazes{}, Ends{}
	if err == nil {
		job.Counts.Add(Counts{Gazes: int64(n), Walked: int64(n)})
		for _, w := range b.walkers {
			job.Counts.Add(Counts{Steps: w.Cells, Tests: w.Tests})
		}
	}
	return err
}

func (b *batch) run(worker, task int) {
	first, end := pool.Chunk(b.gazes.From.Len(), b.chunk, task)
	b.walkers[worker].Run(b.ctx, b.grid.index, b.goal, b, first, end)
	if b.ctx.Err() == nil {
		b.progress.Add(end - first)
	}
}

func (b *batch) Gaze(i int, gaze *walk.Gaze) {
	g := &b.gazes
	gaze.From, gaze.Dir = inner(g.From.At(i)), inner(g.Dir.At(i))
	gaze.Near, gaze.Range, gaze.Layers = columns.At(g.Near, i), columns.At(g.Range, i), columns.At(g.Layers, i)
}

func (b *batch) End(i int, end *walk.End) {
	e := &b.ends
	if end.Fate == frame.Invalid || end.Fate == frame.Outside {
		end.Distance, end.At = 0, inner(b.gazes.From.At(i))
	}
	e.Reason[i], e.Distance[i], e.Transmittance[i] = Reason(end.Fate), end.Distance, end.Transmittance
	e.At.Set(i, outer(end.At))
	e.Shape[i], e.Index[i] = end.Shape, end.Row
}

func (g *Gazes) check() error {
	n := g.From.Len()
	err := errors.Join(checkVecs("From", g.From, n), checkVecs("Dir", g.Dir, n))
	for i, rows := range [...]int{len(g.Near), len(g.Range), len(g.Layers)} {
		if rows != 0 && err == nil {
			err = checkRows([...]string{"Near", "Range", "Layers"}[i], "", rows, n)
		}
	}
	if err != nil {
		return fmt.Errorf("gazes: %w", err)
	}
	return nil
}

func checkVecs(name string, v soa.Vecs, n int) error {
	return errors.Join(checkRows(name, ".X", len(v.X), n), checkRows(name, ".Y", len(v.Y), n), checkRows(name, ".Z", len(v.Z), n))
}

func checkRows(name, axis string, rows, n int) error {
	if rows != n {
		return fmt.Errorf("row %d: %s%s has %d rows, but the first column has %d", min(rows, n), name, axis, rows, n)
	}
	return nil
}

func (j *Job) check() error {
	if j.Workers < 0 {
		return fmt.Errorf("job: Workers is %d; it must not be negative", j.Workers)
	}
	return nil
}

func (e *Ends) resize(n int) {
	e.Reason, e.Shape, e.Index = columns.Reuse(e.Reason, n), columns.Reuse(e.Shape, n), columns.Reuse(e.Index, n)
	for _, column := range [...]*[]float64{&e.Distance, &e.Transmittance, &e.At.X, &e.At.Y, &e.At.Z} {
		*column = columns.Reuse(*column, n)
	}
}
