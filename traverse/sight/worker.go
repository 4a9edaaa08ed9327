package sight

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// A worker takes neighbouring viewers a batch at a time. Among points without
// obstacles, the float32 kernels answer alone, but for the few viewers that have
// somebody on their border. Everything else goes on to the exact pass.
type worker struct {
	*crowd
	finder  *Finder
	nearby  kernel.Neighbourhood
	region  extent  // all that the batch can reach
	laps    laps    // the copies of the box in the region
	looking []int32 // the task's viewers that see some layer
	settled []bool  // by agent: whether a widening search has found it
	task    int
	output  *output
	joiner  kernel.Joiner
	exactPass
}

func newWorker(f *Finder) *worker { return &worker{crowd: &f.crowd, finder: f} }

// fill writes the rows of some viewers to a task's output.
func (k *worker) fill(task int, viewers []int32) error {
	l := &k.nearby
	l.Detail, l.Viewers, l.Sees, l.All = k.detail, k.viewers, k.sees, k.finder.cells.bodies
	l.Rows, l.Near.ID = k.finder.rows, l.Near.ID[:0]
	k.task, k.output = task, &k.finder.outputs[task]
	k.output.resize(0, &k.opts)
	if err := k.finder.count(nil); err != nil { // another task has passed the limit
		return err
	}
	for batch := range slices.Chunk(k.skipBlind(viewers), kernel.BatchSize) {
		if err := k.answer(batch); err != nil {
			return err
		}
		if err := k.finder.count(batch); err != nil {
			return err
		}
	}
	return nil
}

// skipBlind gives empty rows to the viewers that see no layer, and returns the others.
func (k *worker) skipBlind(viewers []int32) []int32 {
	if len(k.agents.Sees) == 0 {
		return viewers
	}
	k.looking = k.looking[:0]
	for _, id := range viewers {
		if k.finder.rows[id] = (kernel.Stretch{List: int32(k.task)}); k.agents.Sees[id] != 0 {
			k.looking = append(k.looking, id)
		}
	}
	return k.looking
}

// answer deals with a batch, in halves if its members have too little in common.
func (k *worker) answer(batch []int32) error {
	k.boundBatch(batch)
	endless := k.repeats && float64(k.nearby.High.Reach) >= k.horizon
	switch {
	case len(batch) > 1 && (endless || k.scattered()):
		if err := k.answer(batch[:len(batch)/2]); err != nil {
			return err
		}
		return k.answer(batch[len(batch)/2:])
	case endless:
		return k.widen()
	case k.widest > 0 || k.opts.Obstacles != nil || k.laps.images() > 1 && (k.measured() && k.sloped() || k.seesDouble()):
		return k.resolve()
	}
	return k.fastPass()
}

func (k *worker) boundBatch(batch []int32) {
	k.nearby.Members = batch
	k.nearby.Bound()
	k.setRegion()
}

// setRegion sets the margin, the region and the laps from the batch's bounds.
func (k *worker) setRegion() {
	// Rounding moves a score by under 11 half-ulps of the coordinates, and 22 of the distance.
	const share, floor = 1.0 / (1 << 20), 1.0 / (1 << 50)
	l := &k.nearby
	reach, remote := float64(l.High.Reach)+k.widest, float32(0)
	for a := range l.Low.At {
		remote = max(remote, -l.Low.At[a], l.High.At[a])
	}
	margin := float64(share*(float64(remote)+reach+reach)) + floor + float64(k.compacted.epsilon*k.scale)
	if k.enclose(reach + margin); k.laps.images() > 1 {
		// An image is rounded where it is in the box, and its shift is rounded too.
		margin += float64(share * (float64(remote) + reach + k.horizon + k.horizon))
		k.enclose(reach + margin)
	}
	l.Margin = float32(margin)
}

func (k *worker) enclose(reach float64) {
	for a := range k.region.low {
		k.region.low[a], k.region.high[a] = float64(k.nearby.Low.At[a])-reach, float64(k.nearby.High.At[a])+reach
	}
	k.lapsOver(&k.region, &k.laps)
}

// scattered reports whether the batch's members are far apart, or unlike in reach.
func (k *worker) scattered() bool {
	low, high, side := &k.nearby.Low, &k.nearby.High, float32(k.finder.cells.side)
	span := max(side, low.Reach)
	return high.Reach > 3*span || high.At[0]-low.At[0] > 16*span || max(high.At[1]-low.At[1], high.At[2]-low.At[2]) > 2*span
}

// seesDouble reports whether a member might see two images of one agent.
func (k *worker) seesDouble() bool {
	for a := range k.axes {
		axis, reach := &k.compacted.axes[a], float64(k.nearby.High.Reach+k.nearby.Margin)
		if k.laps.count[a] > 1 && (k.tilings[a].Mirrors || 2*reach >= axis.Length()*k.scale) {
			return true
		}
	}
	return false
}

// widen answers one viewer whose range laps the box. It looks ever further, until it has seen
// everyone or its range ends.
func (k *worker) widen() error {
	id := k.nearby.Members[0]
	eye, limit := &k.viewers[id], float32(k.reach(int(id))*k.scale)
	for {
		if err := k.findExactly(); err != nil {
			return err
		}
		done, err := eye.Reach >= limit, error(nil)
		if !done {
			done, err = k.foundAll(int(id), float64(eye.Reach)/k.scale)
		}
		if done || err != nil {
			k.writeRows()
			return err
		}
		eye.Reach = min(1.5*eye.Reach, limit)
		k.boundBatch(k.nearby.Members)
	}
}

// foundAll reports whether a viewer that has looked so far has nobody left to find, or to find nearer.
func (k *worker) foundAll(id int, reach float64) (bool, error) {
	columns.Resize(&k.settled, len(k.viewers))
	clear(k.settled)
	for _, found := range k.found[0] {
		if k.settled[found.seen] = true; found.distance > reach {
			return false, nil
		}
	}
	mayBeEnclosed := k.opts.Obstacles != nil && reach >= 2*k.enclosure()
	sees := columns.AtOr(k.agents.Sees, id, math.MaxUint32)
	for row, settled := range k.settled {
		if settled || row == id || sees&columns.AtOr(k.agents.Layers, row, math.MaxUint32) == 0 {
			continue
		}
		if !mayBeEnclosed {
			return false, nil
		}
		if blind, err := k.isEnclosed(id); blind || err != nil {
			return blind, err
		}
		if hidden, err := k.isEnclosed(row); !hidden {
			return false, err
		}
	}
	return true, nil
}

func (k *worker) tooFar() error {
	id := int(k.nearby.Members[0])
	return rowError(id, "a range of %g looks through more than %d copies of the box", k.reach(id), mostImages)
}
