package crs

import (
	"cmp"
	"math"
)

// Family is a kind of projection, by PROJ's name for it. The empty one is unknown.
type Family string

// The families.
const (
	TransverseMercator   Family = "tmerc"
	Mercator             Family = "merc"
	ConformalConic       Family = "lcc"
	EqualAreaConic       Family = "aea"
	Stereographic        Family = "stere"
	EqualAreaAzimuthal   Family = "laea"
	Equidistant          Family = "aeqd"
	Equirectangular      Family = "eqc"
	EqualAreaCylindrical Family = "cea"
	Sinusoidal           Family = "sinu"

	// Local stands for any other projection of a small region: a stereographic one that touches it at its middle.
	Local Family = "local"
)

// Projection maps the globe onto a plane. The globe is taken as a sphere, which is near enough to tell
// where a map lies, where its north is and how it is stretched.
type Projection struct {
	Family              Family
	Latitude, Longitude float64    // of the origin, in degrees
	Parallels           [2]float64 // where the scale is true
	Scale               float64    // zero is 1
	Easting, Northing   float64    // of the origin, in metres
	Turn                float64    // the bearing of +Y there
}

// Place is a point of a map.
type Place struct {
	Latitude, Longitude float64
	North               float64 // the compass bearing of +Y, to a hundredth of a degree
	Stretch             float64 // a length on the map over that on the ground, in the direction that is worst
}

const (
	degree = math.Pi / 180
	earth  = 6378137 // metres
)

// Locate returns the place of a point, if the projection is known and has it on the globe.
func (s System) Locate(x, y float64) (_ Place, known bool) {
	const step = 1e-7 // of the globe's radius
	unit := cmp.Or(s.SideUnit, 1)
	x, y = (x*unit-s.Easting)/earth, (y*unit-s.Northing)/earth
	latitude, longitude := s.invert(x, y)
	onGround := func(dx, dy float64) (east, north float64) {
		lat, lon := s.invert(x+dx*step, y+dy*step)
		return math.Remainder(lon-longitude, 2*math.Pi) * math.Cos(latitude) / step, (lat - latitude) / step
	}
	a, c := onGround(1, 0)
	b, d := onGround(0, 1)
	// The axes of Tissot's ellipse are the singular values of that matrix.
	sum, difference := math.Hypot(a+d, c-b)/2, math.Hypot(a-d, c+b)/2
	stretch := 1 / (sum - difference)
	if least := 1 / (sum + difference); stretch*least < 1 {
		stretch = least
	}
	return Place{
		Latitude: latitude / degree, Longitude: math.Remainder(s.Longitude+longitude/degree, 360),
		North: math.Round(100*math.Atan2(b, a)/degree)/100 + 0, Stretch: stretch,
	}, math.Abs(latitude) <= math.Pi/2 && stretch > 0 && !math.IsInf(stretch, 0)
}

// invert takes a point in radii of the globe, and returns radians, with the longitude counted from the
// origin. The formulas are those for the sphere in Snyder's "Map Projections: A Working Manual".
func (p Projection) invert(x, y float64) (latitude, longitude float64) {
	origin, parallel, scale := p.Latitude*degree, p.Parallels[0]*degree, cmp.Or(p.Scale, 1)
	if p.Family == Stereographic && parallel != 0 {
		origin, scale = math.Copysign(math.Pi/2, parallel), (1+math.Sin(math.Abs(parallel)))/2
	}
	sin, cos := math.Sincos(p.Turn * degree)
	x, y = (x*cos+y*sin)/scale, (y*cos-x*sin)/scale
	switch width := math.Cos(parallel); p.Family {
	case TransverseMercator:
		return math.Asin(math.Sin(y+origin) / math.Cosh(x)), math.Atan2(math.Sinh(x), math.Cos(y+origin))
	case Mercator:
		return math.Atan(math.Sinh(y / width)), x / width
	case Equirectangular:
		return y + origin, x / width
	case EqualAreaCylindrical:
		return math.Asin(y * width), x / width
	case Sinusoidal:
		return y, x / math.Cos(y)
	case Stereographic, Local:
		return azimuthal(origin, 2*math.Atan(math.Hypot(x, y)/2), x, y)
	case EqualAreaAzimuthal:
		return azimuthal(origin, 2*math.Asin(math.Hypot(x, y)/2), x, y)
	case Equidistant:
		return azimuthal(origin, math.Hypot(x, y), x, y)
	case ConformalConic, EqualAreaConic:
		return p.conic(x, y)
	}
	return math.NaN(), math.NaN()
}

// azimuthal returns the place that is an arc away from the origin, in the direction of x, y.
func azimuthal(origin, arc, x, y float64) (latitude, longitude float64) {
	east, north := math.Sincos(math.Atan2(x, y))
	sin, cos := math.Sincos(arc)
	up, out := cos*math.Sin(origin)+north*sin*math.Cos(origin), cos*math.Cos(origin)-north*sin*math.Sin(origin)
	return math.Atan2(up, math.Hypot(east*sin, out)), math.Atan2(east*sin, out)
}

func (p Projection) conic(x, y float64) (latitude, longitude float64) {
	origin, first := p.Latitude*degree, cmp.Or(p.Parallels[0], p.Parallels[1], p.Latitude)*degree
	second := cmp.Or(p.Parallels[1]*degree, first)
	polar := func(cone, apex float64) (radius, longitude float64) {
		side := math.Copysign(1, cone)
		return side * math.Hypot(x, apex-y), math.Atan2(side*x, side*(apex-y)) / cone
	}
	if p.Family == EqualAreaConic {
		cone := (math.Sin(first) + math.Sin(second)) / 2
		c := 1 + math.Sin(first)*math.Sin(second)
		radius, longitude := polar(cone, math.Sqrt(c-2*cone*math.Sin(origin))/cone)
		return math.Asin((c - radius*radius*cone*cone) / (2 * cone)), longitude
	}
	rise := func(latitude float64) float64 { return math.Tan(math.Pi/4 + latitude/2) }
	cone := math.Sin(first)
	if first != second {
		cone = math.Log(math.Cos(first)/math.Cos(second)) / math.Log(rise(second)/rise(first))
	}
	f := math.Cos(first) * math.Pow(rise(first), cone) / cone
	radius, longitude := polar(cone, f/math.Pow(rise(origin), cone))
	return 2*math.Atan(math.Pow(f/radius, 1/cone)) - math.Pi/2, longitude
}
