package table

import (
	"math"
	"strings"
)

// Unit is what a column is measured in. The zero value accepts any unit, and converts none.
type Unit string

// The units.
const (
	Metres      Unit = "m"
	Centimetres Unit = "cm"
	Share       Unit = "shares of 1"
	Density     Unit = "m2/m3"
	Degrees     Unit = "degrees"
	Energy      Unit = "MJ/m2"
)

var metresIn = map[string]float64{
	"m": 1, "metre": 1, "metres": 1, "meter": 1, "meters": 1,
	"km": 1000, "dm": 0.1, "cm": 0.01, "mm": 0.001,
	"ft": 0.3048, "feet": 0.3048, "in": 0.0254, "inch": 0.0254, "inches": 0.0254, "yd": 0.9144,
	"centimetres": 0.01, "centimeters": 0.01, "millimetres": 0.001, "millimeters": 0.001,
}

var degreesIn = map[string]float64{
	"°": 1, "deg": 1, "degree": 1, "degrees": 1,
	"rad": 180 / math.Pi, "radian": 180 / math.Pi, "radians": 180 / math.Pi,
}

var megajoulesIn = map[string]float64{"mj": 1, "mjm2": 1, "kwh": 3.6, "kwhm2": 3.6}

// size is the same for the spellings of one unit of length or of angle, and zero for any other word.
func size(written string) [2]float64 { return [2]float64{metresIn[written], degreesIn[written]} }

func isMeasure(written string) bool { return size(written) != [2]float64{} }

// ends reports whether a word at the end of a name is a unit for it. So x_deg, a longitude, is no x.
func (u Unit) ends(word string) bool {
	switch {
	case word == "in": // r_in is more often an inner radius than inches
		return u == Centimetres
	case u == "":
		return metresIn[word] != 0
	}
	_, known := u.from(word)
	return known && !isEmpty(word) && strings.Trim(word, "01") != ""
}

// from returns the factor that converts from a unit as a file writes it, in lower case.
func (u Unit) from(written string) (factor float64, known bool) {
	if u == "" || isEmpty(written) {
		return 1, true
	}
	switch name := key(written); u {
	case Share:
		if written == "%" || name == "percent" || name == "pct" {
			return 0.01, true
		}
		return 1, name == "01" || name == "1" || name == "fraction" || name == "share"
	case Degrees:
		return degreesIn[written], degreesIn[written] != 0
	case Energy:
		return megajoulesIn[name], megajoulesIn[name] != 0
	case Density:
		return 1, name == "m2m3" || name == "m1" || name == "1m"
	}
	factor = metresIn[written] / metresIn[string(u)]
	return factor, factor != 0
}

// inSceneUnit reports whether a column's unit gives way to that of a scene which is not in metres.
func (v *values) inSceneUnit() bool {
	return v.sceneUnit != 0 && v.sceneUnit != 1 && (v.column.Unit == Metres || v.column.Unit == Density)
}

// from is [Unit.from] for a scene in any unit. Numbers without a unit are in the scene's already.
func (v *values) from(written string) (factor float64, known bool) {
	factor, known = v.column.Unit.from(written)
	switch {
	case isEmpty(written) || !v.inSceneUnit():
		return factor, known
	case v.column.Unit == Density:
		return factor * v.sceneUnit, known
	case math.Abs(factor/v.sceneUnit-1) < 1e-5: // "ft" is whichever foot the scene has
		return 1, known
	}
	return factor / v.sceneUnit, known
}

// target names what a column is converted to.
func (v *values) target() string {
	if v.inSceneUnit() {
		return "the scene's unit"
	}
	return string(v.column.Unit)
}
