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
	c.ctx, c.tree, c.ends = ctx, tree, ends.resize(n, gazes.Normals)
	c.batch = trace.Batch{
		From: gazes.From, Dir: gazes.Dir, Near: gazes.Near, Range: gazes.Range, Layers: gazes.Layers, Normals: gazes.Normals, Goal: goal,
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
	if c.ctx.Err() == nil {
		c.progress.Add(end - first)
	}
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

// resize gives the ends n rows, and returns the same columns as the engine names them.
func (e *Ends) resize(n int, normals bool) trace.Ends {
	e.Reason, e.Shape, e.Index = columns.Reuse(e.Reason, n), columns.Reuse(e.Shape, n), columns.Reuse(e.Index, n)
	for _, column := range [...]*[]float64{&e.Distance, &e.Transmittance, &e.At.X, &e.At.Y, &e.At.Z} {
		*column = columns.Reuse(*column, n)
	}
	for _, column := range [...]*[]float64{&e.Normal.X, &e.Normal.Y, &e.Normal.Z} {
		*column = (*column)[:0]
		if normals {
			*column = columns.Reuse(*column, n)
		}
	}
	fates := unsafe.Slice((*frame.Fate)(unsafe.SliceData(e.Reason)), n)
	return trace.Ends{Fate: fates, Distance: e.Distance, At: e.At, Normal: e.Normal, Transmittance: e.Transmittance, Shape: e.Shape, Row: e.Index}
}
