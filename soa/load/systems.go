package load

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/crs"
	"github.com/gazegrid/gazegrid/soa/load/internal/geotiff"
	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
)

// CoordinateSystem is what a raster says of its coordinates, kept so that maps can say the same.
type CoordinateSystem struct {
	// The content of a GeoTIFF's three tags, with cells as areas.
	GeoKeys    []uint16
	GeoDoubles []float64
	GeoText    string

	// WKT is the system as a .prj or .aux.xml beside the raster states it, which may be in the older form of Arc/Info.
	WKT string
}

// systemOfCode returns a projected one of EPSG's, or nil if a GeoTIFF cannot state it.
func systemOfCode(code int) *CoordinateSystem {
	if keys := geotiff.KeysOf(code); keys != nil {
		return &CoordinateSystem{GeoKeys: keys}
	}
	return nil
}

// EPSG returns the system's number in EPSG's register, or zero if it states none.
func (c *CoordinateSystem) EPSG() int {
	if c == nil {
		return 0
	}
	return cmp.Or(crs.OfWKT(c.WKT).Code, geotiff.Keys{Directory: c.GeoKeys, Doubles: c.GeoDoubles, Text: c.GeoText}.System().Code)
}

// Site is a place on Earth, in degrees. One from a coordinate system is good to about a third of a degree.
type Site struct {
	Latitude, Longitude float64
	North               float64 // the compass bearing of +Y, to about a tenth of a degree
}

// DegreesFrom returns how far the site is from another place, in degrees of arc.
func (s *Site) DegreesFrom(latitude, longitude float64) float64 {
	return crs.Apart(s.Latitude, s.Longitude, latitude, longitude)
}

// placed is a file's coordinate system.
type placed struct {
	crs.System
	file string
}

// locate takes the scene's site from the first file that states a system, and refuses one in another.
// Advice returns the command that takes the file to a system.
func (b *builder) locate(f file, r crs.System, x, y float64, advice func(target string) string) error {
	switch first := b.located; {
	case r.Name == "" && r.SideUnit == 0:
	case first != nil && !first.Agrees(r, x, y):
		name := func(s crs.System) string { return cmp.Or(s.Name, fmt.Sprintf("in units of %g m", s.SideUnit)) }
		target := "SYSTEM"
		if first.Code != 0 {
			target = first.Name
		}
		return fmt.Errorf("its coordinate system is %s, and that of %s is %s; match them with: %s",
			name(r), first.file, name(first.System), advice(target))
	case first == nil || first.Name == "":
		b.located = &placed{r, nameOf(f.path)}
		if place, known := r.Locate(x, y); known {
			b.Site = &Site{place.Latitude, place.Longitude, place.North}
		}
	}
	return nil
}

// How far lengths on a map may be off. National and continental grids stay within the first.
const slightStretch, grossStretch = 0.02, 0.1

// fitForScene gives a raster one unit, or says how to mend one that no scene can use.
func (f file) fitForScene(r *raster.Raster) error {
	x, y := r.Middle()
	if r.Degrees {
		return errors.New("the raster is in degrees; project it to metres with: " + f.warp(utmZone(x, y)))
	}
	if place, known := r.Locate(x, y); known {
		advice := "project it with: " + f.warp(utmZone(place.Longitude, place.Latitude))
		stretch := fmt.Sprintf("%.2f times too long", place.Stretch)
		if place.Stretch < 1 {
			stretch = fmt.Sprintf("only %.2f times their true length", place.Stretch)
		}
		switch off := math.Abs(math.Log(place.Stretch)); {
		case r.Family == crs.Mercator && place.Stretch > 1.01:
			return fmt.Errorf("the raster is in Mercator, whose lengths here are %s; %s", stretch, advice)
		case off > grossStretch:
			return fmt.Errorf("the raster is in %s, whose lengths here are %s; %s", r.Name, stretch, advice)
		case off > slightStretch:
			r.Warnings = append(r.Warnings, fmt.Sprintf("in %s, lengths here are %s; if that matters, %s", r.Name, stretch, advice))
		}
	}
	if r.Rotated {
		return fmt.Errorf("the raster is rotated; turn it north up with: gdalwarp %q upright.tif", f.nameForGDAL())
	}
	r.MatchUnits()
	return nil
}

func (f file) warp(target string) string {
	return fmt.Sprintf("gdalwarp -t_srs %s -r bilinear %q metres.tif", target, f.nameForGDAL())
}

func (f file) nameForGDAL() string {
	switch {
	case f.path == standardInput:
		return "/vsistdin/"
	case strings.HasSuffix(strings.ToLower(f.path), ".gz"):
		return "/vsigzip/" + f.path
	}
	return f.path
}

// utmZone returns the system of the zone at a place.
func utmZone(longitude, latitude float64) string {
	const north, south = 32601, 32701
	zone := int(math.Mod(longitude+540, 360) / 6)
	if latitude < 0 {
		return fmt.Sprint("EPSG:", south+zone)
	}
	return fmt.Sprint("EPSG:", north+zone)
}
