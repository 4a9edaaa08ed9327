package watch

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Map is a lattice of eyes listed row by row.
type Map struct {
	Size    [2]int     // columns and rows
	Step    [2]float64 // in x from column to column, and in y from row to row
	Eye     func(col, row int) frame.Vec
	Normal  frame.Vec // of all eyes, unless there are Normals
	Normals []soa.Vec

	// If there is a Ground, the eyes are Height above that. Otherwise they are at one height above the floor.
	Ground []float64
	Height float64
}

func (m *Map) flat() bool { return len(m.Ground) == 0 }

// height returns the z of an eye, more cheaply than Eye does.
func (m *Map) height(col, row int) float64 {
	if m.flat() {
		return m.Eye(col, row).Z
	}
	return m.Ground[row*m.Size[0]+col] + m.Height
}

// Lattice watches from a map.
func Lattice(ctx context.Context, x *accel.Tree, m Map, s *sky.Sky, settings Settings) (Result, error) {
	whole := window{size: m.Size}
	x, err := settings.withPlacings(ctx, x, float64(whole.len())*float64(s.Dirs.Len()))
	if err != nil {
		return Result{}, err
	}
	normal, _ := m.Normal.Unit()
	if len(m.Normals) > 0 {
		normal = frame.Vec{}
	}
	side := smallSide
	if slices.ContainsFunc(x.Sets, func(set *geom.Set) bool { return !geom.IsSurface(set.Shape) }) {
		side = largeSide
	}
	w := newWatch(ctx, x, s, whole.len(), normal, settings)
	if err := w.makeSums(w.groupsFor(side * side)); err != nil {
		return Result{}, err
	}
	defer w.release()
	w.probe(func(eye int) frame.Vec { return m.Eye(whole.at(eye)) })

	// A rasterised shadow leaves out the pixels on its high edges, so eyes on a wall go to the beam.
	inside, core := m.inside(x.Frame, 0), m.inside(x.Frame, 2)
	rest := inside.around(core)
	t := tile{watch: w, Map: m, side: side, shadows: make([]sweep.Shadow, min(len(w.dirs), mostShadows))}
	tiers := sweep.NewTiers(x.Geometry)
	for _, r := range core.split(sweep.MostPixels) {
		if !t.setWindow(r, tiers) {
			rest = append(rest, r)
			continue
		}
		if err := t.watchAll(); err != nil {
			return Result{}, err
		}
	}
	if err := w.watchAsPoints(m, rest); err != nil {
		return Result{}, err
	}
	result, err := w.finish()
	if err == nil && (!m.flat() || inside != whole) {
		result.Outside, err = w.markOutside(m, inside, &result)
	}
	w.report((whole.len() - inside.len()) * len(w.dirs))
	return result, err
}

// markOutside marks and counts the eyes that are beyond a window, or whose ground is missing or
// puts them beyond the floor or the ceiling.
func (w *watch) markOutside(m Map, inside window, result *Result) (int, error) {
	const chunk = 1 << 14
	var outside atomic.Int64
	box := &w.index.Box
	level := box.SlopeX == 0 && box.SlopeY == 0
	err := pool.Phase(w.ctx, "watch", w.Workers, pool.Chunks(w.eyes, chunk), func(_, task int) {
		first, end := pool.Chunk(w.eyes, chunk, task)
		col, row := window{size: m.Size}.at(first)
		var marked int64
		for eye := first; eye < end; eye++ {
			within := inside.holds(col, row)
			if within && !m.flat() {
				if z := m.height(col, row); !level || z != z || z < box.Z.Min || z > box.Z.Max {
					_, within = w.index.Inside(m.Eye(col, row))
				}
			}
			if !within {
				result.markOutside(eye)
				marked++
			}
			col++
			if col == m.Size[0] {
				col, row = 0, row+1
			}
		}
		outside.Add(marked)
	})
	return int(outside.Load()), err
}

// inside returns the eyes that are in the box, and so many tolerances from any side that does not wrap.
func (m *Map) inside(f *frame.Frame, tolerances float64) (r window) {
	for a := range r.size {
		for i := range m.Size[a] {
			var index [2]int
			index[a] = i
			eye := m.Eye(index[0], index[1])
			if !m.flat() {
				eye.Z = f.Box.Floor(eye.X, eye.Y)
			}
			at, _ := f.Inside(eye)
			if math.Abs(at.Z) > f.Half[2] || !at.Finite() {
				return window{}
			}
			if f.Wraps[a] || math.Abs(at.Triple()[a]) <= f.Half[a]-float64(tolerances*f.TolUnits(a)) {
				r.size[a]++
				if r.size[a] == 1 {
					r.first[a] = i
				}
			}
		}
	}
	return r
}

// watchAsPoints watches from the eyes of some windows as if they were scattered points.
func (w *watch) watchAsPoints(m Map, windows []window) error {
	var patches []window
	for _, r := range windows {
		patches = append(patches, r.split(smallSide)...)
	}
	return w.run(len(patches), 0, len(w.dirs), func(k *worker, i int) patch {
		r := patches[i]
		c := k.points.reset(w.index.Geometry, r.rows(k.points.members[:0], m.Size[0]))
		for row := range r.size[1] {
			for col := range r.size[0] {
				c.points = append(c.points, m.Eye(r.first[0]+col, r.first[1]+row))
			}
		}
		for _, row := range c.members[:min(len(m.Normals), len(c.members))] {
			c.unitNormals = appendUnits(c.unitNormals, m.Normals[row])
		}
		return c
	})
}
