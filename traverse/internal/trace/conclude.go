package trace

import (
	"cmp"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// conclude sets the end of a gaze that has nothing left to search.
func (t *tracer) conclude(l *lane, g *Gaze, e *End) {
	switch fate := l.path.Fate; {
	case l.blocked:
		e.Fate, e.Transmittance = frame.Blocked, 0
		t.endAt(l, &l.occluder, &l.stop, e)
	case fate == frame.Invalid || fate == frame.Outside:
		*e = Unstarted(g, fate)
	default:
		e.Fate, e.Transmittance = fate, t.transmittance(l)
		l.stop.set(&l.path, l.path.Leave)
		t.endAt(l, &hit{source: -1, distance: l.path.Leave}, &l.stop, e)
	}
}

// Unstarted returns the end of a gaze that is Invalid or Outside.
func Unstarted(g *Gaze, fate frame.Fate) End {
	heading, _ := g.Dir.Unit()
	return End{Fate: fate, At: g.From, Dir: heading, Transmittance: 1, Name: nothing}
}

func (t *tracer) endAt(l *lane, h *hit, p *hitPoint, e *End) {
	f := t.tree.Frame
	e.Distance = (h.distance + l.path.Before) / f.Metric
	e.At, e.Dir, e.Normal = f.World(p.at), p.heading, p.normal
	if e.Name = nothing; h.source >= 0 {
		e.Name = t.name(h)
	}
}

// transmittance returns the share of light that passes a whole path with no occluder.
func (t *tracer) transmittance(l *lane) float64 {
	passed := l.passed
	if len(l.hits) > 0 {
		l.hits = t.sortUnique(l.hits)
		passed *= transmittanceOf(l.hits, l.path.Leave)
	}
	return passed * dimmed(l.outer)
}

// dimmed returns the share of light that a ray's optical depth leaves.
func dimmed(r *kernel.Ray) float64 {
	if depth := r.OpticalDepth(); depth > 0 {
		return kernel.Exp(-depth)
	}
	return 1
}

// fewHits are kept until a gaze ends. More are folded, so that memory does not grow with laps.
const fewHits = 64

// fold replaces the hits that no later leg can find again by their transmittance.
func (t *tracer) fold(l *lane) {
	l.hits = t.sortUnique(l.hits)
	done := len(l.hits)
	for done > 0 && l.hits[done-1].distance > l.path.Leave-4*t.tree.TieEpsilon {
		done--
	}
	l.passed *= transmittanceOf(l.hits[:done], math.Inf(1))
	l.hits = slices.Delete(l.hits, 0, done)
}

// sortUnique puts hits in order, and drops those that were found again in another cell or leg.
func (t *tracer) sortUnique(hits []hit) []hit {
	sortByDistance(hits)
	kept := hits[:0]
	for len(hits) > 0 {
		n := 1
		for n < len(hits) && hits[n].distance <= hits[n-1].distance+t.tree.TieEpsilon {
			n++
		}
		tied := hits[:n]
		hits = hits[n:]
		if n > 1 {
			slices.SortFunc(tied, t.byRank)
			tied = slices.CompactFunc(tied, samePrimitive)
		}
		kept = append(kept, tied...)
	}
	return kept
}

// sortByDistance expects hits that are nearly in order, and falls back on a general sort if they are not.
func sortByDistance(hits []hit) {
	moves := 0
	for i := 1; i < len(hits); i++ {
		for k := i; k > 0 && hits[k].distance < hits[k-1].distance; k-- {
			hits[k], hits[k-1] = hits[k-1], hits[k]
			moves++
		}
		if moves > 8*len(hits) {
			slices.SortFunc(hits, func(a, b hit) int { return cmp.Compare(a.distance, b.distance) })
			return
		}
	}
}

func samePrimitive(a, b hit) bool {
	return a.source == b.source && a.primitive == b.primitive && a.placing == b.placing
}

func (t *tracer) byRank(a, b hit) int {
	switch {
	case samePrimitive(a, b):
		return cmp.Compare(a.distance, b.distance)
	case t.outranks(&a, &b):
		return -1
	case t.outranks(&b, &a):
		return 1
	}
	return cmp.Or(cmp.Compare(a.placing, b.placing), cmp.Compare(a.primitive, b.primitive))
}

// transmittanceOf returns the share of light that passes some hits, as far as a distance.
func transmittanceOf(hits []hit, until float64) float64 {
	passed, depth := 1.0, 0.0
	for i := range hits {
		h := &hits[i]
		passed *= h.share
		depth += float64(h.extinction * lesser(h.length, greater(until-h.distance, 0)))
	}
	if depth > 0 {
		passed *= kernel.Exp(-depth)
	}
	return passed
}
