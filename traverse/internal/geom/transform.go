package geom

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// Transform writes out the primitives of a placing's prototype.
type Transform struct {
	rotation
	stretch float64
	perUnit rotation  // the offset in units for one unit of the prototype's along each axis
	site    frame.Vec // of the prototype's centre
	dimming float64   // converts the prototype's extinctions
}

// Transform returns that of one of the geometry's placings.
func (s *Geometry) Transform(p *kernel.Placing) (t Transform) {
	prototype := s.Prototypes[p.Prototype]
	for a, shrink := range prototype.Prototype.shrink.Triple() {
		t.rotation[a] = frame.V(p.Inverse[0][a], p.Inverse[1][a], p.Inverse[2][a]).Times(p.Stretch / shrink)
		t.perUnit[a] = s.ToUnits(t.rotation[a].Times(p.Stretch * prototype.Size[a]))
	}
	t.stretch, t.site, t.dimming = p.Stretch, p.Site.Vec().Add(p.Residue.Vec()), prototype.Metric/s.Metric
	return t
}

// Turn converts a direction of the prototype's, and keeps its length.
func (t *Transform) Turn(v frame.Vec) frame.Vec { return t.apply(v) }

func (t *Transform) place(at frame.Vec) frame.Vec { return t.site.Add(t.perUnit.apply(at)) }

// bounds returns those of a box of the prototype's. All are in units.
func (t *Transform) bounds(low, high frame.Vec) (frame.Vec, frame.Vec) {
	sizes := rotation{t.perUnit[0].Abs(), t.perUnit[1].Abs(), t.perUnit[2].Abs()}
	middle, half := t.place(low.Add(high).Times(0.5)), sizes.apply(high.Sub(low).Times(0.5))
	return middle.Sub(half), middle.Add(half)
}

// corners returns a triangle's in whole units. They may be outside the box.
func (t *Transform) corners(triangle *shape.Triangle) [3]frame.Vec {
	corners := shape.Corners(triangle)
	for i, corner := range corners {
		at := t.place(corner)
		corners[i] = frame.V(math.RoundToEven(at.X), math.RoundToEven(at.Y), math.RoundToEven(at.Z))
	}
	return corners
}

// Disc returns a disc as it is placed.
func (t *Transform) Disc(d *shape.Disc) shape.Disc {
	return shape.Disc{Site: shape.Site{At: t.place(d.At)}, Normal: t.apply(d.Normal), Radius: d.Radius * t.stretch}
}

// Solid returns a solid as it is placed. It appends its pieces to some others.
func (t *Transform) Solid(s *shape.Solid, pieces *[]shape.Piece) shape.Solid {
	first := len(*pieces)
	*pieces = append(*pieces, s.Pieces...)
	own, perStretch := (*pieces)[first:], 1/t.stretch
	for i := range own {
		p := &own[i]
		for a, axis := range p.Axes {
			p.Axes[a] = t.apply(axis).Times(perStretch)
		}
		p.Origin = t.apply(p.Origin).Times(t.stretch)
	}
	return shape.Solid{Site: shape.Site{At: t.place(s.At)}, Pieces: own, Radius: s.Radius * t.stretch}
}
