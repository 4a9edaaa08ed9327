package load

import (
	"context"
	"errors"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
)

// CoordinateSystem is what a raster says of its coordinates, kept so that maps can say the same.
type CoordinateSystem struct {
	// The content of a GeoTIFF's three tags, with cells as areas.
	GeoKeys    []uint16
	GeoDoubles []float64
	GeoText    string

	// WKT is the system as a .prj or .aux.xml beside the raster states it.
	WKT string
}

func (b *builder) readSurface(ctx context.Context, f file) ([]string, error) {
	r, system, err := b.readRaster(ctx, f)
	if err != nil {
		return nil, err
	}
	return b.addSurface(r, system)
}

func (b *builder) addSurface(r *raster.Raster, system *CoordinateSystem) (warnings []string, err error) {
	if !r.CheckPlausible() {
		return nil, errors.New("every cell has the no-data value")
	}
	if b.CoordinateSystem == nil {
		b.CoordinateSystem = system
	}
	b.surfaces = append(b.surfaces, r)
	field := fieldOn(r)
	field.Top = r.Values
	b.listCells(soa.Column, b.cellsBefore(len(b.HeightFields)), r.Values, isNumber)
	b.HeightFields = append(b.HeightFields, field)
	return r.Warnings, nil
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
