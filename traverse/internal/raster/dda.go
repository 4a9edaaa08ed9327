package raster

import (
	"math"
	"math/bits"
)

// A line goes through an [Occupancy] by an integer 3D-DDA, which crosses an empty cube in one step. See
// Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing", 1987. Each cell on its way shares
// a face with the last, so it never slips between two that share an edge.

// A stepper is the DDA along one axis. Its cells are counted the way that the line runs.
type stepper struct {
	at, end int    // the present cell, and the first that is outside
	flip    int    // turns those into the occupancy's own, by exclusive or
	next    int64  // the time at which the line leaves the cell
	period  int64  // the time that a cell takes
	rate    uint64 // 2^(64+rateBits) over that
}

const (
	timeBits = 32 // a cell takes 2^32 along the axis that the line runs most along
	rateBits = timeBits - 1
	slowest  = 1 << 56 // bounds a period
	never    = 1 << 61
)

// skip moves on to a time, by no more than so many cells.
func (s *stepper) skip(time int64, most int) {
	passed, _ := bits.Mul64(uint64(max(time-s.next+s.period-1, 0)), s.rate)
	cells := min(int(passed>>rateBits), most)
	s.at += cells
	s.next += int64(cells) * s.period
}

// Trace implements [Raster].
func (o *Occupancy) Trace(t *Tracer) {
	const flattest = 1e-6
	from := [3]float64{t.From.X * o.perCell.X, t.From.Y * o.perCell.Y, t.From.Z * o.perCell.Z}
	heading, inward, perCell := t.Heading.Triple(), t.Inward.Triple(), o.perCell.Triple()
	var pace, inverse [3]float64
	enter, leave, face := math.Inf(-1), t.Leave-t.TieEpsilon, -1
	fastest, inside := 0.0, true
	for a := range 3 {
		pace[a], inward[a] = heading[a]*perCell[a], inward[a]*perCell[a]
		inverse[a] = 1 / pace[a]
		if aslant := math.Abs(heading[a]); aslant < flattest && aslant*(t.Leave-t.Enter) < t.TieEpsilon {
			// A line in a face counts as just above it.
			from[a] += float64(t.Enter*pace[a]) + float64(t.TieEpsilon*perCell[a]) + inward[a]
			pace[a], inverse[a] = 0, 1e100/perCell[a]
		}
		start, size := from[a]+float64(t.Enter*pace[a])+inward[a], float64(o.Size[a])
		low, high := -from[a]*inverse[a], (size-from[a])*inverse[a]
		if pace[a] < 0 {
			low, high = high, low
		}
		if low > enter {
			enter, face = low, a
		}
		inside = inside && start >= 0 && start < size
		leave, fastest = min(leave, high), max(fastest, math.Abs(pace[a]))
	}
	switch {
	case inside:
		enter, face = t.Enter, -1
	case enter > leave || enter > t.Until || enter < t.Enter-t.TieEpsilon:
		return
	}
	// The first cell is that of a moment before, so that no step is lost between one raster and the next.
	enter = max(enter, t.Enter)
	before, perLength := max(enter-t.TieEpsilon, t.Enter), fastest*(1<<timeBits)
	var axes [3]stepper
	for a := range axes {
		s, at := &axes[a], from[a]+float64(before*pace[a])+inward[a]
		s.at, s.end = min(int(max(at, 0)), o.Size[a]-1), o.Size[a]
		plane := s.at + 1
		if pace[a] < 0 {
			plane, s.at, s.end, s.flip = s.at, ^s.at, 0, -1
		}
		period := min(math.Abs(inverse[a])*perLength, slowest)
		s.next = int64(min(max((float64((float64(plane)-from[a])*inverse[a])-enter)*perLength, 0), never))
		s.period, s.rate = int64(period), uint64(int64(1<<(64+rateBits-1)/period))<<1
		if pace[a] == 0 {
			s.next = never
		}
	}
	limit := int64((max(min(leave, t.Until), enter) - enter) * perLength)
	for time := int64(0); ; {
		var found bool
		if time, face, found = o.find(&axes, time, limit, face, &t.Cells); !found {
			return
		}
		x, y, z := &axes[0], &axes[1], &axes[2]
		exit := min(x.next, y.next, z.next)
		if out := enter + float64(exit)/perLength; out > t.Clear {
			in := enter + float64(time)/perLength
			t.block(((z.at^z.flip)*o.Size[1]+(y.at^y.flip))*o.Size[0]+(x.at^x.flip), in, max(min(out, t.Leave), in))
			if t.Passages[len(t.Passages)-1].Face = face; !t.List {
				return
			}
		}
		for face = 0; axes[face].next != exit; face++ {
		}
		s := &axes[face]
		s.at, s.next, time = s.at+1, s.next+s.period, exit
		if s.at == s.end || time > limit {
			return
		}
	}
}

// find moves on until the cell is opaque, and returns when and across which axis the line came into it.
func (o *Occupancy) find(axes *[3]stepper, time, limit int64, face int, steps *int64) (int64, int, bool) {
	x, y, z := &axes[0], &axes[1], &axes[2]
	for {
		*steps++
		i, j, k := x.at^x.flip, y.at^y.flip, z.at^z.flip
		l := &o.rows[k>>chunkBits*o.perSlab+j>>chunkBits][i>>chunkBits][layerOf(k)]
		brick := brickOf(i, j)
		mask := 1<<(l.clearance[brick]&7) - 1
		if mask == 0 && l.bricks[brick]>>bitOf(i, j, k)&1 != 0 {
			return time, face, true
		}
		restX, restY, restZ := ^x.at&mask, ^y.at&mask, ^z.at&mask
		exitX, exitY, exitZ := x.next+int64(restX)*x.period, y.next+int64(restY)*y.period, z.next+int64(restZ)*z.period
		// The axis is in the low bits, so that a tie goes to the first.
		first := min(exitX&^3, exitY&^3|1, exitZ&^3|2)
		if time, face = first&^3, int(first&3); time > limit {
			return time, face, false
		}
		s := &axes[face%3]
		at, next := s.at|mask+1, s.next+int64(^s.at&mask+1)*s.period
		x.skip(time, restX)
		y.skip(time, restY)
		z.skip(time, restZ)
		s.at, s.next = at, next
		if (x.at-x.end)&(y.at-y.end)&(z.at-z.end) >= 0 {
			return time, face, false
		}
	}
}
