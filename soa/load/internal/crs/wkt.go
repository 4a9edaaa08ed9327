package crs

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

const quoted, figure = `\[\s*"([^"]*)"\s*`, `,\s*([-+.\deE]+)`

var (
	verticalPart = regexp.MustCompile(`VERT_?CR?S\[`)
	geographic   = regexp.MustCompile(`GEO[GD]CR?S\[|(?i:^projection\s+geographic)`)
	projected    = regexp.MustCompile(`PROJCR?S` + quoted)
	ownCode      = regexp.MustCompile(`(?:AUTHORITY|ID)\[\s*"EPSG"\s*,\s*"?(\d+)"?\s*\]\s*\]\s*,?\s*$`)
	method       = regexp.MustCompile(`(?:PROJECTION|METHOD)` + quoted)
	parameter    = regexp.MustCompile(`PARAMETER` + quoted + figure)
	unit         = regexp.MustCompile(`UNIT` + quoted + figure)
	ellipsoid    = regexp.MustCompile(`(?:SPHEROID|ELLIPSOID)` + quoted + figure)
	meridian     = regexp.MustCompile(`PRIMEM` + quoted + figure)
	arcInfo      = regexp.MustCompile(`(?is)^projection\s+(\w+)(?:.*\bunits\s+(feet|meters))?`)
	punctuation  = regexp.MustCompile(`[^a-z0-9]+`)
)

// methods are parts of the names that EPSG, GDAL and ESRI give to the families. The first match counts.
var methods = []struct {
	part   string
	family Family
}{
	{"orientated", ""}, {"azimuthcenter", Local}, {"obliquemercatorvariantb", Local}, {"obliquemercator", ""},
	{"transversemercator", TransverseMercator}, {"gauss", TransverseMercator}, {"cassini", TransverseMercator},
	{"mercator", Mercator}, {"conformal", ConformalConic}, {"albers", EqualAreaConic}, {"stereographic", Stereographic},
	{"azimuthalequalarea", EqualAreaAzimuthal}, {"azimuthalequidistant", Equidistant}, {"sinusoidal", Sinusoidal},
	{"cylindricalequalarea", EqualAreaCylindrical}, {"equidistantcylindrical", Equirectangular},
	{"equirectangular", Equirectangular}, {"platecarree", Equirectangular},
}

// OfWKT reads well-known text in any of its dialects, and the unit of the older .prj of Arc/Info.
func OfWKT(wkt string) (s System) {
	heights := 0.0
	if at := verticalPart.FindStringIndex(wkt); at != nil {
		wkt, heights = wkt[:at[0]], lastUnit(wkt[at[0]:])
	}
	name, old := projected.FindStringSubmatch(wkt), arcInfo.FindStringSubmatch(wkt)
	switch {
	case name != nil:
		s = ofProjected(wkt, name[1])
	case geographic.MatchString(wkt):
		s.Degrees = true
	case old != nil:
		s.Name, s.SideUnit = old[1], map[string]float64{"feet": SurveyFoot, "meters": 1}[strings.ToLower(old[2])]
	default:
		s.SideUnit = lastUnit(wkt)
	}
	s.HeightUnit = heights
	return s
}

func ofProjected(wkt, name string) (s System) {
	if match := ownCode.FindStringSubmatch(wkt); match != nil {
		code, _ := strconv.Atoi(match[1])
		if s = OfCode(code); s.SideUnit != 0 {
			return s
		}
	}
	s = System{Name: name, SideUnit: lastUnit(wkt), Radius: figureIn(ellipsoid, wkt)}
	how := method.FindStringSubmatch(wkt)
	if how == nil || figureIn(meridian, wkt) != 0 { // off Greenwich, the angles may be in grads
		return s
	}
	for _, m := range methods {
		if strings.Contains(plain(how[1]), m.part) {
			s.Family = m.family
			break
		}
	}
	for _, match := range parameter.FindAllStringSubmatch(wkt, -1) {
		value, _ := strconv.ParseFloat(match[2], 64)
		s.set(plain(match[1]), value)
	}
	s.SettlePole()
	return s
}

// set takes a parameter of the projection, by any of its names.
func (s *System) set(name string, value float64) {
	has := func(part string) bool { return strings.Contains(name, part) }
	switch {
	case has("easting"):
		s.Easting = value * cmp.Or(s.SideUnit, 1)
	case has("northing"):
		s.Northing = value * cmp.Or(s.SideUnit, 1)
	case has("scale"):
		s.Scale = value
	case has("parallel2"), has("2nd"):
		s.Parallels[1] = value
	case has("parallel"):
		s.Parallels[0] = value
	case has("latitude"):
		s.Latitude = value
	case has("longitude"), has("meridian"):
		s.Longitude = value
	}
}

// SettlePole is for a projection that was read from a file, where GDAL gives the true parallel of a polar
// stereographic map as its origin, and no scale.
func (p *Projection) SettlePole() {
	if p.Family == Stereographic && p.Parallels[0] == 0 && (p.Scale == 0 || p.Scale == 1) && max(p.Latitude, -p.Latitude) >= 60 {
		p.Parallels[0] = p.Latitude
	}
}

func plain(name string) string { return punctuation.ReplaceAllString(strings.ToLower(name), "") }

func figureIn(pattern *regexp.Regexp, wkt string) (value float64) {
	if match := pattern.FindStringSubmatch(wkt); match != nil {
		value, _ = strconv.ParseFloat(match[2], 64)
	}
	return value
}

func lastUnit(wkt string) float64 {
	if metres := figureIn(unit, wkt[max(0, strings.LastIndex(wkt, "UNIT[")):]); metres >= 1e-3 && metres <= 1e4 {
		return metres
	}
	return 0
}
