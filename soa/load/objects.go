package load

import (
	"iter"

	"github.com/gazegrid/gazegrid/soa"
)

// Object is one thing that a file lists: a row of a table, a triangle of a mesh or a cell of a raster.
type Object struct {
	Shape soa.Shape
	Index int // among those of its shape
	Trunk int // for a tree, whose Shape is a crown, the index of its trunk among the cones; else -1
}

// objectRun is the objects of one shape that one file added.
type objectRun struct {
	shape      soa.Shape
	first, end int
	holds      func(index int) bool // nil if all do
}

// Objects yields the objects in the order of the files and their rows. A tree comes once, with its
// trunk. Of a raster come only the cells that hold something. For the objects of placings, see [Scene.Placed].
func (s *Scene) Objects() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for _, run := range s.order {
			for index := run.first; index < run.end; index++ {
				if run.holds != nil && !run.holds(index) {
					continue
				}
				object := Object{Shape: run.shape, Index: index, Trunk: -1}
				if run.shape == soa.Crown {
					object.Trunk = s.trees[index].trunk
				}
				if !yield(object) {
					return
				}
			}
		}
	}
}

// list notes that the objects from first up to end come next.
func (s *Scene) list(shape soa.Shape, first, end int) {
	if last := len(s.order) - 1; last >= 0 && s.order[last].shape == shape && s.order[last].end == first {
		s.order[last].end = end
		return
	}
	s.order = append(s.order, objectRun{shape, first, end, nil})
}

// listCells notes that those of some cells come next that are full.
func (s *Scene) listCells(shape soa.Shape, first, cells int, full func(cell int) bool) {
	s.order = append(s.order, objectRun{shape, first, first + cells, func(index int) bool { return full(index - first) }})
}
