package sweep

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// fieldCaster is the part of a [RasterBeam] that bounds the shadow of a height field, in strips that run
// along the gazes. The bounds belong to the field and the direction, so any eye can look them up.
type fieldCaster struct {
	march    kernel.LineMarch
	strips   kernel.Strips
	envelope kernel.Envelope

	bounds  []uint32  // by line, phase and strip
	carried []float32 // the upper and the lower bounds of each phase
	patches []float32 // a line of the envelope
}

// unbounded lets every gaze march on.
var unbounded = []uint32{(1<<16 - 1) << 16}

// stripLayout says where the strips of a view lie.
type stripLayout struct {
	start         float64 // the raster's own place along line 0 at which the first strip begins
	count, phases int     // a strip of each phase begins in every cell
	epsilon       float64 // widens each strip
}

// boundStrips fills the bounds, as finely as pays. It reports false if a walk is cheaper than any march.
func (b *RasterBeam) boundStrips(ctx context.Context, f *fieldView) bool {
	const mostBounds = 1 << 23
	m, c, u, v := &b.march, &b.clipper, f.u, f.v
	span := max(f.top-f.lowest, 0x1p-6*max(math.Abs(f.top), math.Abs(f.lowest)), b.Tol)
	m.Scale = float32(64000 / span)
	m.Shift = float32(500 - float64(f.lowest*float64(m.Scale)))

	half := u.half + float64(math.Abs(f.slant)*v.half) + 2
	l := stripLayout{
		start: math.Floor(u.native(u.middle) - float64(f.slant*v.middle) - half), count: (int(2*half) + 2*kernel.Width) &^ (kernel.Width - 1),
		phases: 1, epsilon: 2 * float64(b.segments.Epsilon),
	}
	lines, gazes := float64(f.end-f.first), float64(b.lit)
	bounding := float64(lines * (lineCost + float64(stripCost*min(float64(l.count), 2*u.half+(f.top-f.lowest)/f.drop, u.high-u.low))))
	marching := gazes * crossCost * min(lines, (f.top-f.lowest)/f.drop+1) / 2
	if fits := lines*float64(l.count) < mostBounds; !fits || marching < bounding+float64(gazes*crossCost*2) {
		m.Bounds, m.FirstBound, m.LastBound, m.PerBound = unbounded, 0, 0, 0
		return marching < gazes*rasterWalkCost
	}
	if bounding < gazes*finerGain && 2*lines*float64(l.count) < mostBounds {
		l.phases = 2
	}
	c.Across = [3]float32{float32(u.sign), float32(-f.slant), float32(u.native(0) - l.start)}
	c.Phases, c.PhasePitch = float32(l.phases), float32(l.count)
	b.bounds = columns.Reuse(b.bounds, (f.end-f.first)*l.phases*l.count)
	m.Bounds, m.LastBound, m.PerBound = b.bounds, int32(len(b.bounds)-1), int32(l.phases*l.count)
	m.FirstBound = int32(-f.first) * m.PerBound
	b.sweepStrips(ctx, f, &l)
	return bounding < gazes*rasterWalkCost
}

func (b *RasterBeam) sweepStrips(ctx context.Context, f *fieldView, l *stripLayout) {
	s := &b.strips
	b.carried = columns.Reuse(b.carried, 2*l.phases*l.count)
	columns.Fill(b.carried, raster.Empty)
	drop := min(f.drop, farthest)
	dropEpsilon := 0x1p-22 * max(math.Abs(f.top), math.Abs(f.lowest), drop)
	s.Scale, s.Shift, s.OverDrop, s.UnderDrop = b.march.Scale, b.march.Shift, float32(drop-dropEpsilon), float32(drop+dropEpsilon)
	if !f.carriesSolids {
		s.UnderDrop = math.MaxFloat32
	}
	for line := f.end - 1; line > f.first && (line%64 != 0 || ctx.Err() == nil); line-- {
		at := l.start + float64(f.slant*float64(line))
		from, to := f.needed(line, at, l.count)
		if from >= to {
			continue
		}
		cell := math.Floor(at)
		first := b.readLine(f, f.v.cell(line), int(cell)+from, to-from)
		for phase := range l.phases {
			low := at - cell + float64(phase)/float64(l.phases) - l.epsilon
			high := low + 1/float64(l.phases) + 2*l.epsilon
			spreadCells(s.TopCells[:], first, low+min(f.slant, 0), high+max(f.slant, 0))
			spreadCells(s.SolidCells[:], first, low, high)
			s.Overs, s.Unders = b.carried[2*phase*l.count+from:], b.carried[(2*phase+1)*l.count+from:]
			s.Packed = b.bounds[((line-1-f.first)*l.phases+phase)*l.count:][from:to]
			s.Bound()
			f.forgetLeaving(s, cell+float64(from)+low, high-low)
		}
	}
}

// spreadCells lists the cells from one place to another, and repeats the last.
func spreadCells(cells []int, first int, low, high float64) {
	from, last := first+int(math.Floor(low)), first+int(math.Floor(high))
	for k := range cells {
		cells[k] = min(from+k, last)
	}
}

// needed returns the whole vectors of strips in which a gaze may pass a line, where the first is at a place.
func (f *fieldView) needed(line int, at float64, count int) (from, to int) {
	u, v, slant := f.u, f.v, math.Abs(f.slant)
	ahead := min(float64(line)-v.middle+v.half, (f.top-f.lowest)/f.drop) + 1
	low := u.native(max(u.middle-u.half+float64(slant*max(float64(line)-v.middle-v.half, 0)), u.low)) - at
	high := u.native(min(u.middle+u.half+float64(slant*ahead), u.high)) - at
	if (high-low)*float64(u.sign) < -4 {
		return 0, 0
	}
	from, to = int(max(min(low, high)-3, 0)), int(min(max(low, high)+3, float64(count)))
	return from &^ (kernel.Width - 1), (to + kernel.Width - 1) &^ (kernel.Width - 1)
}

// readLine gives the kernel a run of cells of one of the raster's lines, and returns the index of the first.
func (b *RasterBeam) readLine(f *fieldView, line, first, count int) int {
	const rim = 4 // cells that the outer strips reach beyond the run
	s, e := &b.strips, &b.envelope
	if f.field.Vertices == nil {
		s.Tops, s.Solids = f.tops.Heights, f.solids.Heights
		return f.tops.Index(first, line)
	}
	count += 2 * rim
	near := f.tops.Index(first-rim, line-min(f.v.sign, 0))
	b.patches = columns.Reuse(b.patches, 2*count)
	e.Near, e.Far, e.Sure, e.Drop = f.tops.Heights[near:], f.tops.Heights[near+f.v.sign*f.tops.Pitch:], f.solids.Heights[near:], s.OverDrop
	e.Tops, e.Solids = b.patches[:count], b.patches[count:]
	e.Fill()
	s.Tops, s.Solids = e.Tops, e.Solids
	return rim
}

// forgetLeaving takes back the lower bounds of the strips that reach beyond the side by which gazes leave.
func (f *fieldView) forgetLeaving(s *kernel.Strips, first, width float64) {
	side, count := f.u.native(f.u.high)-first, float64(len(s.Packed))
	from, to := int(min(max(side-width-1, 0), count)), len(s.Packed)
	if f.u.sign < 0 {
		from, to = 0, int(min(max(side+2, 0), count))
	}
	for i := from; i < to; i++ {
		s.Unders[i], s.Packed[i] = raster.Empty, s.Packed[i]>>16<<16
	}
}
