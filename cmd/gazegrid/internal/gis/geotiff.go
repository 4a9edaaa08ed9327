package gis

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

type geoTIFF struct {
	w    io.Writer
	cols int
}

// NewGeoTIFF begins a file with a named band of float32 per sky. The system may be nil.
// Its strips are not compressed, so their places are known at once and it needs no seeking.
// It is a BigTIFF if it would pass 4 GB.
func NewGeoTIFF(w io.Writer, m traverse.Map, names []string, system *load.CoordinateSystem) (Raster, error) {
	rowBytes := 4 * uint64(m.Cols) * uint64(len(names))
	tags := slices.Concat(imageTags(m, len(names)), placeTags(m), systemTags(system), bandTags(names))
	header := encodeHeader(tags, m.Rows, rowBytes, classic)
	if uint64(len(header))+uint64(m.Rows)*rowBytes > math.MaxUint32 {
		header = encodeHeader(tags, m.Rows, rowBytes, big)
	}
	_, err := w.Write(header)
	return &geoTIFF{w, m.Cols}, err
}

func (g *geoTIFF) Add(readings [][]float64) error {
	var row []byte
	for first := 0; first < len(readings[0]); first += g.cols {
		row = row[:0]
		for eye := first; eye < first+g.cols; eye++ {
			for _, band := range readings {
				row = binary.LittleEndian.AppendUint32(row, math.Float32bits(cellValue(band[eye])))
			}
		}
		if _, err := g.w.Write(row); err != nil {
			return err
		}
	}
	return nil
}

func imageTags(m traverse.Map, bands int) []tag {
	const uncompressed, blackIsZero, interleaved, floating = 1, 1, 1, 3
	tags := []tag{
		longs(tagWidth, uint32(m.Cols)),
		longs(tagHeight, uint32(m.Rows)),
		shorts(tagBits, slices.Repeat([]uint16{32}, bands)...),
		shorts(tagCompression, uncompressed),
		shorts(tagPhotometric, blackIsZero),
		shorts(tagBands, uint16(bands)),
		longs(tagRowsPerStrip, 1),
		shorts(tagPlanar, interleaved),
		shorts(tagSampleFormat, slices.Repeat([]uint16{floating}, bands)...),
	}
	if bands > 1 {
		tags = append(tags, shorts(tagExtraBands, make([]uint16, bands-1)...))
	}
	return tags
}

func placeTags(m traverse.Map) []tag {
	return []tag{doubles(tagPixelScale, m.Step, cmp.Or(m.StepY, m.Step), 0), doubles(tagTiePoints, 0, 0, 0, m.West, m.North, 0)}
}

func systemTags(system *load.CoordinateSystem) (tags []tag) {
	if system == nil {
		return nil
	}
	keys, text := system.GeoKeys, system.GeoText
	if keys == nil { // ArcGIS and GDAL carry WKT as the citation of a user-defined model
		const model, rasterType, citation, userDefined, pixelIsArea = 1024, 1025, 3073, 32767, 1
		if text = "ESRI PE String = " + system.WKT + "|"; len(text) > math.MaxUint16 {
			return nil
		}
		keys = []uint16{
			1, 1, 0, 3, // the version, and the count of keys
			model, 0, 1, userDefined,
			rasterType, 0, 1, pixelIsArea,
			citation, tagGeoText, uint16(len(text)), 0,
		}
	}
	tags = append(tags, shorts(tagGeoKeys, keys...))
	if len(system.GeoDoubles) > 0 {
		tags = append(tags, doubles(tagGeoDoubles, system.GeoDoubles...))
	}
	if text != "" {
		tags = append(tags, ascii(tagGeoText, text))
	}
	return tags
}

func bandTags(names []string) []tag {
	items := ""
	for band, name := range names {
		items += fmt.Sprintf(`<Item name="DESCRIPTION" sample="%d" role="description">%s</Item>`, band, html.EscapeString(name))
	}
	return []tag{ascii(tagGDALMetadata, "<GDALMetadata>"+items+"</GDALMetadata>"), ascii(tagGDALNoDataValue, strconv.Itoa(noData))}
}
