package frame

import (
	"math"

	"github.com/gazegrid/gazegrid/boundary"
)

// Fate is why a path has no further leg. The values match the public reasons.
type Fate uint8

// The fates.
const (
	Invalid Fate = iota
	Blocked
	Top
	Bottom
	Side
	Range
	Trapped
	Outside
)

// Path is a gaze cut at the walls into legs. Each leg has its own line through the box, made from
// the last by exact steps, so nothing drifts. Distances run on from leg to leg.
type Path struct {
	Line
	Enter, Leave float64 // the leg's stretch
	Before       float64 // how far the gaze went before distance zero, if it began outside
	Fate         Fate    // set once Start or Next has failed

	end       float64 // the range
	walls     Triple  // the distance to the next wall on each axis
	crossings int
	crossed   uint8 // a bit for each axis whose wall began the leg
	corner    corner
}

// A corner is several walls met at once. A mesh may cross it, and the face that owns the crossing
// may be in any image of the box around it, so the path visits them all as legs of no length.
type corner struct {
	arrival     Line
	axes, taken uint8 // bit sets
	stops       bool
}

// Huge stands in for the inverse of zero, and for the distance to a wall that is never met.
const Huge = 1e200

// Start lays the first leg of a gaze from a world point along a unit heading, for a metric range.
func (p *Path) Start(f *Frame, from, heading Vec, reach float64) bool {
	at, inside := f.Inside(from)
	p.From.Set(at)
	p.Dir.Set(f.ToUnits(heading))
	p.Heading.Set(heading)
	p.Enter, p.Before, p.end, p.crossings, p.corner.axes = 0, 0, reach, 0, 0
	for a := range 3 {
		p.Inverse[a] = 1 / p.Dir[a]
		if math.Abs(p.Dir[a]) <= 1/Huge {
			p.Dir[a], p.Inverse[a] = 0, Huge
		}
	}
	if !at.Finite() || !inside && !p.approach(f) {
		p.Fate = Outside
		return false
	}
	for a := range 3 {
		p.Lean[a] = 1
		if p.From[a] == f.Half[a] {
			p.Lean[a] = -1
		}
	}
	p.measure(f)
	return true
}

// approach moves a start that is outside up to where the gaze enters the box, if it does.
func (p *Path) approach(f *Frame) bool {
	enter, leave := 0.0, p.end
	for a, half := range f.Half {
		if f.Wraps[a] || p.Dir[a] == 0 && math.Abs(p.From[a]) <= half {
			continue
		}
		low, high := (-half-p.From[a])*p.Inverse[a], (half-p.From[a])*p.Inverse[a]
		if p.Dir[a] == 0 {
			return false
		}
		enter, leave = max(enter, min(low, high)), min(leave, max(low, high))
	}
	p.From.Set(p.At(enter))
	for a, half := range f.Half {
		if p.From[a] = Settle(p.From[a]); f.Wraps[a] {
			p.From[a] = f.Fold(a, p.From[a])
		} else {
			p.From[a] = min(max(p.From[a], -half), half)
		}
	}
	p.Before, p.end = enter, p.end-enter
	return enter <= leave && p.From.Vec().Finite()
}

func (p *Path) measure(f *Frame) {
	for a := range p.walls {
		p.walls[a] = (math.Copysign(f.Half[a], p.Inverse[a]) - p.From[a]) * p.Inverse[a]
		if p.Dir[a] == 0 {
			p.walls[a] = Huge
		}
	}
	leave := min(Rank(p.walls[0]), Rank(p.walls[1]), Rank(p.walls[2]), Rank(p.end))
	p.Leave = max(Rank(p.Enter), leave).Distance()
}

// Opening reports whether the present leg is the first.
func (p *Path) Opening() bool { return p.crossings == 0 }

// Last reports whether the gaze goes no further than the present leg.
func (p Path) Last(f *Frame) bool { return !p.Next(f) || p.corner.axes != 0 && p.corner.stops }

// Arrival returns the line as it ran before the mirrors at which the leg begins, if there are any.
// The legs within a corner have none.
func (p *Path) Arrival(f *Frame) (line Line, mirrored bool) {
	if p.Opening() || p.corner.axes != 0 {
		return line, false
	}
	line = p.Line
	for a, half := range &f.Half {
		if p.crossed>>a&1 != 0 && !f.Wraps[a] {
			line.From[a], mirrored = -math.Copysign(2*half, p.Inverse[a])-p.From[a], true
			line.Dir[a], line.Inverse[a], line.Heading[a], line.Lean[a] = -p.Dir[a], -p.Inverse[a], -p.Heading[a], -p.Lean[a]
		}
	}
	return line, mirrored
}

// Next lays the next leg. If there is none, it leaves the last in place and sets Fate.
func (p *Path) Next(f *Frame) bool {
	if p.corner.axes != 0 {
		return p.turnCorner(f)
	}
	if p.Leave >= p.end {
		p.Fate = Range
		return false
	}
	var axes uint8
	var stops bool
	for a := range 3 {
		if p.walls[a] > Instant(p.Leave, f.TieEpsilon) {
			continue
		}
		if side := p.side(a); f.Walls[a][side].Stop {
			stops, p.Fate = true, Exits[a][side]
		} else {
			axes |= 1 << a
			p.crossings++
		}
	}
	if !stops && p.crossings > f.Budget {
		p.Fate = Trapped
		return false
	}
	if axes == 0 {
		return false
	}
	p.Enter, p.crossed = p.Leave, axes
	if !stops && axes&(axes-1) == 0 {
		p.cross(f, int(axes>>1))
		p.measure(f)
		return true
	}
	p.corner = corner{arrival: p.Line, axes: axes, stops: stops}
	return p.turnCorner(f)
}

// Walls are met at once if they are within these shares of the tie epsilon and of the distance.
const (
	CornerTies  = 1.0 / 256
	CornerShare = 0x1p-45
)

// Instant returns the distance up to which walls are met at once with one at the given distance.
func Instant(distance, tieEpsilon float64) float64 {
	return distance + float64(tieEpsilon*CornerTies) + float64(distance*CornerShare)
}

// Exits has the fate of a gaze that is absorbed by each wall.
var Exits = [3][2]Fate{{Side, Side}, {Side, Side}, {Bottom, Top}}

func (p *Path) turnCorner(f *Frame) bool {
	c := &p.corner
	p.Line = c.arrival
	if c.taken == c.axes {
		return false
	}
	c.taken = (c.taken - c.axes) & c.axes // the next subset
	for a := range 3 {
		if c.taken>>a&1 != 0 {
			p.cross(f, a)
		}
	}
	if c.taken == c.axes && !c.stops {
		c.axes = 0
		p.measure(f)
	}
	return true
}

// side returns the wall that lies ahead on an axis.
func (p *Path) side(axis int) boundary.Side {
	return boundary.Side(^math.Float64bits(p.Inverse[axis]) >> 63)
}

// Crossing reads the wall table. A line that starts at x on an axis, and crosses one of its walls,
// goes on as one that starts at to + flip*(x - from), with its direction multiplied by flip.
func (f *Frame) Crossing(axis int, side boundary.Side) (from, flip, to float64) {
	crossing := f.Walls[axis][side]
	leaving, entering := float64(2*int(side)-1), float64(2*int(crossing.Enter)-1)
	return leaving * f.Half[axis], leaving * float64(crossing.Sign), entering * f.Half[axis]
}

// cross takes the line across the wall ahead on one axis.
func (p *Path) cross(f *Frame, a int) {
	from, flip, to := f.Crossing(a, p.side(a))
	p.From[a] = to + flip*(p.From[a]-from)
	p.Dir[a] *= flip
	p.Inverse[a] *= flip
	p.Heading[a] *= flip
	p.Lean[a] *= flip
}
