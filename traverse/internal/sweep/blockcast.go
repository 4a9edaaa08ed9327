package sweep

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// castBlock adds the optical depths of a view of a block of voxels.
func (b *RasterBeam) castBlock(ctx context.Context, v *view, block *raster.Block) {
	var axes [3]cellAxis
	for a, side := range block.Cell.Triple() {
		axes[a] = v.cells(a, b.half, 1/side, 0)
	}
	if !b.aimClipper(v, &axes, 3) {
		b.doubtAll()
		return
	}
	m, ticks := &b.voxels, kernel.MostTicks/(1.01*v.length)
	*m = kernel.VoxelMarch{Density: block.Density, Last: int32(len(block.Density) - 1), Ticks: float32(ticks)}
	for a, stride := range [...]int{1, block.Size[0], block.Size[0] * block.Size[1]} {
		axis := &axes[a]
		m.Strides[a], m.PerCell[a] = int32(axis.sign*stride), 4*int32(max(math.Round(min(float64(m.Ticks)/axis.pace, kernel.MostTicks)/4), 1))
		m.Strides[a+4], m.PerCell[a+4] = m.Strides[a], m.PerCell[a]
		first, last := -axis.origin, block.Size[a]-1-axis.origin
		if axis.sign < 0 {
			first, last = first-block.Size[a], first-1
		}
		m.Low[a], m.High[a] = float32(first), float32(last)
		if a < 2 || len(block.Lift) == 0 {
			m.First += int32(axis.cell(0) * stride)
		}
	}
	if len(block.Lift) > 0 { // layers then count from the block's own lowest
		c, origin := &b.clipper, float64(axes[2].origin)
		c.Shift[2], c.Near[2], c.Far[2] = float32(axes[2].middle+origin), float32(axes[2].low+origin), float32(axes[2].high+origin)
		m.Lifts, m.LastLift, m.Layers = block.Lift, int32(len(block.Lift)-1), float32(block.Size[2])
		b.segments.Epsilon += float32(0x1p-21 * math.Abs(origin))
	}
	b.segments.Extinction = float32(min(block.Leaves.Shadow(v.Heading.Z)*kernel.DepthUnit/float64(m.Ticks), 1e30))
	b.marchAll(ctx, m.Walk)
}
