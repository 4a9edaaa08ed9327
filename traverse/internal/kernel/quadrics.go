package kernel

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// Quadrics is a packet of [shape.Piece]. A piece with an extinction is part of a leaf-filled solid,
// and adds its optical depth to a ray. One without bounds some other primitive, which is a suspect
// for the caller to test if the ray meets the piece. An unused slot is on no layer.
type Quadrics struct {
	Layers     [PacketSize]uint32
	Ellipsoids bool // all are whole ones, and what follows Extinction is not read
	_          [15]byte

	Site       [3]Quad // in units
	Axes       [3][3]Quad
	Extinction Quad
	Girth      [3]Quad
	Low, High  [3]Quad
	Widens     Quad // positive if a cone does so towards +z

	Sources    [PacketSize]int32
	Primitives [PacketSize]uint32
}

// Set fills a slot, but for its layers and its primitive. The piece's origin is given in units.
func (q *Quadrics) Set(slot int, origin frame.Vec, p *shape.Piece, extinction float64) {
	for a, at := range origin.Triple() {
		q.Site[a][slot] = at
		for b, component := range p.Axes[a].Triple() {
			q.Axes[a][b][slot] = component
		}
		q.Girth[a][slot] = p.Girth[a]
		q.Low[a][slot], q.High[a][slot] = -2, 2
		if p.Bounded(a) {
			q.Low[a][slot], q.High[a][slot] = p.Low[a], p.High[a]
		}
	}
	q.Extinction[slot], q.Widens[slot] = extinction, p.Widens()
	q.Ellipsoids = (slot == 0 || q.Ellipsoids) && p.Ellipsoid()
}

// pierce adds the optical depth of a packet to the ray's, and sets its suspects.
func (r *Ray) pierce(s *Search, q *Quadrics) {
	r.Suspects = 0
	for slot, layers := range &q.Layers {
		enter, leave := r.chord(s.storage(r), q, slot)
		length := min(leave, r.Leave) - max(enter, r.Began)
		switch {
		case layers&r.Layers == 0 || !(enter < leave):
		case q.Extinction[slot] == 0 || s.ListAll:
			if length > -s.Tol {
				r.Suspects |= 1 << slot
			}
		case length > s.TieEpsilon && leave > r.Clear:
			r.Depth[slot] += float64(length * q.Extinction[slot])
		}
	}
}

// chord follows [shape.Solid.Chord].
func (r *Ray) chord(s *Storage, q *Quadrics, slot int) (enter, leave float64) {
	of := func(v *[3]Quad) frame.Vec { return frame.V(v[0][slot], v[1][slot], v[2][slot]) }
	centre := of(&q.Site).Sub(r.Start.Vec()).Mul(s.UnitSize.Vec())
	centre.Z += float64(s.Slope[0]*centre.X) + float64(s.Slope[1]*centre.Y)
	heading := r.Heading.Vec()
	nearest := float64(centre.Dot(heading) * r.Stretch)
	local := func(v frame.Vec) frame.Vec {
		return frame.V(of(&q.Axes[0]).Dot(v), of(&q.Axes[1]).Dot(v), of(&q.Axes[2]).Dot(v))
	}
	from, dir := local(heading.Times(nearest).Sub(centre)), local(heading)
	if q.Ellipsoids {
		a, b := dir.Dot(dir), from.Dot(dir)
		root := math.Sqrt(max(float64(b*b)-float64(a*(from.Dot(from)-1)), 0))
		return nearest - float64((b+root)*(1/a)), nearest + float64((root-b)*(1/a))
	}
	enter, leave = pierceQuadric(from, dir, of(&q.Girth), q.Widens[slot])
	for a, pace := range dir.Triple() {
		if pace == 0 {
			pace = shape.Tiny
		}
		low := (q.Low[a][slot] - from.Triple()[a]) * (1 / pace)
		high := (q.High[a][slot] - from.Triple()[a]) * (1 / pace)
		enter, leave = max(enter, min(low, high)), min(leave, max(low, high))
	}
	return nearest + enter, nearest + leave
}

func pierceQuadric(from, dir, girth frame.Vec, widens float64) (enter, leave float64) {
	slant, half := girth.Z*dir.Z, girth.Y*0.5
	a := float64(dir.X*dir.X) + float64(dir.Y*dir.Y) - float64(slant*dir.Z)
	b := float64(from.X*dir.X) + float64(from.Y*dir.Y) - float64(slant*from.Z) - float64(half*dir.Z)
	c := float64(from.X*from.X) + float64(from.Y*from.Y) - girth.X - float64((float64(girth.Z*from.Z)+girth.Y)*from.Z)
	if math.Abs(a) < shape.Tiny {
		a = shape.Tiny
	}
	square := float64(b*b) - float64(a*c)
	k := 0 - b - math.Copysign(math.Sqrt(max(square, 0))+shape.Tiny*shape.Tiny, b)
	enter, leave = min(k/a, c/k), max(k/a, c/k)
	switch {
	case a > 0 && square <= 0:
		return enter, enter
	case a > 0:
		return enter, leave
	case widens*dir.Z > 0:
		return leave, math.Inf(1)
	}
	return math.Inf(-1), enter
}
