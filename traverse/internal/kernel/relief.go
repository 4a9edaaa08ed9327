package kernel

// Bounder bounds the height of the shadow on a line of a height field, strip by strip, from the
// bounds on the line before it, which is nearer to the sun.
type Bounder struct {
	Heights []float32
	Cells   [4]int // the first strip passes over these, and each next strip over those after them

	Ring                []float32
	Over, Under         int // where to put the first strip's bounds
	LastOver, LastUnder int
	OverDrop, UnderDrop float32 // from line to line
	Count               int
}

func boundShadePortable(b *Bounder) {
	for i := range whole(b.Count) {
		over, under := b.Heights[b.Cells[0]+i], b.Heights[b.Cells[0]+i]
		for _, cell := range b.Cells[1:] {
			over, under = greater(over, b.Heights[cell+i]), lesser(under, b.Heights[cell+i])
		}
		b.Ring[b.Over+i] = greater(b.Ring[b.LastOver+i]-b.OverDrop, over)
		b.Ring[b.Under+i] = greater(b.Ring[b.LastUnder+i]-b.UnderDrop, under)
	}
}

// HopCells is the most cells in a hop. The first hop has no more than FirstHopCells.
const HopCells, FirstHopCells = 8, 2

// Hop is a part of the way that the gazes of all eyes share, up to the edge of a line.
type Hop struct {
	Cells       [HopCells]int32   // as offsets from the eye's own; repeats fill it up
	Rises       [HopCells]float32 // where the gaze enters each
	Rise        float32           // at its end
	Aside       int32             // the cells along the line at its end
	Over, Under int32             // where the bounds at its end are in the ring, for the first eye
}

// Marcher finds which eyes of a line are in shadow. Neighbours read neighbouring cells, so a vector
// of them moves as one, until each is dark or above the shadow.
type Marcher struct {
	Eyes    []float32 // their heights, with room for a whole vector
	Heights []float32
	Cell    int // the first eye's
	Col     int // its place in the line
	Cols    int
	Ring    []float32
	Hops    []Hop
	Dark    []uint32 // a bit for each eye
}

func marchPortable(m *Marcher) {
	for first := 0; first < len(m.Eyes); first += Width {
		var dark, known uint32
		eyes := m.Eyes[first:][:Width]
		for k := range m.Hops {
			hop, cells := &m.Hops[k], HopCells
			if k == 0 {
				cells = FirstHopCells
			}
			for lane, eye := range eyes {
				i := first + lane
				shade := m.Ring[int(hop.Under)+i] - hop.Rise
				for c := range cells {
					shade = greater(shade, m.Heights[m.Cell+int(hop.Cells[c])+i]-hop.Rises[c])
				}
				if eye < shade {
					dark |= 1 << lane
				} else if m.Ring[int(hop.Over)+i]-hop.Rise <= eye {
					known |= 1 << lane
				}
			}
			if dark|known == 1<<Width-1 || uint(m.Col+first+int(hop.Aside)+Width) >= uint(m.Cols+Width) {
				break
			}
		}
		m.Dark[first/32] = m.Dark[first/32]&^((1<<Width-1)<<(first%32)) | dark<<(first%32)
	}
}
