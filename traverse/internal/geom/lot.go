package geom

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// A reader fills a record, with its site at a world point. It returns no body if there is nothing to meet.
type reader[T any] func(row int, record *T) (*shape.Site, body, error)

// A lot is the records of a table as they come, each with its row and its bounds.
type lot[T any] struct {
	records []T
	rows    []int32
	boxes   [][2][3]float32
	record  T // the one being read
}

func (l *lot[T]) grow(n int) {
	l.records, l.rows, l.boxes = slices.Grow(l.records, n), slices.Grow(l.rows, n), slices.Grow(l.boxes, n)
}

// add gives a row a record in each image of the box that it reaches, unless those are too many.
// It returns how many they are.
func (l *lot[T]) add(b builder, read reader[T], row int, most float64) (copies float64, err error) {
	site, body, err := read(row, &l.record)
	if err != nil || body == nil {
		return 0, err
	}
	low, high, err := b.settle(site, body, row)
	if err != nil || b.misses(low, high) {
		return 0, err
	}
	at := site.At
	first, count := b.images(low, high, BoundsEpsilon)
	if copies = count.Product(); copies > most {
		return copies, nil
	}
	for i := range int(copies) {
		if len(l.records)%chunk == 0 && b.ctx.Err() != nil {
			return 0, b.ctx.Err()
		}
		shift := b.shift(first, count, i)
		site.At, site.PeriodicCopy = at.Sub(shift), shift != frame.Vec{}
		l.records, l.rows = append(l.records, l.record), append(l.rows, int32(row))
		l.boxes = append(l.boxes, [2][3]float32{low.Sub(shift).Single(), high.Sub(shift).Single()})
	}
	return copies, nil
}

// fill leaves the objects that wrap many times until all are known to be within the limit.
func (l *lot[T]) fill(b builder, t table, read reader[T]) error {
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
			wide, extra = append(wide, row), extra+copies-freeCopies
		}
		if extra > MostCopies || len(l.records) > MostPrimitives {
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

// takeSited returns the records of a table in order.
func takeSited[T any](b builder, s *Set, t table, read reader[T]) ([]T, error) {
	var l lot[T]
	if err := l.fill(b, t, read); err != nil {
		return nil, err
	}
	records, rows, boxes := l.records, l.rows, l.boxes
	box := func(i int) (low, high frame.Vec) { return frame.Double(boxes[i][0]), frame.Double(boxes[i][1]) }
	curve, keys := newCurve(b.Frame, len(records), brickFlatness, box), make([]uint32, len(records))
	for i := range keys {
		keys[i] = curve.keyOf(box(i))
	}
	places, err := b.order(s, keys)
	if err != nil {
		return nil, err
	}
	ordered := columns.Make[T](len(records))
	for i, place := range places {
		ordered[place], s.Rows[place] = records[i], rows[i]
	}
	return ordered, nil
}
