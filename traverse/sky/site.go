package sky

import (
	"fmt"
	"math"
	"time"

	"github.com/gazegrid/gazegrid/soa"
)

const degree = math.Pi / 180

// Site places a scene on the Earth. Its angles are degrees.
type Site struct {
	Latitude  float64 // north of the equator, -90 to 90
	Longitude float64 // east of Greenwich, -180 to 360
	North     float64 // the compass bearing of the scene's +Y: 90 if it points east
}

// Validate reports the first fault of the site, or nil if it has none.
func (s Site) Validate() error {
	switch {
	case !(math.Abs(s.Latitude) <= 90):
		return fmt.Errorf("site: the latitude is %g; it must be from -90 to 90", s.Latitude)
	case !(s.Longitude >= -180 && s.Longitude <= 360):
		return fmt.Errorf("site: the longitude is %g; it must be from -180 to 360", s.Longitude)
	case !(math.Abs(s.North) <= 360):
		return fmt.Errorf("site: the bearing of +Y is %g; it must be from -360 to 360", s.North)
	}
	return nil
}

// Sun returns where the centre of the sun stands, without refraction: its azimuth clockwise from
// true north, and its zenith angle, which is over 90 at night. It is good to 0.03 degrees from
// 1900 to 2100. North plays no part.
func (s Site) Sun(t time.Time) (azimuth, zenith float64) {
	d := s.locate(epochDays(t)).dir
	return math.Mod(math.Atan2(d.X, d.Y)/degree+360, 360), math.Atan2(math.Hypot(d.X, d.Y), d.Z) / degree
}

// Towards returns the unit direction in the scene of an azimuth and a zenith angle.
func (s Site) Towards(azimuth, zenith float64) soa.Vec {
	east, north := math.Sincos((azimuth - s.North) * degree)
	level, up := math.Sincos(zenith * degree)
	return soa.Vec{X: level * east, Y: level * north, Z: up}
}

// turn takes a direction from the compass to the scene.
func (s Site) turn(d soa.Vec) soa.Vec {
	sin, cos := math.Sincos(s.North * degree)
	return soa.Vec{X: d.X*cos - d.Y*sin, Y: d.X*sin + d.Y*cos, Z: d.Z}
}

// epochDays counts the days since noon UTC on 1 January 2000.
func epochDays(t time.Time) float64 {
	const epoch = 946728000
	return (float64(t.Unix()-epoch) + float64(t.Nanosecond())/1e9) / 86400
}

// position is the sun at one moment.
type position struct {
	dir         soa.Vec // east, north and up
	declination float64 // radians
	hourAngle   float64 // radians after noon, from -pi to pi
}

// locate follows Meeus, Astronomical Algorithms, chapters 12, 13 and 25. Universal time stands in
// for dynamical time, and parallax is left out; each costs under 0.003 degrees.
func (s Site) locate(days float64) position {
	centuries := days / 36525
	sinAnomaly, cosAnomaly := math.Sincos((357.52911 + 35999.05029*centuries) * degree)
	centre := sinAnomaly * (1.914602 - 0.004817*centuries + 0.039986*cosAnomaly + 0.000289*(3-4*sinAnomaly*sinAnomaly))
	sinNode, cosNode := math.Sincos((125.04 - 1934.136*centuries) * degree)
	nutation := -0.00478 * sinNode
	const aberration = -0.00569
	longitude := 280.46646 + (36000.76983+0.0003032*centuries)*centuries + centre + aberration + nutation
	sinLongitude, cosLongitude := math.Sincos(longitude * degree)
	sinTilt, cosTilt := math.Sincos((23.439291 - 0.0130042*centuries + 0.00256*cosNode) * degree)
	sidereal := 280.46061837 + 360.98564736629*days + 0.000387933*centuries*centuries + nutation*cosTilt
	sinSidereal, cosSidereal := math.Sincos((sidereal + s.Longitude) * degree)

	// The sun's parts along the Earth's axis, towards the meridian and towards the west.
	polar := sinTilt * sinLongitude
	meridian := cosSidereal*cosLongitude + sinSidereal*cosTilt*sinLongitude
	west := sinSidereal*cosLongitude - cosSidereal*cosTilt*sinLongitude
	sinLatitude, cosLatitude := math.Sincos(s.Latitude * degree)
	return position{
		dir:         soa.Vec{X: -west, Y: cosLatitude*polar - sinLatitude*meridian, Z: sinLatitude*polar + cosLatitude*meridian},
		declination: math.Asin(polar),
		hourAngle:   math.Atan2(west, meridian),
	}
}
