package sight

import (
	"context"
	"errors"
	"fmt"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

// Pair is a viewer and an agent that it sees, or saw, by their rows.
type Pair struct{ Viewer, Seen int32 }

// Events lists what changed in a tick, in rising order of viewer. Reuse one from tick to tick.
type Events struct{ Entered, Left []Pair }

// Tracker follows who sees whom from tick to tick. An agent is known by its row, so keep each in
// its own. Rows may be added or dropped at the end; for a gap, see [Agents.Layers].
//
// The zero value is ready. It serves one goroutine at a time, and must not be copied once used.
type Tracker struct {
	// Margin stops flicker at the rim: an agent enters a view within the viewer's range, and leaves
	// beyond that range plus Margin. It still leaves at once by an edge, or behind an obstacle.
	Margin float64

	finder        Finder
	before, inner Views // the last tick's views, and this tick's without the margin
	now           *Views
	marks         [][]mark // by worker and agent; all clear between viewers
	changes       []Events // by task
	kept          []int    // by viewer
	group         pool.Group
	task          func(worker, task int)
}

type mark uint8

const (
	wasSeen mark = 1 << iota
	isInside
)

// Tick is [Finder.Find], but the views also hold those that linger in the margin, and the events
// say how they differ from those of the last tick. In the first tick everyone seen enters.
// A tick that fails leaves both empty and is forgotten, so no event is lost.
func (t *Tracker) Tick(ctx context.Context, agents *Agents, views *Views, events *Events, opts Options) error {
	if views == nil || events == nil {
		return errors.New("the views or the events are nil")
	}
	events.Entered, events.Left = events.Entered[:0], events.Left[:0]
	if err := t.search(ctx, agents, views, opts); err != nil {
		views.clear()
		return err
	}
	for _, changes := range t.changes {
		events.Entered, events.Left = append(events.Entered, changes.Entered...), append(events.Left, changes.Left...)
	}
	if t.Margin > 0 {
		views.shorten(t.kept, &opts)
	}
	columns.Resize(&t.before.Starts, len(views.Starts))
	columns.Resize(&t.before.Seen, len(views.Seen))
	copy(t.before.Starts, views.Starts)
	copy(t.before.Seen, views.Seen)
	return nil
}

func (t *Tracker) search(ctx context.Context, agents *Agents, views *Views, opts Options) error {
	if !(t.Margin >= 0) {
		return fmt.Errorf("tracker: Margin is %g; it must be 0 or more", t.Margin)
	}
	if err := t.finder.find(ctx, agents, views, opts, t.Margin); err != nil {
		return err
	}
	if t.Margin > 0 {
		opts.Offsets, opts.Distances = false, false
		if err := t.finder.Find(ctx, agents, &t.inner, opts); err != nil {
			return err
		}
	}
	rows := max(agents.Len(), len(t.before.Starts)-1)
	columns.Resize(&t.kept, rows)
	columns.Resize(&t.changes, pool.Chunks(rows, taskSize))
	columns.Resize(&t.marks, min(pool.Size(opts.Workers), len(t.changes)))
	for worker := range t.marks {
		columns.Resize(&t.marks[worker], rows)
	}
	if t.task == nil {
		t.task = t.compare
	}
	t.now = views
	err := t.group.Run(ctx, len(t.marks), len(t.changes), t.task)
	t.now = nil
	return err
}

// compare finds the events of some viewers, and moves what each still sees to the front of its row.
func (t *Tracker) compare(worker, task int) {
	marks, inner := t.marks[worker], t.now
	if t.Margin > 0 {
		inner = &t.inner
	}
	entered, left := t.changes[task].Entered[:0], t.changes[task].Left[:0]
	first, end := pool.Chunk(len(t.kept), taskSize, task)
	for viewer := first; viewer < end; viewer++ {
		before, kept := t.before.ofAny(viewer), 0
		for _, seen := range before {
			marks[seen] = wasSeen
		}
		for _, seen := range inner.ofAny(viewer) {
			marks[seen] |= isInside
		}
		for i, seen := range t.now.ofAny(viewer) {
			if marks[seen] == 0 {
				continue
			}
			if marks[seen] == isInside {
				entered = append(entered, Pair{int32(viewer), seen})
			}
			if kept < i {
				t.now.move(t.now.Starts[viewer]+kept, t.now.Starts[viewer]+i, 1)
			}
			marks[seen], kept = 0, kept+1
		}
		for _, seen := range before {
			if marks[seen] != 0 {
				left, marks[seen] = append(left, Pair{int32(viewer), seen}), 0
			}
		}
		t.kept[viewer] = kept
	}
	t.changes[task] = Events{entered, left}
}

// ofAny is Of, but also for a viewer that does not exist.
func (v *Views) ofAny(viewer int) []int32 {
	if viewer+1 >= len(v.Starts) {
		return nil
	}
	return v.Of(viewer)
}

func (v *Views) move(to, from, entries int) {
	copy(v.Seen[to:], v.Seen[from:from+entries])
	if len(v.Offset.X)+len(v.Distance) == 0 {
		return
	}
	for _, column := range v.measures() {
		if len(*column) > 0 {
			copy((*column)[to:], (*column)[from:from+entries])
		}
	}
}

// shorten cuts each row to a length, and closes the gaps.
func (v *Views) shorten(lengths []int, opts *Options) {
	viewers, entries := len(v.Starts)-1, 0
	for viewer, length := range lengths[:viewers] {
		v.move(entries, v.Starts[viewer], length)
		v.Starts[viewer], entries = entries, entries+length
	}
	v.Starts[viewers] = entries
	v.resize(entries, opts)
}
