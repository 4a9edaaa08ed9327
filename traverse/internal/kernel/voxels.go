package kernel

import "slices"

// VoxelMarch walks segments through a block of leaf densities, a vector abreast, by an integer DDA.
// Its times are ticks from where a segment enters. The time of an exit has its axis in the two lowest bits.
type VoxelMarch struct {
	Density     []float32
	First, Last int32        // the index of the cell 0, 0, 0; and the last index
	Strides     [Width]int32 // by axis, and again from 4 on
	Low, High   [3]float32   // the first and the last cell along each axis
	Ticks       float32      // in a metric length
	PerCell     [Width]int32 // likewise, the ticks across a cell; a multiple of 4

	// Lifts, if there are any, raise each column of cells, in cells. First is then its column's in layer 0.
	Lifts    []float32
	LastLift int32
	Layers   float32
}

// MostTicks is more than any segment takes. Three times as many fit an int32.
const MostTicks = 1 << 29

// Walk finishes all segments. Their Sum is density times ticks.
func (m *VoxelMarch) Walk(s *Segments) {
	if len(m.Lifts) > 0 {
		runOn(m, s, throughLiftedVector, throughLiftedPortable)
	} else {
		runOn(m, s, throughVoxelsVector, throughVoxelsPortable)
	}
}

func (m *VoxelMarch) ticks(length float32) int32 {
	return nearest(lesser(greater(length*m.Ticks, 0), MostTicks))
}

// start returns a segment's first cell, and when it leaves that along some axes.
func (m *VoxelMarch) start(s *Segments, i, axes int) (index int32, exits [3]int32) {
	index = m.First
	for a := range axes {
		cell := lesser(greater(floor(s.From[a][i]+float32(s.Enter[i]*s.Pace[a])), m.Low[a]), m.High[a])
		index += nearest(cell) * m.Strides[a]
		exits[a] = m.ticks(float32((cell+1-s.From[a][i])*s.Inverse[a])-s.Enter[i])&^3 | int32(a)
	}
	return index, exits
}

// advance takes the first exit.
func (m *VoxelMarch) advance(index *int32, exits []int32) {
	axis := slices.Min(exits) % 4
	exits[axis], *index = exits[axis]+m.PerCell[axis], *index+m.Strides[axis]
}

func throughVoxelsPortable(m *VoxelMarch, s *Segments) {
	for i := range s.Len {
		index, exits := m.start(s, i, 3)
		sum := float32(0)
		for now, end := int32(0), m.ticks(s.Leave[i]-s.Enter[i]); now < end; m.advance(&index, exits[:]) {
			until := min(exits[0], exits[1], exits[2], end)
			sum += float32(float32(until-now) * m.Density[clamped(index, m.Last)])
			now = until
		}
		s.finish(i, s.depthOf(sum))
	}
	s.Len = 0
}

// throughLiftedPortable finds the layer afresh at each step.
func throughLiftedPortable(m *VoxelMarch, s *Segments) {
	perTick := s.Pace[2] / m.Ticks
	for i := range s.Len {
		column, exits := m.start(s, i, 2)
		sum, first := float32(0), s.From[2][i]+float32(s.Enter[i]*s.Pace[2])
		for now, end := int32(0), m.ticks(s.Leave[i]-s.Enter[i]); now < end; {
			height := first + float32(float32(now)*perTick) - m.Lifts[clamped(column, m.LastLift)]
			layer := greater(floor(height+s.Epsilon), -1)
			until, density := min(exits[0], exits[1], end), float32(0)
			if layer < m.Layers {
				until = min(until, now+max(m.ticks((layer+1-height)*s.Inverse[2]), 1))
				if -1 < layer {
					density = m.Density[clamped(column+nearest(layer)*m.Strides[2], m.Last)]
				}
			}
			sum += float32(float32(until-now) * density)
			if now = until; until == min(exits[0], exits[1]) {
				m.advance(&column, exits[:2])
			}
		}
		s.finish(i, s.depthOf(sum))
	}
	s.Len = 0
}
