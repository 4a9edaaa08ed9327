package sweep

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// FieldSweeper is one worker's state for casting a height field on a [FieldLattice].
//
// It works line by line away from the sun, and carries an upper and a lower bound on the height of
// the shadow in each narrow strip of gazes. Most eyes are above the one or below the other as they
// leave their own line. The rest march on, cell by cell, until they are. A third, near bound covers only
// the next few lines, and lets a march skip them.
type FieldSweeper struct {
	bounds               kernel.HorizonBounds
	shadower             kernel.Shadower
	hops                 []kernel.Hop
	dark, unsure, depths []uint32 // of all the cells of a line
	terrain              terrainLines
	ends                 []int // for each hop, how many lines from the eye it ends

	// The ring buffer has a row each of upper, lower and near bounds for each phase of the last
	// ringLines lines. Two constant rows follow: emptyRow casts no shadow, and highestRow has the field's maximum.
	ring  []float32
	pitch int
	left  int // the first cell of a line that the ring covers, within its margin
}

const (
	phases               = 2 // strips in the width of a cell
	ringLines            = 64
	emptyRow, highestRow = 3 * phases * ringLines, 3*phases*ringLines + 1
	nearLines            = 24 // a near bound reaches to the next multiple of this
	ringMargin           = 32
)

// Sweep casts a height field on its eyes, and then any canopy.
func (s *FieldSweeper) Sweep(ctx context.Context, r *FieldLattice, d *Direction, shadow *Shadow) {
	c, m := r.directionOf(d), &s.shadower
	size := [2]int{r.eyes[1-c.along].Size[1], r.eyes[c.along].Size[1]}
	*shadow = Shadow{
		Dark: shadow.Dark[:0], Unsure: shadow.Unsure[:0], Depths: shadow.Depths[:0], Along: c.along, Pitch: size[0]/32 + 1,
		Ground: r.ground, canopy: r.canopy, surfacesLeft: true,
	}
	if len(r.Sets) == 0 {
		shadow.Clear = math.Inf(1)
	}
	if r.ground.Layers&d.Layers == 0 {
		shadow.canopy = nil
		return
	}
	words := shadow.Pitch * size[1]
	shadow.Dark, s.dark = columns.Reuse(shadow.Dark, words), columns.Reuse(s.dark, shadow.Pitch*r.stride)
	if m.Dark = s.dark; r.smooth() {
		shadow.Unsure, s.unsure = columns.Reuse(shadow.Unsure, words), columns.Reuse(s.unsure, len(s.dark))
		m.Unsure, m.Twists = s.unsure, r.field.Twists().Along(c.along).Heights
	}
	s.sweepLines(ctx, r, r.field, &c, func(line int) {
		if r.smooth() {
			m.Drape()
			pickBits(shadow.Unsure[line*shadow.Pitch:], s.unsure, r.stride)
		} else {
			m.Shadow()
		}
		pickBits(shadow.Dark[line*shadow.Pitch:], s.dark, r.stride)
	})
	if r.canopy == nil || r.canopy.Layers&d.Layers == 0 {
		return
	}
	canopy := r.canopy.Field
	shadow.Depths = slices.Grow(shadow.Depths, 32*words)[:32*words]
	m.Bases, m.Ceiling = canopy.Base.Along(c.along).Heights, float32(min(d.Range*d.Heading.Z, farthest))
	m.Extinction = float32(min(canopy.Extinction/d.Heading.Z*kernel.DepthUnit, 1e30))
	s.sweepLines(ctx, r, canopy, &c, func(line int) {
		dark, depths := shadow.Dark[line*shadow.Pitch:], shadow.Depths[32*line*shadow.Pitch:]
		if m.Dark, m.Depths = dark, depths; r.stride > 1 {
			s.depths = columns.Reuse(s.depths, 32*len(s.dark))
			m.Dark, m.Depths = s.dark, s.depths
			clear(s.dark)
		}
		m.Integrate()
		for eye := 0; eye < size[0] && r.stride > 1; eye++ {
			depths[eye] = s.depths[eye*r.stride]
		}
	})
}

// pickBits copies the first of every few bits.
func pickBits(to, from []uint32, every int) {
	if every == 1 {
		copy(to, from)
		return
	}
	for word := range len(from) / every {
		words, picked := from[word*every:][:every], uint32(0)
		for i, bit := 0, 0; i < 32; i, bit = i+1, bit+every {
			picked |= words[bit>>5] >> (bit & 31) & 1 << i
		}
		to[word] = picked
	}
}

// sweepLines calls visit for each line of eyes in turn, with the shadower set to that line and to
// the bounds on the shadow of the field ahead of it.
func (s *FieldSweeper) sweepLines(ctx context.Context, r *FieldLattice, field *raster.Field, c *fieldDirection, visit func(line int)) {
	heights, _ := field.Lines(c.along)
	eyes := r.eyes[c.along]
	lowest := slices.Min(r.lowest)

	// Lines are numbered towards the sun here. Line 0 has the eyes that are farthest from it.
	col, lines := r.first[c.along], (eyes.Size[1]-1)*r.stride+1
	zero, edge := r.first[1-c.along], heights.Size[1]-r.first[1-c.along]
	if c.sign < 0 {
		zero, edge = zero+lines-1, zero+lines
	}
	longest := max(float64(field.Highest-lowest)+r.Tol, 0)/c.drop + 2
	ahead := int(min(longest, c.reach+2, float64(edge)))
	end := min(lines+ahead, edge)
	s.planHops(c, heights.Pitch, ahead, field.Vertices != nil)
	widest := c.slant * float64(ahead+kernel.HopCells)
	s.left = max(col+int(min(widest, 0))-kernel.Width, 0)
	s.clearRing(min(col+eyes.Size[0]+int(max(widest, 0))+kernel.Width, heights.Size[0])-s.left, field.Highest)

	b, m := &s.bounds, &s.shadower
	dropEpsilon := 0x1p-22 * max(math.Abs(float64(field.Highest)), math.Abs(float64(lowest)), c.drop)
	b.Heights = heights.Heights
	b.Ring = s.ring
	b.OverDrop = float32(c.drop - dropEpsilon)
	b.UnderDrop = float32(c.drop + dropEpsilon)
	m.Heights = heights.Heights
	m.Ring = s.ring
	m.Col = col
	m.Cols, m.Pitch, m.PatchHops, b.Solid = heights.Size[0], heights.Pitch, s.terrain.hops, 0
	for line := end - 1; line >= 0 && ctx.Err() == nil; line-- {
		row := zero + c.sign*line
		if line < lines && line%r.stride == 0 {
			eyeRow := (row - r.first[1-c.along]) / r.stride
			m.Eyes, m.Cell = eyes.Row(eyeRow), heights.Index(col, row)
			s.aimHops(c, line, end, longest < c.reach)
			visit(eyeRow)
		}
		spread := c.slant * float64(min(line, ahead+kernel.HopCells))
		from := max(col+int(min(spread, 0))-4, -kernel.Width)
		to := min(col+eyes.Size[0]+int(max(spread, 0))+4, heights.Size[0]+kernel.Width)
		cell := heights.Index(from, row)
		if field.Vertices != nil {
			cell = s.terrain.envelop(b, field, c, row, from, to)
		}
		for phase := range phases {
			s.bound(c, line, phase, end, cell, from, to)
		}
	}
}

// planHops lists the cells that a gaze crosses within so many lines. It breaks ties as a walk does.
func (s *FieldSweeper) planHops(c *fieldDirection, pitch, lines int, smooth bool) {
	s.hops, s.ends, s.terrain.hops = s.hops[:0], s.ends[:0], s.terrain.hops[:0]
	usual := kernel.HopCells
	if smooth {
		usual = kernel.HopPatches
	}
	aside := 0
	sidestep, gap := 1, 1-c.at
	if c.slant < 0 {
		sidestep, gap = -1, c.at
	}
	tie := c.tie // x goes first
	if c.along == 1 {
		tie = -tie
	}
	for line, room := 0, kernel.FirstHopCells; line == 0 || line < lines; room = usual {
		var hop kernel.Hop
		cells := 0
		var entries [kernel.HopCells]patchEntry
		enter := func(travel float64) {
			for i := cells; i < kernel.HopCells; i++ {
				hop.Cells[i], hop.Falls[i] = int32(c.sign*line*pitch+aside), float32(-travel*c.drop)
				if travel > max(c.reach, 0) {
					hop.Falls[i] = -math.MaxFloat32
				}
			}
			entries[cells] = patchEntry{c.sign * line, aside, travel}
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
		if smooth {
			entries[cells] = patchEntry{c.sign * line, aside, float64(line) - c.begun}
			hop.Patches = s.terrain.plan(c, pitch, entries[:cells+1])
		}
		s.hops = append(s.hops, hop)
		s.ends = append(s.ends, line)
	}
}

func (s *FieldSweeper) clearRing(cols int, highest float32) {
	s.pitch = cols + 2*ringMargin
	s.ring = columns.Reuse(s.ring, (highestRow+1)*s.pitch)
	columns.Fill(s.ring[:highestRow*s.pitch], raster.Empty) // so that no bound of an earlier sweep is read
	columns.Fill(s.ring[highestRow*s.pitch:], highest)
	for i := range s.hops {
		s.hops[i].Over = int32(highestRow * s.pitch)
		s.hops[i].Under = int32(emptyRow * s.pitch)
		s.hops[i].Near = int32(highestRow * s.pitch)
	}
}

// ringIndex returns where a strip's upper bound at a line is in the ring. The others are in the next rows.
// A strip is known by where it is along line 0: a cell, and a phase within it.
func (s *FieldSweeper) ringIndex(c *fieldDirection, line, strip, phase int) int {
	return 3*(line%ringLines*phases+phase)*s.pitch + ringMargin + strip - s.left + int(math.Floor(float64(line)*c.slant))
}

// aimHops gives the shadower the hops from a line, and points each at the bounds for the first eye.
func (s *FieldSweeper) aimHops(c *fieldDirection, line, end int, inReach bool) {
	at := c.at - float64((c.begun+float64(line))*c.slant)
	strip, phase := s.shadower.Col+int(math.Floor(at)), min(int((at-math.Floor(at))*phases), phases-1)
	last, _ := slices.BinarySearch(s.ends, end-line)
	s.shadower.Hops = s.hops[:min(last+1, len(s.hops))]
	covered := 0
	for i := range s.shadower.Hops {
		hop, lines := &s.hops[i], s.ends[i]
		switch {
		case lines >= ringLines:
			return
		case line+lines >= end:
			hop.Over = int32(emptyRow * s.pitch)
			hop.Under = int32(emptyRow * s.pitch)
			hop.Skip = 0
		default:
			hop.Over = int32(s.ringIndex(c, line+lines, strip, phase))
			if inReach {
				hop.Under = hop.Over + int32(s.pitch)
			}
			reach := ((line+lines)/nearLines+1)*nearLines - line
			for covered+1 < len(s.shadower.Hops) && s.ends[covered+1] <= reach {
				covered++
			}
			hop.Near, hop.Skip = hop.Over+int32(2*s.pitch), int32(covered-i)
		}
	}
}

// bound computes the bounds at a line, for the strips that enter it over the cells from up to to.
func (s *FieldSweeper) bound(c *fieldDirection, line, phase, end, cell, from, to int) {
	const stripEpsilon = 1e-4 // in cells; widens a strip to cover ties and rounding
	b := &s.bounds
	shift := math.Floor(float64(line) * c.slant)
	low := float64(float64(line)*c.slant) - shift + float64(phase)/phases - stripEpsilon - c.tie
	high := low + 1.0/phases + 2*(stripEpsilon+c.tie)
	// Being under two cells wide, the strip can pass only one cell between the outermost.
	first, last := int(math.Floor(low+min(c.slant, 0))), int(math.Floor(high+max(c.slant, 0)))
	b.Cells = [4]int{cell + int(math.Floor(low)), cell + int(math.Floor(high)), cell + (first+last+8)/2 - 4, cell + last}
	if c.slant < 0 {
		b.Cells[3] = cell + first
	}
	strip := from - int(shift)
	b.Count, b.Over = to-from, s.ringIndex(c, line, strip, phase)
	b.Under = b.Over + s.pitch
	b.LastOver = emptyRow * s.pitch
	b.LastUnder = emptyRow * s.pitch
	b.Near, b.LastNear = b.Under+s.pitch, emptyRow*s.pitch
	if line+1 < end {
		b.LastOver = s.ringIndex(c, line+1, strip, phase)
		b.LastUnder = b.LastOver + s.pitch
		if (line+1)%nearLines != 0 {
			b.LastNear = b.LastUnder + s.pitch
		}
	}
	b.Bound()
}
