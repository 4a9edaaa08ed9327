package geom

import (
	"fmt"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// body is an analytic primitive: a disc or a solid. It is never clipped, and stands at a site.
type body interface {
	Span(gradient frame.Vec) (low, high float64)
}

func (s *Set) analytic(prim int32) (*shape.Site, body) {
	if s.Shape == soa.Disc {
		return &s.Discs[prim].Site, &s.Discs[prim]
	}
	return &s.Solids[prim].Site, &s.Solids[prim]
}

func (b builder) buildDiscs(s *Set, from *soa.Discs, t table) (err error) {
	s.Discs, err = buildAnalytic(b, s, t, func(row int, d *shape.Disc) (*shape.Site, body, error) {
		normal, ok := frame.Vec(from.Normal.At(row)).Unit()
		if !ok {
			return nil, nil, fmt.Errorf("row %d: Normal is zero", row)
		}
		*d = shape.Disc{Site: shape.Site{At: frame.Vec(from.Centre.At(row))}, Normal: normal, Radius: from.Radius[row] * b.Metric}
		if d.Radius == 0 {
			return nil, nil, nil
		}
		return &d.Site, d, nil
	})
	return err
}

func (b builder) buildSolids(s *Set, scene *soa.Scene, t table) (err error) {
	var pieces []shape.Piece
	s.Solids, err = buildAnalytic(b, s, t, func(row int, solid *shape.Solid) (*shape.Site, body, error) {
		if cap(pieces)-len(pieces) < shape.Workspace {
			pieces = make([]shape.Piece, 0, min(t.rows(), 1024)+shape.Workspace)
		}
		pieces = pieces[len(pieces):]
		var at frame.Vec
		switch e, k := &scene.Ellipsoids, &scene.Cones; t.shape {
		case soa.Ellipsoid:
			radii := frame.Vec(e.Radii.At(row)).Times(b.Metric)
			at = frame.Vec(e.Centre.At(row))
			pieces = shape.Upright(pieces, soa.Ellipsoidal, radii.Triple(), radii.Triple())
		case soa.Cone:
			at = frame.Vec(k.Base.At(row))
			pieces = shape.Cone(pieces, frame.Vec(k.Tip.At(row)).Sub(at).Times(b.Metric), k.BaseRadius[row]*b.Metric, k.TipRadius[row]*b.Metric)
		case soa.Capsule:
			at = frame.Vec(scene.Capsules.A.At(row))
			pieces = shape.Capsule(pieces, frame.Vec(scene.Capsules.B.At(row)).Sub(at).Times(b.Metric), scene.Capsules.Radius[row]*b.Metric)
		case soa.Box:
			axes, err := axesOf(scene.Boxes.Rotation, row)
			if err != nil {
				return nil, nil, err
			}
			at = frame.Vec(scene.Boxes.Centre.At(row))
			pieces = shape.Cuboid(pieces, axes, frame.Vec(scene.Boxes.Size.At(row)).Times(b.Metric))
		default:
			c := scene.Crowns.At(row)
			if err := checkCrown(row, c); err != nil {
				return nil, nil, err
			}
			if c.Profile != soa.Ellipsoidal {
				c.Widest = c.Base
			}
			back, forth := frame.V(c.West, c.South, c.Widest-c.Base), frame.V(c.East, c.North, c.Top-c.Widest)
			at = frame.V(c.X, c.Y, c.Widest)
			pieces = shape.Upright(pieces, c.Profile, back.Times(b.Metric).Triple(), forth.Times(b.Metric).Triple())
		}
		if len(pieces) == 0 {
			return nil, nil, nil
		}
		s.pieces += len(pieces)
		*solid = shape.NewSolid(at, pieces)
		return &solid.Site, solid, nil
	})
	return err
}
