package watch

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

// directionsByEye is the most directions in a task of a watch by eye.
const directionsByEye = 2048

// byEye reports whether the eyes are so few, and the directions so many, that a watch is quickest if
// the gazes of each eye go together.
func byEye(eyes, dirs int, settings *Settings) bool {
	const mostEyes, fewestDirections = 8, 128
	return eyes <= mostEyes && dirs >= fewestDirections && !settings.SweepOnly
}

// watchByEye walks all gazes. A task is one eye with one group of neighbouring directions.
func (w *watch) watchByEye(points, normals soa.Vecs) (Result, error) {
	order, groups := w.neighbouringDirections(), len(w.sums)
	err := pool.Phase(w.ctx, "watch", w.Workers, w.eyes*groups, func(worker, task int) {
		eye, group := task/groups, task%groups
		from, normal := frame.Vec(points.At(eye)), frame.Vec{}
		if normals.Len() > 0 {
			normal, _ = frame.Vec(normals.At(eye)).Unit()
		}
		dirs := order[group*len(order)/groups : (group+1)*len(order)/groups]
		if _, inside := w.index.Inside(from); inside {
			w.workers.Of(worker).watchEye(from, normal, dirs, w.sums[group], eye)
		}
		w.report(len(dirs))
	})
	if err != nil {
		return Result{}, err
	}
	result, err := w.finish()
	for eye := range w.eyes {
		if _, inside := w.index.Inside(frame.Vec(points.At(eye))); !inside {
			result.markOutside(eye)
			result.Outside++
		}
	}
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

// watchEye sets an eye's sums over some directions. Its normal is zero if the directions' light allows for it.
func (k *worker) watchEye(from, normal frame.Vec, dirs []int32, sums [][]float64, eye int) {
	b, seen := &k.deferred.batch, columns.Reuse(k.eyes, len(dirs))[:0]
	for _, dir := range dirs {
		if d := &k.dirs[dir]; d.needed && (d.always || !math.Signbit(normal.Dot(d.Heading))) {
			seen = append(seen, dir)
		}
	}
	k.eyes = seen
	for _, column := range [...]*[]float64{&b.Dir.X, &b.Dir.Y, &b.Dir.Z, &b.Range} {
		*column = columns.Reuse(*column, len(seen))
	}
	for i, dir := range seen {
		b.Dir.Set(i, soa.Vec(k.dirs[dir].Heading))
		b.Range[i] = k.dirs[dir].Range / k.index.Metric
	}
	b.Eye, b.Coherent = from, true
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
