package load

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
)

// Group returns an object's label: its group in a table or an OBJ file, the name of its STL solid,
// its first label in a .can, or else a tree's species. It is empty if there is none.
func (s *Scene) Group(shape soa.Shape, row int) string { return s.groups.of(shape, row) }

// HasGroups reports whether any object has a label.
func (s *Scene) HasGroups() bool { return len(s.groups) > 0 || s.placedGroups }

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
