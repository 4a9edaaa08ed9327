package study

import (
	"github.com/gazegrid/gazegrid/traverse/absorb"
)

type group struct {
	label, surface string
	objects        int
	plant, leaf    int // -1 unless it is an organ
}

// addToGroups sums the objects by label, in the order of first appearance. The elements of an organ are one group.
func (a *absorption) addToGroups(placing int, light *absorb.Light) error {
	var catches []absorb.Catch
	part := partOf(a.scene, placing)
	for o := range part.Objects() {
		g := group{label: object{o.Shape, o.Index, placing}.group(a.scene), plant: -1, leaf: -1}
		if organ, is := part.Organ(o.Shape, o.Index); is && g.label == part.Group(o.Shape, o.Index) {
			g, a.organs = group{label: organ.Label, plant: organ.Plant, leaf: organ.Leaf}, true
		}
		catches = a.catchesOf(catches[:0], light, o)
		if a.By == "surface" {
			g.surface = part.Surface(o.Shape, o.Index)
		}
		key := [2]string{g.label, g.surface}
		place, known := a.places[key]
		if !known {
			place, a.places[key] = len(a.groups), len(a.groups)
			a.groups, a.catches = append(a.groups, g), append(a.catches, make([]absorb.Catch, len(catches))...)
		}
		a.groups[place].objects++
		sums := a.catches[place*len(catches):]
		for i, catch := range catches {
			sums[i] = sums[i].Plus(catch)
		}
	}
	return nil
}

func (a *absorption) listGroups() error {
	_, _, width := a.width()
	for first := 0; first < max(len(a.groups), 1); first += a.mixedTogether() {
		end := min(first+a.mixedTogether(), len(a.groups))
		of := func(row int) *group { return &a.groups[first+row/a.Intervals()] }
		before := []Column{
			{Name: "group", Text: func(row int) string { return of(row).label }},
			{Name: "objects", Int: func(row int) int { return of(row).objects }},
		}
		var after []Column
		if a.organs {
			after = []Column{{Name: "plant", Int: func(row int) int { return of(row).plant }}, {Name: "organ", Int: func(row int) int { return of(row).leaf }}}
		}
		if a.By == "surface" {
			after = append(after, Column{Name: "surface", Text: func(row int) string { return of(row).surface }})
		}
		if err := a.list(before, a.catches[first*width:end*width], after, end-first, len(a.groups), nil); err != nil {
			return err
		}
	}
	return nil
}
