package sweep

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// Surveyor is one worker's state for reliefs.
//
// It works line by line away from the sun, and carries two bounds on the height of the shadow in
// each strip of gazes one cell wide. Most eyes are above the one or below the other as they leave
// their own line. The others march on, exactly, until they are.
type Surveyor struct {
	bounder kernel.Bounder
	marcher kernel.Marcher
	hops    []kernel.Hop
	ends    []int // the lines from the eye's to the end of each hop

	// The ring holds a row of upper and a row of lower bounds for each of the last lines, and then
	// a row of nothing and a row of the greatest height.
	ring  []float32
	pitch int
}

const (
	ringLines         = 128
	nothing, greatest = 2 * ringLines, 2*ringLines + 1
	ringMargin        = 32
)

// Survey casts the columns of a relief on its eyes.
func (s *Surveyor) Survey(ctx context.Context, r *Relief, d *Direction, shadow *Shadow) {
	c := r.courseOf(d)
	heights, eyes := r.heights[c.along], r.eyes[c.along]
	*shadow = Shadow{Dark: shadow.Dark[:0], Along: c.along, Pitch: eyes.Size[0]/32 + 1, Columns: true, surfacesLeft: true}
	if len(r.Sets) == 0 {
		shadow.Clear = math.Inf(1)
	}
	if r.layers&d.Layers == 0 {
		return
	}
	shadow.Dark = slices.Grow(shadow.Dark, shadow.Pitch*eyes.Size[1])[:shadow.Pitch*eyes.Size[1]]

	// Lines are numbered towards the sun here, from the eyes' farthest from it.
	col, lines := r.first[c.along], eyes.Size[1]
	zero, edge := r.first[1-c.along], heights.Size[1]-r.first[1-c.along]
	if c.sign < 0 {
		zero, edge = zero+lines-1, zero+lines
	}
	longest := max(float64(r.field.Highest-r.lowest), 0)/c.drop + 2
	ahead := int(min(longest, c.reach+2, float64(edge)))
	end := min(lines+ahead, edge)
	s.plot(c, heights.Pitch, ahead)
	s.clearRing(heights.Size[0], r.field.Highest)

	b, m := &s.bounder, &s.marcher
	rounding := 0x1p-22 * max(math.Abs(float64(r.field.Highest)), math.Abs(float64(r.lowest)), c.drop)
	b.Heights, b.Ring, b.OverDrop, b.UnderDrop = heights.Heights, s.ring, float32(c.drop-rounding), float32(c.drop+rounding)
	m.Heights, m.Ring, m.Col, m.Cols = heights.Heights, s.ring, col, heights.Size[0]
	for line := end - 1; line >= 0 && ctx.Err() == nil; line-- {
		row := zero + c.sign*line
		if line < lines {
			eyeRow := row - r.first[1-c.along]
			m.Eyes, m.Cell, m.Dark = eyes.Row(eyeRow), heights.Index(col, row), shadow.Dark[eyeRow*shadow.Pitch:]
			s.probe(c, line, end, longest < c.reach)
			m.March()
		}
		spread := c.slant * float64(min(line, ahead+kernel.HopCells))
		from := max(col+int(min(spread, 0))-4, -kernel.Width)
		to := min(col+eyes.Size[0]+int(max(spread, 0))+4, heights.Size[0]+kernel.Width)
		s.bound(c, line, end, heights.Index(from, row), from, to)
	}
}

// plot lists the cells that a gaze passes, as far as some lines, by the rule of a walk.
func (s *Surveyor) plot(c course, pitch, lines int) {
	s.hops, s.ends = s.hops[:0], s.ends[:0]
	aside, sidestep, gap := 0, 1, 1-c.at
	if c.slant < 0 {
		sidestep, gap = -1, c.at
	}
	tie := c.tie // x goes first
	if c.along == 1 {
		tie = -tie
	}
	for line, room := 0, kernel.FirstHopCells; line == 0 || line < lines; room = kernel.HopCells {
		var hop kernel.Hop
		cells := 0
		enter := func(travel float64) {
			for i := cells; i < kernel.HopCells; i++ {
				if hop.Cells[i], hop.Rises[i] = int32(c.sign*line*pitch+aside), float32(travel*c.drop); travel > max(c.reach, 0) {
					hop.Rises[i] = math.MaxFloat32
				}
			}
			cells++
		}
		for ; cells+2 <= room; line++ {
			travel := max(float64(line)-c.begun, 0)
			enter(travel)
			if next := (gap + float64(aside*sidestep)) / math.Abs(c.slant); next <= float64(line+1)-c.begun+tie {
				aside += sidestep
				enter(max(next, travel))
			}
		}
		hop.Rise, hop.Aside = float32((float64(line)-c.begun)*c.drop), int32(aside)
		s.hops, s.ends = append(s.hops, hop), append(s.ends, line)
	}
}

func (s *Surveyor) clearRing(cols int, highest float32) {
	s.pitch = cols + 2*ringMargin
	s.ring = slices.Grow(s.ring[:0], (greatest+1)*s.pitch)[:(greatest+1)*s.pitch]
	fill := func(cells []float32, height float32) {
		for i := range cells {
			cells[i] = height
		}
	}
	for row := range nothing {
		fill(s.ring[row*s.pitch:][:ringMargin], raster.Empty)
		fill(s.ring[row*s.pitch+ringMargin+cols:][:ringMargin], raster.Empty)
	}
	fill(s.ring[nothing*s.pitch:][:s.pitch], raster.Empty)
	fill(s.ring[greatest*s.pitch:], highest)
	for i := range s.hops {
		s.hops[i].Over, s.hops[i].Under = int32(greatest*s.pitch), int32(nothing*s.pitch)
	}
}

// place returns where a strip's upper bound at a line is in the ring. Its lower one is a row on.
// A strip is known by where it is along line 0.
func (s *Surveyor) place(c course, line, strip int) int {
	return 2*(line%ringLines)*s.pitch + ringMargin + strip + int(math.Floor(float64(line)*c.slant))
}

// probe gives the marcher the hops from a line, and points each at the bounds for the first eye.
func (s *Surveyor) probe(c course, line, end int, inReach bool) {
	strip := s.marcher.Col + int(math.Floor(c.at-float64((c.begun+float64(line))*c.slant)))
	last, _ := slices.BinarySearch(s.ends, end-line)
	s.marcher.Hops = s.hops[:min(last+1, len(s.hops))]
	for i := range s.marcher.Hops {
		hop, lines := &s.hops[i], s.ends[i]
		switch {
		case lines >= ringLines:
			return
		case line+lines >= end:
			hop.Over, hop.Under = int32(nothing*s.pitch), int32(nothing*s.pitch)
		default:
			if hop.Over = int32(s.place(c, line+lines, strip)); inReach {
				hop.Under = hop.Over + int32(s.pitch)
			}
		}
	}
}

// bound works out the bounds at a line, for the strips that begin it over the cells from one to another.
func (s *Surveyor) bound(c course, line, end, cell, from, to int) {
	const blur = 1e-4 // of a cell; covers ties and rounding
	b := &s.bounder
	shift := math.Floor(float64(line) * c.slant)
	within := float64(float64(line)*c.slant) - shift
	first, last := int(math.Floor(within+min(c.slant, 0)-blur-c.tie)), int(within+1+max(c.slant, 0)+blur+c.tie)
	for k := range b.Cells {
		b.Cells[k] = cell + min(first+k, last)
	}
	strip := from - int(shift)
	b.Count, b.Over = to-from, s.place(c, line, strip)
	b.Under, b.LastOver, b.LastUnder = b.Over+s.pitch, nothing*s.pitch, nothing*s.pitch
	if line+1 < end {
		b.LastOver = s.place(c, line+1, strip)
		b.LastUnder = b.LastOver + s.pitch
	}
	b.Bound()
}
