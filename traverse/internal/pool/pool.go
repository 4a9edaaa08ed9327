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

// Group runs one job at a time on several goroutines. Reusing it allocates nothing.
type Group struct {
	ctx      context.Context
	do       func(worker, task int)
	tasks    int64
	next     atomic.Int64
	started  atomic.Int64
	panicked atomic.Pointer[any]
	busy     sync.WaitGroup
	helper   func() // kept, since making a method value allocates
}

// Run calls do for each task below tasks, in rising order of start, and waits for them all. Workers
// count from 0, and the caller is one of them. No task starts after the context has ended.
// A panic in any worker is raised again in the caller.
func (c *Group) Run(ctx context.Context, workers, tasks int, do func(worker, task int)) error {
	if c.helper == nil {
		c.helper = c.work
	}
	c.ctx, c.do, c.tasks = ctx, do, int64(tasks)
	c.next.Store(0)
	c.started.Store(0)
	helpers := max(min(Size(workers), tasks), 1) - 1
	c.busy.Add(helpers + 1)
	for range helpers {
		go c.helper()
	}
	c.work()
	c.busy.Wait()
	c.ctx, c.do = nil, nil
	if panicked := c.panicked.Swap(nil); panicked != nil {
		panic(*panicked)
	}
	return ctx.Err()
}

func (c *Group) work() {
	defer func() {
		if panicked := recover(); panicked != nil {
			kept := panicked // only this copy escapes to the heap
			c.panicked.Store(&kept)
			c.next.Store(c.tasks)
		}
		c.busy.Done()
	}()
	worker := int(c.started.Add(1) - 1)
	for task := c.next.Add(1) - 1; task < c.tasks && c.ctx.Err() == nil; task = c.next.Add(1) - 1 {
		c.do(worker, int(task))
	}
}

// Phase runs tasks on a new [Group], under the pprof label "phase".
func Phase(ctx context.Context, name string, workers, tasks int, do func(worker, task int)) (err error) {
	pprof.Do(ctx, pprof.Labels("phase", name), func(ctx context.Context) {
		err = new(Group).Run(ctx, workers, tasks, do)
	})
	return err
}

// Chunks returns how many chunks of a size cover n items.
func Chunks(n, size int) int { return (n + size - 1) / size }

// Chunk returns the items of one chunk.
func Chunk(n, size, chunk int) (first, end int) { return chunk * size, min(n, (chunk+1)*size) }
