package sight

import (
	"context"
	"errors"
	"fmt"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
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

	finder  Finder
	before  Views // the last tick's
	now     *Views
	wasSeen [][]bool // by worker and agent; all false between viewers
	changes []Events // by task
	kept    []int    // by viewer
	group   pool.Group
	task    func(worker, task int)
}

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
	if t.Margin > 0 && agents != nil && t.seesDouble(agents, &opts) {
		opts.Offsets = true
	}
	defer t.finder.release()
	if err := t.finder.find(ctx, agents, views, opts, t.Margin); err != nil {
		return err
	}
	rows := max(agents.Len(), len(t.before.Starts)-1)
	columns.Resize(&t.kept, rows)
	columns.Resize(&t.changes, pool.Chunks(rows, taskSize))
	columns.Resize(&t.wasSeen, min(pool.Size(opts.Workers), len(t.changes)))
	for worker := range t.wasSeen {
		columns.Resize(&t.wasSeen[worker], rows)
	}
	if t.task == nil {
		t.task = t.compare
	}
	t.now = views
	err := t.group.Run(ctx, len(t.wasSeen), len(t.changes), t.task)
	t.now = nil
	return err
}

// compare finds the events of some viewers, and moves what each still sees to the front of its row.
func (t *Tracker) compare(worker, task int) {
	wasSeen, c := t.wasSeen[worker], &t.finder.crowd
	var view cone
	entered, left := t.changes[task].Entered[:0], t.changes[task].Left[:0]
	first, end := pool.Chunk(len(t.kept), taskSize, task)
	for viewer := first; viewer < end; viewer++ {
		before, kept := t.before.ofAny(viewer), 0
		for _, seen := range before {
			wasSeen[seen] = true
		}
		if t.Margin > 0 && len(t.now.ofAny(viewer)) > 0 {
			c.aim(&view, viewer)
			view.reach = columns.AtOr(c.agents.Range, viewer, c.opts.Range)
		}
		for i, seen := range t.now.ofAny(viewer) {
			if !wasSeen[seen] {
				if t.Margin > 0 && !t.touches(&view, t.now.Starts[viewer]+i) {
					continue
				}
				entered = append(entered, Pair{int32(viewer), seen})
			}
			if kept < i {
				t.now.move(t.now.Starts[viewer]+kept, t.now.Starts[viewer]+i, 1)
			}
			wasSeen[seen], kept = false, kept+1
		}
		for _, seen := range before {
			if wasSeen[seen] {
				left, wasSeen[seen] = append(left, Pair{int32(viewer), seen}), false
			}
		}
		t.kept[viewer] = kept
	}
	t.changes[task] = Events{entered, left}
}

// seesDouble reports whether the image that an agent sees of another might not be the one that is nearest on each axis.
func (t *Tracker) seesDouble(agents *Agents, opts *Options) bool {
	w, _ := newWalls(opts, len(agents.At.Z) == 0) // the search reports a fault
	if !w.repeats {
		return false
	}
	longest, widest := opts.Range, 0.0
	for _, reach := range agents.Range {
		longest = max(longest, reach)
	}
	for _, radius := range agents.Radius {
		widest = max(widest, radius)
	}
	for a, tiling := range w.tilings {
		if tiling.Repeats && (tiling.Mirrors || w.sloped() || 2.01*(longest+widest+t.Margin) >= w.axes[a].Length()) {
			return true
		}
	}
	return false
}

// touches reports whether the agent of an entry is in a view.
func (t *Tracker) touches(view *cone, entry int) bool {
	c, seen := &t.finder.crowd, int(t.now.Seen[entry])
	var offset frame.Vec
	if len(t.now.Offset.X) > 0 {
		offset = frame.Vec(t.now.Offset.At(entry))
	} else {
		offset = vectorAt(&c.agents.At, seen).Sub(view.apex)
		offset = frame.V(c.nearestImage(0, offset.X), c.nearestImage(1, offset.Y), c.nearestImage(2, offset.Z))
	}
	return view.touches(offset, offset.Len(), columns.At(c.agents.Radius, seen))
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
