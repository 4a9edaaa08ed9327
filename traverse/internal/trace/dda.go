package trace

import (
	"math"
	"math/bits"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// dda walks lanes through voxel grids, each in a slot of the kernels. A round steps them all, filters
// what their cells list, and tests the few candidates exactly.
type dda struct {
	kernel.DDA        // first, so that its vectors are aligned
	busy       uint64 // a bit for each slot
	slots      [kernel.Lanes]slot
}

// A slot is one lane's walk through one grid.
type slot struct {
	lane        *lane
	number      int32 // the lane's
	source      int32
	began, pace float64    // the DDA's time is (distance - began) * pace
	mailbox     [16]uint32 // some of the primitives that were tested, inverted
}

func newDDA() *dda {
	d := new(dda)
	d.reset()
	return d
}

// reset empties all slots.
func (d *dda) reset() {
	for i := range d.slots {
		d.free(i)
	}
}

func (d *dda) free(i int) {
	d.busy &^= 1 << i
	d.Free(i)
}

func (d *dda) full() bool { return d.busy == math.MaxUint64 }

// enterGrid gives a lane a free slot, unless what it has left to search misses the grid.
func (t *tracer) enterGrid(l *lane, number int32, ref kernel.Ref) bool {
	leaf := l.within.Leaves[ref.Index()]
	g, d, line := l.within.Grids[leaf.Index], t.dda, l.line
	first := max(frame.Rank(l.path.Enter), frame.Rank(l.from))
	last := min(frame.Rank(l.path.Leave), frame.Rank(l.until))
	if l.placing != 0 { // its triangles are not clipped at the walls
		last = frame.Rank(l.inner.Until)
	}
	if first, last = clip(line, &g.Sides, first, last); first > last {
		return false
	}
	enter, length := first.Distance(), last.Distance()-first.Distance()
	i := bits.TrailingZeros64(^d.busy) % kernel.Lanes
	d.busy |= 1 << i
	for a := range 3 {
		d.From[a][i] = float32(float64((line.From[a]+float64(enter*line.Dir[a]))*g.Scale[a]) + g.Shift[a])
		d.Run[a][i], d.Stride[a][i] = float32(length*(line.Dir[a]*g.Scale[a])), g.Stride[a]
	}
	d.Grids[i], d.Entered[i], d.Limit[i] = &g.Voxels, kernel.Fresh, kernel.Span-1
	d.Primitives[i], d.PrimitiveSize[i] = g.Primitives, g.PrimitiveSize
	s := &d.slots[i]
	s.lane, s.number, s.source = l, number, leaf.Source
	s.began, s.pace, s.mailbox = enter, kernel.Span/(length+0x1p-100), [16]uint32{}
	return true
}

// clip narrows a stretch of a line to what is between a low and a high corner.
func clip(l *frame.Line, sides *[2]frame.Triple, enter, leave frame.Ranked) (frame.Ranked, frame.Ranked) {
	across := func(a int) {
		back := math.Float64bits(l.Inverse[a]) >> 63
		enter = max(enter, frame.Rank((sides[back][a]-l.From[a])*l.Inverse[a]))
		leave = min(leave, frame.Rank((sides[back^1][a]-l.From[a])*l.Inverse[a]))
	}
	across(0)
	across(1)
	across(2)
	return enter, leave
}

// round moves all walks on, and returns the slots that are done. The caller frees them.
func (t *tracer) round() (done uint64) {
	d := t.dda
	d.Used = bits.Len64(d.busy)
	d.Step()
	done = d.Finished
	t.work.Steps += int64(d.Stepped)
	for d.Sift() && t.ctx.Err() == nil {
		for k, i := range d.FoundLane[:d.Found] {
			i &= kernel.Lanes - 1
			s, primitive := &d.slots[i], d.FoundPrimitive[k]
			recent := &s.mailbox[primitive%uint32(len(s.mailbox))]
			if d.Limit[i] < 0 || *recent == ^primitive {
				continue
			}
			*recent = ^primitive
			t.test(s.lane, s.source, primitive)
			if s.lane.blocked && d.shorten(int(i)) {
				done |= 1 << i
			}
		}
	}
	return done & d.busy
}

// shorten ends a walk at its lane's occluder, and reports whether it is past that.
func (d *dda) shorten(i int) bool {
	s := &d.slots[i]
	switch time := (s.lane.until - s.began) * s.pace; {
	case s.lane.over:
		d.Limit[i] = -1
	case time < float64(d.Limit[i]):
		d.Limit[i] = int32(greater(time, 0))
	}
	return d.Entered[i] > d.Limit[i]
}
