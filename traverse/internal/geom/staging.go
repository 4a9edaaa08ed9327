package geom

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// reader fills a primitive from a row, with its site at a world point. It returns no body if the object
// has no extent.
type reader[T any] func(row int, prim *T) (*shape.Site, body, error)

// staging holds the primitives of a table before they are ordered, each with its row and its bounds.
type staging[T any] struct {
	prims []T
	rows  []int32
	boxes [][2][3]float32
	prim  T // the one being read
}

func (l *staging[T]) grow(n int) {
	l.prims = slices.Grow(l.prims, n)
	l.rows = slices.Grow(l.rows, n)
	l.boxes = slices.Grow(l.boxes, n)
}

// add gives a row a primitive in each image of the box that it reaches, unless those are more than
// most. It returns their number either way.
func (l *staging[T]) add(b builder, read reader[T], row int, most float64) (copies float64, err error) {
	site, body, err := read(row, &l.prim)
	if err != nil || body == nil {
		return 0, err
	}
	low, high, err := b.placeSite(site, body, row)
	if err != nil || b.misses(low, high) {
		return 0, err
	}
	at := site.At
	first, count := b.images(low, high, BoundsEpsilon)
	copies = count.Product()
	if copies > most {
		return copies, nil
	}
	for i := range int(copies) {
		if len(l.prims)%chunk == 0 && b.ctx.Err() != nil {
			return 0, b.ctx.Err()
		}
		shift := b.shift(first, count, i)
		site.At, site.PeriodicCopy = at.Sub(shift), shift != frame.Vec{}
		l.prims = append(l.prims, l.prim)
		l.rows = append(l.rows, int32(row))
		l.boxes = append(l.boxes, [2][3]float32{low.Sub(shift).Single(), high.Sub(shift).Single()})
	}
	return copies, nil
}

// fill stages every row. Objects with many periodic copies come last, once their total is known to
// be within the limit.
func (l *staging[T]) fill(b builder, t table, read reader[T]) error {
	l.grow(t.rows() + t.rows()/16)
	var wide []int
	extra := 0.0
	for row := range t.rows() {
		if err := t.checkRow(row); err != nil {
			return err
		}
		copies, err := l.add(b, read, row, freeCopies)
		if err != nil {
			return err
		}
		if copies > freeCopies {
			wide = append(wide, row)
			extra = extra + copies - freeCopies
		}
		if extra > MostCopies || len(l.prims) > MostPrimitives {
			return tooManyCopies(row)
		}
	}
	l.grow(int(extra) + freeCopies*len(wide))
	for _, row := range wide {
		if _, err := l.add(b, read, row, math.Inf(1)); err != nil {
			return err
		}
	}
	return nil
}

// buildAnalytic returns the discs or solids of a table in the order of the BVH, and sets the set's rows.
func buildAnalytic[T any](b builder, s *Set, t table, read reader[T]) ([]T, error) {
	var l staging[T]
	if err := l.fill(b, t, read); err != nil {
		return nil, err
	}
	prims, rows, boxes := l.prims, l.rows, l.boxes
	box := func(i int) (low, high frame.Vec) { return frame.Double(boxes[i][0]), frame.Double(boxes[i][1]) }
	curve, keys := newCurve(b.Frame, len(prims), leafFlatness, box), make([]uint32, len(prims))
	for i := range keys {
		keys[i] = curve.keyOf(box(i))
	}
	places, err := b.order(s, keys)
	if err != nil {
		return nil, err
	}
	ordered := columns.Make[T](len(prims))
	for i, place := range places {
		ordered[place], s.Rows[place] = prims[i], rows[i]
	}
	return ordered, nil
}
