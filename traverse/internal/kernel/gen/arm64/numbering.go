package arm64

import (
	"maps"
	"slices"
)

// simplify removes copies, common subexpressions and dead code, until there are none.
func (f *Function) simplify() {
	for before := -1; before != len(f.code); {
		before = len(f.code)
		f.numberValues()
		f.dropDeadCode()
	}
}

type expression struct {
	op       Op
	operands [4]Reg
}

// numberValues turns a repeated expression into a copy of the first, and makes readers of a copy read its source.
// It forgets at each label all but the copies between registers that are written once.
func (f *Function) numberValues() {
	writes := f.writes(f.code)
	known, sources := map[expression]Reg{}, map[Reg]Reg{}
	for i := range f.code {
		in := &f.code[i]
		switch in.Kind {
		case Mark:
			clear(known)
			maps.DeleteFunc(sources, func(to, from Reg) bool { return writes[to] > 1 || writes[from] > 1 })
		case Store:
			maps.DeleteFunc(known, func(e expression, _ Reg) bool { return e.op.Kind == Load })
		}
		for k, r := range in.operands {
			if source, ok := sources[r]; ok {
				in.operands[k] = source
			}
		}
		if in.result == 0 {
			continue
		}

		e := expression{op: in.Op}
		copy(e.operands[:], in.operands)
		if first, ok := known[e]; ok {
			in.Op, in.operands = Op{Kind: Move}, []Reg{first}
		}
		maps.DeleteFunc(known, func(e expression, r Reg) bool { return r == in.result || slices.Contains(e.operands[:], in.result) })
		maps.DeleteFunc(sources, func(to, from Reg) bool { return to == in.result || from == in.result })
		switch {
		case slices.Contains(in.reads(), in.result):
		case in.Kind == Move:
			sources[in.result] = in.operands[0]
		default:
			known[e] = in.result
		}
	}
}
