package geom

import (
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// buildTriangles reads the scene twice, for the keys and then for the primitives, so that a very large
// one needs no third copy. The few triangles that are not wholly in the box are clipped on the way.
func (b builder) buildTriangles(s *Set, from *soa.Triangles, t table) error {
	rows := from.Len()
	curve := newCurve(b.Frame, rows, leafFlatness, func(row int) (low, high frame.Vec) {
		return triangleBounds(b.corners(from, row))
	})
	keys := columns.MakeRoomy[uint32](rows, rows/8)
	clipped := make([]clippedChunk, pool.Chunks(rows, chunk))
	snappers := pool.Each(b.workers, func() *kernel.Snapper { return b.newSnapper(t) })
	err := pool.Phase(b.ctx, "geometry", b.workers, len(clipped), func(worker, task int) {
		snapper, o := snappers.Of(worker), &clipped[task]
		cutter := shape.Cutter{Frame: b.Frame}
		for first, end := pool.Chunk(rows, chunk, task); first < end; first += kernel.LeafSize {
			snapper.Snap(first, min(end, first+kernel.LeafSize))
			for i, size := range snapper.Size[:snapper.Count] {
				if size >= 0 {
					keys[first+i] = curve.key(snapper.Middle[0][i], snapper.Middle[1][i], snapper.Middle[2][i], size)
					continue
				}
				keys[first+i] = absent
				if o.err == nil {
					o.err = b.clip(o, &cutter, from, t, first+i)
					o.rows++
				}
			}
		}
	})
	if err == nil {
		err = b.finishClipping(clipped, from, curve)
	}
	if err != nil {
		return err
	}
	prims := rows
	for i := range clipped {
		o := &clipped[i]
		keys = append(keys, o.keys...)
		prims = prims - o.rows + len(o.keys)
	}
	if prims > MostPrimitives {
		return fmt.Errorf("cut at the walls they are %d, more than the limit, %d", prims, MostPrimitives)
	}

	// Zeroing memory for the triangles takes about as long as ordering them.
	var places []uint32
	err = pool.Phase(b.ctx, "geometry", b.workers, 2, func(_, task int) {
		if task == 0 {
			places, _ = b.order(s, slices.Grow(keys, kernel.Ahead)) // fails only with the context
		} else {
			s.Triangles = columns.MakeRoomy[shape.Triangle](prims, kernel.Width)
		}
	})
	if err != nil {
		return err
	}
	rest := places[rows:]
	for i := range clipped {
		clipped[i].keys, rest = rest, rest[len(clipped[i].keys):]
	}
	return pool.Phase(b.ctx, "geometry", b.workers, len(clipped), func(worker, task int) {
		snapper, o := snappers.Of(worker), &clipped[task]
		for first, end := pool.Chunk(rows, chunk, task); first < end; first += kernel.LeafSize {
			snapper.Snap(first, min(end, first+kernel.LeafSize))
			snapper.Store(places[first:], int32(first), s.Triangles, s.Rows)
		}
		for i, place := range o.keys[:len(o.pieces)] {
			s.Triangles[place], s.Rows[place] = o.pieces[i], o.owners[i]
		}
	})
}

func (b builder) newSnapper(t table) *kernel.Snapper {
	s := &kernel.Snapper{Slope: [2]float64{b.Box.SlopeX, b.Box.SlopeY}, Half: b.Half, Low: b.Low, Scale: b.PerWorld}
	for i, c := range t.columns {
		s.Columns[i/3][i%3] = c.values
	}
	for a, half := range b.Half {
		s.Least[a], s.Most[a] = int32(-half), int32(half)
		if b.Wraps[a] {
			s.Most[a]-- // a triangle in the high wall belongs in the low one
		}
	}
	return s
}

func (b builder) corners(from *soa.Triangles, row int) (corners [3]frame.Vec) {
	for i, column := range [3]*soa.Vecs{&from.A, &from.B, &from.C} {
		at := b.Place(frame.Vec(column.At(row)))
		corners[i] = frame.V(math.RoundToEven(at.X), math.RoundToEven(at.Y), math.RoundToEven(at.Z))
	}
	return corners
}

func triangleBounds(corners [3]frame.Vec) (low, high frame.Vec) {
	return corners[0].Min(corners[1]).Min(corners[2]), corners[0].Max(corners[1]).Max(corners[2])
}
