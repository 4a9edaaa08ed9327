package geom

import (
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// A table is one shape's columns by name, for finding faults and saying where they are.
type table struct {
	shape     soa.Shape
	columns   []column
	matter    *soa.Matter
	profiles  []soa.Profile
	rotations []soa.Rotation
}

type column struct {
	name   string
	values []float64
	size   bool // whether it holds sizes, which are never negative
}

func points(name string, v soa.Vecs) []column {
	return []column{{name: name + ".X", values: v.X}, {name: name + ".Y", values: v.Y}, {name: name + ".Z", values: v.Z}}
}

func sizes(name string, v soa.Vecs) []column {
	return []column{{name + ".X", v.X, true}, {name + ".Y", v.Y, true}, {name + ".Z", v.Z, true}}
}

func tables(s *soa.Scene) []table {
	t := &s.Triangles
	d := &s.Discs
	e := &s.Ellipsoids
	k := &s.Cones
	c := &s.Crowns
	p := &s.Capsules
	b := &s.Boxes
	return []table{
		{shape: soa.Triangle, matter: &t.Matter, columns: slices.Concat(points("A", t.A), points("B", t.B), points("C", t.C))},
		{shape: soa.Disc, matter: &d.Matter, columns: slices.Concat(points("Centre", d.Centre), points("Normal", d.Normal),
			[]column{{"Radius", d.Radius, true}})},
		{shape: soa.Ellipsoid, matter: &e.Matter, columns: slices.Concat(points("Centre", e.Centre), sizes("Radii", e.Radii))},
		{shape: soa.Cone, matter: &k.Matter, columns: slices.Concat(points("Base", k.Base), points("Tip", k.Tip),
			[]column{{"BaseRadius", k.BaseRadius, true}, {"TipRadius", k.TipRadius, true}})},
		{shape: soa.Crown, matter: &c.Matter, profiles: c.Profile, columns: []column{
			{"X", c.X, false}, {"Y", c.Y, false}, {"Base", c.Base, false}, {"Widest", c.Widest, false}, {"Top", c.Top, false},
			{"North", c.North, true}, {"East", c.East, true}, {"South", c.South, true}, {"West", c.West, true}}},
		{shape: soa.Capsule, matter: &p.Matter, columns: slices.Concat(points("A", p.A), points("B", p.B), []column{{"Radius", p.Radius, true}})},
		{shape: soa.Box, matter: &b.Matter, rotations: b.Rotation, columns: slices.Concat(points("Centre", b.Centre), sizes("Size", b.Size))},
	}
}

func (t table) name() string {
	if t.shape == soa.Box {
		return "boxes"
	}
	return t.shape.String() + "s"
}

func (t table) rows() int { return len(t.columns[0].values) }

// check finds faults in the lengths of the columns, and in the matter.
func (t table) check() error {
	rows, m := t.rows(), t.matter
	mismatch := func(name string, length int) error {
		return fmt.Errorf("row %d: %s has %d rows, but %s has %d", min(rows, length), name, length, t.columns[0].name, rows)
	}
	for _, c := range t.columns {
		if len(c.values) != rows {
			return mismatch(c.name, len(c.values))
		}
	}
	switch {
	case rows > MostPrimitives:
		return fmt.Errorf("%d rows are more than the limit, %d", rows, MostPrimitives)
	case t.shape == soa.Crown && len(t.profiles) != rows:
		return mismatch("Profile", len(t.profiles))
	case len(t.rotations) > rows:
		return mismatch("Rotation", len(t.rotations))
	case len(m.Transmit) > rows:
		return mismatch("Transmit", len(m.Transmit))
	case len(m.LAD) > rows:
		return mismatch("LAD", len(m.LAD))
	case len(m.Layers) > rows:
		return mismatch("Layers", len(m.Layers))
	}
	for row, share := range m.Transmit {
		if !(share >= 0 && share <= 1) {
			return fmt.Errorf("row %d: Transmit is %g; it must be from 0 to 1", row, share)
		}
	}
	for row, density := range m.LAD {
		switch {
		case density == 0:
		case !(density > 0 && density <= math.MaxFloat64):
			return fmt.Errorf("row %d: LAD is %g; it must be finite and not negative", row, density)
		case IsSurface(t.shape):
			return fmt.Errorf("row %d: LAD is %g, but only a solid can be filled with leaves", row, density)
		case columns.At(m.Transmit, row) != 0:
			return fmt.Errorf("row %d: it has both LAD and Transmit; give one", row)
		}
	}
	return nil
}

// checkRow finds numbers that are not finite, and sizes that are negative.
func (t table) checkRow(row int) error {
	for _, c := range t.columns {
		switch x := c.values[row]; {
		case x-x != 0:
			return fmt.Errorf("row %d: %s is %g", row, c.name, x)
		case c.size && x < 0:
			return fmt.Errorf("row %d: %s is %g; it must not be negative", row, c.name, x)
		}
	}
	return nil
}

// axesOf returns where a row of an optional column of rotations takes the axes.
func axesOf(rotations []soa.Rotation, row int) ([3]frame.Vec, error) {
	r := columns.At(rotations, row)
	if r.W*0+r.X*0+r.Y*0+r.Z*0 != 0 {
		return [3]frame.Vec{}, fmt.Errorf("row %d: Rotation is %v", row, r)
	}
	x, y, z := r.Axes()
	return [3]frame.Vec{frame.Vec(x), frame.Vec(y), frame.Vec(z)}, nil
}

var profiles = []soa.Profile{soa.Ellipsoidal, soa.Paraboloidal, soa.Conical, soa.Cylindrical}

func checkCrown(row int, c soa.CrownRow) error {
	switch {
	case !slices.Contains(profiles, c.Profile):
		return fmt.Errorf("row %d: there is no profile %d", row, c.Profile)
	case c.Top < c.Base:
		return fmt.Errorf("row %d: Top, %g, is below Base, %g", row, c.Top, c.Base)
	case c.Profile == soa.Ellipsoidal && (c.Widest < c.Base || c.Widest > c.Top):
		return fmt.Errorf("row %d: Widest, %g, is not between Base, %g, and Top, %g", row, c.Widest, c.Base, c.Top)
	}
	return nil
}

func tooFar(row int) error {
	return fmt.Errorf("row %d: it reaches more than %g box lengths away, too far to be placed", row, Farthest)
}

func tooManyCopies(row int) error {
	return fmt.Errorf("row %d: with this one, the objects wrap around the periodic walls more than %d times; "+
		"make the box larger or them smaller", row, MostCopies)
}
