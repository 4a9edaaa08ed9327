package load

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/mesh"
)

// Group returns an object's label: its group in a table or an OBJ file, the name of its STL solid,
// its first label in a .can, or else a tree's species. It is empty if there is none.
func (s *Scene) Group(shape soa.Shape, row int) string { return s.groups.of(shape, row) }

// HasGroups reports whether any object has a label.
func (s *Scene) HasGroups() bool { return len(s.groups) > 0 || s.placedGroups }

// Surface returns the semantic one that a triangle of a city model is part of, such as "roof", "wall" or "ground". It is empty if there is none.
func (s *Scene) Surface(shape soa.Shape, row int) string { return s.semantics.of(shape, row) }

// HasSurfaces reports whether any triangle has one.
func (s *Scene) HasSurfaces() bool {
	return len(s.semantics) > 0 || slices.ContainsFunc(s.prototypes, (*Scene).HasSurfaces)
}

// Organ is one of a plant, as a label of Caribu's names it.
type Organ struct {
	Label       string // that of all its elements, with 000 in place of their numbers
	Plant, Leaf int    // the leaf is 0 for a stem
}

// Organ returns the one that a triangle of a .can is part of, if its label has Caribu's twelve digits or more.
func (s *Scene) Organ(shape soa.Shape, row int) (_ Organ, ok bool) {
	label := s.organs.of(shape, row)
	if label == "" {
		return Organ{}, false
	}
	_, plant, leaf := mesh.SplitCaribu(label)
	return Organ{label + "000", plant, leaf}, true
}

// ID returns the id or id_tree that an object has in its table. It is empty if there is none.
func (s *Scene) ID(shape soa.Shape, row int) string { return s.ids.of(shape, row) }

// HasIDs reports whether any object has an id.
func (s *Scene) HasIDs() bool { return len(s.ids) > 0 || s.placedIDs }

// labels are texts for objects, in runs.
type labels map[soa.Shape][]labelRun

// labelRun labels the objects of one shape from a row up to the next run.
type labelRun struct {
	first int
	label string
}

func (l labels) of(shape soa.Shape, row int) string {
	after, _ := slices.BinarySearchFunc(l[shape], row+1, func(r labelRun, row int) int { return cmp.Compare(r.first, row) })
	if after == 0 {
		return ""
	}
	return l[shape][after-1].label
}

// rows returns how many it takes to get to the last run.
func (l labels) rows(shape soa.Shape) int {
	if runs := l[shape]; len(runs) > 0 {
		return runs[len(runs)-1].first + 1
	}
	return 0
}

// set labels a row and all after it.
func (l labels) set(shape soa.Shape, row int, label string) {
	runs, current := l[shape], ""
	if len(runs) > 0 {
		current = runs[len(runs)-1].label
	}
	if label != current {
		l[shape] = append(runs, labelRun{row, strings.Clone(label)})
	}
}

// setAll labels the rows from the first on, or with no labels clears them.
func (l labels) setAll(shape soa.Shape, first int, each []string) {
	l.set(shape, first, "")
	for row, label := range each {
		l.set(shape, first+row, label)
	}
}
