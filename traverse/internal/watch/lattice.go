package watch

import (
	"math"
	"math/bits"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
)

// Map is a lattice of eyes at one height above the floor, listed row by row.
type Map struct {
	Size [2]int     // columns and rows
	Step [2]float64 // in x from column to column, and in y from row to row
	Eye  func(col, row int) frame.Vec
}

// A window is a rectangle of a map.
type window struct{ first, size [2]int }

// split cuts a window into windows with sides up to a length.
func (r window) split(side int) (parts []window) {
	for row := 0; row < r.size[1]; row += side {
		for col := 0; col < r.size[0]; col += side {
			parts = append(parts, window{
				first: [2]int{r.first[0] + col, r.first[1] + row},
				size:  [2]int{min(side, r.size[0]-col), min(side, r.size[1]-row)},
			})
		}
	}
	return parts
}

// mostShadows bounds the directions that are painted before their light is added up.
const mostShadows = 256

// Lattice watches from a map, whose eyes face away from the floor.
func (w *Watch) Lattice(m Map) (Tally, error) {
	inside, core := w.inside(m, 0), w.inside(m, 2)
	storeys, shadows := sweep.NewStoreys(w.index.Stock), make([]sweep.Shadow, min(len(w.dirs), mostShadows))
	for _, tile := range core.split(sweep.MostPixels) {
		lattice := w.latticeOf(m, tile, storeys)
		for first := 0; first < len(w.dirs); first += mostShadows {
			if err := w.watchTile(m, tile, lattice, first, shadows[:min(mostShadows, len(w.dirs)-first)]); err != nil {
				return Tally{}, err
			}
		}
	}
	// A painted shadow does not own its high edges, so eyes on a wall need the beam's care.
	for _, rim := range inside.around(core) {
		if err := w.watchTile(m, rim, nil, 0, make([]sweep.Shadow, len(w.dirs))); err != nil {
			return Tally{}, err
		}
	}
	tally := w.finish()
	for _, beyond := range (window{size: m.Size}).around(inside) {
		for i := range beyond.size[0] * beyond.size[1] {
			w.markOutside((beyond.first[1]+i/beyond.size[0])*m.Size[0] + beyond.first[0] + i%beyond.size[0])
			tally.Outside++
		}
	}
	w.tell(tally.Outside * len(w.dirs))
	return tally, w.ctx.Err()
}

// around returns the windows that make up what is left of a window without an inner one.
func (r window) around(inner window) []window {
	if inner.size[0]*inner.size[1] == 0 {
		return []window{r}
	}
	end, innerEnd := [2]int{r.first[0] + r.size[0], r.first[1] + r.size[1]}, [2]int{inner.first[0] + inner.size[0], inner.first[1] + inner.size[1]}
	return []window{
		{r.first, [2]int{r.size[0], inner.first[1] - r.first[1]}},
		{[2]int{r.first[0], innerEnd[1]}, [2]int{r.size[0], end[1] - innerEnd[1]}},
		{[2]int{r.first[0], inner.first[1]}, [2]int{inner.first[0] - r.first[0], inner.size[1]}},
		{[2]int{innerEnd[0], inner.first[1]}, [2]int{end[0] - innerEnd[0], inner.size[1]}},
	}
}

// inside returns the eyes that are in the box, with some tolerances to spare at its sides.
func (w *Watch) inside(m Map, spare float64) (r window) {
	f := w.index.Frame
	for a := range r.size {
		for i := range m.Size[a] {
			var index [2]int
			index[a] = i
			at, _ := f.Inside(m.Eye(index[0], index[1]))
			if math.Abs(at.Z) > f.Half[2] || !at.Finite() {
				return window{}
			}
			if f.Wraps[a] || math.Abs(at.Triple()[a]) <= f.Half[a]-spare*f.Slack(a) {
				if r.size[a]++; r.size[a] == 1 {
					r.first[a] = i
				}
			}
		}
	}
	return r
}

func (w *Watch) latticeOf(m Map, tile window, storeys *sweep.Storeys) *sweep.Lattice {
	origin, _ := w.index.Inside(m.Eye(tile.first[0], tile.first[1]))
	l := &sweep.Lattice{Storeys: storeys, Origin: origin.Triple(), Size: tile.size}
	for a, step := range m.Step {
		l.Step[a] = step * w.index.PerWorld[a]
	}
	if !l.Paintable() {
		return nil
	}
	return l
}

// watchTile paints some directions on a lattice, if there is one, and then watches patch by patch.
func (w *Watch) watchTile(m Map, tile window, lattice *sweep.Lattice, first int, shadows []sweep.Shadow) error {
	var painted []int
	for i := range shadows {
		if d := &w.dirs[first+i]; lattice != nil && d.Sweeps && d.needed {
			painted = append(painted, i)
		}
		shadows[i].Dark = shadows[i].Dark[:0]
	}
	eyes := tile.size[0] * tile.size[1]
	if err := w.paint(lattice, first, shadows, painted); err != nil {
		return err
	}
	side := 32
	for 4*side*side <= patchSize(eyes) {
		side *= 2
	}
	patches := tile.split(side)
	return pool.Phase(w.ctx, "watch", w.Workers, len(patches), func(worker, task int) {
		k, patch := w.workers.Of(worker), patches[task]
		k.takeWindow(m, patch)
		k.watchPatch(first, first+len(shadows), func(dir int, eyes []int32) ([]int32, *sweep.Shadow) {
			shadow := &shadows[dir-first]
			if len(shadow.Dark) == 0 {
				return k.everyEye(eyes), nil
			}
			return patch.lit(tile, shadow, eyes), shadow
		})
		w.tell(len(k.rows) * (len(shadows) - len(painted)*3/4))
	})
}

// paint shares the directions out in groups whose canvases fit in cache together.
func (w *Watch) paint(l *sweep.Lattice, first int, shadows []sweep.Shadow, painted []int) error {
	if len(painted) == 0 {
		return nil
	}
	const bytesInUse = 32 << 10 // of a canvas, around the bricks of the moment
	workers := pool.Size(w.Workers)
	groups := min(pool.Chunks(pool.Chunks(len(painted), kernel.CacheBytes()/2/bytesInUse), workers)*workers, len(painted))
	return pool.Phase(w.ctx, "paint", workers, groups, func(worker, group int) {
		k := w.workers.Of(worker)
		if k.painter == nil {
			k.painter = new(sweep.Painter)
		}
		var dirs []*sweep.Direction
		var into []*sweep.Shadow
		for i := group; i < len(painted); i += groups { // high and low ones together, for even loads
			dirs, into = append(dirs, &w.dirs[first+painted[i]].Direction), append(into, &shadows[painted[i]])
		}
		k.painter.Paint(w.ctx, l, dirs, into, w.SweepOnly)
		k.Swept, k.painter.Swept = k.Swept+k.painter.Swept, 0
		// Painting counts as three quarters of a direction's work.
		share := len(painted) * 3 / 4
		w.tell(l.Size[0] * l.Size[1] * ((group+1)*share/groups - group*share/groups))
	})
}

func (k *worker) takeWindow(m Map, patch window) {
	k.clearPatch()
	k.normal, _ = frame.V(-k.index.Box.SlopeX, -k.index.Box.SlopeY, 1).Unit()
	for row := patch.first[1]; row < patch.first[1]+patch.size[1]; row++ {
		for col := patch.first[0]; col < patch.first[0]+patch.size[0]; col++ {
			point := m.Eye(col, row)
			at, _ := k.index.Inside(point)
			k.rows, k.points, k.at = append(k.rows, row*m.Size[0]+col), append(k.points, point), append(k.at, at)
		}
	}
}

// lit appends the eyes of a patch that a tile's shadow leaves lit.
func (r window) lit(tile window, s *sweep.Shadow, eyes []int32) []int32 {
	along, across := s.Along, 1-s.Along
	strides := [2]int32{1, int32(r.size[0])}
	for line := range r.size[across] {
		words := s.Dark[(r.first[across]-tile.first[across]+line)*s.Pitch+(r.first[along]-tile.first[along])/32:]
		for i := 0; i < r.size[along]; i += 32 {
			first := int32(line)*strides[across] + int32(i)*strides[along]
			for lit := ^words[i/32] & (1<<min(r.size[along]-i, 32) - 1); lit != 0; lit &= lit - 1 {
				eyes = append(eyes, first+int32(bits.TrailingZeros32(lit))*strides[along])
			}
		}
	}
	return eyes
}
