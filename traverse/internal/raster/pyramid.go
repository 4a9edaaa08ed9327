package raster

import (
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Each level of the pyramid has cells 1<<levelBits times as wide as the last.
const levelBits = kernel.LevelBits

func coarser(size [2]int) [2]int {
	return [2]int{(size[0]-1)>>levelBits + 1, (size[1]-1)>>levelBits + 1}
}

// NewTop returns an empty map for the tops of a field, with room behind it for their pyramid.
func NewTop(cols, rows int) *HeightMap {
	size := [2]int{cols, rows}
	room := cellsWithRim(size)
	for size != [2]int{1, 1} {
		size = coarser(size)
		room += cellsWithRim(size)
	}
	return heightMapIn(make([]float32, room), [2]int{cols, rows})
}

// Summarise builds the pyramid, once the maps are filled. Top is from [NewTop].
func (f *Field) Summarise() {
	f.pyramid = []*HeightMap{f.Top}
	for fine := f.Top; fine.Size != [2]int{1, 1}; fine = f.pyramid[len(f.pyramid)-1] {
		coarse := heightMapIn(fine.Heights[len(fine.Heights):cap(fine.Heights)], coarser(fine.Size))
		for row := range fine.Size[1] {
			into := coarse.Row(row >> levelBits)
			for col, height := range fine.Row(row) {
				if height > into[col>>levelBits] {
					into[col>>levelBits] = height
				}
			}
		}
		f.pyramid = append(f.pyramid, coarse)
	}
	f.Highest = f.pyramid[len(f.pyramid)-1].Row(0)[0]
}

// Pyramid returns the lower levels as the kernels read them. The field must have under 2^31 cells with its rims.
func (f *Field) Pyramid() kernel.Pyramid {
	all := f.Top.Heights[:cap(f.Top.Heights)]
	p := kernel.Pyramid{Heights: all, Cells: [2]float32{float32(f.Top.Size[0]), float32(f.Top.Size[1])}, Highest: f.Highest}
	for level, m := range f.pyramid[:min(len(f.pyramid), len(p.Origins))] {
		p.Origins[level] = int32(len(all) - cap(m.Heights) + m.Index(0, 0))
		p.Pitches[level] = int32(m.Pitch)
		p.TopShift = int32(level * levelBits)
	}
	return p
}

// HighestNear bounds the tops from above, within a cell of a rectangle of columns and rows. That is given by any
// two opposite corners.
func (f *Field) HighestNear(corner, opposite [2]float64) float64 {
	level := min(2, len(f.pyramid)-1)
	var first, last [2]int
	for a, size := range f.Top.Size {
		block := func(place float64) int { return int(min(max(place, 0), float64(size-1))) >> (level * levelBits) }
		first[a], last[a] = block(min(corner[a], opposite[a])-2), block(max(corner[a], opposite[a])+1)
	}
	highest := Empty
	for row := first[1]; row <= last[1]; row++ {
		highest = max(highest, slices.Max(f.pyramid[level].Row(row)[first[0]:last[0]+1]))
	}
	return float64(highest)
}
