package shape

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Entry returns where a line enters the solid, and a metric unit normal there, of either sign.
// The normal is zero at a cone's tip, and if the line misses.
func (s *Solid) Entry(f *frame.Frame, l *frame.Line) (normal frame.Vec, enter float64) {
	nearest, offset := s.approach(f, l)
	heading := l.Heading.Vec()
	enter = math.Inf(1)
	for i := range s.Pieces {
		if in, out := s.Pieces[i].Chord(offset, heading); in < out && in < enter {
			normal, enter = s.Pieces[i].entryNormal(offset, heading), in
		}
	}
	return normal, nearest + enter
}

// entryNormal is that of the quadric or of a plane, whichever the line gets inside last.
func (p *Piece) entryNormal(offset, heading frame.Vec) frame.Vec {
	from, dir := p.Local(offset.Sub(p.Origin)), p.Local(heading)
	enter, _ := p.Pierce(from, dir)
	at := from.Add(dir.Times(enter))
	axial := -p.Girth[1]/2 - float64(p.Girth[2]*at.Z)
	normal := p.Axes[0].Times(at.X).Add(p.Axes[1].Times(at.Y)).Add(p.Axes[2].Times(axial))
	starts := from.Triple()
	for a, pace := range dir.Triple() {
		distance := min((p.Low[a]-starts[a])/pace, (p.High[a]-starts[a])/pace)
		if p.Bounded(a) && pace != 0 && distance > enter {
			normal, enter = p.Axes[a], distance
		}
	}
	normal, _ = normal.Unit()
	return normal
}
