package geom

import (
	"context"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

// Cluster groups points into compact lists of at most a given size, by the ordering that builds a BVH.
// Place gives a point in units, or says that it is to be left out.
func Cluster(ctx context.Context, f *frame.Frame, workers, points, most int,
	place func(row int) (frame.Vec, bool),
) (clusters [][]int32, leftOut []int32, err error) {
	curve := newCurve(f, points, 1, func(row int) (low, high frame.Vec) {
		at, _ := place(row)
		return at, at
	})
	keys := make([]uint32, points)
	err = pool.Phase(ctx, "cluster", workers, pool.Chunks(points, chunk), func(_, task int) {
		for row, end := pool.Chunk(points, chunk, task); row < end; row++ {
			keys[row] = absent
			if at, ok := place(row); ok {
				keys[row] = curve.key(int32(at.X), int32(at.Y), int32(at.Z), 0)
			}
		}
	})
	if err != nil {
		return nil, nil, err
	}
	var s Set
	places, err := builder{f, ctx, workers}.order(&s, keys)
	if err != nil {
		return nil, nil, err
	}
	for row, place := range places {
		if place == absent {
			leftOut = append(leftOut, int32(row))
		} else {
			s.Rows[place] = int32(row)
		}
	}
	for i := int32(0); int(i) < len(s.Tree); {
		n := &s.Tree[i]
		if int(n.Count) > most && !n.Leaf() {
			i++
			continue
		}
		for rows := s.Rows[n.First : n.First+n.Count]; len(rows) > 0; rows = rows[min(most, len(rows)):] {
			clusters = append(clusters, rows[:min(most, len(rows))])
		}
		i = n.Skip
	}
	return clusters, leftOut, nil
}
