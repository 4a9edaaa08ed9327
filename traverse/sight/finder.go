package sight

import (
	"context"
	"errors"
	"sync/atomic"
	"unsafe"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

// ErrTooManyPairs says that there are more pairs of viewer and seen than [Options.MaxPairs].
var ErrTooManyPairs = errors.New("there are more pairs than MaxPairs")

// Finder holds the working memory of a search, so keep one from tick to tick. The zero value is
// ready. It serves one goroutine at a time, and must not be copied once used.
type Finder struct {
	crowd   crowd
	cells   cells
	workers []*worker
	outputs []output                // by task
	rows    []kernel.Stretch        // by agent: where on the outputs its entries are
	lists   [1 + measures][][]int32 // the outputs' columns as words: Seen, and then the measures

	enclosed []int32 // by agent, read and written atomically

	ctx   context.Context
	views *Views
	pairs atomic.Int64 // so far; counted only against a limit
	group pool.Group
	stage func(f *Finder, number, task int) error
	task  func(number, task int) // kept, since making a method value allocates
}

// An output receives what one task finds, viewer by viewer in the order of the cells.
type output struct {
	Views
	err error
}

// taskSize is the number of agents in a task.
const taskSize = 2048

// Find lists who each agent sees. It changes no agent, and keeps no reference to them. An error
// names the faulty row, or is that of the context, and leaves the views empty.
//
// Time grows in step with the number of agents and the number within reach of each. A long range
// slows only the agent that has it, but the largest radius widens every agent's search, and clusters
// over 100,000 usual ranges apart are slow if anyone sees that far. More than 2^29 - 1 agents are an
// error, and so is one that would have to look through more than 2^20 copies of the box.
func (f *Finder) Find(ctx context.Context, agents *Agents, views *Views, opts Options) error {
	defer f.release()
	return f.find(ctx, agents, views, opts, 0)
}

// release lets go of the caller's columns.
func (f *Finder) release() {
	c := &f.crowd
	f.ctx, f.views, c.agents, c.opts, c.compacted.at = nil, nil, Agents{}, Options{}, [3][]float64{}
}

// find adds something to every range.
func (f *Finder) find(ctx context.Context, agents *Agents, views *Views, opts Options, extra float64) error {
	if views == nil {
		return errors.New("the views are nil")
	}
	if agents == nil {
		views.clear()
		return errors.New("the agents are nil")
	}
	c := &f.crowd
	f.ctx, f.views, c.agents, c.opts, c.extra = ctx, views, *agents, opts, extra
	err := f.search()
	if err != nil {
		views.clear()
	}
	return err
}

func (f *Finder) search() (err error) {
	c, n := &f.crowd, f.crowd.agents.Len()
	if err := errors.Join(f.ctx.Err(), c.agents.checkColumns(), c.opts.check(&c.agents)); err != nil {
		return err
	}
	if c.walls, err = newWalls(&c.opts, len(c.agents.At.Z) == 0); err != nil {
		return err
	}
	f.allocate(n)
	f.pairs.Store(0)
	if n > 0 {
		if err := f.index(); err != nil {
			return err
		}
		if err := f.run((*Finder).list); err != nil {
			return err
		}
	}
	columns.Resize(&f.views.Starts, n+1)
	starts, entries := f.views.Starts, 0
	for i, r := range f.rows {
		starts[i], entries = entries, entries+int(r.Length)
	}
	starts[n] = entries
	f.views.resize(entries, &c.opts)
	return f.run((*Finder).collect)
}

func (f *Finder) index() error {
	if err := f.crowd.survey(); err != nil {
		return err
	}
	if err := f.run((*Finder).describe); err != nil {
		return err
	}
	f.cells.build(&f.crowd)
	return f.run((*Finder).fillBodies)
}

// allocate makes the workers, and an output for each task.
func (f *Finder) allocate(agents int) {
	columns.Resize(&f.rows, agents)
	if f.crowd.opts.Obstacles != nil && f.crowd.repeats {
		columns.Resize(&f.enclosed, agents)
		clear(f.enclosed)
	}
	columns.Resize(&f.outputs, pool.Chunks(agents, taskSize))
	for i := range f.lists {
		columns.Resize(&f.lists[i], len(f.outputs))
	}
	for len(f.workers) < min(pool.Size(f.crowd.opts.Workers), len(f.outputs)) {
		f.workers = append(f.workers, newWorker(f))
	}
	for _, k := range f.workers {
		if k.traced = 0; f.crowd.opts.Obstacles != nil {
			k.verdicts.reset(agents)
		}
	}
	if f.task == nil {
		f.task = func(number, task int) { f.outputs[task].err = f.stage(f, number, task) }
	}
}

// run does one stage on all workers, and returns the error of the first task that has one.
func (f *Finder) run(stage func(f *Finder, number, task int) error) error {
	f.stage = stage
	if err := f.group.Run(f.ctx, min(pool.Size(f.crowd.opts.Workers), len(f.workers)), len(f.outputs), f.task); err != nil {
		return err
	}
	for i := range f.outputs {
		if err := f.outputs[i].err; err != nil {
			return err
		}
	}
	return nil
}

func (f *Finder) describe(_, task int) error {
	return f.crowd.describe(pool.Chunk(len(f.rows), taskSize, task))
}

func (f *Finder) fillBodies(_, task int) error {
	first, end := pool.Chunk(len(f.rows), taskSize, task)
	f.cells.fillBodies(&f.crowd, first, end)
	return nil
}

func (f *Finder) list(number, task int) error {
	first, end := pool.Chunk(len(f.rows), taskSize, task)
	if err := f.workers[number].fill(task, f.cells.bodies.ID[first:end]); err != nil {
		return err
	}
	output := &f.outputs[task]
	output.resize(len(output.Seen)+kernel.Overrun, &f.crowd.opts)
	f.lists[0][task] = output.Seen
	for m, column := range output.measures() {
		f.lists[1+m][task] = words(*column)
	}
	return nil
}

// count adds the pairs of some viewers who have been answered, and checks the total against the limit.
func (f *Finder) count(viewers []int32) error {
	limit, found := int64(f.crowd.opts.MaxPairs), int64(0)
	if limit <= 0 {
		return nil
	}
	for _, id := range viewers {
		found += int64(f.rows[id].Length)
	}
	if f.pairs.Add(found) > limit {
		return ErrTooManyPairs
	}
	return nil
}

// collect copies rows from the outputs to the views, in the order of the agents.
func (f *Finder) collect(number, task int) error {
	first, end := pool.Chunk(len(f.rows), taskSize, task)
	j, from, to := &f.workers[number].joiner, f.views.Starts[first], f.views.Starts[end]
	*j = kernel.Joiner{Lists: f.lists[0], Words: 1, Stretches: f.rows[first:end], To: f.views.Seen[from:to]}
	j.Join()
	for m, column := range f.views.measures() {
		if len(*column) > 0 {
			*j = kernel.Joiner{Lists: f.lists[1+m], Words: 2, Stretches: f.rows[first:end], To: words((*column)[from:to])}
			j.Join()
		}
	}
	j.To = nil
	return nil
}

// words lets one kernel copy columns of either type.
func words(column []float64) []int32 {
	return unsafe.Slice((*int32)(unsafe.Pointer(unsafe.SliceData(column))), 2*len(column))
}
