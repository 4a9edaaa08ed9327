package stock

import (
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// freeCopies is how many images of the box an object at a corner reaches.
const freeCopies = 8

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

func gradientsOf(f *frame.Frame) [3]frame.Vec {
	return [3]frame.Vec{f.Gradient(0), f.Gradient(1), f.Gradient(2)}
}

func extent(at frame.Vec, b body, gradients *[3]frame.Vec) (low, high frame.Vec) {
	for a, gradient := range gradients {
		low[a], high[a] = b.Span(gradient)
	}
	return at.Add(low), at.Add(high)
}

func vec(v soa.Vec) frame.Vec { return frame.Vec{v.X, v.Y, v.Z} }

func (b builder) takeDiscs(s *Set, from *soa.Discs, t table) (err error) {
	s.Discs, err = takeSited(b, s, t, func(row int, d *shape.Disc) (*shape.Site, body, error) {
		normal, ok := vec(from.Normal.At(row)).Unit()
		if !ok {
			return nil, nil, fmt.Errorf("row %d: Normal is zero", row)
		}
		*d = shape.Disc{Site: shape.Site{At: vec(from.Centre.At(row))}, Normal: normal, Radius: from.Radius[row] * b.Metric}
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
			radii := vec(e.Radii.At(row)).Times(b.Metric)
			at, pieces = vec(e.Centre.At(row)), shape.Upright(pieces, soa.Ellipsoidal, radii, radii)
		case soa.Cone:
			at = vec(k.Base.At(row))
			pieces = shape.Cone(pieces, vec(k.Tip.At(row)).Sub(at).Times(b.Metric), k.BaseRadius[row]*b.Metric, k.TipRadius[row]*b.Metric)
		default:
			c := scene.Crowns.At(row)
			if err := checkCrown(row, c); err != nil {
				return nil, nil, err
			}
			if c.Profile != soa.Ellipsoidal {
				c.Widest = c.Base
			}
			back, forth := frame.Vec{c.West, c.South, c.Widest - c.Base}, frame.Vec{c.East, c.North, c.Top - c.Widest}
			at, pieces = frame.Vec{c.X, c.Y, c.Widest}, shape.Upright(pieces, c.Profile, back.Times(b.Metric), forth.Times(b.Metric))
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
	records, rows := make([]T, 0, t.rows()+t.rows()/16), make([]int32, 0, t.rows())
	var boxes [][2][3]float32
	var record T
	gradients, allowance := gradientsOf(b.Frame), float64(MostCopies)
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
		low, high, err := b.settle(site, body, &gradients, row)
		if err != nil {
			return nil, err
		}
		if b.misses(low, high) {
			continue
		}
		first, count := b.images(low, high)
		copies := count[0] * count[1] * count[2]
		if allowance -= max(copies-freeCopies, 0); allowance < 0 || len(records) > MostRecords {
			return nil, tooManyCopies(row)
		}
		at, nx, ny := site.At, int(count[0]), int(count[1])
		for i := range int(copies) {
			if len(records)%chunk == 0 && b.ctx.Err() != nil {
				return nil, b.ctx.Err()
			}
			shift := first.Add(frame.Vec{float64(i % nx), float64(i / nx % ny), float64(i / nx / ny)}).Mul(b.Half).Times(2)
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

// settle moves a site from the world to units, and returns the bounds of its body. Along periodic
// axes it brings their middle into the box.
func (b builder) settle(site *shape.Site, body body, gradients *[3]frame.Vec, row int) (low, high frame.Vec, err error) {
	at := &site.At
	at[0], at[1], at[2] = b.Place(at[0], at[1], at[2])
	if low, high = extent(*at, body, gradients); b.misses(low, high) {
		return low, high, nil
	}
	if b.remote(low, high) {
		return low, high, tooFar(row)
	}
	for a, half := range b.Half {
		if b.Wraps[a] {
			shift := 2 * half * math.Floor((low[a]+high[a])/(4*half)+0.5)
			at[a], low[a], high[a] = at[a]-shift, low[a]-shift, high[a]-shift
		} else if low[a] < -half-1 || high[a] > half+1 {
			site.Cut = true
		}
		at[a] = frame.Settle(at[a])
	}
	return low, high, nil
}

// images returns the first image of the box that bounds reach on each axis, and how many they do.
func (b builder) images(low, high frame.Vec) (first, count frame.Vec) {
	for a, half := range b.Half {
		count[a] = 1
		if b.Wraps[a] {
			first[a] = math.Floor((low[a]-Blur)/(2*half) + 0.5)
			count[a] = math.Floor((high[a]+Blur)/(2*half)+0.5) - first[a] + 1
		}
	}
	return first, count
}

// misses reports whether bounds are wholly beyond a wall that is not periodic.
func (b builder) misses(low, high frame.Vec) bool {
	for a, half := range b.Half {
		if !b.Wraps[a] && (high[a] < -half-0.5 || low[a] > half+0.5) {
			return true
		}
	}
	return false
}

func (b builder) remote(low, high frame.Vec) bool {
	limit := Farthest * 2 * max(b.Half[0], b.Half[1], b.Half[2])
	return !(max(-low[0], -low[1], -low[2], high[0], high[1], high[2]) <= limit)
}
