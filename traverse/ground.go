package traverse

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
)

// On returns the map with the scene's [soa.Scene.Ground] as its own. Without a height field in the
// scene, it stands on the box's floor.
//
// On terrain the eyes face along its normal. An eye that falls on an edge or a corner of columns is
// moved to the middle of the one that it stands on, so a coarse map is a sample of the fine one.
func (m Map) On(scene *soa.Scene) Map {
	if m.Ground, m.Places, m.Normals = nil, nil, nil; len(scene.HeightFields) == 0 {
		return m
	}
	smooth := slices.ContainsFunc(scene.HeightFields, func(f soa.HeightField) bool { return f.Smooth })
	lattice, anywhere := m, new(boundary.Box)
	if m.Ground = make([]float64, m.Len()); smooth {
		m.Normals = make([]soa.Vec, m.Len())
	}
	for i := range m.Ground {
		at := lattice.eye(anywhere, i%m.Cols, i/m.Cols)
		x, y := offEdges(scene, at.X, at.Y)
		if m.Places == nil && (x != at.X || y != at.Y) {
			m.Places = slices.Repeat([][2]float64{{math.NaN()}}, m.Len())
		}
		if m.Places != nil {
			m.Places[i] = [2]float64{x, y}
		}
		if m.Ground[i] = scene.Ground(x, y); smooth {
			m.Normals[i] = scene.GroundNormal(x, y)
		}
	}
	return m
}

// offEdges returns the middle of a column if a point is on its edge, and otherwise the point.
func offEdges(scene *soa.Scene, x, y float64) (float64, float64) {
	const edge = 0.01 // of a cell
	for i := range scene.HeightFields {
		f := &scene.HeightFields[i]
		col, row := (x-f.West)/f.CellX+edge, (f.North-y)/f.CellY+edge
		if f.Smooth || !f.HasTop() || !(min(col, row) >= 0 && col < float64(f.Cols) && row < float64(f.Rows)) {
			continue
		}
		if left, top := float64(int(col)), float64(int(row)); min(col-left, row-top) <= 2*edge {
			return f.West + float64((left+0.5)*f.CellX), f.North - float64((top+0.5)*f.CellY)
		}
	}
	return x, y
}

// standing reports whether a column belongs to the map's ground, which a caller may have replaced.
func standing[T any](m *Map, column []T) bool { return len(column) > 0 && len(column) == len(m.Ground) }

// irregular reports whether the eyes have been moved off a lattice.
func (m *Map) irregular() bool {
	if !standing(m, m.Places) {
		return false
	}
	var anywhere boundary.Box
	first := m.eye(&anywhere, 0, 0)
	epsilon := 0x1p-50 * (math.Abs(first.X) + math.Abs(first.Y) + float64(float64(m.Cols)*m.Step) + float64(float64(m.Rows)*m.stepY()))
	for row := range m.Rows {
		for col := range m.Cols {
			at := m.eye(&anywhere, col, row)
			if math.Abs(at.X-first.X-float64(float64(col)*m.Step))+math.Abs(first.Y-at.Y-float64(float64(row)*m.stepY())) > epsilon {
				return true
			}
		}
	}
	return false
}

// ownNormals returns none if all eyes face one way.
func (m *Map) ownNormals() []soa.Vec {
	if m.Level || !standing(m, m.Normals) {
		return nil
	}
	return m.Normals
}

// listed returns the eyes one by one.
func (m *Map) listed(box *boundary.Box) (at, normals soa.Vecs) {
	own := m.ownNormals() != nil
	sloping := m.normal(box) != soa.Vec{Z: 1}
	for i := range m.Len() {
		at.Add(m.eye(box, i%m.Cols, i/m.Cols))
		if own {
			normals.Add(m.Normals[i])
		} else if sloping {
			normals.Add(m.normal(box))
		}
	}
	return at, normals
}

// normal returns that of all eyes that have none of their own.
func (m *Map) normal(box *boundary.Box) soa.Vec {
	if m.Level {
		return soa.Vec{Z: 1}
	}
	return soa.Vec{X: -box.SlopeX, Y: -box.SlopeY, Z: 1}
}
