// Package crs holds what matters here of a coordinate system: its units, and where on Earth its
// points lie. The facts of EPSG's systems come from a table that generate.py takes from PROJ.
package crs

import (
	_ "embed"
	"math"
	"strconv"
	"strings"
)

// System is a coordinate system. The zero value states nothing.
type System struct {
	// Name is for messages. It is empty unless the system places x and y on Earth.
	Name    string
	Code    int // in EPSG's register, or zero
	Degrees bool

	// SideUnit and HeightUnit are in metres, and zero if they are not stated.
	SideUnit, HeightUnit float64

	// Radius is that of the ellipsoid's equator, or zero. It tells apart the datums that lie far apart.
	Radius float64

	Projection
}

// Units, in metres.
const (
	Foot       = 0.3048
	SurveyFoot = 1200.0 / 3937
)

//go:embed epsg.csv
var register string

// OfCode returns one of EPSG's systems, projected or vertical; for a compound one, its projected part with the unit of its heights.
// Of an unknown code it has only the name.
func OfCode(code int) System {
	s := System{Name: "EPSG:" + strconv.Itoa(code), Code: code}
	_, rest, found := strings.Cut(register, "\n"+strconv.Itoa(code)+",")
	if !found {
		return s
	}
	row, _, _ := strings.Cut(rest, "\n")
	cells := strings.Split(row, ",")
	switch cells[0] {
	case "unprojected":
		s.Degrees = true
		return s
	case "compound":
		level, _ := strconv.Atoi(cells[1])
		vertical, _ := strconv.Atoi(cells[2])
		s = OfCode(level)
		s.HeightUnit = OfCode(vertical).HeightUnit
		return s
	}
	p := &s.Projection
	for i, number := range []*float64{&s.SideUnit, &s.Radius, &p.Latitude, &p.Longitude, &p.Parallels[0], &p.Parallels[1], &p.Scale, &p.Easting, &p.Northing, &p.Turn} {
		if i+1 < len(cells) {
			*number, _ = strconv.ParseFloat(cells[i+1], 64) // an empty cell is zero
		}
	}
	if p.Family = Family(cells[0]); p.Family == "vertical" {
		return System{HeightUnit: s.SideUnit}
	}
	return s
}

// Agrees reports whether two systems may be taken for one around a point. It goes by what both state.
func (s System) Agrees(other System, x, y float64) bool {
	const near = 1e-4 // degrees
	differ := func(a, b, by float64) bool { return a != 0 && b != 0 && math.Abs(a-b) > by }
	here, known := s.Locate(x, y)
	there, alsoKnown := other.Locate(x, y)
	switch {
	case s.Code != 0 && s.Code == other.Code:
		return true
	case differ(s.SideUnit, other.SideUnit, 1e-5), differ(s.Radius, other.Radius, 3):
		return false
	case !known || !alsoKnown:
		return s.Code == 0 || other.Code == 0
	case (s.Family == Local) != (other.Family == Local): // one is an approximation
		return Apart(here.Latitude, here.Longitude, there.Latitude, there.Longitude) < 0.1
	}
	return Apart(here.Latitude, here.Longitude, there.Latitude, there.Longitude) < near
}

// Apart returns the angle between two places on the globe. All are in degrees.
func Apart(latitude1, longitude1, latitude2, longitude2 float64) float64 {
	north, east := math.Sin((latitude2-latitude1)*degree/2), math.Sin((longitude2-longitude1)*degree/2)
	return 2 * math.Asin(math.Sqrt(min(north*north+math.Cos(latitude1*degree)*math.Cos(latitude2*degree)*east*east, 1))) / degree
}
