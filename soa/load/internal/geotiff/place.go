package geotiff

import (
	"errors"
	"image"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
)

// place sets the corner of the first cell. The sides are negative where the file runs west or north.
func (d *directory) place(r *raster.Raster, keys Keys, aux *raster.Aux, beside raster.Sidecars) error {
	own := d.transform(keys)
	t, err := aux.Transform()
	if t == nil && err == nil {
		if t = own; t == nil {
			t, err = beside.WorldTransform()
		}
	}
	switch scale := d.doubles(tagPixelScale); {
	case err != nil:
		return err
	case t == nil && len(d.doubles(tagTiePoints)) > 6:
		return errors.New("the raster is placed by control points; put it on a grid with: gdalwarp IN.tif OUT.tif")
	case t == nil:
		return errors.New("the TIFF does not say where it lies, and has no .tfw beside it; " +
			"place it with: gdal_translate -a_ullr WEST NORTH EAST SOUTH IN.tif OUT.tif")
	case t == own && len(scale) >= 2 && scale[1] < 0:
		r.Warnings = append(r.Warnings, "its scale along y is negative, so the first row is read as the southernmost; GDAL and QGIS show it the other way up")
	}
	r.West, r.CellX, r.North, r.CellY = t[0], t[1], t[3], -t[5]
	const slight = 1e-3 // of a cell, across the whole raster
	r.Rotated = !(math.Abs(t[2])*float64(r.Rows) <= slight*math.Abs(r.CellX) && math.Abs(t[4])*float64(r.Cols) <= slight*math.Abs(r.CellY))
	return nil
}

// transform returns nil if the tags give none. It restates the keys for cells that are areas.
func (d *directory) transform(keys Keys) (t *raster.Transform) {
	kind := keys.find(keyRasterType)
	switch m, scale, tie := d.doubles(tagTransformation), d.doubles(tagPixelScale), d.doubles(tagTiePoints); {
	case len(scale) >= 2 && len(tie) >= 6:
		t = &raster.Transform{tie[3] - float64(tie[0]*scale[0]), scale[0], 0, tie[4] + float64(tie[1]*scale[1]), 0, -scale[1]}
	case len(m) == 16:
		t = &raster.Transform{m[3], m[0], m[1], m[7], m[4], m[5]}
	}
	if *kind == pixelIsPoint {
		if *kind = pixelIsArea; t != nil {
			t[0], t[3] = t[0]-(t[1]+t[2])/2, t[3]-(t[4]+t[5])/2
		}
	}
	return t
}

// order is which way a file's cells run.
type order struct{ backwards, southUp bool }

// turnGrid makes the sides of the cells positive.
func turnGrid(r *raster.Raster) order {
	o := order{r.CellX < 0, r.CellY < 0}
	if o.backwards {
		r.West, r.CellX = r.East(), -r.CellX
	}
	if o.southUp {
		r.North, r.CellY = r.South(), -r.CellY
	}
	return o
}

// inFile returns where the file has a window of the turned grid.
func (o order) inFile(w image.Rectangle, cols, rows int) image.Rectangle {
	if o.backwards {
		w.Min.X, w.Max.X = cols-w.Max.X, cols-w.Min.X
	}
	if o.southUp {
		w.Min.Y, w.Max.Y = rows-w.Max.Y, rows-w.Min.Y
	}
	return w
}

func turnCells[T any](o order, cells []T, cols int) {
	if o.southUp {
		slices.Reverse(cells)
	}
	if o.backwards != o.southUp {
		for row := range slices.Chunk(cells, cols) {
			slices.Reverse(row)
		}
	}
}
