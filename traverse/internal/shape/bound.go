package shape

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// sizes returns how far the piece's quadric reaches along each of its axes.
func (p *Piece) sizes() frame.Vec {
	return frame.V(1/p.Axes[0].Len(), 1/p.Axes[1].Len(), 1/p.Axes[2].Len())
}

// WellShaped reports whether the solid is neither so thin nor so large that rounding could change
// a chord by as much as the frame's tie epsilon, other than one that grazes it.
func (s *Solid) WellShaped(f *frame.Frame) bool {
	const mostRatio = 1e3
	for i := range s.Pieces {
		sizes := s.Pieces[i].sizes()
		if sizes.Least() < f.Tol || sizes.Most() > mostRatio*min(sizes.Least(), f.Longest) {
			return false
		}
	}
	return true
}

// Bound returns a piece that holds this one with at least a metric margin. However thin this one is,
// the result is stout enough that rounding cannot use up that margin.
func (p *Piece) Bound(margin float64) Piece {
	bound, sizes := *p, p.sizes()
	if !p.Round() {
		bound.Girth = girths[soa.Cylindrical]
	}
	margin += float64(1e-6 * sizes.Most())
	for a, size := range sizes.Triple() {
		bound.Axes[a] = p.Axes[a].Times(size / (size + margin))
		bound.Low[a] = math.Max(p.Low[a]-margin/(size+margin), -1)
		bound.High[a] = math.Min(p.High[a]+margin/(size+margin), 1)
	}
	return bound
}

// Bound is like [Piece.Bound].
func (d *Disc) Bound(margin float64) Piece {
	x, y := d.Normal.Across()
	margin += float64(1e-6 * d.Radius)
	return Piece{
		Axes:  [3]frame.Vec{x.Times(1 / (d.Radius + margin)), y.Times(1 / (d.Radius + margin)), d.Normal.Times(1 / margin)},
		Girth: girths[soa.Cylindrical],
		Low:   frame.Triple{-1, -1, -1},
		High:  frame.Triple{1, 1, 1},
	}
}
