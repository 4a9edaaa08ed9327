package kernel

import "math"

// Planes bound a frustum. A point p is on the inner side of one if Normal·p + Offset is not negative.
type Planes [6]struct {
	Normal, Size [3]float64 // of unit length; the magnitudes of its components
	Offset       float64
}

// FrustumEpsilon bounds the error of a distance from a plane, relative to the coordinates in it. It allows for
// the rounding of the planes too.
const FrustumEpsilon = 0x1p-44

// EstimateSphere estimates how far a sphere reaches inside the plane that it is farthest outside.
func (p *Planes) EstimateSphere(x, y, z, radius float64) Estimate {
	least := math.Inf(1)
	for i := range p {
		n := &p[i].Normal
		least = min(least, float64(n[0]*x)+float64(n[1]*y)+float64(n[2]*z)+p[i].Offset)
	}
	return frustumEstimate(least+radius, math.Abs(x)+math.Abs(y)+math.Abs(z)+radius)
}

// EstimateBox is like EstimateSphere, for a box between two corners.
func (p *Planes) EstimateBox(low, high [3]float64) Estimate {
	var middle, half [3]float64
	magnitude, least := 0.0, math.Inf(1)
	for a := range 3 {
		middle[a], half[a] = float64((low[a]+high[a])*0.5), float64((high[a]-low[a])*0.5)
		magnitude += math.Abs(middle[a]) + half[a]
	}
	dot := func(v, w *[3]float64) float64 { return float64(v[0]*w[0]) + float64(v[1]*w[1]) + float64(v[2]*w[2]) }
	for i := range p {
		least = min(least, dot(&p[i].Normal, &middle)+dot(&p[i].Size, &half)+p[i].Offset)
	}
	return frustumEstimate(least, magnitude)
}

func frustumEstimate(value, magnitude float64) Estimate {
	return Estimate{value, float64(magnitude*FrustumEpsilon) + CullFloor}
}

func (c *Culler) inFrustum(row int) cullVerdict {
	at := &c.Columns
	first := [3]float64{at[0][row], at[1][row], at[2][row]}
	if c.Test == CullSpheres {
		if at[3][row] < 0 {
			return mayPass
		}
		return c.Planes.EstimateSphere(first[0], first[1], first[2], at[3][row]).verdict()
	}
	high := [3]float64{at[3][row], at[4][row], at[5][row]}
	if high[0] < first[0] || high[1] < first[1] || high[2] < first[2] {
		return mayPass
	}
	return c.Planes.EstimateBox(first, high).verdict()
}
