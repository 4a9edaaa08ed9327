package stock

import (
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// takeTriangles reads the scene twice, for the keys and then for the records, so that a very large
// one needs no third copy. The few triangles that are not wholly in the box are cut in between.
func (b builder) takeTriangles(s *Set, from *soa.Triangles, t table) error {
	rows := from.Len()
	curve := newCurve(b.Frame, rows, brickFlatness, func(row int) (low, high frame.Vec) {
		return around(b.corners(from, row))
	})
	keys := MakeRoomy[uint32](rows, rows/8)
	awkward := make([][]int32, pool.Chunks(rows, chunk))
	snappers := pool.Each(b.workers, func() *kernel.Snapper { return b.newSnapper(t) })
	err := pool.Phase(b.ctx, "stock", b.workers, len(awkward), func(worker, task int) {
		snapper := snappers.Of(worker)
		for first, end := pool.Chunk(rows, chunk, task); first < end; first += kernel.Brick {
			snapper.Snap(first, min(end, first+kernel.Brick))
			for i := range snapper.Count {
				if snapper.Size[i] < 0 {
					keys[first+i], awkward[task] = absent, append(awkward[task], int32(first+i))
				} else {
					keys[first+i] = curve.key(snapper.Middle[0][i], snapper.Middle[1][i], snapper.Middle[2][i], snapper.Size[i])
				}
			}
		}
	})
	if err != nil {
		return err
	}
	pieces, owners, err := b.cutTriangles(from, t, awkward)
	if err != nil {
		return err
	}
	for i := range pieces {
		keys = append(keys, curve.keyOf(around(shape.Corners(&pieces[i]))))
	}

	places, err := b.order(s, keys)
	if err != nil {
		return err
	}
	s.Triangles = MakeRoomy[shape.Triangle](len(s.Rows), kernel.Width)
	for i, place := range places[rows:] {
		s.Triangles[place], s.Rows[place] = pieces[i], owners[i]
	}
	return pool.Phase(b.ctx, "stock", b.workers, len(awkward), func(worker, task int) {
		snapper := snappers.Of(worker)
		for first, end := pool.Chunk(rows, chunk, task); first < end; first += kernel.Brick {
			snapper.Snap(first, min(end, first+kernel.Brick))
			snapper.Store(places[first:], int32(first), s.Triangles, s.Rows)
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

func around(corners [3]frame.Vec) (low, high frame.Vec) {
	return corners[0].Min(corners[1]).Min(corners[2]), corners[0].Max(corners[1]).Max(corners[2])
}

// cutTriangles returns the pieces of the given rows, and the row of each.
func (b builder) cutTriangles(from *soa.Triangles, t table, lists [][]int32) (pieces []shape.Triangle, owners []int32, err error) {
	cutter, allowance := shape.Cutter{Frame: b.Frame}, MostCopies
	for _, rows := range lists {
		for _, row := range rows {
			if err := t.checkRow(int(row)); err != nil {
				return nil, nil, err
			}
			corners := b.corners(from, int(row))
			low, high := around(corners)
			if b.misses(low, high) {
				continue
			}
			if b.remote(low, high) {
				return nil, nil, tooFar(int(row))
			}
			cut, left := cutter.Cut(b.ctx, corners, allowance+freeCopies)
			if allowance = min(allowance, left); allowance < 0 {
				return nil, nil, tooManyCopies(int(row))
			}
			pieces = append(pieces, cut...)
			for range cut {
				owners = append(owners, row)
			}
			if from.Len()+len(pieces) > MostRecords {
				return nil, nil, fmt.Errorf("row %d: cut at the walls, they are more than the limit, %d", row, MostRecords)
			}
		}
		if err := b.ctx.Err(); err != nil {
			return nil, nil, err
		}
	}
	return pieces, owners, nil
}
