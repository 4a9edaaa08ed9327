package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
)

// For returns the optics of a scene's objects. The floor has the albedo in any band where no row names it.
//
// A row's group is a label or a pattern with *. It matches an object by its group, that of its placing, or its material. Without *
// it also matches by the name of its shape, and "trunk" matches the trunks of trees. In each band the last row that matches wins.
func (o *Optics) For(scene *Scene, albedo float64) (optics *soa.Optics, warnings []string) {
	m := &matcher{Optics: o, places: map[string]int32{}, found: map[string]int32{}, used: make([]bool, len(o.rules)), joined: map[[2]int32]int32{}}
	m.intern(slices.Repeat([]int{-1}, len(o.Bands)))
	own, placed := m.matchObjects(scene), make([]*matches, scene.Placings.Len())
	prototypes, copies := map[*Scene]*matches{}, map[[2]int32]*matches{}
	for row := range placed {
		prototype, group, _ := scene.Placed(row)
		if prototypes[prototype] == nil {
			prototypes[prototype] = m.matchObjects(prototype)
		}
		key := [2]int32{scene.Placings.Prototype[row], 0}
		for _, label := range []string{group, scene.placings[row].material} {
			if label != "" {
				key[1] = m.join(key[1], m.match(label))
			}
		}
		if copies[key] == nil {
			copies[key] = m.within(prototypes[prototype], key[1])
		}
		placed[row] = copies[key]
	}
	optics = &soa.Optics{Floor: slices.Repeat([]float64{albedo}, len(o.Bands)), Materials: m.materials()}
	for i, r := range o.rules {
		if strings.EqualFold(r.group, floorGroup) {
			optics.Floor[r.band], m.used[i] = r.front, true
		}
	}
	optics.MaterialOf = func(placing int, shape soa.Shape, index int) int {
		if placing >= 0 {
			return placed[placing].of(shape, index)
		}
		return own.of(shape, index)
	}
	return optics, m.warnings(scene)
}

// A matcher numbers the choices that objects make: of a winning rule, or of none, in each band. Number 0 is of none in all.
type matcher struct {
	*Optics
	choices [][]int
	places  map[string]int32   // among the choices
	found   map[string]int32   // by label
	joined  map[[2]int32]int32 // the winners of two choices
	used    []bool             // by rule
}

// matches has the choices of a scene's own objects, by shape and row. Rows past the end have that of the last.
type matches struct {
	rows    [][]int32
	known   int32   // they are all below this
	choices []int32 // if set, what each of those becomes in a placing
}

func (m *matches) of(shape soa.Shape, index int) int {
	choice := m.rows[shape][min(index, len(m.rows[shape])-1)]
	if m.choices != nil {
		choice = m.choices[choice]
	}
	return int(choice)
}

func (m *matcher) intern(winners []int) int32 {
	key := fmt.Sprint(winners)
	place, known := m.places[key]
	if !known {
		place = int32(len(m.choices))
		m.places[key], m.choices = place, append(m.choices, winners)
	}
	return place
}

// choose takes a test of a rule's group.
func (m *matcher) choose(fits func(group string) bool) int32 {
	winners := slices.Clone(m.choices[0])
	for i, r := range m.rules {
		if fits(r.group) {
			winners[r.band], m.used[i] = i, true
		}
	}
	return m.intern(winners)
}

func (m *matcher) match(label string) int32 {
	choice, known := m.found[label]
	if !known {
		choice = m.choose(func(pattern string) bool { return fitsPattern(pattern, label) })
		m.found[label] = choice
	}
	return choice
}

func (m *matcher) join(a, b int32) int32 {
	if a == b || min(a, b) == 0 {
		return max(a, b)
	}
	choice, known := m.joined[[2]int32{a, b}]
	if !known {
		winners := slices.Clone(m.choices[a])
		for band, rule := range m.choices[b] {
			winners[band] = max(winners[band], rule)
		}
		choice = m.intern(winners)
		m.joined[[2]int32{a, b}] = choice
	}
	return choice
}

// fitsPattern lets each * stand for any text.
func fitsPattern(pattern, label string) bool {
	head, pattern, open := strings.Cut(pattern, "*")
	label, fits := strings.CutPrefix(label, head)
	if !open || !fits {
		return fits && label == ""
	}
	for {
		if head, pattern, open = strings.Cut(pattern, "*"); !open {
			return strings.HasSuffix(label, head)
		} else if _, label, fits = strings.Cut(label, head); !fits {
			return false
		}
	}
}

func (m *matcher) matchObjects(s *Scene) *matches {
	kind := func(name string) int32 {
		return m.choose(func(group string) bool { return strings.EqualFold(group, name) || group == "*" })
	}
	found, present := &matches{rows: make([][]int32, 1+len(soa.Shapes()))}, map[soa.Shape]bool{}
	for _, run := range s.order {
		present[run.shape] = true
	}
	trunks := make([]bool, s.Cones.Len())
	for _, t := range s.trees {
		if t.trunk >= 0 {
			trunks[t.trunk], present[soa.Cone] = true, true
		}
	}
	for _, shape := range soa.Shapes() {
		if !present[shape] || shape == soa.Terrain {
			found.rows[shape] = []int32{0}
			continue
		}
		rows, ofKind := max(s.groups.rows(shape), s.materials.rows(shape), 1), [2]int32{kind(shape.String())}
		if shape == soa.Cone && slices.Contains(trunks, true) {
			rows, ofKind[1] = len(trunks), kind("trunk")
		}
		groups, materials := m.follow(s.groups[shape]), m.follow(s.materials[shape])
		for row := range rows {
			choice := m.join(m.join(groups(row), materials(row)), ofKind[0])
			if shape == soa.Cone && trunks[row] {
				choice = m.join(choice, ofKind[1])
			}
			found.rows[shape] = append(found.rows[shape], choice)
		}
		if slices.Min(found.rows[shape]) == slices.Max(found.rows[shape]) {
			found.rows[shape] = found.rows[shape][:1]
		}
	}
	found.known = int32(len(m.choices))
	return found
}

// follow returns the choice of each row's label, for rows that are asked in order.
func (m *matcher) follow(runs []labelRun) func(row int) int32 {
	choice := int32(0)
	return func(row int) int32 {
		for ; len(runs) > 0 && runs[0].first <= row; runs = runs[1:] {
			if choice = 0; runs[0].label != "" {
				choice = m.match(runs[0].label)
			}
		}
		return choice
	}
}

// within returns the matches of a prototype in a placing whose group has made a choice.
func (m *matcher) within(prototype *matches, choice int32) *matches {
	placed := &matches{rows: prototype.rows}
	for own := int32(0); own < prototype.known && choice != 0; own++ {
		placed.choices = append(placed.choices, m.join(own, choice))
	}
	return placed
}

func (m *matcher) materials() (materials []soa.Material) {
	for _, winners := range m.choices {
		var material soa.Material
		for _, winner := range winners {
			var r opticsRule
			if winner >= 0 {
				r = m.rules[winner]
			}
			material.Reflectance, material.Transmittance = append(material.Reflectance, r.front), append(material.Transmittance, r.through)
			material.BackReflectance = append(material.BackReflectance, r.back)
		}
		materials = append(materials, material)
	}
	return materials
}
