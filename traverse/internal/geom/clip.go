package geom

import (
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// A clippedChunk holds what clipping makes of one chunk's triangles that are not wholly in the box.
type clippedChunk struct {
	rows   int // how many were not
	pieces []shape.Triangle
	owners []int32  // the row of each piece
	keys   []uint32 // the sort key of each piece, and after the sort its place
	wide   []int    // the rows that wrap many times, and are still to be clipped
	err    error
}

func (o *clippedChunk) add(row int, pieces []shape.Triangle) {
	o.pieces = append(o.pieces, pieces...)
	for range pieces {
		o.owners = append(o.owners, int32(row))
	}
}

// clip clips one triangle, unless it wraps so often that it must wait for finishClipping.
func (b builder) clip(o *clippedChunk, cutter *shape.Cutter, from *soa.Triangles, t table, row int) error {
	if err := t.checkRow(row); err != nil {
		return err
	}
	corners := b.corners(from, row)
	low, high := triangleBounds(corners)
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

// finishClipping clips the triangles that wrap many times, once their total is known to be within the
// limit, and gives every piece its sort key.
func (b builder) finishClipping(clipped []clippedChunk, from *soa.Triangles, curve *mortonCurve) error {
	counter, left := shape.Cutter{Frame: b.Frame}, MostCopies
	for i := range clipped {
		if err := clipped[i].err; err != nil {
			return err
		}
		for _, row := range clipped[i].wide {
			left -= counter.Count(b.ctx, b.corners(from, row), left+freeCopies) - freeCopies
			if left < 0 {
				return tooManyCopies(row)
			}
		}
	}
	return pool.Phase(b.ctx, "geometry", b.workers, len(clipped), func(_, task int) {
		o, cutter := &clipped[task], shape.Cutter{Frame: b.Frame}
		for _, row := range o.wide {
			pieces, _ := cutter.Cut(b.ctx, b.corners(from, row), MostCopies+freeCopies) // fails only with the context
			o.add(row, pieces)
		}
		o.keys = slices.Grow(o.keys, len(o.pieces))
		for i := range o.pieces {
			o.keys = append(o.keys, curve.keyOf(triangleBounds(shape.Corners(&o.pieces[i]))))
		}
	})
}
