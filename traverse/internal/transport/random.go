package transport

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// random is SplitMix64, of Steele, Lea and Flood, 2014. Each path has its own, so it must be small.
type random uint64

// Seed returns a generator's start that follows from some numbers alone.
func Seed(numbers ...uint64) (seed uint64) {
	for _, number := range numbers {
		r := random(seed ^ number)
		seed = r.bits()
	}
	return seed
}

func (r *random) bits() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// uniform is above 0 and below 1.
func (r *random) uniform() float64 { return (float64(int64(r.bits()>>12)) + 0.5) * 0x1p-52 }

// three returns as many such numbers, of 21 bits each.
func (r *random) three() (a, b, c float64) {
	const mask = 1<<21 - 1
	z := int64(r.bits() >> 1)
	return (float64(z&mask) + 0.5) * 0x1p-21, (float64(z>>21&mask) + 0.5) * 0x1p-21, (float64(z>>42) + 0.5) * 0x1p-21
}

// evenly returns the nth of a row of numbers from 0 up to 1 that follow each other by a stride.
func evenly(n int, stride, shift float64) float64 {
	x := shift + float64(float64(n)*stride)
	return x - float64(int(x))
}

// The strides of the golden ratio, and of Roberts's sequence for a square.
const (
	golden            = math.Phi - 1
	plastic, plastic2 = 0.7548776662466927, 0.5698402909980532
)

const azimuths = 512

var circle = func() (points [azimuths][2]float64) {
	for i := range points {
		points[i][0], points[i][1] = math.Sincos(2 * math.Pi * (float64(i) + 0.5) / azimuths)
	}
	return points
}()

// onSphere maps the unit square evenly onto the unit sphere, to 1e-9.
func onSphere(a, b float64) frame.Vec {
	i := int(b * azimuths)
	point, rest := &circle[i%azimuths], (b*azimuths-float64(i)-0.5)*(2*math.Pi/azimuths)
	z := 1 - 2*a
	level := math.Sqrt(1-float64(z*z)) * (1 - float64(rest*rest/2))
	return frame.V(level*(point[1]-float64(rest*point[0])), level*(point[0]+float64(rest*point[1])), z)
}

// lambert maps the unit square onto the unit directions around a unit normal, in proportion to their cosine.
func lambert(normal frame.Vec, a, b float64) frame.Vec {
	v := normal.Add(onSphere(a, b))
	return v.Times(1 / math.Sqrt(v.Dot(v)))
}

// Leaves is how the leaves that fill a solid are tilted, and from which axis. That is zero if they face all ways.
type Leaves struct {
	Angles soa.LeafAngles
	Axis   frame.Vec
}

// Shadow returns G for a unit direction.
func (l *Leaves) Shadow(dir frame.Vec) float64 { return l.Angles.Shadow(dir.Dot(l.Axis)) }

// deWit has, for each distribution, a and k of its density over the tilt, 1 + a cos(k tilt).
var deWit = [...][2]float64{
	soa.Uniform: {}, soa.Planophile: {1, 2}, soa.Erectophile: {-1, 2}, soa.Plagiophile: {-1, 4}, soa.Extremophile: {1, 4},
}

// normal draws that of a leaf which a heading meets, in proportion to the area that it shows.
func (l *Leaves) normal(heading frame.Vec, r *random) frame.Vec {
	switch l.Angles {
	case soa.Spherical:
		a, b, _ := r.three()
		return lambert(heading.Times(-1), a, b)
	case soa.Horizontal:
		return l.Axis
	}
	u, v := l.Axis.Across()
	for {
		share, turn, chance := r.three()
		tilt, density := math.Pi/2, 1.0
		if l.Angles != soa.Vertical {
			tilt = share * math.Pi / 2
			density = (1 + deWit[l.Angles][0]*math.Cos(deWit[l.Angles][1]*tilt)) / 2
		}
		n := onSphere((1-math.Cos(tilt))/2, turn)
		normal := u.Times(n.X).Add(v.Times(n.Y)).Add(l.Axis.Times(n.Z))
		if chance <= density*math.Abs(normal.Dot(heading))+0x1p-21 {
			return normal
		}
	}
}
