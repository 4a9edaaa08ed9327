package traverse

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Map is a lattice of eyes at the centres of cells, listed north row first and west to east.
// They are all at one height above the ground, and face away from it.
type Map struct {
	West, North float64 // the outer edges
	Step        float64 // the side of a cell
	StepY       float64 // its side from north to south, if that differs
	Cols, Rows  int
	Height      float64

	// Ground has the z of the ground under each eye, or NaN where there is none and the eye is to
	// count as outside. If it is empty, the ground is the box's floor.
	Ground []float64

	// Level makes the eyes face straight up, on any ground.
	Level bool

	// Places has the x and y of each eye, with an x of NaN for the centre of its cell, and Normals the way
	// that each faces. [Map.On] fills them where it needs to. Each counts only if it is as long as Ground.
	Places  [][2]float64
	Normals []soa.Vec
}

// LayMap lays square cells from the low corner of an area, x0,y0,x1,y1, and keeps those whose
// centres are in it. If the step is within 0.5% of both sides of the cells of one of the scene's
// surfaces, the map takes those very cells: a reprojection leaves sides such as 2.502058 by 2.502409.
// A step of zero takes those of the first surface. It is an error if that leaves no eye, or more than
// 2²⁰ a side or 2³¹-1 in all.
func LayMap(scene *soa.Scene, area [4]float64, step float64) (Map, error) {
	const mostSide, most = 1 << 20, math.MaxInt32
	width, depth := area[2]-area[0], area[3]-area[1]
	cols, rows := math.Round(width/step), math.Round(depth/step)
	m := Map{West: area[0], North: area[1] + float64(rows*step), Step: step}
	if f := surfaceWithCells(scene, step); f != nil {
		left, top := math.Round((area[0]-f.West)/f.CellX), math.Round((f.North-area[3])/f.CellY)
		cols, rows = math.Round((area[2]-f.West)/f.CellX)-left, math.Round((f.North-area[1])/f.CellY)-top
		m = Map{West: f.West + float64(left*f.CellX), North: f.North - float64(top*f.CellY), Step: f.CellX, StepY: f.CellY}
	}
	switch {
	case !(m.Step > 0):
		return Map{}, fmt.Errorf("the step is %g; it must be positive", step)
	case !(cols >= 1 && rows >= 1):
		return Map{}, fmt.Errorf("a step of %g is too coarse for an area of %.6g by %.6g", step, width, depth)
	case cols*rows > most || max(cols, rows) > mostSide:
		return Map{}, fmt.Errorf("a step of %g makes %.6g by %.6g eyes; the most is %d a side and %d in all", step, cols, rows, mostSide, most)
	}
	m.Cols, m.Rows = int(cols), int(rows)
	return m, nil
}

func surfaceWithCells(scene *soa.Scene, side float64) *soa.HeightField {
	for i, f := range scene.HeightFields {
		if f.HasTop() && (side == 0 || max(math.Abs(f.CellX-side), math.Abs(f.CellY-side)) <= 0.005*f.CellX) {
			return &scene.HeightFields[i]
		}
	}
	return nil
}

// Band returns the rows from first up to end as a map of their own, so that a large map can be
// watched in bounded memory. The rows must be within the map.
func (m Map) Band(first, end int) Map {
	m.North, m.Rows = m.North-float64(float64(first)*m.stepY()), end-first
	if standing(&m, m.Places) {
		m.Places = m.Places[first*m.Cols : end*m.Cols]
	}
	if standing(&m, m.Normals) {
		m.Normals = m.Normals[first*m.Cols : end*m.Cols]
	}
	if len(m.Ground) > 0 {
		m.Ground = m.Ground[first*m.Cols : end*m.Cols]
	}
	return m
}

// Len returns the number of eyes.
func (m Map) Len() int { return m.Cols * m.Rows }

// Eye returns where one eye is in a box.
func (m Map) Eye(box boundary.Box, index int) soa.Vec { return m.eye(&box, index%m.Cols, index/m.Cols) }

// Normal returns the way that one eye faces in a box, at any length.
func (m Map) Normal(box boundary.Box, index int) soa.Vec {
	if own := m.ownNormals(); own != nil {
		return own[index]
	}
	return m.normal(&box)
}

func (m *Map) stepY() float64 { return cmp.Or(m.StepY, m.Step) }

func (m *Map) eye(box *boundary.Box, col, row int) soa.Vec {
	x, y := m.West+float64((float64(col)+0.5)*m.Step), m.North-float64((float64(row)+0.5)*m.stepY())
	if standing(m, m.Places) && !math.IsNaN(m.Places[row*m.Cols+col][0]) {
		x, y = m.Places[row*m.Cols+col][0], m.Places[row*m.Cols+col][1]
	}
	if len(m.Ground) > 0 {
		return soa.Vec{X: x, Y: y, Z: m.Ground[row*m.Cols+col] + m.Height}
	}
	return soa.Vec{X: x, Y: y, Z: box.Floor(x, y) + m.Height}
}

func (m *Map) check() error {
	switch {
	case m.Cols < 0 || m.Rows < 0 || max(m.Cols, m.Rows) > mostEyes || float64(m.Cols)*float64(m.Rows) > mostEyes:
		return fmt.Errorf("map: %d columns by %d rows is not from 0 to %d eyes", m.Cols, m.Rows, mostEyes)
	case len(m.Ground) != 0 && len(m.Ground) != m.Len():
		return fmt.Errorf("map: Ground has %d rows, but there are %d by %d eyes", len(m.Ground), m.Cols, m.Rows)
	case !(m.Step > 0 && m.StepY >= 0) || math.IsInf(max(m.Step, m.StepY)*float64(max(m.Cols, m.Rows, 1)), 0):
		return fmt.Errorf("map: the steps are %g and %g; they must be positive and finite", m.Step, m.stepY())
	case slices.ContainsFunc(m.Normals, func(n soa.Vec) bool { return n == soa.Vec{} || !inner(n).Finite() }):
		return errors.New("map: one of the Normals is no direction")
	case !frame.V(m.West, m.North, m.Height).Finite():
		return fmt.Errorf("map: West, North and Height are %g, %g and %g; they must be finite", m.West, m.North, m.Height)
	}
	return nil
}
