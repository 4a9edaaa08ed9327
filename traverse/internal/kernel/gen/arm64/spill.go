package arm64

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// cheapest returns, of a register and those that it conflicts with, the one that frees most for the fewest loads and stores.
func (f *Function) cheapest(g graph, crowded Reg) Reg {
	const turns = 6 // a guess, for any loop
	weights := slices.Repeat([]float64{1}, len(f.code))
	for _, l := range f.loops() {
		for i := l.first; i < l.end; i++ {
			weights[i] *= turns
		}
	}
	costs, lengths := make([]float64, len(f.classes)), make([]float64, len(f.classes))
	f.eachLive(func(i int, live regSet) {
		in := f.code[i]
		if in.Kind != Constant {
			costs[in.result] += weights[i]
		}
		for _, r := range in.reads() {
			costs[r] += weights[i]
		}
		for r := range live {
			lengths[r]++
		}
	})
	candidates := append(slices.Sorted(maps.Keys(g.conflicts[crowded])), crowded)
	const shortest = 4 // a reload lives for up to so many instructions, so spilling it frees nothing
	candidates = slices.DeleteFunc(candidates, func(r Reg) bool { return lengths[r] <= shortest })
	return slices.MinFunc(candidates, func(a, b Reg) int { return cmp.Compare(costs[a]/lengths[a], costs[b]/lengths[b]) })
}

// spill gives each instruction that names a register one of its own, which is loaded before it and stored after it.
// A constant is made anew instead.
func (f *Function) spill(r Reg) {
	reload, save := f.code[slices.IndexFunc(f.code, func(in instruction) bool { return in.result == r })], Op{}
	if reload.Kind != Constant || f.writes(f.code)[r] > 1 {
		slot := fmt.Sprintf("%d(RSP)", f.Reserve(16))
		move, bank := [...]string{General: "MOVD", Vector: "FMOVQ"}[f.classes[r]], [...]string{General: "R", Vector: "F"}[f.classes[r]]
		reload = instruction{Op: Op{Kind: Load, Text: fmt.Sprintf("%s %s, %s{d}", move, slot, bank)}}
		save = Op{Kind: Store, Text: fmt.Sprintf("%s %s{0}, %s", move, bank, slot)}
	}
	code := f.code
	f.code = nil
	for _, in := range code {
		own := Reg(0)
		if slices.Contains(in.reads(), r) {
			own = f.NewReg(f.classes[r])
			f.Emit(reload.Op, own, reload.operands...)
		}
		for k := range in.operands {
			if in.operands[k] == r {
				in.operands[k] = own
			}
		}
		if in.result != r {
			f.code = append(f.code, in)
		} else if save.Kind == Store {
			if own == 0 {
				own = f.NewReg(f.classes[r])
			}
			f.Emit(in.Op, own, in.operands...)
			f.Emit(save, 0, own)
		}
	}
}
