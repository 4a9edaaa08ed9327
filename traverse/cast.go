package traverse

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"unsafe"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
)

// Cast is [Grid.First] for a batch, on all workers, and faster per gaze. A faulty gaze ends as
// Invalid; an error means mismatched columns, or that the context ended.
func (g *Grid) Cast(ctx context.Context, gazes *Gazes, ends *Ends, job Job) error {
	return g.cast(ctx, nil, gazes, ends, job, trace.First)
}

// CastAny is [Grid.Any] for a batch. It is otherwise like [Grid.Cast].
func (g *Grid) CastAny(ctx context.Context, gazes *Gazes, ends *Ends, job Job) error {
	return g.cast(ctx, nil, gazes, ends, job, trace.Any)
}

// CastFrom is [Grid.Cast] for gazes that all start at one eye, such as a camera's or a lidar's.
// Their From must be left empty. It is fastest when neighbouring rows look nearly the same way.
//
// In a large volume of opaque leaves, the first cast with half as many gazes as there are triangles
// builds an index for such casts. The grid keeps that, at about 80 bytes a triangle.
func (g *Grid) CastFrom(ctx context.Context, eye soa.Vec, gazes *Gazes, ends *Ends, job Job) error {
	return g.cast(ctx, &eye, gazes, ends, job, trace.First)
}

// A castJob is the state of a cast, kept between calls so that a steady one allocates nothing.
type castJob struct {
	workers  pool.Group
	progress pool.Progress
	task     func(worker, task int)
	work     []trace.Work // by worker

	ctx   context.Context
	tree  *accel.Tree
	batch trace.Batch
	ends  trace.Ends
	chunk int

	grid     *Grid
	incident []float64
}

var castJobs = sync.Pool{New: func() any {
	c := new(castJob)
	c.task = c.run
	return c
}}

func (g *Grid) cast(ctx context.Context, eye *soa.Vec, gazes *Gazes, ends *Ends, job Job, goal trace.Goal) error {
	if gazes == nil || ends == nil {
		return errors.New("the gazes or the ends are nil")
	}
	if err := errors.Join(gazes.check(eye != nil), job.check()); err != nil {
		return err
	}
	n, workers := gazes.Dir.Len(), pool.Size(job.Workers)
	tree := g.index
	if eye != nil {
		var err error
		if tree, err = tree.ForCoherent(ctx, n, workers); err != nil {
			return err
		}
	}
	c := castJobs.Get().(*castJob)
	defer castJobs.Put(c)
	c.ctx, c.tree, c.ends = ctx, tree, ends.resize(n, gazes, tree.PlacingRows > 0)
	c.grid, c.incident = g, ends.Incident
	c.batch = trace.Batch{
		From: gazes.From, Dir: gazes.Dir, Near: gazes.Near, Range: gazes.Range, Layers: gazes.Layers, Normals: gazes.Normals, Goal: goal,
		Ignored: [2][]uint32{gazes.Ignore, gazes.IgnoreToo},
	}
	if eye != nil {
		c.batch.Eye, c.batch.Coherent = inner(*eye), true
	}
	// A chunk's columns are to take a fraction of the cache, and every worker is to get several.
	const bytesPerGaze = 100
	c.chunk = max(min(kernel.CacheBytes()/bytesPerGaze, n/(4*workers))/kernel.Rays, 2) * kernel.Rays
	chunks := pool.Chunks(n, c.chunk)
	c.work = columns.Reuse(c.work, min(workers, chunks))
	clear(c.work)
	c.progress.Reset(int64(n), job.Progress)
	err := c.workers.Run(ctx, workers, chunks, c.task)
	c.ctx, c.tree, c.batch, c.ends = nil, nil, trace.Batch{}, trace.Ends{}
	c.grid, c.incident = nil, nil
	c.progress.Reset(0, nil)
	if err != nil {
		return err
	}
	var work trace.Work
	for _, more := range c.work {
		work.Add(more)
	}
	job.Counts.addWalks(int64(n), work)
	return nil
}

func (c *castJob) run(worker, task int) {
	first, end := pool.Chunk(c.batch.Dir.Len(), c.chunk, task)
	work, _ := trace.Run(c.ctx, c.tree, &c.batch, &c.ends, first, end)
	c.work[worker].Add(work)
	if len(c.incident) > 0 {
		c.findIncident(first, end)
	}
	if c.ctx.Err() == nil {
		c.progress.Add(end - first)
	}
}

func (c *castJob) findIncident(first, end int) {
	s := c.grid.borrowSingle()
	s.Gaze = trace.Gaze{}
	for row := first; row < end && c.ctx.Err() == nil; row++ {
		if c.incident[row] = c.ends.Transmittance[row]; c.ends.Fate[row] == frame.Blocked {
			c.batch.Read(row, &s.Gaze)
			c.incident[row] = s.Before(c.ends.Distance[row])
		}
	}
	c.grid.singles.Put(s)
}

func (g *Gazes) check(oneEye bool) error {
	n := g.From.Len()
	err := checkVecs("From", g.From, n)
	if oneEye {
		if n > 0 || err != nil {
			return errors.New("gazes: From must be empty in a cast from one eye")
		}
		n = g.Dir.Len()
	}
	err = errors.Join(err, checkVecs("Dir", g.Dir, n))
	for i, rows := range [...]int{len(g.Near), len(g.Range), len(g.Layers), len(g.Ignore), len(g.IgnoreToo)} {
		if rows != 0 && err == nil {
			err = checkRows([...]string{"Near", "Range", "Layers", "Ignore", "IgnoreToo"}[i], "", rows, n)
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

// resize gives the ends n rows, and returns the same columns as the engine names them.
func (e *Ends) resize(n int, gazes *Gazes, placed bool) trace.Ends {
	e.Reason, e.Shape, e.Index = columns.Reuse(e.Reason, n), columns.Reuse(e.Shape, n), columns.Reuse(e.Index, n)
	for _, column := range [...]*[]float64{&e.Distance, &e.Transmittance, &e.At.X, &e.At.Y, &e.At.Z} {
		*column = columns.Reuse(*column, n)
	}
	for _, column := range [...]*[]float64{&e.Normal.X, &e.Normal.Y, &e.Normal.Z} {
		*column = optional(*column, n, gazes.Normals)
	}
	e.Incident, e.Placing = optional(e.Incident, n, gazes.Incident), optional(e.Placing, n, placed)
	e.Tied = optional(e.Tied, n, gazes.Ties)
	clear(e.Tied)
	fates := unsafe.Slice((*frame.Fate)(unsafe.SliceData(e.Reason)), n)
	return trace.Ends{
		Fate: fates, Distance: e.Distance, At: e.At, Normal: e.Normal, Transmittance: e.Transmittance,
		Shape: e.Shape, Placing: e.Placing, Row: e.Index, Tied: e.Tied,
	}
}

func optional[T any](column []T, n int, wanted bool) []T {
	if !wanted {
		return column[:0]
	}
	return columns.Reuse(column, n)
}
