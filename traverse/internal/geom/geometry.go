// Package geom holds a scene's objects as the engine reads them: checked, in the box's units, clipped
// or copied at the walls, and in an order that keeps neighbours together. Walks and sweeps share it.
//
// An object is a row of the caller's scene. A primitive is what is stored for it: the object itself,
// one of the triangles that clipping makes of it, or a periodic copy.
package geom

import (
	"cmp"
	"context"
	"fmt"
	"unsafe"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// Geometry is all the objects of a scene.
type Geometry struct {
	*frame.Frame
	Sets []*Set // one for each shape that has an object in the box

	Rasters []*Raster

	Placings    []kernel.Placing
	Prototypes  []*Geometry
	PlacingRows int // of the caller's
	PlacedSets  *PlacedSets

	Prototype Prototype // for placing this one in another

	mosaic    *mosaic
	blockRows int // the cells of all solid voxels
}

// Set holds the objects of one shape as primitives. An object at a wall may have several, or none.
type Set struct {
	Shape soa.Shape
	Tree  []Node  // the BVH, in preorder
	Rows  []int32 // the row of each primitive's object in the scene
	Matter

	FirstRow int // without Rows, that of the first primitive

	// Just one of these is filled.
	Triangles []shape.Triangle
	Discs     []shape.Disc
	Solids    []shape.Solid

	pieces int
	placed *placed // if not nil, the set has no primitives, no rows and no matter
}

const (
	// MostPrimitives bounds the primitives of a shape, so that they can be numbered in 32 bits.
	MostPrimitives = 1 << 30

	// MostCopies bounds the images of the box that the objects of a shape reach, beyond eight each.
	MostCopies = 1 << 22

	// Farthest bounds the coordinates of an object that reaches the box, in box lengths. Beyond it
	// a float64 cannot place the object to within the tolerance.
	Farthest = 1e9
)

// chunk is the number of objects in one task.
const chunk = 1 << 12

// builder is what every step of a build needs.
type builder struct {
	*frame.Frame
	ctx     context.Context
	workers int
}

// New checks a scene and builds its geometry. It keeps no reference to the scene.
func New(ctx context.Context, scene *soa.Scene, f *frame.Frame, workers int) (*Geometry, error) {
	s, b := &Geometry{Frame: f, mosaic: new(mosaic)}, builder{f, ctx, workers}
	for _, t := range tables(scene) {
		set, err := b.build(scene, t)
		if cause := ctx.Err(); cause != nil {
			return nil, cause
		}
		if err != nil {
			return nil, fmt.Errorf("scene: %s: %w", t.name(), err)
		}
		if len(set.Rows) > 0 {
			s.Sets = append(s.Sets, set)
		}
	}
	if err := b.buildRasters(s, scene); err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("scene: %w", err))
	}
	s.measure()
	return s, nil
}

func (b builder) build(scene *soa.Scene, t table) (*Set, error) {
	set := &Set{Shape: t.shape}
	err := t.check()
	switch {
	case err != nil || t.rows() == 0:
	case t.shape == soa.Triangle:
		err = b.buildTriangles(set, &scene.Triangles, t)
	case t.shape == soa.Disc:
		err = b.buildDiscs(set, &scene.Discs, t)
	default:
		err = b.buildSolids(set, scene, t)
	}
	if err != nil || len(set.Rows) == 0 {
		return set, err
	}
	if err := b.buildMatter(set, t.matter); err != nil {
		return nil, err
	}
	return set, b.boundTree(set)
}

// IsSurface reports whether objects of a shape are flat, with two sides and no volume.
func IsSurface(s soa.Shape) bool { return s == soa.Triangle || s == soa.Disc }

// IsGround reports whether objects of a shape are opaque cells that reach down to the floor.
func IsGround(s soa.Shape) bool { return s == soa.Column || s == soa.Terrain }

// Opaque reports whether every object of the sets stops a gaze.
func (s *Geometry) Opaque() bool {
	for _, set := range s.Sets {
		if set.Depth != nil || set.placed != nil && set.placed.dims {
			return false
		}
	}
	return true
}

// Row returns the row of a primitive's object in the scene.
func (s *Set) Row(prim uint32) int {
	if s.Rows == nil {
		return s.FirstRow + int(prim)
	}
	return int(s.Rows[prim])
}

// Primitives returns the address of the set's first primitive, and the size of each.
func (s *Set) Primitives() (first, size uintptr) {
	switch s.Shape {
	case soa.Triangle:
		return layout(s.Triangles)
	case soa.Disc:
		return layout(s.Discs)
	}
	return layout(s.Solids)
}

func layout[T any](prims []T) (first, size uintptr) {
	return uintptr(unsafe.Pointer(&prims[0])), unsafe.Sizeof(prims[0])
}

// Bytes returns the memory that the geometry holds.
func (s *Geometry) Bytes() (bytes int64) {
	for _, set := range s.Sets {
		bytes += columns.Bytes(set.Tree) + columns.Bytes(set.Rows) + columns.Bytes(set.Triangles) + columns.Bytes(set.Discs) + columns.Bytes(set.Solids) +
			columns.Bytes(set.Transmit) + columns.Bytes(set.Extinction) + columns.Bytes(set.Depth) + columns.Bytes(set.Layers) +
			int64(set.pieces)*int64(unsafe.Sizeof(shape.Piece{}))
	}
	for _, r := range s.Rasters {
		bytes += r.Bytes()
	}
	return bytes + columns.Bytes(s.Placings)
}

// Reader is one worker's scratch space for reading BVH leaves.
type Reader struct{ kernel.Corners }

// Boxes sets out to the bounds of a BVH leaf's primitives, in units.
func (r *Reader) Boxes(f *frame.Frame, s *Set, leaf *Node, out *kernel.Boxes) {
	first, end := leaf.First, leaf.First+leaf.Count
	if s.Shape == soa.Triangle {
		r.Next = &s.Triangles[end-1]
		r.Load(s.Triangles[first:end], [3]int32{})
		r.Pad()
		r.Bound(out)
		return
	}
	out.Count = int(leaf.Count)
	for i := range out.Count {
		site, body := s.analytic(first + int32(i))
		for a, at := range site.At.Triple() {
			low, high := body.Span(f.Gradients[a])
			low, high = at+low, at+high
			if site.PeriodicCopy || !f.Wraps[a] {
				low, high = max(low, -f.Half[a]), min(high, f.Half[a])
			}
			out.Low[a][i], out.High[a][i] = float32(low), float32(high)
		}
	}
	for a := range 3 {
		kernel.Pad(&out.Low[a], out.Count)
		kernel.Pad(&out.High[a], out.Count)
	}
}
