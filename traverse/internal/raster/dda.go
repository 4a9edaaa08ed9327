package raster

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Clock converts the times of a [kernel.BlockWalk] to distances.
type Clock struct{ zero, perTime float64 }

const (
	cellTime = 1 << 34 // along the axis that a line runs most along
	never    = 1 << 62
)

// Begin starts a walk at the first cell on the tracer's stretch. It fails if there is none.
func (o *Occupancy) Begin(t *Tracer, w *kernel.BlockWalk) (c Clock, ok bool) {
	const flattest = 1e-6
	var from, pace, inverse, inward [3]float64
	enter, leave, face := math.Inf(-1), t.Leave-t.TieEpsilon, -1
	fastest, inside := 0.0, true
	lay := func(a int, origin, heading, nudge, perCell float64) {
		origin, nudge = float64(origin*perCell), float64(nudge*perCell)
		rate := float64(heading * perCell)
		perRate := 1 / rate
		if aslant := math.Abs(heading); aslant < flattest && aslant*(t.Leave-t.Enter) < t.TieEpsilon {
			// A line in a face counts as just above it.
			origin += float64(t.Enter*rate) + float64(t.TieEpsilon*perCell) + nudge
			rate, perRate = 0, 1e100/perCell
		}
		start, size := origin+float64(t.Enter*rate)+nudge, float64(o.Size[a])
		low, high := -origin*perRate, (size-origin)*perRate
		if !(start >= 0 && start < size) {
			if inside = false; min(low, high) > enter {
				enter, face = min(low, high), a
			}
		}
		leave, fastest = min(leave, max(low, high)), max(fastest, math.Abs(rate))
		from[a], pace[a], inverse[a], inward[a] = origin, rate, perRate, nudge
	}
	lay(0, t.From.X, t.Heading.X, t.Inward.X, o.perCell.X)
	lay(1, t.From.Y, t.Heading.Y, t.Inward.Y, o.perCell.Y)
	lay(2, t.From.Z, t.Heading.Z, t.Inward.Z, o.perCell.Z)
	before := t.Enter
	switch {
	case inside:
		enter = t.Enter
	case enter > leave || enter > t.Until || enter < t.Enter-t.TieEpsilon:
		return c, false
	default: // the first cell is that of a moment before, so that no step is lost between one raster and the next
		enter, before = max(enter, t.Enter), max(enter-t.TieEpsilon, t.Enter)
	}
	perLength := fastest * cellTime
	c = Clock{enter, 1 / perLength}
	for a := range 3 {
		flip := int32(int64(math.Float64bits(pace[a])) >> 63)
		cell := int32(min(max(int(from[a]+float64(before*pace[a])+inward[a]), 0), o.Size[a]-1))
		w.At[a], w.Last[a], w.Flip[a] = cell^flip, int32(o.Size[a])&^flip-1, flip
		w.Next[a] = whole(max((float64((float64(cell+1+flip)-from[a])*inverse[a])-enter)*perLength, 0)) + float64(a)
		w.Period[a], w.Rate[a] = whole(math.Abs(inverse[a])*perLength), math.Abs(pace[a])*c.perTime
		if pace[a] == 0 {
			w.Next[a] = never
		}
	}
	w.Last[2] = min(w.Last[2], int32(o.height-1)&^w.Flip[2]) // a rising line meets nothing above that
	w.At[3], w.Last[3], w.Next[3] = -1, -1, whole(max(min(leave, t.Until)-enter, 0)*perLength)+3
	w.Time, w.Face, w.Opaque = 0, face, false
	w.Rows, w.PerSlab = o.rows, o.perSlab
	return c, true
}

// whole rounds a time to a multiple of 4.
func whole(time float64) float64 { return float64(4 * math.RoundToEven(time*0.25)) }

// Passage returns that through a walk's cell, as if no wall ended it.
func (o *Occupancy) Passage(w *kernel.BlockWalk, c Clock) (cell int, enter, leave float64) {
	x, y, z := w.Cell()
	return (z*o.Size[1]+y)*o.Size[0] + x, c.zero + float64(w.Time*c.perTime), c.zero + float64(min(w.Next[0], w.Next[1], w.Next[2])*c.perTime)
}

// Walk takes the tracer's own walk to the next opaque cell, or reports that there is none.
func (t *Tracer) Walk() bool {
	k := &t.walker
	k.Walks, k.Going.Len, k.Steps = t.Own[:], 0, 0
	for k.Going.Add(0, 0); k.Going.Len > 0; {
		k.Walk()
	}
	t.Cells += k.Steps
	return t.Own[0].Opaque
}

// Trace implements [Raster].
func (o *Occupancy) Trace(t *Tracer) {
	w := &t.Own[0]
	for clock, going := o.Begin(t, w); going && t.Walk(); w.Cross(0) {
		if cell, enter, leave := o.Passage(w, clock); leave > t.Clear {
			t.block(cell, enter, max(min(leave, t.Leave), enter))
			if t.Passages[len(t.Passages)-1].Face = w.Face; !t.List {
				return
			}
		}
	}
}
