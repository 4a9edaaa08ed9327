package geom

import (
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// An offcut is what the walls made of the triangles of one chunk that are not wholly in the box.
type offcut struct {
	rows   int
	pieces []shape.Triangle
	owners []int32
	keys   []uint32 // then places
	wide   []int    // the rows that wrap many times, and are still to be cut
	err    error
}

func (o *offcut) add(row int, pieces []shape.Triangle) {
	o.pieces = append(o.pieces, pieces...)
	for range pieces {
		o.owners = append(o.owners, int32(row))
	}
}

// cut adds one triangle to an offcut.
func (b builder) cut(o *offcut, cutter *shape.Cutter, from *soa.Triangles, t table, row int) error {
	if err := t.checkRow(row); err != nil {
		return err
	}
	corners := b.corners(from, row)
	low, high := around(corners)
	if b.misses(low, high) {
		return nil
	}
	if b.remote(low, high) {
		return tooFar(row)
	}
	if pieces, ok := cutter.Cut(b.ctx, corners, freeCopies); ok {
		o.add(row, pieces)
	} else {
		o.wide = append(o.wide, row)
	}
	return nil
}

// finishCuts cuts the wide triangles, once all are known to be within the limit, and keys the pieces.
func (b builder) finishCuts(offcuts []offcut, from *soa.Triangles, curve *curve) error {
	counter, left := shape.Cutter{Frame: b.Frame}, MostCopies
	for i := range offcuts {
		if err := offcuts[i].err; err != nil {
			return err
		}
		for _, row := range offcuts[i].wide {
			if left -= counter.Count(b.ctx, b.corners(from, row), left+freeCopies) - freeCopies; left < 0 {
				return tooManyCopies(row)
			}
		}
	}
	return pool.Phase(b.ctx, "geometry", b.workers, len(offcuts), func(_, task int) {
		o, cutter := &offcuts[task], shape.Cutter{Frame: b.Frame}
		for _, row := range o.wide {
			pieces, _ := cutter.Cut(b.ctx, b.corners(from, row), MostCopies+freeCopies) // fails only with the context
			o.add(row, pieces)
		}
		o.keys = slices.Grow(o.keys, len(o.pieces))
		for i := range o.pieces {
			o.keys = append(o.keys, curve.keyOf(around(shape.Corners(&o.pieces[i]))))
		}
	})
}
