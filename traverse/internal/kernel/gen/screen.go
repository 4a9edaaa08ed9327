package main

import "github.com/gazegrid/gazegrid/traverse/internal/kernel"

func project() {
	begin("project", "s")
	s, at := parameter[kernel.Screen]("s")
	var offsets [3]scalar
	for a := range offsets {
		offsets[a] = address(at(&s.Offset[a]))
	}
	cols := add(all(at(&s.Last[0])), float(1))
	count(at(&s.Count), width, func(i scalar) {
		eye := hold(at(&s.Eye).Idx(i, 4))
		x, y, z := gather(offsets[0], eye), gather(offsets[1], eye), gather(offsets[2], eye)
		var bin [2]vector
		for k := range s.Axes {
			seen := dot(all(at(&s.Axes[k][0])), x, all(at(&s.Axes[k][1])), y, all(at(&s.Axes[k][2])), z)
			set(at(&s.At[k]).Idx(i, 4), seen)
			if k < 2 {
				bin[k] = floor(lesser(greater(binOf(s, at, k, seen), float(0)), all(at(&s.Last[k]))))
			}
		}
		set(at(&s.Bin).Idx(i, 4), truncate(add(mul(bin[1], cols), bin[0])))
	})
}

func binOf(s *kernel.Screen, at func(any) mem, k int, x op) vector {
	return add(mul(all(at(&s.Scale[k])), x), all(at(&s.Shift[k])))
}

// cover returns the first and the last column or row of shadows.
func cover(s *kernel.Screen, at func(any) mem, k int, low, high op) (first, last vector) {
	most := all(at(&s.Last[k]))
	return truncate(lesser(greater(binOf(s, at, k, low), float(0)), add(most, float(1)))),
		truncate(floor(greater(lesser(binOf(s, at, k, high), most), float(-1))))
}
