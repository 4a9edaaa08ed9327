package trace

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// endRays writes the ends of the gazes that the kernels have finished, and frees their rays.
func (b *Batcher) endRays() {
	w, e := &b.wavefront, &b.ends
	ended := w.Ended.Rays[:w.Ended.Len]
	if b.goal == Sky {
		for i, ray := range ended {
			r := &w.Rays[ray]
			e.Transmittance[r.Gaze] = oneIf(r.Row < 0) * oneIf(ReachesSky(frame.Fate(w.Ended.Refs[i].Index()), r.Heading[2]))
		}
	} else {
		b.legs.End(&w.Ended)
	}
	if len(e.Placing) > 0 {
		for _, ray := range ended {
			e.Placing[w.Rays[ray].Gaze] = b.placingRow(&w.Rays[ray])
		}
	}
	if b.tree.AnyQuadrics {
		for _, ray := range ended {
			e.Transmittance[w.Rays[ray].Gaze] *= dimmed(&w.Rays[ray])
		}
	}
	if b.batch.Normals {
		for _, ray := range ended {
			e.Normal.Set(w.Rays[ray].Gaze, soa.Vec(b.normalAt(&w.Rays[ray])))
		}
	}
	b.free.Len += copy(b.free.Rays[b.free.Len:], ended)
	b.left -= len(ended)
	w.Ended.Len = 0
}

// endLane writes the end of a lane's gaze.
func (b *Batcher) endLane(l *lane) {
	row := l.outer.Gaze
	if b.goal != Sky {
		var gaze Gaze
		var end End
		if l.path.Fate == frame.Invalid && !l.blocked || l.path.Fate == frame.Outside {
			b.batch.Read(row, &gaze)
		}
		b.conclude(l, &gaze, &end)
		b.ends.write(row, &end)
		if len(b.ends.Tied) > 0 {
			b.ends.Tied[row] = l.blocked && l.tied
		}
		return
	}
	b.ends.Transmittance[row] = 0
	switch {
	case l.blocked:
	case ReachesSky(l.path.Fate, l.path.Heading[2]):
		b.ends.Transmittance[row] = b.transmittance(l)
	case l.path.Fate == frame.Trapped:
		b.trapped++
	}
}

// oneIf compiles to no branch.
func oneIf(condition bool) float64 {
	var one uint64
	if condition {
		one = math.Float64bits(1)
	}
	return math.Float64frombits(one)
}
