package kernel

import "math"

// LineMarch takes segments over one line of a height field. The first axis runs along the lines, and the
// second across them, at least as fast, so a segment passes one cell of a line or two. A segment is done
// when it is dark, has ended, or leaves the line above its strip's upper bound or below the lower one.
type LineMarch struct {
	Heights, Bases []float32
	First, Last    int32    // the index of the lowest of the cells 0 to 3 of line 0; the last at which four can be read
	Strides        [2]int32 // along each axis
	Reversed       int32    // all ones if the first stride is negative
	Skin           float32  // bounds the error of a clearance over terrain, beyond what Epsilon makes of its slopes

	Bounds                          []uint32 // as [Strips] packs them
	FirstBound, LastBound, PerBound int32    // the row for the end of line 0, the last index, and the pitch
	Scale, Shift                    float32
}

// Columns takes a step among opaque columns.
func (m *LineMarch) Columns(s *Segments) { runOn(m, s, overColumnsVector, overColumnsPortable) }

// Canopy takes a step through leaves between Bases and Heights. Its Sum is the rise within them.
func (m *LineMarch) Canopy(s *Segments) { runOn(m, s, overCanopyVector, overCanopyPortable) }

// Terrain takes a step over bilinear patches, whose vertices are the Heights.
func (m *LineMarch) Terrain(s *Segments) { runOn(m, s, overTerrainVector, overTerrainPortable) }

// A crossing is a segment's way over a line.
type crossing struct {
	from               [3]float32
	cell               [2]float32
	enter, turn, leave float32 // it is over a second cell from turn on, which is leave if there is none
	lineEnd            float32
	index              int32
}

// read returns the heights of three cells in a row, from one on.
func (m *LineMarch) read(heights []float32, index int32) [3]float32 {
	four := heights[clamped(index, m.Last):][:4]
	if m.Reversed != 0 {
		return [3]float32{four[3], four[2], four[1]}
	}
	return [3]float32(four)
}

// step calls meet for each segment, which returns 0, Dark or Doubtful, and may add to the segment's Sum.
func (m *LineMarch) step(s *Segments, opaque bool, meet func(c *crossing, sum *float32) uint32) {
	kept := 0
	for i := range s.Len {
		c := crossing{from: [3]float32{s.From[0][i], s.From[1][i], s.From[2][i]}, enter: s.Enter[i], index: m.First}
		var ends [2]float32
		for a := range ends {
			c.cell[a] = floor(c.from[a] + float32(c.enter*s.Pace[a]) + s.Epsilon)
			ends[a] = (c.cell[a] + 1 - c.from[a]) * s.Inverse[a]
			c.index += nearest(c.cell[a]) * m.Strides[a]
		}
		c.lineEnd, c.leave = ends[1], lesser(ends[1], s.Leave[i])
		c.turn = lesser(ends[0], c.leave)
		depth := meet(&c, &s.Sum[i])
		bounds := m.Bounds[clamped(m.FirstBound+nearest(c.cell[1])*m.PerBound+s.Strip[i], m.LastBound)]
		height := float32((c.from[2]+float32(c.lineEnd*s.Pace[2]))*m.Scale) + m.Shift
		goesOn := depth == 0 && c.lineEnd < s.Leave[i]
		switch {
		case opaque && goesOn && height < float32(bounds&(1<<16-1)):
			s.finish(i, Dark)
		case goesOn && height < float32(bounds>>16):
			s.From[0][kept], s.From[1][kept], s.From[2][kept] = c.from[0], c.from[1], c.from[2]
			s.Enter[kept], s.Leave[kept], s.Eye[kept], s.Strip[kept], s.Sum[kept] = c.lineEnd, s.Leave[i], s.Eye[i], s.Strip[i], s.Sum[i]
			kept++
		case opaque:
			s.finish(i, depth)
		default:
			s.finish(i, s.depthOf(s.Sum[i]))
		}
	}
	s.Len = kept
}

func overColumnsPortable(m *LineMarch, s *Segments) {
	m.step(s, true, func(c *crossing, _ *float32) uint32 {
		tops := m.read(m.Heights, c.index)
		switch {
		case c.from[2]+float32(c.enter*s.Pace[2]) < tops[0]:
			return Dark
		case abs(c.from[0]+float32(c.leave*s.Pace[0])-(c.cell[0]+1)) < 2*s.Epsilon && c.lineEnd <= c.leave: // at a corner
			return Doubtful
		case c.turn < c.leave && c.from[2]+float32(c.turn*s.Pace[2]) < tops[1]:
			return Dark
		}
		return 0
	})
}

func overCanopyPortable(m *LineMarch, s *Segments) {
	m.step(s, false, func(c *crossing, sum *float32) uint32 {
		tops, bases := m.read(m.Heights, c.index), m.read(m.Bases, c.index)
		rises := [3]float32{c.enter * s.Pace[2], c.turn * s.Pace[2], c.leave * s.Pace[2]}
		for k := range 2 {
			*sum += greater(lesser(tops[k]-c.from[2], rises[k+1])-greater(bases[k]-c.from[2], rises[k]), 0)
		}
		return 0
	})
}

func overTerrainPortable(m *LineMarch, s *Segments) {
	m.step(s, true, func(c *crossing, _ *float32) uint32 {
		near, far := m.read(m.Heights, c.index), m.read(m.Heights, c.index+m.Strides[1])
		lowest, highest := near[0], near[0]
		for _, vertex := range [...]float32{near[1], near[2], far[0], far[1], far[2]} {
			lowest, highest = lesser(lowest, vertex), greater(highest, vertex)
		}
		if lowest < -math.MaxFloat32 && -math.MaxFloat32 < highest { // at the edge of a hole
			return Doubtful
		}
		meets := func(k int, u, from, until float32) uint32 {
			v, length := c.from[1]+float32(from*s.Pace[1])-c.cell[1], until-from
			perU, perV := near[k+1]-near[k], far[k]-near[k]
			twist := far[k+1] - far[k] - perU
			slopeU, slopeV := perU+float32(twist*v), perV+float32(twist*u)
			start := c.from[2] - near[k] + float32(from*s.Pace[2]) - float32(slopeU*u) - float32(perV*v)
			rate, bend := s.Pace[2]-float32(slopeU*s.Pace[0])-float32(slopeV*s.Pace[1]), float32(twist*s.Pace[0])*s.Pace[1]
			at := func(t float32) float32 { return float32((rate - float32(bend*t)) * t) }
			dip := lesser(lesser(at(lesser(greater(rate/(float32(bend)+float32(bend)), 0), length)), at(length)), 0)
			switch skin := float32((abs(slopeU)+abs(slopeV))*s.Epsilon) + m.Skin; {
			case 0 < length && start+dip+skin < 0:
				return Dark
			case dip < 0 && start+dip < skin: // a gaze that only rises from the ground is sure of it
				return Doubtful
			}
			return 0
		}
		first, second := meets(0, c.from[0]+float32(c.enter*s.Pace[0])-c.cell[0], c.enter, c.turn), meets(1, 0, c.turn, c.leave)
		if first == Dark || second == Dark {
			return Dark
		}
		return first | second
	})
}
