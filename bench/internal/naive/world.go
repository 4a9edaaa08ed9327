// Package naive is the reference that the engine is checked against. It keeps an array of structs
// in float64, follows a gaze from wall to wall, and tests every object on every leg. It shares no
// arithmetic with the engine.
//
// It takes valid scenes only. It does not settle a gaze that runs exactly through an edge: the tests
// of watertightness check that rule directly.
package naive

import (
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// World is a scene in its box. It serves any number of goroutines.
type World struct {
	// WallBudget is how many walls a gaze may cross before it is trapped.
	WallBudget int

	// Tolerance is how near to a surface or a wall a point is on it.
	Tolerance float64

	room     room
	terrains []placed[terrainCell]
	surfaces []placed[surface]
	solids   []placed[solid]
}

// placed is one periodic image of an object that reaches into the box.
type placed[Form any] struct {
	form  Form
	shift vec.V
	image [3]int // the shift in periods
	*object
}

type object struct {
	shape         soa.Shape
	index         int
	transmit, lad float64
	layers        uint32
	leaves        soa.LeafAngles
	placed        bool
	placing       int
	owner         uint32
}

// New copies a scene.
func New(scene *soa.Scene, box boundary.Box) *World {
	w := &World{WallBudget: 10_000, room: newRoom(box)}
	w.Tolerance = traverse.Tolerance * w.room.longestSide()
	w.addObjects(scene)
	w.addPlacings(scene)
	return w
}

func (w *World) addObjects(scene *soa.Scene) {
	local := func(column *soa.Vecs, row int) vec.V { return vec.V(column.At(row)).Minus(w.room.origin) }

	for t, row := &scene.Triangles, 0; row < t.Len(); row++ {
		form := newTriangle(local(&t.A, row), local(&t.B, row), local(&t.C, row))
		w.surfaces = place(w.surfaces, &w.room, form, newObject(soa.Triangle, row, &t.Matter))
	}
	for d, row := &scene.Discs, 0; row < d.Len(); row++ {
		form := newDisc(local(&d.Centre, row), vec.V(d.Normal.At(row)), d.Radius[row])
		w.surfaces = place(w.surfaces, &w.room, form, newObject(soa.Disc, row, &d.Matter))
	}
	for e, row := &scene.Ellipsoids, 0; row < e.Len(); row++ {
		form := ellipsoid{local(&e.Centre, row), vec.V(e.Radii.At(row))}
		w.solids = place(w.solids, &w.room, newSolid(form), newObject(soa.Ellipsoid, row, &e.Matter))
	}
	for c, row := &scene.Cones, 0; row < c.Len(); row++ {
		form := newCone(local(&c.Base, row), local(&c.Tip, row), c.BaseRadius[row], c.TipRadius[row])
		w.solids = place(w.solids, &w.room, newSolid(form), newObject(soa.Cone, row, &c.Matter))
	}
	for c, row := &scene.Crowns, 0; row < c.Len(); row++ {
		form := newCrown(c.At(row), w.room.origin)
		w.solids = place(w.solids, &w.room, newSolid(form), newObject(soa.Crown, row, &c.Matter))
	}
	for c, row := &scene.Capsules, 0; row < c.Len(); row++ {
		form := capsule{local(&c.A, row), local(&c.B, row), c.Radius[row]}
		w.solids = place(w.solids, &w.room, newSolid(form), newObject(soa.Capsule, row, &c.Matter))
	}
	for b, row := &scene.Boxes, 0; row < b.Len(); row++ {
		half := vec.V(b.Size.At(row)).Times(0.5)
		form := posed{cuboid{half.Times(-1), half}, pose{1, optional(b.Rotation, row), local(&b.Centre, row)}}
		w.solids = place(w.solids, &w.room, newSolid(form), newObject(soa.Box, row, &b.Matter))
	}
	w.addRasters(scene)
}

func newObject(shape soa.Shape, row int, matter *soa.Matter) *object {
	return &object{
		shape: shape, index: row,
		transmit: optional(matter.Transmit, row),
		lad:      optional(matter.LAD, row),
		layers:   max(optional(matter.Layers, row), 1),
	}
}

func optional[T any](column []T, row int) (value T) {
	if row < len(column) {
		return column[row]
	}
	return value
}

// ball holds all of an object.
type ball struct {
	centre vec.V
	radius float64
}

func place[Form interface{ bounds() ball }](list []placed[Form], r *room, form Form, o *object) []placed[Form] {
	first, last := r.images(form.bounds())
	for i := first[0]; i <= last[0]; i++ {
		for j := first[1]; j <= last[1]; j++ {
			for k := first[2]; k <= last[2]; k++ {
				image := [3]int{i, j, k}
				list = append(list, placed[Form]{form, r.shift(image), image, o})
			}
		}
	}
	return list
}
