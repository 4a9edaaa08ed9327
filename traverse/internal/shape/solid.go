package shape

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Solid is a convex body made of pieces that do not overlap.
type Solid struct {
	Site
	Pieces []Piece
	Radius float64 // bounds the metric distance from the site
}

// NewSolid returns the solid that has the pieces.
func NewSolid(at frame.Vec, pieces []Piece) Solid {
	s := Solid{Site: Site{At: at}, Pieces: pieces}
	for i := range pieces {
		axes := &pieces[i].Axes
		level, along := 1/min(axes[0].Dot(axes[0]), axes[1].Dot(axes[1])), 1/axes[2].Dot(axes[2])
		if pieces[i].Round() {
			level, along = max(level, along), 0
		}
		s.Radius = max(s.Radius, math.Sqrt(level+along)+pieces[i].Origin.Len())
	}
	return s
}

// Piece is part of a quadric. In its own coordinates x, y, z, which Axes make of a metric offset
// from its Origin, it is where x² + y² <= Girth(z) and each is between its Low and High.
type Piece struct {
	Axes      [3]frame.Vec // at right angles, each as long as 1 over the piece's size that way
	Girth     [3]float64   // the terms in 1, z and z²
	Low, High frame.Triple // within ±1; the quadric itself keeps to ±1 in x and y
	Origin    frame.Vec    // a metric offset from the solid's site
}

// Chord returns the distances, perhaps negative, at which a line enters and leaves the solid.
func (s *Solid) Chord(f *frame.Frame, l *frame.Line) (enter, leave float64, ok bool) {
	nearest, offset := s.approach(f, l)
	heading := l.Heading.Vec()
	if len(s.Pieces) == 1 {
		enter, leave = s.Pieces[0].Chord(offset, heading)
		return nearest + enter, nearest + leave, enter < leave
	}
	enter, leave = math.Inf(1), math.Inf(-1)
	for i := range s.Pieces {
		if in, out := s.Pieces[i].Chord(offset, heading); in < out {
			enter, leave = min(enter, in), max(leave, out)
		}
	}
	return nearest + enter, nearest + leave, enter < leave
}

// approach returns the distance at which a line is nearest to the site, and its metric offset there.
// Working from that point keeps the digits of a small, distant solid.
func (s *Solid) approach(f *frame.Frame, l *frame.Line) (nearest float64, offset frame.Vec) {
	centre, heading := f.ToMetric(s.At.Sub(l.From.Vec())), l.Heading.Vec()
	nearest = centre.Dot(heading)
	return nearest, heading.Times(nearest).Sub(centre)
}

// Local converts a metric offset or direction to the piece's coordinates.
func (p *Piece) Local(v frame.Vec) frame.Vec {
	return frame.V(p.Axes[0].Dot(v), p.Axes[1].Dot(v), p.Axes[2].Dot(v))
}

// Form is the quadric's symmetric form on two local offsets, without its lower terms.
func (p *Piece) Form(v, w frame.Vec) float64 {
	return v.Dot(frame.V(w.X, w.Y, -p.Girth[2]*w.Z))
}

// Round reports whether the quadric closes by itself at both ends.
func (p *Piece) Round() bool { return p.Girth[2] < 0 }

// Pointed reports whether the piece is part of a cone whose narrow end is at most a sixth as wide as
// the other. A blunter one keeps more digits about its base than about its distant apex.
func (p *Piece) Pointed() bool {
	const ratio = 1.0 / 6
	base, tip := p.Girth[0], p.Girth[0]+p.Girth[1]+p.Girth[2]
	return p.Girth[2] > 0 && min(base, tip) <= ratio*ratio*max(base, tip)
}

// FromApex returns a pointed piece in coordinates that start at its apex, and the apex's metric
// offset from its origin. In any others, the terms of its equation cancel near the tip.
func (p *Piece) FromApex() (moved Piece, apex frame.Vec) {
	z := -p.Girth[1] / (2 * p.Girth[2])
	moved = *p
	moved.Girth[0], moved.Girth[1], moved.Low[2], moved.High[2] = 0, 0, p.Low[2]-z, p.High[2]-z
	return moved, p.Axes[2].Times(z / p.Axes[2].Dot(p.Axes[2]))
}

// Widens is positive if the piece is part of a cone that widens towards +z.
func (p *Piece) Widens() float64 { return p.Girth[1] + float64(p.Girth[2]*(p.Low[2]+p.High[2])) }

// Bounded reports whether planes across one of the piece's axes cut the quadric.
func (p *Piece) Bounded(axis int) bool {
	return p.High[axis]-p.Low[axis] < 2 || axis == 2 && !p.Round()
}

// Ellipsoid reports whether the piece is a whole one.
func (p *Piece) Ellipsoid() bool {
	return p.Round() && p.High[0]+p.High[1]+p.High[2]-p.Low[0]-p.Low[1]-p.Low[2] == 6
}

// Chord returns the stretch of a line that is in the piece. It is empty unless enter < leave.
func (p *Piece) Chord(offset, heading frame.Vec) (enter, leave float64) {
	from, dir := p.Local(offset.Sub(p.Origin)), p.Local(heading)
	if enter, leave = p.Pierce(from, dir); enter >= leave || p.Ellipsoid() {
		return enter, leave
	}
	cut := func(axis int, from, pace float64) {
		if !p.Bounded(axis) {
			return
		}
		if pace == 0 {
			pace = Tiny
		}
		low, high := (p.Low[axis]-from)/pace, (p.High[axis]-from)/pace
		enter, leave = max(enter, min(low, high)), min(leave, max(low, high))
	}
	cut(0, from.X, dir.X)
	cut(1, from.Y, dir.Y)
	cut(2, from.Z, dir.Z)
	return enter, leave
}

// Tiny stands in for zero, and sends a root far away.
const Tiny = 1e-60

// Pierce is like Chord for a line in local coordinates, but leaves out the piece's planes.
func (p *Piece) Pierce(from, dir frame.Vec) (enter, leave float64) {
	a := p.Form(dir, dir)
	b := p.Form(from, dir) - float64(p.Girth[1]/2*dir.Z)
	c := p.Form(from, from) - p.Girth[0] - float64(p.Girth[1]*from.Z)
	if math.Abs(a) < Tiny {
		a = Tiny
	}
	square := float64(b*b) - float64(a*c)
	if square <= 0 && a > 0 {
		return 0, 0
	}
	if p.Round() {
		middle, half := -b/a, math.Sqrt(square)/a
		return middle - half, middle + half
	}
	k := -b - math.Copysign(math.Sqrt(max(square, 0))+Tiny*Tiny, b)
	enter, leave = min(k/a, c/k), max(k/a, c/k)
	if a < 0 { // steeper than a cone's side, so in one nappe for ever
		if p.Widens()*dir.Z > 0 {
			enter, leave = leave, math.Inf(1)
		} else {
			enter, leave = math.Inf(-1), enter
		}
	}
	return enter, leave
}

// Span bounds the product of a gradient and an offset from the site, over the whole solid.
func (s *Solid) Span(gradient frame.Vec) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i := range s.Pieces {
		least, most := s.Pieces[i].Span(gradient)
		low, high = min(low, least), max(high, most)
	}
	return low, high
}

// Span bounds the product of a gradient and an offset from the site, over the piece.
func (p *Piece) Span(gradient frame.Vec) (low, high float64) {
	along := func(axis frame.Vec) float64 { return gradient.Dot(axis) / axis.Dot(axis) }
	local := frame.V(along(p.Axes[0]), along(p.Axes[1]), along(p.Axes[2]))
	middle := gradient.Dot(p.Origin)
	switch {
	case p.Ellipsoid():
		high = local.Len()
	case p.High[0] == cuboidSide:
		high = local.Abs().Dot(p.High.Vec())
	default:
		return middle - p.reach(local.Times(-1)), middle + p.reach(local)
	}
	return middle - high, middle + high
}

func (p *Piece) reach(g frame.Vec) float64 {
	kept := func(axis int, x float64) float64 { // nothing, towards a side that is cut away
		if x > 0 && p.High[axis] == 0 || x < 0 && p.Low[axis] == 0 {
			return 0
		}
		return x
	}
	g.X, g.Y = kept(0, g.X), kept(1, g.Y)
	if p.Round() {
		return frame.V(g.X, g.Y, kept(2, g.Z)).Len()
	}
	level := g.Level()
	at := func(z float64) float64 {
		girth := frame.V(p.Girth[0], p.Girth[1], p.Girth[2]).Dot(frame.V(1, z, z*z))
		return float64(g.Z*z) + float64(level*math.Sqrt(max(girth, 0)))
	}
	reach := max(at(p.Low[2]), at(p.High[2]))
	if paraboloid := p.Girth[2] == 0 && p.Girth[1] != 0; paraboloid && g.Z > level/2 {
		reach = max(reach, g.Z+level*level/(4*g.Z))
	}
	return reach
}
