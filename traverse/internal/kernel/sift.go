package kernel

// MostFound is the most candidates that one sift gives.
const MostFound = 1024

// fetchPortable looks up the filters of each visit.
func fetchPortable(w *DDA) {
	for i, cell := range w.Visited[:w.Visits] {
		starts := w.Grids[w.Slot[i]%Lanes].Starts
		w.First[i], w.End[i] = 2*starts[cell], starts[cell]+starts[cell+1]
	}
	w.Sifted, w.Offset = 0, 0
}

// siftPortable keeps the entries whose filter a walk passes through before its limit.
func siftPortable(w *DDA) {
	w.Found = 0
	for ; w.Sifted < w.Visits; w.Sifted, w.Offset = w.Sifted+1, 0 {
		slot, first, end := w.Slot[w.Sifted], w.First[w.Sifted], w.End[w.Sifted]
		words := w.Grids[slot%Lanes].Words
		for ; first+w.Offset < end; w.Offset += Width {
			if w.Found > MostFound-Width {
				return
			}
			for i := first + w.Offset; i < min(first+w.Offset+Width, end); i++ {
				if w.passes(slot, words[i]) {
					w.FoundLane[w.Found], w.FoundPrimitive[w.Found] = slot%Lanes, words[i+end-first]
					w.Found++
				}
			}
		}
	}
}

func (w *DDA) passes(slot int32, filter uint32) bool {
	lane := slot % Lanes
	enter, leave := float32(0), float32(w.Limit[lane])
	for a := range 3 {
		inverse := w.Inverse[a][lane]
		near, far := float32(float32(filter%Fine)*inverse), float32(float32(filter>>FineBits%Fine)*inverse)
		if inverse < 0 {
			near, far = far, near
		}
		enter, leave = max(enter, near+w.Near[a][slot]), min(leave, far+w.Far[a][slot])
		filter >>= 2 * FineBits
	}
	return enter <= leave
}
