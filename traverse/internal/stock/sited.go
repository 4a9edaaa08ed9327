package stock

import (
	"fmt"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// A body is a disc or a solid: an object that is kept whole, and stands at a site.
type body interface {
	Span(gradient frame.Vec) (low, high float64)
}

func (s *Set) sited(record int32) (*shape.Site, body) {
	if s.Shape == soa.Disc {
		return &s.Discs[record].Site, &s.Discs[record]
	}
	return &s.Solids[record].Site, &s.Solids[record]
}

func (b builder) takeDiscs(s *Set, from *soa.Discs, t table) (err error) {
	s.Discs, err = takeSited(b, s, t, func(row int, d *shape.Disc) (*shape.Site, body, error) {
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

func (b builder) takeSolids(s *Set, scene *soa.Scene, t table) (err error) {
	var pieces []shape.Piece
	s.Solids, err = takeSited(b, s, t, func(row int, solid *shape.Solid) (*shape.Site, body, error) {
		if cap(pieces)-len(pieces) < shape.Workspace {
			pieces = make([]shape.Piece, 0, min(t.rows(), 1024)+shape.Workspace)
		}
		pieces = pieces[len(pieces):]
		var at frame.Vec
		switch e, k := &scene.Ellipsoids, &scene.Cones; t.shape {
		case soa.Ellipsoid:
			radii := frame.Vec(e.Radii.At(row)).Times(b.Metric)
			at, pieces = frame.Vec(e.Centre.At(row)), shape.Upright(pieces, soa.Ellipsoidal, radii.Triple(), radii.Triple())
		case soa.Cone:
			at = frame.Vec(k.Base.At(row))
			pieces = shape.Cone(pieces, frame.Vec(k.Tip.At(row)).Sub(at).Times(b.Metric), k.BaseRadius[row]*b.Metric, k.TipRadius[row]*b.Metric)
		default:
			c := scene.Crowns.At(row)
			if err := checkCrown(row, c); err != nil {
				return nil, nil, err
			}
			if c.Profile != soa.Ellipsoidal {
				c.Widest = c.Base
			}
			back, forth := frame.V(c.West, c.South, c.Widest-c.Base), frame.V(c.East, c.North, c.Top-c.Widest)
			at, pieces = frame.V(c.X, c.Y, c.Widest), shape.Upright(pieces, c.Profile, back.Times(b.Metric).Triple(), forth.Times(b.Metric).Triple())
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

// takeSited returns the records of a table in order. Read fills a record, with its site at a world
// point, and returns no body if there is nothing to meet.
func takeSited[T any](b builder, s *Set, t table, read func(row int, record *T) (*shape.Site, body, error)) ([]T, error) {
	records, rows := make([]T, 0, t.rows()+t.rows()/16), make([]int32, 0, t.rows()+t.rows()/16)
	boxes := make([][2][3]float32, 0, cap(records))
	var record T
	allowance := float64(MostCopies)
	for row := range t.rows() {
		if err := t.checkRow(row); err != nil {
			return nil, err
		}
		site, body, err := read(row, &record)
		if err != nil {
			return nil, err
		}
		if body == nil {
			continue
		}
		low, high, err := b.settle(site, body, row)
		if err != nil {
			return nil, err
		}
		if b.misses(low, high) {
			continue
		}
		first, count := b.images(low, high, Blur)
		copies := count[0] * count[1] * count[2]
		if allowance -= max(copies-freeCopies, 0); allowance < 0 || len(records) > MostRecords {
			return nil, tooManyCopies(row)
		}
		at := site.At
		for i := range int(copies) {
			if len(records)%chunk == 0 && b.ctx.Err() != nil {
				return nil, b.ctx.Err()
			}
			shift := b.shift(first, count, i)
			site.At, site.Ghost = at.Sub(shift), shift != frame.Vec{}
			records, rows = append(records, record), append(rows, int32(row))
			boxes = append(boxes, [2][3]float32{low.Sub(shift).Single(), high.Sub(shift).Single()})
		}
	}

	box := func(i int) (low, high frame.Vec) { return frame.Double(boxes[i][0]), frame.Double(boxes[i][1]) }
	curve, keys := newCurve(b.Frame, len(records), brickFlatness, box), make([]uint32, len(records))
	for i := range keys {
		keys[i] = curve.keyOf(box(i))
	}
	places, err := b.order(s, keys)
	if err != nil {
		return nil, err
	}
	ordered := Make[T](len(records))
	for i, place := range places {
		ordered[place], s.Rows[place] = records[i], rows[i]
	}
	return ordered, nil
}
