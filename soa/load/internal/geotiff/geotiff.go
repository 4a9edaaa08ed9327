// Package geotiff reads the first band of a GeoTIFF or a BigTIFF, as float64.
package geotiff

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
)

// Keys is a coordinate system: the content of the three tags that state it.
// It is restated for cells that are areas, as a [raster.Raster]'s are.
type Keys struct {
	Directory []uint16
	Doubles   []float64
	Text      string
}

// The keys that are read, and their values.
const (
	keyModel      = 1024
	keyRasterType = 1025

	modelGeographic = 2
	pixelIsArea     = 1
	pixelIsPoint    = 2
)

// Read returns a file's raster, turned north up, and its coordinate system.
func Read(ctx context.Context, content string) (*raster.Raster, Keys, error) {
	d, err := readDirectory(content)
	if err != nil {
		return nil, Keys{}, err
	}
	image, err := d.layout()
	if err != nil {
		return nil, Keys{}, err
	}
	r, keys := &raster.Raster{Cols: image.cols, Rows: image.rows}, d.keys()
	if err := d.place(r, keys); err != nil {
		return nil, Keys{}, err
	}
	if r.Values, err = image.decode(ctx); err != nil {
		return nil, Keys{}, err
	}
	if image.bands > 1 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the first of %d bands is read", image.bands))
	}
	d.calibrate(r.Values, image.sample)
	if turnNorthUp(r); r.Rotated {
		return r, keys, nil
	}
	return r, keys, r.CheckGrid()
}

func (d *directory) keys() Keys {
	keys := Keys{Doubles: d.doubles(tagGeoDoubles), Text: strings.Clone(d.text(tagGeoText))}
	for _, value := range d.integers(tagGeoKeys) {
		keys.Directory = append(keys.Directory, uint16(value))
	}
	return keys
}

// find returns the place of a key's value. That of a missing key holds 0.
func (k Keys) find(key uint16) *uint16 {
	for i := 4; i+3 < len(k.Directory); i += 4 {
		if k.Directory[i] == key && k.Directory[i+1] == 0 {
			return &k.Directory[i+3]
		}
	}
	return new(uint16)
}

// place sets the corner of the first cell. The sides are negative where the file runs west or north.
func (d *directory) place(r *raster.Raster, keys Keys) error {
	matrix, scale, tie := d.doubles(tagTransformation), d.doubles(tagPixelScale), d.doubles(tagTiePoints)
	switch {
	case len(scale) >= 2 && len(tie) >= 6:
		r.CellX, r.CellY = scale[0], scale[1]
		r.West, r.North = tie[3]-float64(tie[0]*r.CellX), tie[4]+float64(tie[1]*r.CellY)
	case len(matrix) == 16:
		r.CellX, r.CellY, r.West, r.North = matrix[0], -matrix[5], matrix[3], matrix[7]
		const slight = 1e-3 // of a cell, across the whole raster
		r.Rotated = math.Abs(matrix[1])*float64(r.Rows) > slight*math.Abs(r.CellX) ||
			math.Abs(matrix[4])*float64(r.Cols) > slight*math.Abs(r.CellY)
	case len(tie) > 6:
		return errors.New("the raster is placed by control points; put it on a grid with: gdalwarp IN.tif OUT.tif")
	default:
		return errors.New("the TIFF does not say where it lies; place it with: gdal_translate -a_ullr WEST NORTH EAST SOUTH IN.tif OUT.tif")
	}
	if kind := keys.find(keyRasterType); *kind == pixelIsPoint {
		r.West, r.North, *kind = r.West-r.CellX/2, r.North+r.CellY/2, pixelIsArea
	}
	r.Degrees = *keys.find(keyModel) == modelGeographic
	return nil
}

func turnNorthUp(r *raster.Raster) {
	backwards, southUp := r.CellX < 0, r.CellY < 0
	if backwards {
		r.West, r.CellX = r.East(), -r.CellX
	}
	if southUp {
		r.North, r.CellY = r.South(), -r.CellY
		slices.Reverse(r.Values)
	}
	if backwards != southUp {
		for row := range slices.Chunk(r.Values, r.Cols) {
			slices.Reverse(row)
		}
	}
}

// calibrate applies GDAL's no-data value, scale and offset.
func (d *directory) calibrate(values []float64, s sample) {
	noData, err := strconv.ParseFloat(strings.TrimSpace(d.text(tagGDALNoDataValue)), 64)
	if err != nil {
		noData = math.NaN()
	} else if s == (sample{floating, 32}) {
		noData = float64(float32(noData))
	}
	scale, offset := d.bandNumber("scale", 1), d.bandNumber("offset", 0)
	for i, value := range values {
		values[i] = float64(raster.Masked(value, noData)*scale) + offset
	}
}

// bandNumber returns an item of the first band's metadata.
func (d *directory) bandNumber(role string, otherwise float64) float64 {
	var metadata struct {
		Item []struct {
			Role  string `xml:"role,attr"`
			Band  string `xml:"sample,attr"`
			Value string `xml:",chardata"`
		}
	}
	_ = xml.Unmarshal([]byte(d.text(tagGDALMetadata)), &metadata) // most files have none
	for _, item := range metadata.Item {
		if value, err := strconv.ParseFloat(item.Value, 64); err == nil && item.Role == role && item.Band == "0" {
			return value
		}
	}
	return otherwise
}
