package sweep

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// fieldView is a view of a height field in terms of its lines, which are its rows or its columns: whichever
// the gazes cross at least as fast as they move along them. The cells of terrain are its patches.
type fieldView struct {
	field         *raster.Field
	along         int               // the axis of the box that the lines run along
	u, v          *cellAxis         // along the lines, and across them
	tops, solids  *raster.HeightMap // by lines; see [kernel.Strips]
	slant, drop   float64           // per line: the raster's own cells along it, and the metric rise
	lowest, top   float64           // the heights of the lowest gaze at the middle, and of the highest that matters
	first, end    int               // the lines that gazes pass
	carriesSolids bool              // whether a gaze is sure to get to whatever lies ahead of it
}

// castField casts a view of columns, terrain or a canopy.
func (b *RasterBeam) castField(ctx context.Context, v *view, r *geom.Raster) {
	field, shift := r.Field, 0.0
	if field.Vertices != nil {
		shift = 0.5
	}
	axes := [3]cellAxis{
		v.cells(0, b.half, 1/field.Side[0], shift), v.cells(1, b.half, -1/field.Side[1], shift),
		{perMetric: frame.Vec{Z: 1}, middle: v.middle.Z, low: v.low.Z, high: v.high.Z, pace: v.heading.Z},
	}
	f := fieldView{field: field, u: &axes[0], v: &axes[1], lowest: v.middle.Z - b.half.Z}
	if axes[0].pace > axes[1].pace {
		f.along, axes[0], axes[1] = 1, axes[1], axes[0]
	}
	perLine := 1 / max(f.v.pace, 1e-20)
	f.slant, f.drop = float64(f.u.sign)*f.u.pace*perLine, v.heading.Z*perLine
	f.top = min(v.high.Z, v.middle.Z+b.half.Z+float64(v.length*v.heading.Z))
	f.carriesSolids = v.passed+(f.top-f.lowest)/v.heading.Z < v.Range && !r.ReachesCeiling(b.Frame)
	f.tops, f.solids = field.Lines(f.along)
	if !f.findLines(v.length) {
		return
	}
	if !b.aimClipper(v, &axes, 2) || !b.boundStrips(ctx, &f) {
		b.doubtAll()
		return
	}
	b.marchAll(ctx, b.aimMarch(&f, v, r.Set.Shape))
}

// findLines reports whether any line may shade a gaze. It drops the far ones that the pyramid shows to be too low.
func (f *fieldView) findLines(length float64) bool {
	const run = 32
	u, v := f.u, f.v
	behind, front := v.middle-v.half, v.middle+v.half
	f.first, f.end = int(math.Floor(max(v.low, behind-1))), int(math.Ceil(min(v.high, front+1+float64(v.pace*length))))
	for ; float64(f.end-run) > front && f.end-run > f.first; f.end -= run {
		near := float64(f.end - run)
		var low, high [2]float64
		low[f.along] = u.native(u.middle - u.half + float64(math.Abs(f.slant)*(near-front)))
		high[f.along] = u.native(u.middle + u.half + float64(math.Abs(f.slant)*(float64(f.end)-behind)))
		low[1-f.along], high[1-f.along] = v.native(near), v.native(float64(f.end))
		if f.field.HighestNear(low, high) > f.lowest+float64(f.drop*(near-front)) {
			break
		}
	}
	v.high = min(v.high, float64(f.end))
	return f.first < f.end
}

// aimMarch returns the kernel that takes a step over a line.
func (b *RasterBeam) aimMarch(f *fieldView, v *view, shape soa.Shape) func(*kernel.Segments) {
	m, c, s, heights := &b.march, &b.clipper, &b.segments, f.solids
	cell := [2]int{f.u.cell(0), f.v.cell(0)}
	if shape == soa.Terrain { // the vertex at which a gaze comes to the patch
		cell = [2]int{cell[0] - min(f.u.sign, 0), cell[1] - min(f.v.sign, 0)}
	}
	m.Heights, m.Last, m.Reversed = heights.Heights, int32(len(heights.Heights)-4), int32(min(f.u.sign, 0))
	m.First, m.Strides = int32(heights.Index(cell[0], cell[1]))+3*m.Reversed, [2]int32{int32(f.u.sign), int32(f.v.sign * heights.Pitch)}
	if shape == soa.Canopy {
		m.Bases = f.field.Base.Along(f.along).Heights
		s.Extinction = float32(min(f.field.Extinction/v.heading.Z*kernel.DepthUnit, 1e30))
		return m.Canopy
	}
	// What lies just beyond a wall must not be met, and an eye on the ground must not be rounded into it.
	c.Far[0], c.Far[1] = c.Far[0]-s.Epsilon, c.Far[1]-s.Epsilon
	m.Skin = float32(0x1p-22 * (math.Abs(v.middle.Z) + b.half.Z))
	if shape == soa.Terrain {
		return m.Terrain
	}
	c.Shift[2], c.Begin = c.Shift[2]+m.Skin, float32(b.Tol-v.passed) // a column that a gaze has left by then is the one that its eye is on
	return m.Columns
}
