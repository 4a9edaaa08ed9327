package sight

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// clearGazes leaves the worker with none.
func (k *worker) clearGazes() {
	g := &k.gazes
	for _, column := range [...]*[]float64{&g.From.X, &g.From.Y, &g.From.Z, &g.Dir.X, &g.Dir.Y, &g.Dir.Z, &g.Range} {
		*column = (*column)[:0]
	}
	g.Layers, g.Ignore, g.IgnoreToo = g.Layers[:0], g.Ignore[:0], g.IgnoreToo[:0]
}

// addGaze adds one from an agent that passes through its body, and through that of another.
func (k *worker) addGaze(from, other int32, dir frame.Vec, length float64) {
	g := &k.gazes
	g.From.Add(soa.Vec(vectorAt(&k.agents.At, int(from))))
	g.Dir.Add(soa.Vec(dir))
	g.Range, g.Layers = append(g.Range, length), append(g.Layers, k.opts.ObstacleLayers)
	if owners := k.agents.Owner; len(owners) > 0 {
		g.Ignore, g.IgnoreToo = append(g.Ignore, owners[from]), append(g.IgnoreToo, owners[other])
	}
}

func (k *worker) castGazes() error {
	return k.opts.Obstacles.CastAny(k.finder.ctx, &k.gazes, &k.ends, traverse.Job{Workers: 1})
}

// castLines keeps the fresh sightings, in one image, that no obstacle hides.
func (k *worker) castLines(first int, m *image) error {
	k.clearGazes()
	k.asked, k.lines = k.asked[:0], k.lines[:0]
	for i := range k.fresh {
		k.asked = append(k.asked, k.ask(k.nearby.Members[int(k.fresh[i].member)-first], &k.fresh[i], m))
	}
	if err := k.castGazes(); err != nil {
		return err
	}
	for i := range k.lines {
		l := &k.lines[i]
		l.verdict = k.verdictOf(&l.line, i)
		if slot := k.verdicts.slotFor(&l.line); slot.line == l.line {
			slot.verdict = l.verdict
		}
	}
	for i, s := range k.fresh {
		v := k.asked[i]
		if v >= 0 {
			v = k.lines[v].verdict
		}
		switch v {
		case trapped:
			return rowError(int(k.nearby.Members[int(s.member)-first]), "its line to row %d uses up the wall budget of Obstacles", s.seen)
		case unblocked:
			k.found[s.member] = append(k.found[s.member], s)
		}
	}
	return nil
}

// ask returns the verdict on a viewer's sighting. Unless the other agent has asked already, it adds a gaze from
// each end to just past the middle. So a line is the same both ways, and either end may lie on a surface.
func (k *worker) ask(viewer int32, s *sighting, m *image) verdict {
	back := s.offset.Triple()
	for a, mirrored := range m.mirrored {
		if !mirrored {
			back[a] = 0 - back[a]
		}
	}
	l, returning := line{viewer, s.seen, s.offset}, back.Vec()
	if viewer > s.seen {
		l, returning = line{s.seen, viewer, back.Vec()}, s.offset
	}
	slot := k.verdicts.slotFor(&l)
	if slot.line == l {
		slot.line = line{}
		return slot.verdict
	}
	*slot = verdictSlot{l, verdict(len(k.lines))}
	k.lines = append(k.lines, *slot)
	k.traced++
	half := s.distance/2 + min(k.opts.Obstacles.Tolerance(), s.distance/4)
	k.addGaze(l.low, l.high, l.offset, half)
	k.addGaze(l.high, l.low, returning, half)
	return slot.verdict
}

// verdictOf reads the ends of the gazes of a line, which has a number among those that were cast.
func (k *worker) verdictOf(l *line, number int) verdict {
	reasons, passed := k.ends.Reason[2*number:][:2], k.ends.Transmittance[2*number:][:2]
	tolerance, length, least := k.opts.Obstacles.Tolerance(), l.offset.Len(), k.opts.LeastTransmittance
	switch {
	case length <= tolerance:
		return unblocked
	case slices.Contains(reasons, traverse.Blocked) || slices.Min(passed) < least:
		return hidden
	case slices.Contains(reasons, traverse.Trapped):
		return trapped
	case passed[0]*passed[1] >= least:
		return unblocked
	}
	// Both halves count what is in the middle, so only the whole line can tell.
	whole := traverse.Gaze{
		From: k.gazes.From.At(2 * number), Dir: soa.Vec(l.offset), Range: length - tolerance, Incident: true, Layers: k.opts.ObstacleLayers,
		Ignore: columns.At(k.agents.Owner, int(l.low)), IgnoreToo: columns.At(k.agents.Owner, int(l.high)),
	}
	if k.opts.Obstacles.First(whole).Incident < least {
		return hidden
	}
	return unblocked
}

// What is known of whether an agent is enclosed.
const (
	untested int32 = iota
	inTheOpen
	enclosed
)

// enclosure returns the distance beyond which an enclosed agent neither sees nor is seen.
func (k *worker) enclosure() float64 {
	return 2 * frame.V(k.axes[0].Length(), k.axes[1].Length(), k.axes[2].Length()).Len()
}

// isEnclosed reports whether none of many gazes from an agent towards distant copies of the box gets as
// far as the enclosure. Without this, the search for an agent inside an obstacle would have no end.
func (k *worker) isEnclosed(row int) (bool, error) {
	known := &k.finder.enclosed[row]
	if state := atomic.LoadInt32(known); state != untested {
		return state == enclosed, nil
	}
	const gazes, plastic = 1024, 1.2207440846057596 // the latter spreads points evenly in a cube
	from, far := vectorAt(&k.agents.At, row), k.enclosure()
	k.clearGazes()
	for i := range gazes {
		var dir frame.Triple
		share, floor := float64(i), 0.0
		for a, axis := range k.axes[:k.axesInUse()] {
			share /= plastic
			_, fraction := math.Modf(share)
			if dir[a] = axis.Min + float64(fraction*axis.Length()) - from.Triple()[a]; k.tilings[a].Repeats {
				dir[a] = float64((fraction - 0.5) * 16 * far)
			} else if a == 2 {
				dir[a] += floor
			}
			floor += float64(k.slope[a] * (from.Triple()[a] + dir[a] - axis.Min))
		}
		k.addGaze(int32(row), int32(row), dir.Vec(), far)
	}
	if err := k.castGazes(); err != nil {
		return false, err
	}
	state := enclosed
	for i, reason := range k.ends.Reason {
		if reason == traverse.Range && k.ends.Transmittance[i] >= k.opts.LeastTransmittance || reason == traverse.Outside {
			state = inTheOpen
		}
	}
	atomic.StoreInt32(known, state)
	return state == enclosed, nil
}

func (c *crowd) axesInUse() int { return 2 + min(len(c.agents.At.Z), 1) }
