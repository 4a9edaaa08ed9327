package load

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// tree is what the box needs to know of a tree, beyond its crown.
type tree struct {
	foot     float64
	onGround bool // the file gives no z, so the foot follows the slope
	trunk    int  // its row among the cones, or -1
}

// crownForm is the meaning of a crown_type.
type crownForm struct {
	profile  soa.Profile
	lopsided bool // the compass radii are kept, not averaged
	twoPart  bool // it is widest at hmax_m
}

var crownForms = map[string]crownForm{
	"": {}, "e": {}, "ellipsoid": {},
	"2e": {twoPart: true},
	"8e": {twoPart: true, lopsided: true},
	"p":  {profile: soa.Paraboloidal}, "paraboloid": {profile: soa.Paraboloidal},
	"4p":       {profile: soa.Paraboloidal, lopsided: true},
	"cone":     {profile: soa.Conical},
	"cylinder": {profile: soa.Cylindrical},
}

// treeRows is the body of a table of trees.
type treeRows struct {
	*table.Rows
	radius *table.Column
}

func (b *builder) addTrees(ctx context.Context, t *table.Table) error {
	rows, density := treeRows{radius: crownRadius}, crownLAD
	if !t.Has(crownRadius) && t.Has(radius) {
		rows.radius = radius
	}
	if t.Has(lad) && !t.Has(crownLAD) {
		density = lad
	}
	required, radiusColumns := columns{position[0], position[1], height, crownBase}, columns{rows.radius}
	if t.Has(compass...) {
		radiusColumns = compass
	}
	if err := t.RequireFor("trees", slices.Concat(required, radiusColumns)...); err != nil {
		return err
	}
	sizes := append(columns{rows.radius, widest, diameter}, compass...)
	var err error
	if rows.Rows, err = t.Read(ctx, required, append(sizes, withID(t, position[2], density, transmit, crownType, species, group)...)...); err != nil {
		return err
	}
	if err := refuseNegative(rows.Rows, append(sizes, height, crownBase)...); err != nil {
		return err
	}
	first := b.Crowns.Len()
	b.list(soa.Crown, first, first+rows.Len())
	b.stands = append(b.stands, stand{b.reading, rows.Rows, first})
	for row := range rows.Len() {
		if err := b.addTree(rows, row); err != nil {
			return rows.Errorf(row, "%w", err)
		}
	}
	warnOfTreeUnits(t, rows, b.metres())
	if feet := rows.Numbers(position[2]); slices.ContainsFunc(feet, math.IsNaN) {
		t.Warnf("trees whose z is empty stand at height 0, or on the surface raster")
	}
	if t.Has(compass...) && !t.Has(crownType) {
		t.Warnf("without crown_type the four radii are averaged; 8E and 4P keep them apart")
	}
	return setMatter(&b.Crowns.Matter, first, rows.Rows, density, defaultLAD*b.metres())
}

func (b *builder) addTree(rows treeRows, row int) error {
	crown, err := rows.crown(row)
	if err != nil {
		return err
	}
	foot, placed := given(rows.Numbers(position[2]), row)
	crown.Base, crown.Widest, crown.Top = foot+crown.Base, foot+crown.Widest, foot+crown.Top
	name := rows.label(group, row)
	if name == "" {
		name = rows.label(species, row)
	}
	id, index := rows.label(objectID, row), b.Crowns.Add(crown)
	b.groups.set(soa.Crown, index, name)
	b.ids.set(soa.Crown, index, id)

	trunk := -1
	if diameters := rows.Numbers(diameter); diameters != nil && !b.NoTrunks {
		// An empty cell gives a trunk without volume, which keeps trunks and crowns in step.
		centimetres, _ := given(diameters, row)
		trunk = b.Cones.AddCylinder(soa.Vec{X: crown.X, Y: crown.Y, Z: foot}, soa.Vec{X: crown.X, Y: crown.Y, Z: crown.Base}, centimetres/200/b.metres())
		b.groups.set(soa.Cone, trunk, name)
		b.ids.set(soa.Cone, trunk, id)
	}
	b.trees = append(b.trees, tree{foot: foot, onGround: !placed, trunk: trunk})
	return nil
}

func (r treeRows) label(c *table.Column, row int) string {
	if labels := r.Labels(c); labels != nil {
		return labels[row]
	}
	return ""
}

// crown returns a row's crown, with heights above the foot.
func (r treeRows) crown(row int) (soa.CrownRow, error) {
	form, known := crownForms[strings.ToLower(r.label(crownType, row))]
	c := soa.CrownRow{
		Profile: form.profile,
		X:       r.Numbers(position[0])[row], Y: r.Numbers(position[1])[row],
		Base: r.Numbers(crownBase)[row], Top: r.Numbers(height)[row],
	}
	c.Widest = c.Base
	if form.profile == soa.Ellipsoidal {
		c.Widest = (c.Base + c.Top) / 2
	}
	if h, ok := given(r.Numbers(widest), row); ok && form.twoPart {
		c.Widest = h
	}
	switch {
	case !known:
		return c, fmt.Errorf("crown_type is %s; it must be E, 2E, 8E, P, 4P, cone or cylinder", text.Quote(r.label(crownType, row)))
	case c.Base > c.Top:
		return c, fmt.Errorf("the crown's base, hbase_m = %g, is above the tree's top, h_m = %g", c.Base, c.Top)
	case c.Widest < c.Base || c.Widest > c.Top:
		return c, fmt.Errorf("hmax_m = %g is outside the crown, which runs from %g to %g", c.Widest, c.Base, c.Top)
	}
	around, err := r.radii(row, form.lopsided)
	c.North, c.East, c.South, c.West = around[0], around[1], around[2], around[3]
	return c, err
}

// radii returns the compass radii. A lopsided crown prefers the four columns, a round one the single.
func (r treeRows) radii(row int, lopsided bool) (around [4]float64, err error) {
	hasFour := true
	for i, c := range compass {
		var ok bool
		around[i], ok = given(r.Numbers(c), row)
		hasFour = hasFour && ok
	}
	one, hasOne := given(r.Numbers(r.radius), row)
	switch {
	case hasFour && lopsided:
		return around, nil
	case hasFour && !hasOne:
		one = ((around[0] + around[2]) + (around[1] + around[3])) / 4
	case !hasOne:
		return around, errors.New("the tree needs crown_radius, or all of rn_m, re_m, rs_m and rw_m")
	}
	return [4]float64{one, one, one, one}, nil
}
