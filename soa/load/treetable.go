package load

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
)

// Trees returns the scene's trees as a table that reads as the same trees, without their labels.
// Its columns have their own names and units, so its rows can be moved or shared out among scenes.
// A tree that was given no z has none.
func (s *Scene) Trees() Table {
	c, n := &s.Crowns, len(s.trees)
	z, top, base, wide, trunk := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	density, share, form := make([]float64, n), make([]float64, n), make([]string, n)
	copy(density, c.LAD)
	copy(share, c.Transmit)
	forms := [...]string{soa.Ellipsoidal: "8E", soa.Paraboloidal: "4P", soa.Conical: "cone", soa.Cylindrical: "cylinder"}
	for row, t := range s.trees {
		if z[row] = t.foot; t.onGround {
			z[row] = math.NaN()
		}
		top[row], base[row], wide[row] = c.Top[row]-t.foot, c.Base[row]-t.foot, c.Widest[row]-t.foot
		if form[row] = forms[c.Profile[row]]; t.trunk >= 0 {
			trunk[row] = 200 * s.Cones.BaseRadius[t.trunk] * s.LengthUnit
		}
	}
	table := Table{{Name: crownType.Name, Labels: form}}
	add := func(names columns, values ...[]float64) {
		for i, column := range names {
			table = append(table, Column{Name: column.Name, Numbers: values[i]})
		}
	}
	add(position, slices.Clone(c.X), slices.Clone(c.Y), z)
	add(compass, slices.Clone(c.North), slices.Clone(c.East), slices.Clone(c.South), slices.Clone(c.West))
	add(columns{height, crownBase, widest, diameter, crownLAD, transmit}, top, base, wide, trunk, density, share)
	return table
}
