package load

import (
	"context"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// shapeTable is a kind of table that lists one shape, a row each.
type shapeTable struct {
	name    string
	shape   soa.Shape
	signs   columns // any of these tells the kind
	vectors []columns
	radii   columns
}

// shapeTables is in order of precedence: a table of discs also has all the columns of spheres.
var shapeTables = []shapeTable{
	{"triangles", soa.Triangle, point3, []columns{point1, point2, point3}, nil},
	{"cones", soa.Cone, endRadii, []columns{point1, point2}, endRadii},
	{"capsules", soa.Capsule, columns{capsuleRadius}, []columns{point1, point2}, columns{capsuleRadius}},
	{"cylinders", soa.Cone, point2, []columns{point1, point2}, columns{radius}},
	{"discs", soa.Disc, normal, []columns{position, normal}, columns{radius}},
	{"ellipsoids", soa.Ellipsoid, radii, []columns{position}, radii},
	{"spheres", soa.Ellipsoid, columns{radius}, []columns{position}, columns{radius}},
	{"boxes", soa.Box, sides, []columns{position}, sides},
	{"blocks", soa.Block, columns{blockSize}, nil, nil},
}

func (b *builder) readTable(ctx context.Context, f file) ([]string, error) {
	b.folder = f.folder()
	t, err := f.openTable(sceneColumns)
	if err != nil {
		return nil, err
	}
	return b.addTable(ctx, t)
}

// addTable tells from the header what a table lists.
func (b *builder) addTable(ctx context.Context, t *table.Table) (warnings []string, err error) {
	if t.Has(reflectance) {
		t.Warnf("a column such as reflect or reflectance is not used here; light scatters only as a table of optics says, by group")
	}
	switch kind := shapeTableOf(t); {
	case listsPlacings(t):
		err = b.addPlacings(ctx, t)
	case listsTrees(t):
		err = b.addTrees(ctx, t)
	case listsVoxels(t):
		err = b.addVoxelTable(ctx, t)
	case kind != nil && kind.shape == soa.Block:
		err = b.addBlocks(ctx, t)
	case kind != nil:
		err = b.addShapes(ctx, t, *kind)
	default:
		err = t.Errorf("the header names no shape: spheres need x,y,z,r, discs x,y,z,nx,ny,nz,r, "+
			"triangles x1,y1,z1 to z3, voxels x,y,z,lad, placings file,x,y,z, and trees x,y,h_m,hbase_m,crown_radius%s", t.Hint(radius, height, crownBase, crownRadius))
	}
	return t.Warnings, err
}

// shapeTableOf returns nil if the header names no shape.
func shapeTableOf(t *table.Table) *shapeTable {
	if i := slices.IndexFunc(shapeTables, func(k shapeTable) bool { return t.Has(k.signs...) }); i >= 0 {
		return &shapeTables[i]
	}
	return nil
}

func listsTrees(t *table.Table) bool {
	return hasCrowns(t) || t.Has(height) && (shapeTableOf(t) == nil || !t.Has(position[2]))
}

func hasCrowns(t *table.Table) bool {
	return t.Has(crownBase, crownRadius, crownType) || t.Has(compass...)
}

func (b *builder) addShapes(ctx context.Context, t *table.Table, kind shapeTable) error {
	required := append(slices.Concat(kind.vectors...), kind.radii...)
	if err := t.RequireFor(kind.name, required...); err != nil {
		return err
	}
	if t.Has(height) && kind.shape == soa.Ellipsoid {
		t.Warnf("read as %s, with the heights ignored; trees also need hbase_m", kind.name)
	}
	if t.Has(crownLAD) && !t.Has(lad) {
		t.Warnf("crown_lad is for trees, and is ignored; %s take lad or transmit", kind.name)
	}
	optional := withID(t, transmit, lad, group)
	if kind.shape == soa.Box {
		optional = append(optional, turn, tilt)
	}
	rows, err := t.Read(ctx, required, optional...)
	if err != nil {
		return err
	}
	if err := refuseNegative(rows, kind.radii...); err != nil {
		return err
	}
	if err := refuseZero(rows, normal); err != nil {
		return err
	}
	warnOfDegrees(t, rows, min(largestIn(rows, kind.radii...), sensorSpread))
	warnOfRadians(t, rows, turn)
	matter, first := b.appendColumns(rows, kind)
	b.list(kind.shape, first, first+rows.Len())
	b.groups.setAll(kind.shape, first, rows.Labels(group))
	for _, ofMeshes := range []labels{b.materials, b.organs, b.semantics} {
		ofMeshes.set(kind.shape, first, "")
	}
	b.ids.setAll(kind.shape, first, rows.Labels(objectID))
	if kind.shape == soa.Triangle || kind.shape == soa.Disc {
		if row := slices.IndexFunc(rows.Numbers(lad), func(density float64) bool { return density > 0 }); row >= 0 {
			return rows.Errorf(row, "lad fills solids with leaves, and %s are flat; use transmit", kind.name)
		}
		return setMatter(matter, first, rows, nil, 0)
	}
	return setMatter(matter, first, rows, lad, 0)
}

// appendColumns returns the matter of the shape's table, and the first of the new rows in it.
func (b *builder) appendColumns(rows *table.Rows, kind shapeTable) (_ *soa.Matter, first int) {
	var targets []*soa.Vecs
	var radiusTargets []*[]float64
	var matter *soa.Matter
	switch kind.shape {
	case soa.Triangle:
		t := &b.Triangles
		targets, matter = []*soa.Vecs{&t.A, &t.B, &t.C}, &t.Matter
	case soa.Disc:
		d := &b.Discs
		targets, radiusTargets, matter = []*soa.Vecs{&d.Centre, &d.Normal}, []*[]float64{&d.Radius}, &d.Matter
	case soa.Ellipsoid:
		e := &b.Ellipsoids
		targets, radiusTargets, matter = []*soa.Vecs{&e.Centre}, []*[]float64{&e.Radii.X, &e.Radii.Y, &e.Radii.Z}, &e.Matter
	case soa.Capsule:
		c := &b.Capsules
		targets, radiusTargets, matter = []*soa.Vecs{&c.A, &c.B}, []*[]float64{&c.Radius}, &c.Matter
	case soa.Box:
		x := &b.Boxes
		targets, radiusTargets, matter = []*soa.Vecs{&x.Centre}, []*[]float64{&x.Size.X, &x.Size.Y, &x.Size.Z}, &x.Matter
		for row := range rows.Len() {
			x.Rotation = append(x.Rotation, rotationOf(rows, row))
		}
	default:
		c := &b.Cones
		targets, radiusTargets, matter = []*soa.Vecs{&c.Base, &c.Tip}, []*[]float64{&c.BaseRadius, &c.TipRadius}, &c.Matter
	}
	first = targets[0].Len()
	for i, target := range targets {
		v := vectors(rows, kind.vectors[i])
		target.X, target.Y, target.Z = adopt(target.X, v.X), adopt(target.Y, v.Y), adopt(target.Z, v.Z)
	}
	for i, target := range radiusTargets { // one radius serves for all, so each takes a copy
		*target = append(*target, rows.Numbers(kind.radii[i%len(kind.radii)])...)
	}
	return matter, first
}

// adopt appends, but spares the copy for the first file.
func adopt(column, more []float64) []float64 {
	if len(column) == 0 {
		return more
	}
	return append(column, more...)
}

// defaultLAD is the leaf area density of a crown whose row gives none, in m²/m³.
const defaultLAD = 0.5

// setMatter applies each row's transmit or density. A row with neither has the usual density, or if
// that is zero is opaque.
func setMatter(matter *soa.Matter, first int, rows *table.Rows, density *table.Column, usual float64) error {
	if err := refuseNegative(rows, transmit, density); err != nil {
		return err
	}
	shares, densities := rows.Numbers(transmit), rows.Numbers(density)
	for row := range rows.Len() {
		share, hasShare := given(shares, row)
		leaves, hasLeaves := given(densities, row)
		switch {
		case share > 1:
			return rows.Errorf(row, "transmit is %g; it is a share, from 0 to 1", share)
		case share > 0 && leaves > 0:
			return rows.Errorf(row, "both transmit and %s are given; leave one empty", density.Name)
		case leaves > 0 || hasLeaves && !hasShare:
			matter.SetLAD(first+row, leaves)
		case hasShare:
			matter.SetTransmit(first+row, share)
		case usual > 0:
			matter.SetLAD(first+row, usual)
		}
	}
	return nil
}
