package arm64

import "slices"

// registers lists those that a function may use. Apple's systems and Windows own R18; Go has its
// assembler's temporary in R27, the goroutine in R28, the frame pointer in R29 and the link in R30.
var registers = [...][]int{
	General: {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26},
	Vector:  {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31},
}

// graph is the interference graph of Chaitin (SIGPLAN Symposium on Compiler Construction, 1982).
type graph struct {
	conflicts []regSet
	likes     [][]Reg // sharing a machine register with one of these saves a move
	numbers   map[Reg]int
}

// allocate returns the machine register of each virtual one. It spills until all fit.
func (f *Function) allocate() map[Reg]int {
	for {
		pairs := f.pairUp()
		g := f.interference()
		crowded := f.colour(g, pairs)
		if crowded == 0 {
			return g.numbers
		}
		f.spill(f.cheapest(g, crowded))
	}
}

// pairUp returns the registers that must be consecutive. It copies those that would be in two pairs.
func (f *Function) pairUp() (pairs [][2]Reg) {
	paired := regSet{}
	for i := 0; i < len(f.code); i++ {
		in := f.code[i]
		if in.Kind != Lookup || slices.Contains(pairs, [2]Reg(in.operands)) {
			continue
		}
		for k, r := range in.operands[:2] {
			if paired[r] || k == 1 && r == in.operands[0] {
				in.operands[k] = f.NewReg(Vector)
				f.code = slices.Insert(f.code, i, instruction{Op{Kind: Move}, in.operands[k], []Reg{r}})
				i++
			}
			paired[in.operands[k]] = true
		}
		pairs = append(pairs, [2]Reg(in.operands))
	}
	return pairs
}

func (f *Function) interference() graph {
	g := graph{make([]regSet, len(f.classes)), make([][]Reg, len(f.classes)), map[Reg]int{}}
	for r := range g.conflicts {
		g.conflicts[r] = regSet{}
	}
	f.eachLive(func(i int, live regSet) {
		in := f.code[i]
		if in.result == 0 {
			return
		}
		for r := range live {
			copied := in.Kind == Move && r == in.operands[0]
			if r != in.result && !copied && f.classes[r] == f.classes[in.result] {
				g.conflicts[r][in.result] = true
				g.conflicts[in.result][r] = true
			}
		}
		if in.Kind == Move || in.Kind == Select {
			for _, r := range in.operands {
				g.likes[r] = append(g.likes[r], in.result)
				g.likes[in.result] = append(g.likes[in.result], r)
			}
		}
	})
	return g
}

func (g graph) fits(r Reg, number int) bool {
	for other := range g.conflicts[r] {
		if taken, ok := g.numbers[other]; ok && taken == number {
			return false
		}
	}
	return true
}

// choices lists the machine registers to try, from the best.
func (g graph) choices(r Reg, all []int) (numbers []int) {
	for _, liked := range g.likes[r] {
		if number, ok := g.numbers[liked]; ok {
			numbers = append(numbers, number)
		}
	}
	return append(numbers, all...)
}

// colour assigns the pairs, and then the other registers in the order of the code. It returns the first that does not fit, if any.
func (f *Function) colour(g graph, pairs [][2]Reg) (crowded Reg) {
	for _, pair := range pairs {
		choices := g.choices(pair[0], registers[Vector])
		i := slices.IndexFunc(choices, func(n int) bool { return n%2 == 0 && g.fits(pair[0], n) && g.fits(pair[1], n+1) })
		if i < 0 {
			return pair[0]
		}
		g.numbers[pair[0]], g.numbers[pair[1]] = choices[i], choices[i]+1
	}
	for _, in := range f.code {
		r := in.result
		if _, done := g.numbers[r]; done || r == 0 {
			continue
		}
		choices := g.choices(r, registers[f.classes[r]])
		i := slices.IndexFunc(choices, func(n int) bool { return g.fits(r, n) })
		if i < 0 {
			return r
		}
		g.numbers[r] = choices[i]
	}
	return 0
}
