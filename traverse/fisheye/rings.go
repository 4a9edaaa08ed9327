package fisheye

import (
	"fmt"
	"math"
)

// Ring is the part of the sky between two zenith angles, in degrees.
type Ring struct {
	From, To float64
	Gap      float64 // its mean transmittance by solid angle: the gap fraction
}

// Openness returns the mean transmittance of the hemisphere, each pixel counted by its solid angle.
func (p *Picture) Openness() float64 { return p.rings(1)[0].Gap }

// Rings cuts the hemisphere into n rings of equal width, from the zenith down. A ring must be at
// least a pixel wide.
func (p *Picture) Rings(n int) ([]Ring, error) {
	if most := max(p.Size/2, 1); n < 1 || n > most {
		return nil, fmt.Errorf("fisheye: a picture of %d pixels takes from 1 to %d rings, not %d", p.Size, most, n)
	}
	return p.rings(n), nil
}

func (p *Picture) rings(n int) []Ring {
	open, all := make([]float64, n), make([]float64, n)
	for pixel, gap := range p.Gaps {
		if math.IsNaN(gap) {
			continue
		}
		zenith, solidAngle := math.Hypot(p.offset(pixel%p.Size, pixel/p.Size)), 1.0
		if zenith > 0 {
			solidAngle = math.Sin(zenith*degree) / (zenith * degree)
		}
		ring := min(int(zenith/90*float64(n)), n-1)
		open[ring] += float64(solidAngle * gap)
		all[ring] += solidAngle
	}
	rings := make([]Ring, n)
	for i := range rings {
		rings[i] = Ring{90 * float64(i) / float64(n), 90 * float64(i+1) / float64(n), open[i] / all[i]}
	}
	return rings
}

// LeafAreaIndex returns the effective leaf area index by Miller's integral over the given rings:
//
//	2 * sum(-ln(Gap) * cos(z) * w)
//
// with z the zenith angle of a ring's middle, and weights w in proportion to sin(z) times its width
// that add up to 1. It is +Inf if a ring is wholly dark, and NaN if there are none. Leave out the
// lowest rings where terrain fills them or an open side lets light in.
func LeafAreaIndex(rings []Ring) float64 {
	sum, weights := 0.0, 0.0
	for _, r := range rings {
		sin, cos := math.Sincos((r.From + r.To) / 2 * degree)
		weight := sin * (r.To - r.From)
		sum, weights = sum-float64(math.Log(r.Gap)*cos*weight), weights+weight
	}
	return 2 * sum / weights
}
