package walk

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/voxel"
)

// Hit is one meeting, in the world's measures.
type Hit struct {
	Shape                           soa.Shape
	Row                             int
	Distance, Length, Transmittance float64
	At                              frame.Vec
}

// Ordered hands what one gaze meets to an eye, nearest first, until the eye returns false.
// It searches stretches that double in length, so an eye that stops early pays for little more.
// The end is void if the context has ended.
func (w *Walker) Ordered(ctx context.Context, x *voxel.Index, gaze *Gaze, meet func(Hit) bool) *End {
	w.prepare(ctx, x, every, 1)
	l, f := &w.lanes[0], x.Frame
	l.start(f, gaze)
	limit, told := l.until, 0
	for stretch := f.Longest / 16; !l.closed && ctx.Err() == nil; stretch *= 2 {
		l.until = min(max(l.from, 0)+stretch, limit)
		w.search()
		// A tie may run on into the next stretch, so what is at the very end of this one waits.
		settled := l.until - 4*f.TieEpsilon
		if l.closed {
			settled = math.Inf(1)
		}
		l.meetings = l.meetings[:told+len(tidy(l.meetings[told:], f.TieEpsilon))]
		for ; told < len(l.meetings) && l.meetings[told].distance < settled; told++ {
			if m := &l.meetings[told]; !meet(w.hit(l, m)) {
				w.end.Fate, w.end.Transmittance = frame.Blocked, transmittance(l.meetings[:told+1], m.distance)
				w.endAt(l, m, &l.spots[m.spot])
				return w.release()
			}
		}
		l.from, l.over = math.Nextafter(l.until, math.Inf(1)), false
		l.listed = l.from
	}
	w.conclude(l)
	return w.release()
}

func (w *Walker) search() {
	for w.ctx.Err() == nil && (w.due&1 == 0 || w.proceed(0)) {
		w.round()
	}
}

func (w *Walker) hit(l *lane, m *meeting) Hit {
	f := w.index.Frame
	return Hit{
		Shape: m.set.Shape, Row: m.row(), Transmittance: m.share * kernel.Exp(-m.extinction*m.length), At: f.World(l.spots[m.spot].at),
		Distance: (m.distance + l.path.Before) / f.Metric, Length: m.length / f.Metric,
	}
}

// release lets go of the index, which a pooled walker must not keep alive.
func (w *Walker) release() *End {
	w.ctx, w.index, w.crowd.Voxels = nil, nil, kernel.Voxels{}
	return &w.end
}
