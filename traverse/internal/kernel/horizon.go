package kernel

// HorizonBounds bounds the height of the shadow on a line of a height field, strip by strip, from the
// bounds on the line before it, which is nearer to the sun.
type HorizonBounds struct {
	Heights []float32

	// The first strip enters the line over the first two cells, and passes no others but the last
	// two. Each next strip is a cell further on.
	Cells [4]int
	Solid int // how much further on than a cell's height the least that it surely has is

	Ring                          []float32
	Over, Under, Near             int // where to put the first strip's bounds; Near is Over for the next few lines alone
	LastOver, LastUnder, LastNear int
	OverDrop, UnderDrop           float32 // from line to line
	Count                         int
}

func boundShadePortable(b *HorizonBounds) {
	for i := range whole(b.Count) {
		height := func(k int) float32 { return b.Heights[b.Cells[k]+i] }
		over, under := greater(greater(greater(height(0), height(1)), height(2)), height(3)), lesser(b.Heights[b.Cells[0]+b.Solid+i], b.Heights[b.Cells[1]+b.Solid+i])
		b.Ring[b.Over+i] = greater(b.Ring[b.LastOver+i]-b.OverDrop, over)
		b.Ring[b.Near+i] = greater(b.Ring[b.LastNear+i]-b.OverDrop, over)
		b.Ring[b.Under+i] = greater(b.Ring[b.LastUnder+i]-b.UnderDrop, under)
	}
}

// The most cells in a hop.
const (
	HopCells      = 8
	FirstHopCells = 2
)

// Hop is a part of the way that the gazes of all eyes share, up to the edge of a line.
type Hop struct {
	Cells             [HopCells]int32   // as offsets from the eye's own; repeats fill it up
	Falls             [HopCells]float32 // less its rise where the gaze enters each
	Rise              float32           // at its end
	Aside             int32             // the cells along the line at its end
	Over, Under, Near int32             // where the bounds at its end are in the ring, for the first eye
	Skip              int32             // how many further hops Near covers
	Patches           int32             // its place among the [PatchHop]s
}

// Shadower finds which eyes of a line are in shadow. Neighbours read neighbouring cells, so a vector
// of them moves as one, until each is dark or above the shadow.
type Shadower struct {
	Eyes    []float32 // their heights, with room for a whole vector
	Heights []float32
	Cell    int // the first eye's
	Col     int // its place in the line
	Cols    int
	Ring    []float32
	Hops    []Hop
	Dark    []uint32 // a bit for each eye

	// For the optical depth of a canopy, whose tops are the Heights.
	Bases      []float32
	Ceiling    float32  // the rise at which a gaze ends
	Extinction float32  // depth per rise
	Depths     []uint32 // for each eye, with room for a whole vector; void where it is dark

	// For terrain, whose vertices are the Heights.
	PatchHops []PatchHop
	Twists    []float32 // by patch; the lowest bit is set unless it is at an edge or a hole
	Pitch     int
	Unsure    []uint32 // a bit for each eye that must be walked; it is set in Dark too
}

func shadowPortable(m *Shadower) {
	for first := 0; first < len(m.Eyes); first += Width {
		var dark, known uint32
		eyes := m.Eyes[first:][:Width]
		for k := 0; k < len(m.Hops); k++ {
			hop, cells := &m.Hops[k], HopCells
			if k == 0 {
				cells = FirstHopCells
			}
			var above uint32
			for lane, eye := range eyes {
				i := first + lane
				shade := m.Ring[int(hop.Under)+i] - hop.Rise
				for c := range cells {
					shade = greater(shade, hop.Falls[c]+m.Heights[m.Cell+int(hop.Cells[c])+i])
				}
				if eye < shade {
					dark |= 1 << lane
				} else if m.Ring[int(hop.Over)+i]-hop.Rise <= eye {
					known |= 1 << lane
				}
				if m.Ring[int(hop.Near)+i]-hop.Rise <= eye {
					above |= 1 << lane
				}
			}
			if dark|known|above == 1<<Width-1 {
				k += int(hop.Skip)
			}
			if dark|known == 1<<Width-1 || m.leavesField(first, &m.Hops[k]) {
				break
			}
		}
		setBits(m.Dark, first, dark)
	}
}

// leavesField reports whether a vector of gazes has left the field by its side.
func (m *Shadower) leavesField(first int, hop *Hop) bool {
	return uint(m.Col+first+int(hop.Aside)+Width) >= uint(m.Cols+Width)
}

// integratePortable sums how much each gaze rises within the canopy, until all that are lit are above it.
// Heights count down from the eye, which keeps the digits of a low gaze.
func integratePortable(m *Shadower) {
	for first := 0; first < len(m.Eyes); first += Width {
		var risen [Width]float32
		known := m.Dark[first/32] >> (first % 32) % (1 << Width)
		for k := 0; k < len(m.Hops) && known != 1<<Width-1; k++ {
			hop, cells := &m.Hops[k], HopCells
			if k == 0 {
				cells = FirstHopCells
			}
			for lane, eye := range m.Eyes[first:][:Width] {
				for c := range cells {
					cell, out := m.Cell+int(hop.Cells[c])+first+lane, -hop.Rise
					if c+1 < cells {
						out = hop.Falls[c+1]
					}
					risen[lane] += greater(lesser(hop.Falls[c], eye-m.Bases[cell])-greater(greater(out, -m.Ceiling), eye-m.Heights[cell]), 0)
				}
				if m.Ring[int(hop.Over)+first+lane] <= eye+hop.Rise {
					known |= 1 << lane
				}
			}
			if m.leavesField(first, hop) {
				break
			}
		}
		for lane, rise := range risen {
			m.Depths[first:][:Width][lane] = uint32(nearest(lesser(rise*m.Extinction, Dark)))
		}
	}
}
