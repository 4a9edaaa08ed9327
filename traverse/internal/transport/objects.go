package transport

import (
	"cmp"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
)

// Count returns the number of a scene's own objects of a shape.
func Count(scene *soa.Scene, shape soa.Shape) (n int) {
	switch shape {
	case soa.Triangle:
		n = scene.Triangles.Len()
	case soa.Disc:
		n = scene.Discs.Len()
	case soa.Ellipsoid:
		n = scene.Ellipsoids.Len()
	case soa.Cone:
		n = scene.Cones.Len()
	case soa.Crown:
		n = scene.Crowns.Len()
	case soa.Column, soa.Canopy, soa.Terrain:
		for i := range scene.HeightFields {
			n += scene.HeightFields[i].Len()
		}
	case soa.Voxel:
		for i := range scene.VoxelBlocks {
			n += scene.VoxelBlocks[i].Len()
		}
	case soa.Capsule:
		n = scene.Capsules.Len()
	case soa.Box:
		n = scene.Boxes.Len()
	case soa.Block:
		for i := range scene.SolidVoxels {
			n += scene.SolidVoxels[i].Len()
		}
	case Floor:
		n = 1
	}
	return n
}

// Objects numbers those of a scene, in all its placings too, and knows what paths need of them.
type Objects struct {
	Len int64

	placings *soa.Placings
	parts    []part  // the scene itself, and then each prototype
	firsts   []int64 // the first number of each placing

	anyClear      bool // some object dims a gaze without ending it
	anyClearSolid bool // and is a solid without leaves
	anySolid      bool // some object's normal must come from the engine
	anyTerrain    bool
}

// A part is a scene without its placings.
type part struct {
	*soa.Scene
	objects int64
	firsts  []int64      // the first number of each shape
	normals [][3]float32 // of the triangles, which a scene holds in nine columns
}

func newObjects(scene *soa.Scene) Objects {
	o := Objects{placings: &scene.Placings}
	for _, s := range append([]*soa.Scene{scene}, scene.Prototypes...) {
		if len(o.parts) == 0 || scene.Placings.Len() > 0 {
			o.addPart(s)
		}
	}
	for row := -1; row < scene.Placings.Len(); row++ {
		o.firsts = append(o.firsts, o.Len)
		o.Len += o.partOf(row).objects
	}
	return o
}

func (o *Objects) addPart(s *soa.Scene) {
	p := part{Scene: s, normals: make([][3]float32, s.Triangles.Len())}
	positive := func(x float64) bool { return x > 0 }
	p.firsts = make([]int64, 1+len(soa.Shapes()))
	for _, shape := range soa.Shapes() {
		n, solid := Count(s, shape), !geom.IsSurface(shape)
		p.firsts[shape] = p.objects
		p.objects += int64(n)
		o.anySolid = o.anySolid || n > 0 && solid
		if m := p.matter(shape); m != nil {
			passes := slices.ContainsFunc(m.Transmit, positive)
			o.anyClear = o.anyClear || passes || slices.ContainsFunc(m.LAD, positive)
			o.anyClearSolid = o.anyClearSolid || passes && solid
		}
	}
	o.anyClear = o.anyClear || len(s.VoxelBlocks) > 0
	for i := range s.HeightFields {
		o.anyClear, o.anyTerrain = o.anyClear || len(s.HeightFields[i].CrownTop) > 0, o.anyTerrain || s.HeightFields[i].Smooth
	}
	for row := range p.normals {
		a := frame.Vec(s.Triangles.A.At(row))
		u, _ := frame.Vec(s.Triangles.B.At(row)).Sub(a).Unit()
		normal, _ := u.Cross(frame.Vec(s.Triangles.C.At(row)).Sub(a)).Unit()
		p.normals[row] = normal.Single()
	}
	o.parts = append(o.parts, p)
}

// matter is nil for the cells of a raster.
func (p *part) matter(shape soa.Shape) *soa.Matter {
	switch shape {
	case soa.Triangle:
		return &p.Triangles.Matter
	case soa.Disc:
		return &p.Discs.Matter
	case soa.Ellipsoid:
		return &p.Ellipsoids.Matter
	case soa.Cone:
		return &p.Cones.Matter
	case soa.Crown:
		return &p.Crowns.Matter
	case soa.Capsule:
		return &p.Capsules.Matter
	case soa.Box:
		return &p.Boxes.Matter
	}
	return nil
}

func (o *Objects) partOf(placing int) *part {
	if placing < 0 {
		return &o.parts[0]
	}
	return &o.parts[1+columns.At(o.placings.Prototype, placing)]
}

// Number is below Len. Placing is -1 for the scene's own objects.
func (o *Objects) Number(placing int, shape soa.Shape, index int) int64 {
	return o.firsts[placing+1] + o.partOf(placing).firsts[shape] + int64(index)
}

// turned takes a direction from a placing's prototype to the world.
func (o *Objects) turned(placing int, v frame.Vec) frame.Vec {
	x, y, z := columns.At(o.placings.Rotation, placing).Axes()
	return frame.Vec(x).Times(v.X).Add(frame.Vec(y).Times(v.Y)).Add(frame.Vec(z).Times(v.Z))
}

// front returns the unit normal on that side of a triangle or a disc.
func (o *Objects) front(placing int, shape soa.Shape, index int) (normal frame.Vec) {
	if p := o.partOf(placing); shape == soa.Triangle {
		normal = frame.Double(p.normals[index])
	} else {
		normal, _ = frame.Vec(p.Discs.Normal.At(index)).Unit()
	}
	if placing >= 0 {
		normal = o.turned(placing, normal)
	}
	return normal
}

// corners returns those of a triangle in the world.
func (o *Objects) corners(placing, index int) [3]frame.Vec {
	t := &o.partOf(placing).Triangles
	corners := [3]frame.Vec{frame.Vec(t.A.At(index)), frame.Vec(t.B.At(index)), frame.Vec(t.C.At(index))}
	for i := 0; i < len(corners) && placing >= 0; i++ {
		corners[i] = frame.Vec(o.placings.At.At(placing)).Add(o.turned(placing, corners[i]).Times(cmp.Or(columns.At(o.placings.Scale, placing), 1)))
	}
	return corners
}

// foliage returns the density of the leaves that fill an object, which is zero if none do.
func (o *Objects) foliage(placing int, shape soa.Shape, index int) (lad float64, leaves Leaves) {
	switch p := o.partOf(placing); {
	case shape == soa.Canopy:
		fields := p.HeightFields
		for ; index >= fields[0].Len(); fields = fields[1:] {
			index -= fields[0].Len()
		}
		return fields[0].LAD, leaves
	case shape == soa.Voxel:
		blocks := p.VoxelBlocks
		for ; index >= blocks[0].Len(); blocks = blocks[1:] {
			index -= blocks[0].Len()
		}
		if leaves = (Leaves{blocks[0].Leaves, frame.Along(2)}); placing >= 0 {
			leaves.Axis = o.turned(placing, leaves.Axis)
		}
		return blocks[0].LAD[index], leaves
	case !geom.IsSurface(shape) && p.matter(shape) != nil:
		lad = columns.At(p.matter(shape).LAD, index)
	}
	return lad, leaves
}
