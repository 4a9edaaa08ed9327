package absorb

import (
	"iter"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/transport"
)

// shapes are those of a scene, in the order that breaks a tie between surfaces at one place.
var shapes = soa.Shapes()

// floor stands for the box's floor, which is sampled as one more object.
const floor = transport.Floor

// A body is an object made ready for sampling.
type body struct {
	shape    soa.Shape
	index    int
	transmit float64
	lad      float64 // positive if it is filled with leaves
	leaves   soa.LeafAngles
	layers   uint32
	pieces   []piece
}

// bodies yields the objects that have any area, and then the floor. It reuses one body.
func bodies(scene *soa.Scene, box boundary.Box) iter.Seq[*body] {
	return func(yield func(*body) bool) {
		b := new(body)
		for _, table := range []struct {
			shape  soa.Shape
			matter *soa.Matter
			read   func(row int)
		}{
			{soa.Triangle, &scene.Triangles.Matter, func(row int) { b.triangle(&scene.Triangles, row) }},
			{soa.Disc, &scene.Discs.Matter, func(row int) { b.disc(&scene.Discs, row) }},
			{soa.Ellipsoid, &scene.Ellipsoids.Matter, func(row int) { b.ellipsoid(&scene.Ellipsoids, row) }},
			{soa.Cone, &scene.Cones.Matter, func(row int) { b.cone(&scene.Cones, row) }},
			{soa.Crown, &scene.Crowns.Matter, func(row int) { b.crown(scene.Crowns.At(row)) }},
			{soa.Capsule, &scene.Capsules.Matter, func(row int) { b.capsule(&scene.Capsules, row) }},
			{soa.Box, &scene.Boxes.Matter, func(row int) { b.box(&scene.Boxes, row) }},
		} {
			for row := range transport.Count(scene, table.shape) {
				b.reset(table.shape, row, columns.At(table.matter.Layers, row))
				b.transmit, b.lad = columns.At(table.matter.Transmit, row), columns.At(table.matter.LAD, row)
				table.read(row)
				if !b.offer(yield) {
					return
				}
			}
		}
		if b.heightFields(scene, box, yield) && b.voxelBlocks(scene.VoxelBlocks, yield) && b.solidVoxels(scene.SolidVoxels, box, yield) {
			b.floor(box)
			b.offer(yield)
		}
	}
}

func (b *body) reset(shape soa.Shape, index int, layers uint32) {
	*b = body{shape: shape, index: index, layers: layers, pieces: b.pieces[:0]}
}

// seed starts a generator on the body's own stream, so that its samples do not depend on other objects.
func (b *body) seed(random *rand.PCG, placing int) {
	const floorStream = 9
	stream := uint64(b.shape)
	if b.shape == floor {
		stream = floorStream
	} else if stream >= floorStream {
		stream++
	}
	random.Seed(stream+uint64(placing+1)<<8, uint64(b.index))
}

// offer yields the body if it has any area, and reports whether to go on.
func (b *body) offer(yield func(*body) bool) bool { return len(b.pieces) == 0 || yield(b) }

func (b *body) add(p piece) {
	p.size = p.measure()
	if p.size > 0 {
		if b.lad > 0 {
			p.size *= b.lad
		}
		b.pieces = append(b.pieces, p)
	}
}

func (b *body) area() (sum float64) {
	for i := range b.pieces {
		sum += b.pieces[i].size
	}
	return sum
}

func (b *body) triangle(t *soa.Triangles, row int) {
	a := frame.Vec(t.A.At(row))
	u, v := frame.Vec(t.B.At(row)).Sub(a), frame.Vec(t.C.At(row)).Sub(a)
	b.add(piece{form: triangle, origin: a, u: u, v: v, axis: unit(u.Cross(v))})
}

func (b *body) disc(d *soa.Discs, row int) {
	normal, r := unit(frame.Vec(d.Normal.At(row))), d.Radius[row]
	u, v := across(normal)
	b.add(piece{form: disc, origin: frame.Vec(d.Centre.At(row)), u: u, v: v, axis: normal, radii: [4]float64{r, r, r, r}, profile: [3]float64{1}})
}

func (b *body) ellipsoid(e *soa.Ellipsoids, row int) {
	c, r := e.Centre.At(row), e.Radii.At(row)
	b.crown(soa.CrownRow{X: c.X, Y: c.Y, Base: c.Z - r.Z, Widest: c.Z, Top: c.Z + r.Z, East: r.X, West: r.X, North: r.Y, South: r.Y})
}

func (b *body) cone(c *soa.Cones, row int) {
	axis := frame.Vec(c.Tip.At(row)).Sub(frame.Vec(c.Base.At(row)))
	r := c.BaseRadius[row]
	widening := c.TipRadius[row] - c.BaseRadius[row]
	u, v := across(unit(axis))
	b.capped(piece{
		origin: frame.Vec(c.Base.At(row)), u: u, v: v, axis: unit(axis), height: length(axis),
		radii: [4]float64{1, 1, 1, 1}, profile: [3]float64{r * r, 2 * r * widening, widening * widening},
	})
}

// profiles gives the squared radius of a crown as a quadratic in the share of its height, from the constant up.
var profiles = [...][3]float64{
	soa.Ellipsoidal: {1, 0, -1}, soa.Paraboloidal: {1, -1, 0}, soa.Conical: {1, -2, 1}, soa.Cylindrical: {1, 0, 0},
}

func (b *body) crown(c soa.CrownRow) {
	p := piece{
		origin: frame.Vec{X: c.X, Y: c.Y, Z: c.Base}, u: east, v: north, axis: up, height: c.Top - c.Base,
		radii: [4]float64{c.East, c.North, c.West, c.South}, profile: profiles[c.Profile],
	}
	if c.Profile != soa.Ellipsoidal {
		b.capped(p)
	} else if hasVolume(p) {
		p.origin.Z, p.height = c.Widest, c.Top-c.Widest
		b.quadric(p)
		p.axis, p.height = up.Times(-1), c.Widest-c.Base
		b.quadric(p)
	}
}

func hasVolume(p piece) bool {
	p.form = volume
	return p.measure() > 0
}

func (b *body) quadric(p piece) {
	p.form = skin
	if b.lad > 0 {
		p.form = volume
	}
	b.add(p)
}

// capped adds a quadric with flat ends.
func (b *body) capped(p piece) {
	if !hasVolume(p) {
		return
	}
	b.quadric(p)
	if b.lad > 0 {
		return
	}
	base, tip := p, p
	base.form, base.axis = disc, p.axis.Times(-1)
	tip.form = disc
	tip.origin = p.origin.Add(p.axis.Times(p.height))
	tip.profile = [3]float64{p.squared(1)}
	b.add(base)
	b.add(tip)
}

func (b *body) floor(box boundary.Box) {
	b.reset(floor, 0, ^uint32(0))
	if box.Z.Kind == boundary.Absorb {
		u := frame.Vec{X: 1, Z: box.SlopeX}.Times(box.X.Length())
		v := frame.Vec{Y: 1, Z: box.SlopeY}.Times(box.Y.Length())
		b.add(piece{form: parallelogram, origin: frame.Vec{X: box.X.Min, Y: box.Y.Min, Z: box.Z.Min}, u: u, v: v, axis: unit(u.Cross(v))})
	}
}
