package load

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/format"
	"github.com/gazegrid/gazegrid/soa/load/internal/geotiff"
	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// decodeRaster returns a raster as it and the files beside it state it, even if no scene can use it.
// The system may be nil.
func (f file) decodeRaster(ctx context.Context, open opener, want raster.Want) (r *raster.Raster, system *CoordinateSystem, err error) {
	if f.raster != nil {
		if r, err = rasterOf(*f.raster); err == nil {
			r.Crop(want.Area)
		}
		return r, nil, err
	}
	beside, err := f.sidecars(ctx, open)
	if err != nil {
		return nil, nil, err
	}
	var keys geotiff.Keys
	switch {
	case f.stored != nil:
		r, keys, err = geotiff.Read(ctx, f.stored, beside, want)
	case f.format == format.GeoTIFF:
		want.Float32 = false // they promise that the file can be read again
		r, keys, err = geotiff.Read(ctx, strings.NewReader(f.content), beside, want)
	default:
		if r, err = raster.ReadASC(ctx, f.content, beside); err == nil {
			r.Crop(want.Area)
		}
	}
	switch {
	case err != nil:
		return nil, nil, err
	case strings.HasSuffix(r.WKT, "]"), r.WKT != "" && r.Name != "":
		system = &CoordinateSystem{WKT: r.WKT}
	case keys.Directory != nil:
		system = &CoordinateSystem{GeoKeys: keys.Directory, GeoDoubles: keys.Doubles, GeoText: keys.Text}
	}
	return r, system, nil
}

func (f file) sidecars(ctx context.Context, open opener) (beside raster.Sidecars, err error) {
	first := func(stem string, endings ...string) string {
		for _, ending := range endings {
			if err != nil || f.path == standardInput {
				break
			}
			content, _, fault := contentOf(ctx, open, stem+ending, false)
			if fault == nil {
				return content
			} else if errors.Is(fault, fs.ErrPermission) { // it is there, and could change the heights
				err = fmt.Errorf("the %s beside it: %w", ending, fault)
			}
		}
		return ""
	}
	stem := format.Stem(f.path)
	beside.Aux, beside.Projection = first(f.path, ".aux.xml"), strings.TrimSpace(text.Decode(first(stem, ".prj", ".PRJ")))
	if f.format == format.GeoTIFF {
		beside.World, beside.Mask = first(stem, ".tfw", ".TFW", ".tifw", ".wld"), first(f.path, ".msk")
	}
	return beside, err
}

// readRaster returns only rasters whose sides and heights are lengths along x, y and z, in one unit.
func (b *builder) readRaster(ctx context.Context, f file, asFloat32 bool) (*raster.Raster, *CoordinateSystem, error) {
	r, system, err := f.decodeRaster(ctx, b.Open, raster.Want{Area: b.window, Float32: asFloat32, Memory: b.Memory})
	if err != nil {
		return nil, nil, err
	}
	if err := f.fitForScene(r); err != nil {
		return nil, nil, err
	}
	x, y := r.Middle()
	return r, system, b.locate(f, r.System, x, y, f.warp)
}
