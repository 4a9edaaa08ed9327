package watch

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/stock"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
)

// Scattered watches from any points. The normals are valid, or there are none and all face up.
func (w *Watch) Scattered(points, normals soa.Vecs) (Tally, error) {
	point := func(row int) frame.Vec { return frame.V(points.X[row], points.Y[row], points.Z[row]) }
	patches, outside, err := stock.Cluster(w.ctx, w.index.Frame, w.Workers, points.Len(), patchSize(points.Len()),
		func(row int) (frame.Vec, bool) { return w.index.Inside(point(row)) })
	if err != nil {
		return Tally{}, err
	}
	err = pool.Phase(w.ctx, "watch", w.Workers, len(patches), func(worker, task int) {
		k := w.workers.Of(worker)
		k.clearPatch()
		k.normal = frame.V(0, 0, 1)
		for _, row := range patches[task] {
			at, _ := w.index.Inside(point(int(row)))
			k.rows, k.points, k.at = append(k.rows, int(row)), append(k.points, point(int(row))), append(k.at, at)
			if normals.Len() > 0 {
				normal, _ := frame.V(normals.X[row], normals.Y[row], normals.Z[row]).Unit()
				k.normals = append(k.normals, normal)
			}
		}
		told := 0
		k.watchPatch(0, len(w.dirs), func(dir int, eyes []int32) ([]int32, *sweep.Shadow) {
			if (dir-told)*len(k.rows) >= tellEvery {
				w.progress.Add((dir - told) * len(k.rows))
				told = dir
			}
			return k.everyEye(eyes), nil
		})
		w.tell((len(w.dirs) - told) * len(k.rows))
	})
	if err != nil {
		return Tally{}, err
	}
	tally := w.finish()
	tally.Outside = len(outside)
	for _, row := range outside {
		w.markOutside(int(row))
	}
	w.tell(len(outside) * len(w.dirs))
	return tally, nil
}

// tellEvery is the number of gazes between reports of progress.
const tellEvery = 1 << 16

func (w *Watch) tell(gazes int) {
	if gazes > 0 && w.ctx.Err() == nil {
		w.progress.Add(gazes)
	}
}

func (w *Watch) markOutside(row int) {
	for _, readings := range w.Readings {
		readings[row] = math.NaN()
	}
}

func (k *worker) everyEye(eyes []int32) []int32 {
	for len(k.numbers) < len(k.rows) {
		k.numbers = append(k.numbers, int32(len(k.numbers)))
	}
	return append(eyes, k.numbers[:len(k.rows)]...)
}
