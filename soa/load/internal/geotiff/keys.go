package geotiff

import (
	"cmp"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/crs"
)

// Keys is a coordinate system: the content of the three tags that state it.
// It is restated for cells that are areas, as a raster's are.
type Keys struct {
	Directory []uint16
	Doubles   []float64
	Text      string
}

// The keys that are read, and their values.
const (
	keyModel        = 1024
	keyRasterType   = 1025
	keyGeographic   = 2048
	keyRadius       = 2057
	keyProjected    = 3072
	keyConversion   = 3074
	keyMethod       = 3075
	keySideUnit     = 3076
	keySideUnitSize = 3077
	keyParallel     = 3078
	keyVertical     = 4096
	keyHeightUnit   = 4099

	modelGeographic = 2
	pixelIsArea     = 1
	pixelIsPoint    = 2
	userDefined     = 32767
)

// A parameter of a projection has a key for each kind of origin.
var (
	keysLongitude = []uint16{3080, 3084, 3088, 3095}
	keysLatitude  = []uint16{3081, 3085, 3089}
	keysEasting   = []uint16{3082, 3086, 3090}
	keysNorthing  = []uint16{3083, 3087, 3091}
	keysScale     = []uint16{3092, 3093}
)

var (
	units    = map[uint16]float64{9001: 1, 9002: crs.Foot, 9003: crs.SurveyFoot}
	families = map[uint16]crs.Family{
		1: crs.TransverseMercator, 7: crs.Mercator, 8: crs.ConformalConic, 9: crs.ConformalConic, 10: crs.EqualAreaAzimuthal,
		11: crs.EqualAreaConic, 12: crs.Equidistant, 14: crs.Stereographic, 15: crs.Stereographic, 16: crs.Stereographic,
		17: crs.Equirectangular, 18: crs.TransverseMercator, 24: crs.Sinusoidal, 28: crs.EqualAreaCylindrical, 9815: crs.Local,
	}
)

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

// number returns the first of some keys that the file has, or zero.
func (k Keys) number(keys ...uint16) float64 {
	for _, key := range keys {
		for i := 4; i+3 < len(k.Directory); i += 4 {
			if at := int(k.Directory[i+3]); k.Directory[i] == key && k.Directory[i+1] == tagGeoDoubles && at < len(k.Doubles) {
				return k.Doubles[at]
			}
		}
	}
	return 0
}

// KeysOf returns the directory that states a projected system of EPSG's, or nil if its code does not fit.
func KeysOf(code int) []uint16 {
	const projected = 1
	if code <= 0 || code >= userDefined {
		return nil
	}
	return []uint16{1, 1, 0, 3, keyModel, 0, 1, projected, keyRasterType, 0, 1, pixelIsArea, keyProjected, 0, 1, uint16(code)}
}

// System returns what the keys state.
func (k Keys) System() (s crs.System) {
	model, projected := *k.find(keyModel), *k.find(keyProjected)
	_, wkt, cited := strings.Cut(k.Text, "ESRI PE String = ")
	switch {
	case model == modelGeographic || model == 0 && projected == 0 && *k.find(keyGeographic) != 0:
		s.Degrees = true
	case projected != 0 && projected != userDefined:
		s = crs.OfCode(int(projected))
	case cited:
		s = crs.OfWKT(strings.TrimRight(wkt, "|\x00"))
	case projected == userDefined:
		s = k.ownProjection()
	}
	s.SideUnit = cmp.Or(units[*k.find(keySideUnit)], s.SideUnit)
	s.HeightUnit = cmp.Or(units[*k.find(keyHeightUnit)], crs.OfCode(int(*k.find(keyVertical))).HeightUnit, s.HeightUnit)
	return s
}

// ownProjection reads a projection that the keys spell out.
func (k Keys) ownProjection() crs.System {
	const northernZones, southernZones, toSystems = 16000, 16100, 16600 // EPSG's conversions for UTM
	name, _, _ := strings.Cut(k.Text, "|")
	s := crs.System{Name: cmp.Or(name, "a system of its own"), SideUnit: cmp.Or(units[*k.find(keySideUnit)], k.number(keySideUnitSize)), Radius: k.number(keyRadius)}
	if code := int(*k.find(keyConversion)); code > northernZones && code <= southernZones+60 {
		s.Projection = crs.OfCode(code + toSystems).Projection
		return s
	}
	unit := cmp.Or(s.SideUnit, 1)
	s.Projection = crs.Projection{
		Family: families[*k.find(keyMethod)], Latitude: k.number(keysLatitude...), Longitude: k.number(keysLongitude...),
		Parallels: [2]float64{k.number(keyParallel), k.number(keyParallel + 1)}, Scale: k.number(keysScale...),
		Easting: unit * k.number(keysEasting...), Northing: unit * k.number(keysNorthing...),
	}
	s.SettlePole()
	return s
}
