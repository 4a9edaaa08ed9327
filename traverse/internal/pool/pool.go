// Package pool runs numbered tasks on goroutines that end when the tasks do.
package pool

import (
	"context"
	"runtime"
	"runtime/pprof"
	"sync"
	"sync/atomic"
)

// Size returns the number of workers that a caller's setting stands for.
func Size(workers int) int {
	if workers <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return workers
}

// Crew runs one job at a time. Reusing it allocates nothing.
type Crew struct {
	ctx    context.Context
	do     func(worker, task int)
	tasks  int64
	next   atomic.Int64
	hired  atomic.Int64
	fault  atomic.Pointer[any]
	busy   sync.WaitGroup
	helper func() // kept, since making a method value allocates
}

// Run calls do for each task below tasks, in rising order of start, and waits for them all. Workers
// count from 0, and the caller is one of them. No task starts after the context has ended.
// A panic in any worker is raised again in the caller.
func (c *Crew) Run(ctx context.Context, workers, tasks int, do func(worker, task int)) error {
	if c.helper == nil {
		c.helper = c.work
	}
	c.ctx, c.do, c.tasks = ctx, do, int64(tasks)
	c.next.Store(0)
	c.hired.Store(0)
	helpers := max(min(Size(workers), tasks), 1) - 1
	c.busy.Add(helpers + 1)
	for range helpers {
		go c.helper()
	}
	c.work()
	c.busy.Wait()
	c.ctx, c.do = nil, nil
	if fault := c.fault.Swap(nil); fault != nil {
		panic(*fault)
	}
	return ctx.Err()
}

func (c *Crew) work() {
	defer func() {
		if fault := recover(); fault != nil {
			kept := fault
			c.fault.Store(&kept)
			c.next.Store(c.tasks)
		}
		c.busy.Done()
	}()
	worker := int(c.hired.Add(1) - 1)
	for task := c.next.Add(1) - 1; task < c.tasks && c.ctx.Err() == nil; task = c.next.Add(1) - 1 {
		c.do(worker, int(task))
	}
}

// Phase runs tasks on a new crew, under the pprof label "phase".
func Phase(ctx context.Context, name string, workers, tasks int, do func(worker, task int)) (err error) {
	pprof.Do(ctx, pprof.Labels("phase", name), func(ctx context.Context) {
		err = new(Crew).Run(ctx, workers, tasks, do)
	})
	return err
}

// Chunks returns how many chunks of a size cover n items.
func Chunks(n, size int) int { return (n + size - 1) / size }

// Chunk returns the items of one chunk.
func Chunk(n, size, chunk int) (first, end int) { return chunk * size, min(n, (chunk+1)*size) }
