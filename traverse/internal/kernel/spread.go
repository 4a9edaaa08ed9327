package kernel

// MostEntries is the most entries that one spread gives.
const MostEntries = 1024

// Spreader lists the cells that boxes touch, with the filter for each.
type Spreader struct {
	Boxes
	FirstPrimitive uint32 // of the first box

	// A box covers the fine steps from Low*Scale + Down to High*Scale + Up. Only those from
	// Least to Most count.
	Scale, Down, Up, Least, Most [3]float32
	Stride                       [3]int32

	Done    int             // boxes; the caller starts it at zero
	Midway  bool            // within a vector of boxes
	Reached [3][Width]int32 // the fine step that each box of that vector is at

	Entries                int
	Cells, Filters, Owners [MostEntries + Width]uint32
}

func spreadPortable(s *Spreader) {
	for s.Entries = 0; s.Done < s.Count; s.Done, s.Midway = s.Done+Width, false {
		var low, high [3][Width]int32
		for lane := range Width {
			empty := s.Done+lane >= s.Count
			for a := range 3 {
				low[a][lane] = int32(floor(lesser(greater(float32(s.Low[a][s.Done+lane]*s.Scale[a])+s.Down[a], s.Least[a]), Span)))
				high[a][lane] = int32(floor(greater(lesser(float32(s.High[a][s.Done+lane]*s.Scale[a])+s.Up[a], s.Most[a]), -1)))
				empty = empty || low[a][lane] > high[a][lane]
			}
			if empty {
				high[2][lane] = -1
			}
		}
		if !s.Midway {
			s.Reached, s.Midway = low, true
		}
		for before := -1; before < s.Entries; {
			if before = s.Entries; before > MostEntries-Width {
				return
			}
			for lane := range Width {
				if s.Reached[2][lane] <= high[2][lane] {
					s.enter(lane, &low, &high)
				}
			}
		}
	}
}

// enter lists the cell that a box has reached, and moves it on like an odometer.
func (s *Spreader) enter(lane int, low, high *[3][Width]int32) {
	cell, filter, carry := int32(0), int32(0), true
	for a := range 3 {
		at := s.Reached[a][lane]
		last := at | (Fine - 1)
		cell += at >> FineBits * s.Stride[a]
		filter |= (at%Fine | min(last, high[a][lane])%Fine<<FineBits) << (2 * FineBits * a)
		if carry {
			s.Reached[a][lane] = last + 1
			if carry = a < 2 && last >= high[a][lane]; carry {
				s.Reached[a][lane] = low[a][lane]
			}
		}
	}
	s.Cells[s.Entries], s.Filters[s.Entries], s.Owners[s.Entries] = uint32(cell), uint32(filter), s.FirstPrimitive+uint32(s.Done+lane)
	s.Entries++
}
