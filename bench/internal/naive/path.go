package naive

import (
	"math"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/traverse"
)

// leg is a straight part of a gaze's path, between two walls.
type leg struct {
	from, dir     vec.V
	start, length float64 // start is the distance already run
	laps          [3]int  // periodic walls crossed, with their signs
}

func (l *leg) at(distance float64) vec.V { return l.from.Plus(l.dir.Times(distance - l.start)) }

// follow hands the legs of a gaze to visit. It returns the last of them and why the gaze ended,
// which is Blocked if visit said so.
func (w *World) follow(gaze traverse.Gaze, visit func(*leg) (blocked bool)) (leg, traverse.Reason) {
	if !valid(gaze) {
		return leg{}, traverse.Invalid
	}
	limit := gaze.Range
	if limit == 0 {
		limit = math.Inf(1)
	}
	l := leg{from: vec.V(gaze.From).Minus(w.room.origin), dir: vec.V(gaze.Dir).Unit()}
	if !w.room.holds(l.from, w.Tolerance) {
		entry, enters := w.room.entry(l.from, l.dir)
		if !enters || entry > limit {
			return l, traverse.Outside
		}
		l.from, l.start = l.at(entry), entry
	}
	l.from = w.room.fold(l.from)

	for crossed := 0; ; crossed++ {
		var ahead [3]float64
		for i := range ahead {
			ahead[i] = w.room.axes[i].ahead(l.from, l.dir)
		}
		toWall := min(ahead[0], ahead[1], ahead[2])
		l.length = min(toWall, limit-l.start)
		if visit(&l) {
			return l, traverse.Blocked
		}
		if l.length < toWall {
			return l, traverse.Range
		}
		next, reason, ends := w.room.cross(l, ahead)
		if ends {
			return l, reason
		}
		if crossed == w.WallBudget {
			return l, traverse.Trapped
		}
		l = next
	}
}

// cross applies every wall that stands at the end of a leg.
func (r *room) cross(l leg, ahead [3]float64) (next leg, reason traverse.Reason, ends bool) {
	next = leg{from: l.from.Plus(l.dir.Times(l.length)), dir: l.dir, start: l.start + l.length, laps: l.laps}
	for i, axis := range r.axes {
		if ahead[i] > l.length {
			continue
		}
		rate := l.dir.Dot(axis.across)
		switch axis.kind {
		case boundary.Wrap:
			sign := math.Copysign(1, rate)
			next.from = next.from.Minus(axis.period.Times(sign))
			next.laps[i] += int(sign)
		case boundary.Reflect:
			next.dir = next.dir.Minus(axis.across.Times(2 * rate))
		case boundary.Absorb:
			reason, ends = exit(i, rate), true
		}
	}
	return next, reason, ends
}

func exit(axis int, rate float64) traverse.Reason {
	switch {
	case axis < 2:
		return traverse.Side
	case rate > 0:
		return traverse.Top
	}
	return traverse.Bottom
}

func valid(gaze traverse.Gaze) bool {
	from, dir := vec.V(gaze.From), vec.V(gaze.Dir)
	finite := from.Times(0).Dot(dir.Times(0))+gaze.Near*0 == 0
	return finite && dir != vec.V{} && gaze.Near >= 0 && gaze.Range >= 0
}
