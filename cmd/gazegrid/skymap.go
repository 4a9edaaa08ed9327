package main

import (
	"context"
	"fmt"
	"io"
	"math"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/output"
	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/picture"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

const (
	// bandEyes is the least size of a band of rows. A sweep's cost per object is shared by all
	// the eyes of a band, and memory does not grow with the map.
	bandEyes = 1 << 20

	mostMapEyes = math.MaxInt32
	mostMapSide = 1 << 20
)

func (c *skyCommand) watchMap(ctx context.Context, w *skyWatch, opts load.Options) error {
	opts.Plot.Extent, opts.Plot.Headroom = c.Extent, c.Height
	scene, err := w.readScene(ctx, c.Scenes, opts)
	if err != nil {
		return err
	}
	whole, err := c.layMap(scene.Box)
	if err != nil {
		return err
	}
	grid, err := w.build(ctx, scene)
	if err != nil {
		return err
	}
	var drawing *picture.Map
	if w.pictures != nil {
		drawing = picture.NewMap(whole, w.names())
	}
	table := output.NewCSV(w.table, append([]string{"x", "y", "z"}, w.names()...)...)
	done := 0
	for _, band := range splitIntoBands(whole, bandEyes) {
		light, err := w.trace(w.part(done, done+band.Len(), whole.Len()), func(watch traverse.Watch) (*traverse.Light, error) {
			return grid.SkyMap(ctx, band, w.sky, watch)
		})
		if err == nil && w.table != nil {
			err = writeRows(ctx, table, band.Len(), func(eye int) {
				writePoint(table, whole.Eye(grid.Box(), done+eye), output.Length)
				writeReadings(table, light, eye)
			})
		}
		if err != nil {
			return err
		}
		if drawing != nil {
			drawing.Add(done, light.Readings)
		}
		done += band.Len()
	}
	if drawing == nil {
		return nil
	}
	return drawing.WritePNG(io.MultiWriter(w.pictures...))
}

// layMap lays cells from the low corner of the area, and keeps those whose centres are in it.
func (c *skyCommand) layMap(box boundary.Box) (traverse.Map, error) {
	area, step := c.Extent, *c.Map
	if area == nil {
		area = numbers{box.X.Min, box.Y.Min, box.X.Max, box.Y.Max}
	}
	width, depth := area[2]-area[0], area[3]-area[1]
	cols, rows := math.Round(width/step), math.Round(depth/step)
	switch {
	case cols < 1 || rows < 1:
		return traverse.Map{}, fmt.Errorf("--map %g is too coarse for an area of %.6g by %.6g", step, width, depth)
	case cols*rows > mostMapEyes || max(cols, rows) > mostMapSide:
		return traverse.Map{}, fmt.Errorf("--map %g makes %.6g by %.6g eyes; the most is %d a side and %d in all",
			step, cols, rows, mostMapSide, mostMapEyes)
	}
	north := area[1] + float64(rows*step)
	return traverse.Map{West: area[0], North: north, Step: step, Cols: int(cols), Rows: int(rows), Height: c.Height}, nil
}

// splitIntoBands cuts a map, north first, into near-equal bands of about the given eyes to twice that.
func splitIntoBands(whole traverse.Map, eyes int) []traverse.Map {
	bands := make([]traverse.Map, min(max(1, whole.Len()/eyes), whole.Rows))
	row := 0
	for i := range bands {
		bands[i] = whole
		bands[i].North -= float64(float64(row) * whole.Step)
		bands[i].Rows = (whole.Rows - row) / (len(bands) - i)
		row += bands[i].Rows
	}
	return bands
}
