package trace

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Hit is one hit, in the world's measures.
type Hit struct {
	Name
	Distance, Length, Transmittance float64
	At, Normal                      frame.Vec
}

// Ordered hands what the gaze meets to an eye, nearest first, until the eye returns false.
// It searches stretches that double in length, so an eye that stops early pays for little more.
// The end is void if the context has ended.
func (s *Single) Ordered(ctx context.Context, meet func(Hit) bool) *End {
	s.ctx = ctx
	s.seek(&s.search, every)
	defer func() { s.ctx = context.Background() }()
	l, f := &s.lane, s.tree.Frame
	s.begin(l, &s.Gaze)
	limit, told := l.until, 0
	for stretch := f.Longest / 16; !l.closed && ctx.Err() == nil; stretch *= 2 {
		l.until = min(max(l.from, 0)+stretch, limit)
		s.run(s.aim(l))
		// A tie may run on into the next stretch, so what is at the very end of this one waits.
		settled := l.until - 4*f.TieEpsilon
		if l.closed {
			settled = math.Inf(1)
		}
		l.hits = l.hits[:told+len(s.sortUnique(l.hits[told:]))]
		for ; told < len(l.hits) && l.hits[told].distance < settled; told++ {
			if h := &l.hits[told]; !meet(s.report(h)) {
				s.end.Fate, s.end.Transmittance = frame.Blocked, transmittanceOf(l.hits[:told+1], h.distance)
				tied := slices.IndexFunc(l.hits, func(other hit) bool { return other.distance >= h.distance-f.TieEpsilon })
				s.setIncident(transmittanceOf(l.hits[:min(tied, told)], h.distance))
				s.endAt(l, h, &l.points[h.point], &s.end)
				return &s.end
			}
		}
		l.from, l.over = math.Nextafter(l.until, math.Inf(1)), false
		l.rastersFrom = l.from
	}
	s.conclude(l, &s.Gaze, &s.end)
	s.setIncident(s.end.Transmittance)
	return &s.end
}

func (s *Single) report(h *hit) Hit {
	f, point := s.tree.Frame, &s.lane.points[h.point]
	return Hit{
		Name: s.name(h), Transmittance: h.share * kernel.Exp(-h.extinction*h.length),
		Distance: (h.distance + s.lane.path.Before) / f.Metric, Length: h.length / f.Metric,
		At: f.World(point.at), Normal: point.normal,
	}
}
