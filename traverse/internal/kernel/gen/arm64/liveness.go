package arm64

import (
	"maps"
	"slices"
)

type regSet map[Reg]bool

// eachLive visits, from the last, the instructions that have an effect, with the registers that are live after each.
func (f *Function) eachLive(visit func(i int, live regSet)) {
	atLabel := map[string]regSet{}
	pass := func(visit func(int, regSet)) (grew bool) {
		live := regSet{}
		for i, in := range slices.Backward(f.code) {
			if in.Kind == Jump {
				clear(live)
			}
			if in.jumps() {
				maps.Copy(live, atLabel[in.Label])
			}
			if in.Kind == Mark {
				grew = grew || len(live) > len(atLabel[in.Label])
				atLabel[in.Label] = maps.Clone(live)
			}
			if in.result != 0 && !live[in.result] {
				continue
			}
			visit(i, live)
			delete(live, in.result)
			for _, r := range in.reads() {
				live[r] = true
			}
		}
		if len(live) > 0 {
			panic(f.name + " may read a register that it has not written")
		}
		return grew
	}
	for settled := false; !settled; {
		settled = !pass(func(int, regSet) {})
	}
	pass(visit)
}

func (f *Function) dropDeadCode() {
	var kept []instruction
	f.eachLive(func(i int, _ regSet) { kept = append(kept, f.code[i]) })
	slices.Reverse(kept)
	f.code = kept
}

// pressures returns, for each instruction, the registers of each class that are live after it.
func (f *Function) pressures() [][2]int {
	counts := make([][2]int, len(f.code))
	f.eachLive(func(i int, live regSet) {
		for r := range live {
			counts[i][f.classes[r]]++
		}
	})
	return counts
}
