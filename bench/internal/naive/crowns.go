package naive

import (
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
)

// crown is measured from the middle of its widest section. Each pair of extents has the negative
// side first.
type crown struct {
	profile soa.Profile
	centre  vec.V
	x, y, z [2]float64
}

func newCrown(row soa.CrownRow, origin vec.V) crown {
	widest := row.Base
	if row.Profile == soa.Ellipsoidal {
		widest = row.Widest
	}
	return crown{
		profile: row.Profile,
		centre:  vec.New(row.X, row.Y, widest).Minus(origin),
		x:       [2]float64{row.West, row.East},
		y:       [2]float64{row.South, row.North},
		z:       [2]float64{widest - row.Base, row.Top - widest},
	}
}

func (c crown) bounds() ball {
	return ball{c.centre, vec.New(max(c.x[0], c.x[1], c.y[0], c.y[1]), 0, max(c.z[0], c.z[1])).Length()}
}

// width returns the squared width of the section, as a share of the widest, along a ray whose
// height is at + rate t in units of the crown's extent.
func (c crown) width(at, rate float64) quadratic {
	switch c.profile {
	case soa.Ellipsoidal:
		return quadratic{-rate * rate, -2 * at * rate, 1 - at*at}
	case soa.Paraboloidal:
		return quadratic{0, -rate, 1 - at}
	case soa.Conical:
		return square(1-at, -rate, 1)
	}
	return quadratic{c: 1}
}

func (c crown) contains(p vec.V) bool {
	share := func(offset float64, extents [2]float64) float64 {
		if offset < 0 {
			return -offset / extents[0]
		}
		return offset / extents[1]
	}
	p = p.Minus(c.centre)
	x, y, z := share(p.X, c.x), share(p.Y, c.y), share(p.Z, c.z)
	return z < 1 && x*x+y*y < c.width(z, 0).c
}

func (c crown) cuts(from, dir vec.V) []float64 {
	p := from.Minus(c.centre)
	cuts := append(make([]float64, 0, 20), -p.X/dir.X, -p.Y/dir.Y, -p.Z/dir.Z, (c.z[1]-p.Z)/dir.Z)
	for _, x := range c.x {
		for _, y := range c.y {
			section := square(p.X, dir.X, x).plus(square(p.Y, dir.Y, y))
			for _, z := range c.z {
				cuts = append(cuts, section.equals(c.width(p.Z/z, dir.Z/z))...)
			}
		}
	}
	return cuts
}
