package walk

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
	"github.com/gazegrid/gazegrid/traverse/internal/voxel"
)

// A lane is one gaze under way. Its distances are metric, and count from the path's start.
type lane struct {
	shear shape.Shear
	path  frame.Path

	set          *geom.Set  // of the part being walked
	tested       [16]uint32 // some of the records tested in it, inverted
	region       int        // the next to try on this leg
	began, pace  float64    // the DDA's time is (distance - began) * pace
	near         float64    // the gaze ignores what is nearer
	from, until  float64    // the stretch that is being searched
	listed       float64    // where that begins for the rasters
	depth        float64    // with passed, what dims the gaze besides its meetings
	passed       float64
	lift         float64 // see [raster.Tracer]
	traced       bool    // whether this leg has been through them
	overColumns  bool
	layers       uint32
	task         int
	over, closed bool // nothing is left to search; the path has no further leg

	blocker  meeting // if its set is not nil
	stop     spot    // where the gaze ends
	meetings []meeting
	spots    []spot
}

func (l *lane) start(f *frame.Frame, g *Gaze) {
	l.blocker.set, l.meetings, l.spots, l.region = nil, l.meetings[:0], l.spots[:0], 0
	l.over, l.closed, l.path.Fate = true, true, frame.Invalid
	l.passed, l.depth, l.lift, l.traced, l.overColumns = 1, 0, 0, false, g.SweptColumns
	heading, ok := g.Dir.Unit()
	if !ok || !g.From.Finite() || !(g.Near >= 0 && g.Near <= math.MaxFloat64 && g.Range >= 0) {
		return
	}
	reach := math.Inf(1)
	if g.Range > 0 {
		reach = g.Range * f.Metric
	}
	if !l.path.Start(f, g.From, heading, reach) {
		return
	}
	l.over, l.closed, l.layers = false, false, g.Layers
	if l.layers == 0 {
		l.layers = math.MaxUint32
	}
	l.near = g.Near*f.Metric - l.path.Before
	l.from, l.listed, l.until = max(g.Near, g.Swept)*f.Metric-l.path.Before, l.near, reach-l.path.Before+f.TieEpsilon
}

// proceed gives a lane its next stretch, and reports whether it has more to do.
func (w *Walker) proceed(i int) bool {
	l, regions := &w.lanes[i], w.index.Regions
	w.idle(i)
	for legs := 0; !l.over; legs++ {
		if legs == patience || len(w.index.Rasters) > 0 && w.ctx.Err() != nil { // a raster is traced in one go
			return true
		}
		if !l.traced && len(w.index.Rasters) > 0 {
			if w.traceRasters(i); l.over {
				break
			}
			l.traced = true
		}
		first, last := max(frame.Rank(l.path.Enter), frame.Rank(l.from)), min(frame.Rank(l.path.Leave), frame.Rank(l.until))
		for l.region < len(regions) {
			r := &regions[l.region]
			enter, leave := clip(&l.path.Line, &r.Sides, first, last)
			if enter > leave {
				l.region = r.Skip
				continue
			}
			if l.region++; r.Part != nil {
				w.aim(i, r.Part, enter.Distance(), leave.Distance())
				return true
			}
		}
		if len(l.meetings) > fewMeetings && w.goal != every {
			l.fold(w.index.TieEpsilon)
		}
		if l.region, l.traced = 0, false; l.path.Leave > l.until {
			l.over = true
		} else if !l.path.Next(w.index.Frame) {
			l.over, l.closed = true, true
		}
	}
	return false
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

// aim starts the DDA on a stretch of the lane's leg that is in a part.
func (w *Walker) aim(i int, p *voxel.Part, enter, leave float64) {
	l, c := &w.lanes[i], &w.crowd
	for a := range 3 {
		pace := l.path.Dir[a] * p.Scale[a]
		c.From[a][i] = float32((l.path.From[a]+enter*l.path.Dir[a])*p.Scale[a] + p.Shift[a])
		c.Run[a][i], c.Stride[a][i] = float32((leave-enter)*pace), p.Stride[a]
	}
	c.Cell[i], c.Entered[i], c.Limit[i] = p.Cell, kernel.Fresh, kernel.Span-1
	c.Records[i], c.RecordSize[i] = p.Records, p.RecordSize
	l.set, l.tested, l.began, l.pace = p.Set, [16]uint32{}, enter, kernel.Span/(leave-enter+0x1p-100)
	l.shear.Aim(&l.path.Line)
}

// block notes that nothing beyond an opaque object matters.
func (w *Walker) block(i int, set *geom.Set, record uint32, distance float64) {
	l, c, tie := &w.lanes[i], &w.crowd, w.index.TieEpsilon
	b := &l.blocker
	if b.set != nil && distance >= b.distance-tie && !(&meeting{set: set, record: record}).outranks(b) {
		return
	}
	b.set, b.record, b.distance, l.until = set, record, distance, min(l.until, max(distance+tie, 0))
	if w.goal != Light {
		l.stop.set(&l.path, distance)
		if set.Rows != nil {
			kernel.Prefetch(&set.Rows[record])
		}
	}
	if w.goal != First {
		l.over, c.Limit[i] = true, -1
	} else if time := (l.until - l.began) * l.pace; time < float64(c.Limit[i]) {
		c.Limit[i] = int32(max(time, 0))
	}
	if c.Entered[i] > c.Limit[i] {
		w.due |= 1 << i
	}
}
