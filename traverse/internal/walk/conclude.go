package walk

import (
	"cmp"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// conclude sets w.end for a lane that has nothing left to search.
func (w *Walker) conclude(l *lane) {
	e, f := &w.end, w.index.Frame
	e.Fate, e.Dir, e.Transmittance, e.Shape, e.Row = l.path.Fate, l.path.Heading.Vec(), 1, 0, -1
	if l.blocker.set != nil {
		e.Fate, e.Transmittance = frame.Blocked, 0
		if w.goal != Light {
			w.endAt(l, &l.blocker, &l.stop)
		}
		return
	}
	if len(l.meetings) > 0 {
		l.meetings = tidy(l.meetings, f.TieEpsilon)
		e.Transmittance = transmittance(l.meetings, l.path.Leave)
	}
	if e.Transmittance *= l.passed; l.depth > 0 {
		e.Transmittance *= kernel.Exp(-l.depth)
	}
	if w.goal != Light && e.Fate != frame.Invalid && e.Fate != frame.Outside {
		l.stop.set(&l.path, l.path.Leave)
		w.endAt(l, &meeting{distance: l.path.Leave}, &l.stop)
	}
}

func (w *Walker) endAt(l *lane, m *meeting, s *spot) {
	e, f := &w.end, w.index.Frame
	e.Distance, e.At, e.Dir = (m.distance+l.path.Before)/f.Metric, f.World(s.at), s.heading
	if m.set != nil {
		e.Shape, e.Row = m.set.Shape, m.row()
	}
}

// fewMeetings are kept until a gaze ends. More are folded, so that memory does not grow with laps.
const fewMeetings = 64

// fold replaces the meetings that no later leg can find again by their transmittance.
func (l *lane) fold(tie float64) {
	l.meetings = tidy(l.meetings, tie)
	done := len(l.meetings)
	for done > 0 && l.meetings[done-1].distance > l.path.Leave-4*tie {
		done--
	}
	l.passed *= transmittance(l.meetings[:done], math.Inf(1))
	l.meetings = slices.Delete(l.meetings, 0, done)
}

// tidy puts meetings in order, and drops those that were found again in another cell.
func tidy(meetings []meeting, tie float64) []meeting {
	sortByDistance(meetings)
	kept := meetings[:0]
	for len(meetings) > 0 {
		n := 1
		for n < len(meetings) && meetings[n].distance <= meetings[n-1].distance+tie {
			n++
		}
		together := meetings[:n]
		if meetings = meetings[n:]; n > 1 {
			slices.SortFunc(together, byRank)
			together = slices.CompactFunc(together, func(a, b meeting) bool { return a.set == b.set && a.record == b.record })
		}
		kept = append(kept, together...)
	}
	return kept
}

// sortByDistance counts on the walk having found them nearly in order, but not for long.
func sortByDistance(meetings []meeting) {
	moves := 0
	for i := 1; i < len(meetings); i++ {
		for k := i; k > 0 && meetings[k].distance < meetings[k-1].distance; k-- {
			meetings[k], meetings[k-1] = meetings[k-1], meetings[k]
			moves++
		}
		if moves > 8*len(meetings) {
			slices.SortFunc(meetings, func(a, b meeting) int { return cmp.Compare(a.distance, b.distance) })
			return
		}
	}
}

func byRank(a, b meeting) int {
	switch {
	case a.set == b.set && a.record == b.record:
		return cmp.Compare(a.distance, b.distance)
	case a.outranks(&b):
		return -1
	case b.outranks(&a):
		return 1
	}
	return cmp.Compare(a.record, b.record)
}

// transmittance returns the share of light that passes the meetings, as far as a distance.
func transmittance(meetings []meeting, until float64) float64 {
	passed, depth := 1.0, 0.0
	for i := range meetings {
		m := &meetings[i]
		passed *= m.share
		depth += float64(m.extinction * min(m.length, max(until-m.distance, 0)))
	}
	if depth > 0 {
		passed *= kernel.Exp(-depth)
	}
	return passed
}
