package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func (c culler) sphereInFrustum() verdict {
	centre, radius := triple{c.column(0), c.column(1), c.column(2)}, c.column(3)
	least := c.leastOverPlanes(func(plane int) Vector { return c.triple(&c.Planes[plane].Normal).dot(centre) })
	magnitude := Add64(Abs64(centre[0]), Abs64(centre[1]), Abs64(centre[2]), radius)
	return frustumVerdict(Add64(least, radius), magnitude, Below64(radius, Float64(0)))
}

func (c culler) boxInFrustum() verdict {
	var middle, half triple
	magnitude, inverted := Zero(), Zero()
	for a := range 3 {
		low, high := c.column(a), c.column(3+a)
		middle[a], half[a] = Mul64(Add64(low, high), Float64(0.5)), Mul64(Sub64(high, low), Float64(0.5))
		magnitude, inverted = Add64(magnitude, Add64(Abs64(middle[a]), half[a])), Or(inverted, Below64(high, low))
	}
	for a := range half {
		half[a] = Spill(half[a])
	}
	least := c.leastOverPlanes(func(plane int) Vector {
		return Add64(c.triple(&c.Planes[plane].Normal).dot(middle), c.triple(&c.Planes[plane].Size).dot(half))
	})
	return frustumVerdict(least, magnitude, inverted)
}

func (c culler) triple(v *[3]float64) triple {
	return triple{c.broadcast(&v[0]), c.broadcast(&v[1]), c.broadcast(&v[2])}
}

func (c culler) leastOverPlanes(along func(plane int) Vector) (least Vector) {
	for plane := range c.Planes {
		distance := Add64(along(plane), c.broadcast(&c.Planes[plane].Offset))
		if plane > 0 {
			distance = Min64(least, distance)
		}
		least = distance
	}
	return least
}

// frustumVerdict doubts the faulty lanes, since a mask is a NaN.
func frustumVerdict(value, magnitude, faulty Vector) verdict {
	bound := Add64(Mul64(magnitude, Float64(kernel.FrustumEpsilon)), Float64(kernel.CullFloor))
	return estimate{value, Or(bound, faulty)}.verdict()
}
