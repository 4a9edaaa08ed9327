package geom

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// estimateCrowding sets Crowding and Misses, from which a sky watch estimates the cost of a walk.
func (s *Geometry) estimateCrowding() {
	box, hits := s.Half.Vec().Mul(s.Size.Vec()).Times(2), 0.0
	for _, set := range s.Sets {
		root := &set.Tree[0]
		side, density := frame.Double(root.Size).Mul(s.Size.Vec()), float64(root.Count)/(box.X*box.Y*box.Z)
		// Cauchy's rule: a convex body's mean shadow is a quarter of its surface.
		s.Crowding += float64(density * side.Dot(frame.V(side.Y, side.Z, side.X)) / 2)
		hits += float64(density * set.meanShadow(s.Frame))
	}
	s.Misses = s.Crowding / max(hits, 1/s.Longest)
}

// meanShadow estimates a primitive's metric shadow area, averaged over directions, from a sample.
func (s *Set) meanShadow(f *frame.Frame) float64 {
	const sample = 256
	sum, count := 0.0, 0.0
	for i := 0; i < len(s.Rows); i += len(s.Rows)/sample + 1 {
		count++
		switch s.Shape {
		case soa.Triangle:
			c := shape.Corners(&s.Triangles[i])
			sum += f.ToMetric(c[1].Sub(c[0])).Cross(f.ToMetric(c[2].Sub(c[0]))).Len() / 4
		case soa.Disc:
			sum += float64(math.Pi / 2 * s.Discs[i].Radius * s.Discs[i].Radius)
		default:
			axes := &s.Solids[i].Pieces[0].Axes
			size := frame.V(1/axes[0].Len(), 1/axes[1].Len(), 1/axes[2].Len())
			sum += size.Dot(frame.V(size.Y, size.Z, size.X))
		}
	}
	return sum / count
}
