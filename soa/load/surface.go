package load

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/format"
	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
)

// readSurface returns a raster of the ground or of what is built on it.
func (b *builder) readSurface(ctx context.Context, f file) (_ *raster.Raster, warnings []string, err error) {
	r, system, err := b.readRaster(ctx, f, b.Top32 && !b.SurfacesAboveGround && b.holdsRaster(f.path))
	if err != nil {
		return nil, nil, err
	}
	if !r.CheckPlausible() && !r.Narrowed() {
		return nil, nil, errNoHeights
	}
	b.CoordinateSystem, b.Source.LengthUnit = cmp.Or(b.CoordinateSystem, system), cmp.Or(b.Source.LengthUnit, r.SideUnit)
	return r, r.Warnings, nil
}

var errNoHeights = errors.New("every cell has the no-data value")

func (b *builder) addSurface(r *raster.Raster, smooth bool) {
	b.surfaces = append(b.surfaces, r)
	field, shape := fieldOn(r), soa.Column
	if field.Top, field.Top32, field.Smooth = r.Values, r.Float32, smooth; smooth {
		shape = soa.Terrain
	}
	scene, at := b.Scene, len(b.HeightFields)
	b.listCells(shape, b.cellsBefore(at), field.Len(), func(cell int) bool { return isNumber(scene.HeightFields[at].TopOf(cell)) })
	b.HeightFields = append(b.HeightFields, field)
}

// windowFor returns the area beyond which no gaze meets the scene, or nil if that is not known. Other
// objects may stand on ground that is further off, and other walls bring far cells near.
func (o *Options) windowFor(paths []string) []float64 {
	p := &o.Plot
	other := func(path string) bool { return !o.holdsRaster(path) }
	if len(p.Extent) != 4 || !(p.Reach > 0) || p.Walls != [3]boundary.Kind{} || slices.ContainsFunc(paths, other) {
		return nil
	}
	return []float64{p.Extent[0] - p.Reach, p.Extent[1] - p.Reach, p.Extent[2] + p.Reach, p.Extent[3] + p.Reach}
}

func (s *Source) holdsRaster(path string) bool {
	_, held := s.Rasters[path]
	return held || format.OfName(path).IsRaster()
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
