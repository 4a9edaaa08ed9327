package raster

import (
	"encoding/xml"
	"fmt"
	"math"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// Sidecars is the content of the files beside a raster. Any may be empty.
type Sidecars struct {
	Aux        string // .aux.xml, which overrules the raster itself, as it does in GDAL
	Projection string // .prj
	World      string // .tfw
	Mask       string // .msk
}

// Aux is what GDAL and ArcGIS keep in an .aux.xml.
type Aux struct {
	SRS          string
	GeoTransform string
	Bands        []struct {
		Number string `xml:"band,attr"`
		BandText
	} `xml:"PAMRasterBand"`
}

// ReadAux returns an empty Aux if there is no file.
func (s Sidecars) ReadAux() (*Aux, error) {
	aux := new(Aux)
	if content := text.Decode(s.Aux); strings.TrimSpace(content) != "" {
		if err := xml.Unmarshal([]byte(content), aux); err != nil {
			return nil, fmt.Errorf("the .aux.xml beside it is damaged: %w", err)
		}
	}
	return aux, nil
}

// FirstBand returns what the file says of the band that is read.
func (a *Aux) FirstBand() BandText {
	for _, band := range a.Bands {
		if band.Number == "1" {
			return band.BandText
		}
	}
	return BandText{}
}

// Transform places a raster's corners in GDAL's order: x, then its steps per column and per row,
// and the same for y.
type Transform [6]float64

// Transform returns nil if the file has none.
func (a *Aux) Transform() (*Transform, error) {
	return readTransform("the GeoTransform in the .aux.xml", strings.Fields(strings.ReplaceAll(a.GeoTransform, ",", " ")))
}

// WorldTransform returns nil if there is no world file.
func (s Sidecars) WorldTransform() (*Transform, error) {
	w, err := readTransform("the world file", strings.Fields(text.Decode(s.World)))
	if w == nil {
		return nil, err
	}
	// It gives the steps first, and then the centre of the first cell.
	return &Transform{w[4] - (w[0]+w[2])/2, w[0], w[2], w[5] - (w[1]+w[3])/2, w[1], w[3]}, nil
}

func readTransform(source string, words []string) (*Transform, error) {
	if len(words) == 0 {
		return nil, nil
	}
	numbers, _ := text.Numbers(words)
	if len(numbers) != len(Transform{}) {
		return nil, fmt.Errorf("%s beside it is not six numbers", source)
	}
	return (*Transform)(numbers), nil
}

// BandText is how samples become heights, as metadata words it. What is empty is not stated.
type BandText struct{ NoDataValue, Scale, Offset, UnitType string }

// Or fills in what is not stated.
func (b BandText) Or(other BandText) BandText {
	or := func(own, fallback string) string {
		if own = strings.TrimSpace(own); own != "" {
			return own
		}
		return strings.TrimSpace(fallback)
	}
	return BandText{or(b.NoDataValue, other.NoDataValue), or(b.Scale, other.Scale), or(b.Offset, other.Offset), or(b.UnitType, other.UnitType)}
}

// Calibrate applies a band's no-data value, scale, offset and unit. Samples of float32 have a
// no-data value that is rounded likewise.
func (r *Raster) Calibrate(b BandText, single bool) error {
	b = b.Or(BandText{Scale: "1", Offset: "0"})
	noData, isNumber := text.LocalNumber(b.NoDataValue)
	if !isNumber {
		noData = math.NaN()
	} else if single {
		noData = float64(float32(noData))
	}
	factors, err := text.Numbers([]string{b.Scale, b.Offset})
	if err != nil {
		return fmt.Errorf("the scale and offset of the heights: %w", err)
	}
	if factors[0] != 1 || factors[1] != 0 {
		r.widen()
	}
	for i := range r.Len() {
		r.Set(i, Masked(float64(Masked(r.At(i), noData)*factors[0])+factors[1], math.NaN()))
	}
	if unit := unitNamed(b.UnitType); unit != 0 {
		r.HeightUnit = unit
	}
	return nil
}
