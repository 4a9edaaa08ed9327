package scenes

import (
	"math"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
)

// city is a height field of 1 m cells: blocks 6 to 60 m high on uneven ground. Its gazes start in
// the open, since the mesh that stands in for it is hollow.
func city(w *World, rng *rand.Rand, cells int) {
	side := max(1, int(math.Round(math.Sqrt(float64(cells)))))
	heights := w.meshCity(rng, side)
	field := soa.HeightField{North: float64(side), CellX: 1, CellY: 1, Cols: side, Rows: side}
	for row := side - 1; row >= 0; row-- {
		field.Top = append(field.Top, heights[row*side:][:side]...)
	}
	mesh := w.Scene
	w.Mesh, w.Scene = &mesh, soa.Scene{HeightFields: []soa.HeightField{field}}
	w.mapEyes, w.mapHeight = side*side, 0.05
	w.gaze = func(rng *rand.Rand, i int) (from, dir vec.V) {
		from, dir = w.risingGaze(rng, i)
		from.Z = between(rng, w.Scene.Ground(from.X, from.Y)+w.mapHeight, w.Box.Z.Max)
		return from, dir
	}
}

// cityMesh is the city as triangles, about four to a cell.
func cityMesh(w *World, rng *rand.Rand, triangles int) {
	w.meshCity(rng, max(1, int(math.Round(math.Sqrt(float64(triangles)/4)))))
}

// meshCity returns the heights of the cells, south row first.
func (w *World) meshCity(rng *rand.Rand, side int) []float64 {
	w.Box = boundary.Box{
		X: boundary.Absorptive(0, float64(side)), Y: boundary.Absorptive(0, float64(side)), Z: boundary.Absorptive(0, 70),
	}
	w.mapHeight = 8
	w.view = view{from: w.within(0.02, 0.05, 0.99), ahead: vec.New(1, 0.8, -0.5)} // from above the roofs
	heights := cityHeights(rng, side)
	east, north := vec.New(1, 0, 0), vec.New(0, 1, 0)
	addWall := func(corner, along vec.V, neighbour float64) {
		if neighbour != corner.Z {
			w.addQuad(corner, along, vec.New(0, 0, neighbour-corner.Z))
		}
	}
	for cell, height := range heights {
		col, row := cell%side, cell/side
		corner := vec.New(float64(col), float64(row), height)
		w.addQuad(corner, east, north)
		if col > 0 {
			addWall(corner, north, heights[cell-1])
		}
		if row > 0 {
			addWall(corner, east, heights[cell-side])
		}
	}
	w.eye = func(_ *rand.Rand, i, n int) vec.V {
		cell := int(int64(i) * int64(len(heights)) / int64(n))
		return vec.New(float64(cell%side)+0.5, float64(cell/side)+0.5, heights[cell]+0.05)
	}
	return heights
}

func cityHeights(rng *rand.Rand, side int) []float64 {
	const plot, street = 34, 10
	plots := side/plot + 1
	roofs := make([]float64, plots*plots)
	for i := range roofs {
		roofs[i] = between(rng, 6, 60)
	}
	ground := func(col, row int) float64 {
		return 4 + 2*math.Sin(float64(col)/47) + math.Cos(float64(row)/29)
	}
	heights := make([]float64, side*side)
	for cell := range heights {
		col, row := cell%side, cell/side
		height := ground(col, row)
		if col%plot >= street && row%plot >= street {
			height = ground(col-col%plot, row-row%plot) + roofs[row/plot*plots+col/plot]
		}
		heights[cell] = float64(float32(height))
	}
	return heights
}
