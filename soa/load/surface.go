package load

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
)

// readSurface returns a raster of the ground or of what is built on it.
func (b *builder) readSurface(ctx context.Context, f file) (_ *raster.Raster, warnings []string, err error) {
	r, system, err := b.readRaster(ctx, f)
	if err != nil {
		return nil, nil, err
	}
	if !r.CheckPlausible() {
		return nil, nil, errNoHeights
	}
	b.CoordinateSystem, b.Source.Unit = cmp.Or(b.CoordinateSystem, system), cmp.Or(b.Source.Unit, r.SideUnit)
	return r, r.Warnings, nil
}

var errNoHeights = errors.New("every cell has the no-data value")

func (b *builder) addSurface(r *raster.Raster, smooth bool) {
	b.surfaces = append(b.surfaces, r)
	field, shape := fieldOn(r), soa.Column
	if field.Top, field.Smooth = r.Values, smooth; smooth {
		shape = soa.Terrain
	}
	b.listCells(shape, b.cellsBefore(len(b.HeightFields)), r.Values, isNumber)
	b.HeightFields = append(b.HeightFields, field)
}

func isNumber(value float64) bool { return !math.IsNaN(value) }

func fieldOn(r *raster.Raster) soa.HeightField {
	return soa.HeightField{West: r.West, North: r.North, CellX: r.CellX, CellY: r.CellY, Cols: r.Cols, Rows: r.Rows}
}

// cellsBefore returns the index of a height field's first cell.
func (b *builder) cellsBefore(field int) (cells int) {
	for i := range field {
		cells += b.HeightFields[i].Len()
	}
	return cells
}
