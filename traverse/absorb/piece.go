package absorb

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// form says how points of the unit cube are mapped onto a piece.
type form uint8

const (
	triangle      form = iota // from origin, with the sides u and v
	parallelogram             // the same
	bilinear                  // the same, with its far corner raised by height
	block                     // from origin, with the sides u, v and axis times height
	disc                      // the level section at the origin
	skin                      // the side of a quadric
	volume                    // the inside of one
)

// piece is a part of an object that one map from the unit cube covers.
type piece struct {
	form   form
	origin frame.Vec
	u, v   frame.Vec // of unit length in the round forms
	axis   frame.Vec // of unit length; the normal of a flat piece
	height float64

	// The round forms have four quarters of ellipses as their section. At the share t of the
	// height, their radii along u, v, -u and -v are these times the root of a quadratic in t.
	radii   [4]float64
	profile [3]float64

	size float64 // its area, or that of the leaves in it
}

// sample is a point of a piece.
type sample struct {
	at, normal frame.Vec
	weight     float64 // the area that it stands for
}

// sample appends n points whose weights add up to area. They follow Roberts's R2 sequence in a volume,
// and the golden ratio on a surface, shifted by a seed so that the errors of objects cancel.
func (p *piece) sample(samples []sample, n int, area float64, seed uint64) []sample {
	const plastic = 1.324717957244746
	strides := [2]float64{math.Phi - 1, 0}
	if p.form == block || p.form == volume {
		strides = [2]float64{1 / plastic, 1 / (plastic * plastic)}
	}
	shift := func(part int) float64 { return (float64(seed>>(21*part)&(1<<21-1)) + 0.5) / (1 << 21) }
	first, sum := len(samples), 0.0
	for i := range n {
		b, c := shift(1)+float64(float64(i)*strides[0]), shift(2)+float64(float64(i)*strides[1])
		s := p.point((float64(i)+shift(0))/float64(n), b-math.Floor(b), c-math.Floor(c))
		samples, sum = append(samples, s), sum+s.weight
	}
	if !(sum > 0) {
		return samples[:first]
	}
	for i := range samples[first:] {
		samples[first+i].weight *= area / sum
	}
	return samples
}

// point maps a point of the unit cube. Its weight is in proportion to the map's stretch there.
func (p *piece) point(a, b, c float64) sample {
	switch p.form {
	case triangle:
		a = math.Sqrt(a)
		return sample{p.origin.Add(p.u.Times(a * (1 - b))).Add(p.v.Times(a * b)), p.axis, 1}
	case parallelogram:
		return sample{p.origin.Add(p.u.Times(a)).Add(p.v.Times(b)), p.axis, 1}
	case bilinear:
		normal := p.u.Add(up.Times(b * p.height)).Cross(p.v.Add(up.Times(a * p.height)))
		return sample{p.origin.Add(p.u.Times(a)).Add(p.v.Times(b)).Add(up.Times(a * b * p.height)), unit(normal), length(normal)}
	case block:
		return sample{p.origin.Add(p.u.Times(b)).Add(p.v.Times(c)).Add(p.axis.Times(a * p.height)), p.axis, 1}
	}
	sin, cos := math.Sincos(2 * math.Pi * b)
	ru, rv := p.quarter(cos, sin)
	at := func(t, squared float64) frame.Vec {
		r := math.Sqrt(squared)
		return p.origin.Add(p.axis.Times(t * p.height)).Add(p.u.Times(r * ru * cos)).Add(p.v.Times(r * rv * sin))
	}
	switch p.form {
	case disc:
		return sample{at(0, a*p.squared(0)), p.axis, ru * rv}
	case volume:
		return sample{at(a, c*p.squared(a)), p.axis, ru * rv * p.squared(a)}
	}
	outwards := p.outwards(a, cos, sin)
	return sample{at(a, p.squared(a)), unit(p.u.Times(outwards.X).Add(p.v.Times(outwards.Y)).Add(p.axis.Times(outwards.Z))), length(outwards)}
}

// squared returns the square of the factor on the radii at a share of the height.
func (p *piece) squared(t float64) float64 {
	return max(0, p.profile[0]+float64(t*(p.profile[1]+float64(t*p.profile[2]))))
}

func (p *piece) quarter(cos, sin float64) (ru, rv float64) {
	return p.radii[2*(math.Float64bits(cos)>>63)], p.radii[1+2*(math.Float64bits(sin)>>63)]
}

// outwards returns the skin's normal along u, v and the axis. Its length is the area per unit of t
// and radian.
func (p *piece) outwards(t, cos, sin float64) frame.Vec {
	ru, rv := p.quarter(cos, sin)
	r := p.height * math.Sqrt(p.squared(t))
	return frame.Vec{X: r * rv * cos, Y: r * ru * sin, Z: -(p.profile[1]/2 + float64(t*p.profile[2])) * ru * rv}
}

// measure returns the area or the volume.
func (p *piece) measure() float64 {
	section := math.Pi / 4 * (p.radii[0] + p.radii[2]) * (p.radii[1] + p.radii[3])
	switch p.form {
	case triangle:
		return length(p.u.Cross(p.v)) / 2
	case parallelogram:
		return length(p.u.Cross(p.v))
	case bilinear:
		const near, far = 0.21132486540518713, 0.7886751345948129 // Gauss's two points
		return (p.point(near, near, 0).weight + p.point(near, far, 0).weight + p.point(far, near, 0).weight + p.point(far, far, 0).weight) / 4
	case block:
		return length(p.u.Cross(p.v)) * p.height
	case disc:
		return section * p.squared(0)
	case volume:
		return section * p.height * (p.profile[0] + p.profile[1]/2 + p.profile[2]/3)
	}
	return p.skinArea()
}

// skinArea sums by the midpoint rule: exactly for spheres and cones, and else to about 1e-3.
func (p *piece) skinArea() float64 {
	const rings, spokes = 16, 16
	sum := 0.0
	for spoke := range spokes {
		sin, cos := math.Sincos(2 * math.Pi * (float64(spoke) + 0.5) / spokes)
		for ring := range rings {
			d := p.outwards((float64(ring)+0.5)/rings, cos, sin)
			sum += math.Sqrt(d.Dot(d))
		}
	}
	return sum * 2 * math.Pi / (rings * spokes)
}
