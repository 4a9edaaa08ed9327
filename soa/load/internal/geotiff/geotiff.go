// Package geotiff reads the first band of a GeoTIFF or a BigTIFF, or a window of it.
package geotiff

import (
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"image"
	"math"

	"github.com/gazegrid/gazegrid/soa/load/internal/crs"
	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
)

// Read returns what is wanted of a file's raster, turned north up, and the keys of its coordinate system.
func Read(ctx context.Context, content Content, beside raster.Sidecars, want raster.Want) (*raster.Raster, Keys, error) {
	aux, err := beside.ReadAux()
	if err != nil {
		return nil, Keys{}, err
	}
	d, err := readDirectory(content)
	if err != nil {
		return nil, Keys{}, err
	}
	band, err := d.layout(0)
	if err != nil {
		return nil, Keys{}, err
	}
	keys := d.keys()
	r := &raster.Raster{Cols: band.cols, Rows: band.rows, System: keys.System()}
	if r.WKT = aux.SRS; r.WKT == "" && keys.Directory == nil {
		r.WKT = beside.Projection
	}
	if r.WKT != "" {
		r.System = crs.OfWKT(r.WKT)
	}
	if err := d.place(r, keys, aux, beside); err != nil {
		return nil, Keys{}, err
	}
	stored := turnGrid(r)
	if err := r.CheckGrid(); err != nil && !r.Rotated {
		return nil, Keys{}, err
	}
	window := stored.inFile(r.Narrow(want.Area), band.cols, band.rows)
	if err := band.fill(ctx, r, window, want, aux.FirstBand().Or(d.bandText(keys)), beside.Mask); err != nil {
		return nil, Keys{}, cmp.Or(*d.fault, err)
	}
	turnCells(stored, r.Values, r.Cols)
	turnCells(stored, r.Float32, r.Cols)
	return r, keys, *d.fault
}

func (l *layout) fill(ctx context.Context, r *raster.Raster, window image.Rectangle, want raster.Want, band raster.BandText, mask string) error {
	leftOut := 0.0 // as GDAL reads the blocks that a sparse file lacks
	if band.NoDataValue != "" {
		leftOut = math.NaN()
	}
	want.Float32 = want.Float32 && (l.sample.bits <= 16 || l.sample == sample{floating, 32})
	if err := want.Check(r); err != nil {
		return err
	}
	if err := l.prove(ctx, window); err != nil {
		return err
	}
	if r.Allocate(want); window.Empty() {
		r.Set(0, math.NaN())
	}
	err := l.decode(ctx, window, leftOut, func(first int, cells []float64) {
		for i, value := range cells {
			r.Set(first+i, value)
		}
	})
	if err != nil {
		return err
	}
	if err := l.applyMask(ctx, r, window, mask); err != nil {
		return fmt.Errorf("its mask: %w", err)
	}
	if l.bands > 2 || l.bands == 2 && !l.hasAlpha() {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the first of %d bands is read", l.bands))
	}
	return r.Calibrate(band, l.sample == sample{floating, 32})
}

// bandText returns what GDAL's tags say of the first band. With a vertical system, GDAL keeps the
// scale and offset as the z of the pixel scale and the tie point.
func (d *directory) bandText(keys Keys) raster.BandText {
	var metadata struct {
		Item []struct {
			Role  string `xml:"role,attr"`
			Band  string `xml:"sample,attr"`
			Value string `xml:",chardata"`
		}
	}
	_ = xml.Unmarshal([]byte(d.text(tagGDALMetadata)), &metadata) // most files have none
	items := map[string]string{}
	for _, item := range metadata.Item {
		if item.Band == "0" {
			items[item.Role] = item.Value
		}
	}
	band := raster.BandText{NoDataValue: d.text(tagGDALNoDataValue), Scale: items["scale"], Offset: items["offset"], UnitType: items["unittype"]}
	scale, tie := d.doubles(tagPixelScale), d.doubles(tagTiePoints)
	if band.Scale+band.Offset == "" && *keys.find(keyVertical) != 0 && len(scale) >= 3 && len(tie) >= 6 && scale[2] != 0 {
		band.Scale, band.Offset = fmt.Sprint(scale[2]), fmt.Sprint(tie[5]-float64(tie[2]*scale[2]))
	}
	return band
}
