package watch

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
)

// directionsByEye is the most directions in a task of a watch by eye.
const directionsByEye = 2048

// byEye reports whether the directions are so many, and the eyes so few or so far apart, that a watch
// is quickest if the gazes of each eye are walked together.
func (w *watch) byEye(points soa.Vecs, walkCost float64) bool {
	const fewestDirections = 256
	switch {
	case len(w.dirs) < fewestDirections || w.eyes > sweep.MostEyes || w.SweepOnly:
		return false
	case w.eyes < sweep.MinBeamEyes || w.WalkOnly:
		return true
	case len(w.index.Rasters) > 0 && sweep.CanCast(w.index.Geometry):
		return false
	}
	low, high := w.index.Half.Vec(), w.index.Half.Vec().Times(-1)
	for eye := range w.eyes {
		if at, inside := w.index.Inside(frame.Vec(points.At(eye))); inside {
			low, high = low.Min(at), high.Max(at)
		}
	}
	return sweep.CostAbove(w.index.Geometry, low, high) > 2*float64(w.eyes)*walkCost
}

// watchByEye walks all gazes.
func (w *watch) watchByEye(points, normals soa.Vecs) (Result, error) {
	if err := w.makeSums(pool.Chunks(len(w.dirs), directionsByEye)); err != nil {
		return Result{}, err
	}
	var inside, outside []int32
	for eye := range int32(w.eyes) {
		if _, in := w.index.Inside(frame.Vec(points.At(int(eye)))); in {
			inside = append(inside, eye)
		} else {
			outside = append(outside, eye)
		}
	}
	if err := w.walkEyes(points, normals, inside); err != nil {
		return Result{}, err
	}
	return w.finishWith(points, normals, outside)
}

// walkEyes walks the gazes of some eyes. A task is one eye with one group of neighbouring directions.
func (w *watch) walkEyes(points, normals soa.Vecs, eyes []int32) error {
	if len(eyes) == 0 {
		return nil
	}
	order, groups := w.neighbouringDirections(), min(len(w.sums), pool.Chunks(len(w.dirs), directionsByEye))
	return pool.Phase(w.ctx, "watch", w.Workers, len(eyes)*groups, func(worker, task int) {
		eye, group := int(eyes[task/groups]), task%groups
		var normal frame.Vec
		if normals.Len() > 0 {
			normal, _ = frame.Vec(normals.At(eye)).Unit()
		}
		dirs := order[group*len(order)/groups : (group+1)*len(order)/groups]
		w.workers.Of(worker).watchEye(frame.Vec(points.At(eye)), normal, dirs, w.sums[group], eye)
		w.report(len(dirs))
	})
}

// finishWith deals with the eyes outside the box, and returns the result.
func (w *watch) finishWith(points, normals soa.Vecs, outside []int32) (Result, error) {
	var watching, unread []int32
	for _, eye := range outside {
		if w.Anywhere && w.index.BeyondOpenWalls(frame.Vec(points.At(int(eye)))) {
			watching = append(watching, eye)
		} else {
			unread = append(unread, eye)
		}
	}
	if err := w.walkEyes(points, normals, watching); err != nil {
		return Result{}, err
	}
	result, err := w.finish()
	result.Outside = len(unread)
	for _, eye := range unread {
		result.markOutside(int(eye))
	}
	w.report(len(unread) * len(w.dirs))
	return result, err
}

// neighbouringDirections orders the directions by their octant and the axis that they run most along,
// and then in strips across that. So neighbours can go in one bundle.
func (w *watch) neighbouringDirections() []int32 {
	const strips, indexBits = 3, 32
	keys := make([]uint64, len(w.dirs))
	for i := range w.dirs {
		dir, class, along := &w.dirs[i].Dir, uint64(0), 0
		for a, pace := range dir {
			class = class<<1 | math.Float64bits(pace)>>63
			if math.Abs(pace) >= math.Abs(dir[along]) {
				along = a
			}
		}
		across := func(a int) float64 { return math.Abs(dir[(along+a)%3]/dir[along]) * (1 - 1e-9) }
		keys[i] = (((class*3+uint64(along))*strips+uint64(across(1)*strips))<<8|uint64(across(2)*256))<<indexBits | uint64(i)
	}
	slices.Sort(keys)
	order := make([]int32, len(keys))
	for i, key := range keys {
		order[i] = int32(key % (1 << indexBits))
	}
	return order
}

// approach gives each gaze of an eye outside the box a start of its own, if mirrors may lie on its way in.
func (k *worker) approach(b *trace.Batch) {
	b.From = soa.Vecs{X: b.From.X[:0], Y: b.From.Y[:0], Z: b.From.Z[:0]}
	b.Swept, b.SweptColumns = b.Swept[:0], b.SweptColumns[:0]
	if _, inside := k.index.Inside(b.Eye); inside || !slices.ContainsFunc(k.index.Tilings[:], func(t frame.Tiling) bool { return t.Mirrors }) {
		return
	}
	for i := range b.Dir.Len() {
		from, dir := k.index.Box.Approach(b.Eye.Triple(), frame.Vec(b.Dir.At(i)).Triple())
		b.From.Add(soa.Vec{X: from[0], Y: from[1], Z: from[2]})
		b.Dir.Set(i, soa.Vec{X: dir[0], Y: dir[1], Z: dir[2]})
	}
}

// watchEye sets an eye's sums over some directions. Its normal is zero if the directions' light allows for it.
func (k *worker) watchEye(from, normal frame.Vec, dirs []int32, sums [][]float64, eye int) {
	b, seen := &k.deferred.batch, columns.Reuse(k.eyes, len(dirs))[:0]
	for _, dir := range dirs {
		if d := &k.dirs[dir]; d.needed && (d.always || !math.Signbit(normal.Dot(d.Heading))) {
			seen = append(seen, dir)
		}
	}
	k.eyes, b.Range = seen, b.Range[:0]
	for _, column := range [...]*[]float64{&b.Dir.X, &b.Dir.Y, &b.Dir.Z} {
		*column = columns.Reuse(*column, len(seen))
	}
	for i, dir := range seen {
		b.Dir.Set(i, soa.Vec(k.dirs[dir].Heading))
	}
	for i := 0; k.Reach > 0 && i < len(seen); i++ {
		b.Range = append(b.Range[:i], k.dirs[seen[i]].Range/k.index.Metric)
	}
	b.Eye, b.Coherent = from, true
	k.approach(b)
	passed := k.walk(b, &k.deferred.ends)
	for weighting := range sums {
		block, lane, sum := weighting/kernel.SumWidth, weighting%kernel.SumWidth, 0.0
		for i, dir := range seen {
			d := &k.dirs[dir]
			light := d.plain[block][lane]
			if facing := d.facing[block][lane]; facing != 0 {
				light += float64(facing * max(normal.Dot(d.Heading), 0))
			}
			sum += float64(light * passed[i])
		}
		sums[weighting][eye] = sum
	}
}
