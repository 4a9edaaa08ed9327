package arm64

import (
	"cmp"
	"slices"
)

// loop is the instructions from first up to end.
type loop struct{ first, end int }

// loops returns those that are entered only through their first instruction, from the shortest.
func (f *Function) loops() (all []loop) {
	labels, ends := map[string]int{}, map[int]int{}
	for i, in := range f.code {
		if in.Kind == Mark {
			labels[in.Label] = i
		} else if top, above := labels[in.Label]; above {
			ends[top] = i + 1
		}
	}
	for top, end := range ends {
		l := loop{top, end}
		holds := func(i int) bool { return l.first <= i && i < l.end }
		if entry := f.code[top-1]; entry.Kind == Jump && holds(labels[entry.Label]) {
			l.first-- // the test is at the bottom
		}
		sideEntry := false
		for i, in := range f.code {
			sideEntry = sideEntry || in.jumps() && !holds(i) && holds(labels[in.Label])
		}
		if !sideEntry {
			all = append(all, l)
		}
	}
	slices.SortFunc(all, func(a, b loop) int { return cmp.Or(a.end-a.first-(b.end-b.first), a.first-b.first) })
	return all
}

// hoist moves one instruction that gives the same on every turn to the front of its loop, if a register is free
// to keep its result. It reports whether there was one.
func (f *Function) hoist() bool {
	const spare = 2 // colouring seldom reaches the least number of registers
	writes, pressures := f.writes(f.code), f.pressures()
	for _, l := range f.loops() {
		var most [2]int
		for _, p := range pressures[l.first:l.end] {
			most = [2]int{max(most[0], p[0]), max(most[1], p[1])}
		}
		inside := f.writes(f.code[l.first:l.end])
		for i := l.first; i < l.end; i++ {
			in := f.code[i]
			class := f.classes[in.result]
			varies := slices.ContainsFunc(in.operands, func(r Reg) bool { return inside[r] > 0 })
			if in.pure() && !varies && writes[in.result] == 1 && most[class]+spare < len(registers[class]) {
				f.code = slices.Insert(slices.Delete(f.code, i, i+1), l.first, in)
				return true
			}
		}
	}
	return false
}
