package raster

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/crs"
)

var (
	surveyName = regexp.MustCompile(`(?i)ftus|us.?survey|f(oo|ee)?t.us\b|\bus.ft`)
	footName   = regexp.MustCompile(`(?i)(\b|_)f(oo|ee)?t(\b|_)`)
)

// unitNamed returns the unit of a band in metres, or zero.
func unitNamed(name string) float64 {
	switch {
	case surveyName.MatchString(name):
		return crs.SurveyFoot
	case footName.MatchString(name):
		return crs.Foot
	}
	return map[string]float64{"m": 1, "metre": 1, "meter": 1, "metres": 1, "meters": 1, "dm": 0.1, "cm": 0.01, "mm": 0.001}[strings.ToLower(name)]
}

// MatchUnits converts the heights to the unit of the sides if both are stated, and warns of any but metres.
func (r *Raster) MatchUnits() {
	name := func(unit float64) string {
		if math.Abs(unit-crs.Foot) < 1e-5 {
			return "feet"
		} else if unit == 1 {
			return "metres"
		}
		return fmt.Sprintf("units of %g m", unit)
	}
	sides, heights := name(r.SideUnit), name(r.HeightUnit)
	switch {
	case r.HeightUnit == 0 || sides == heights:
	case r.SideUnit != 0:
		r.warnf("the heights are converted from %s to %s, the unit of x and y", heights, sides)
		r.widen()
		for i := range r.Values {
			r.Values[i] *= r.HeightUnit / r.SideUnit
		}
		r.HeightUnit = r.SideUnit
	case r.HeightUnit != 1:
		r.warnf("the heights are in %s, and x and y are taken to be so too", heights)
	}
	if r.SideUnit != 0 && r.SideUnit != 1 {
		r.warnf("x and y are in %s, so heights, settings and numbers that name no unit must be too", sides)
	}
}
