package accel

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// span returns a metric length that bounds every level coordinate of a march over a copy of a field,
// and every distance.
func (t *Tree) span(r *geom.Raster, site frame.Vec) float64 {
	low, high := r.Bounds()
	return max(t.Longest+t.ToMetric(site).Level(), high.X-low.X, high.Y-low.Y)
}

// rasterKind tells a copy of a field of columns or leaves whose cells float32 can resolve and solid voxels
// from any other raster.
func (t *Tree) rasterKind(r *geom.Raster, site frame.Vec) LeafKind {
	const mostCells, longest = 1 << 15, 1 << 20
	if r.Set.Shape == soa.Block {
		return BlocksLeaf
	}
	if r.Field == nil || r.Field.Vertices != nil {
		return RasterLeaf
	}
	if span := t.span(r, site); span > longest || span > mostCells*min(r.Field.Side[0], r.Field.Side[1]) {
		return RasterLeaf
	}
	return FieldLeaf
}

// Over readies a march for a [FieldLeaf].
func (t *Tree) Over(leaf Leaf, m *kernel.March) {
	r, site := t.Raster(leaf.Source), t.Sites[leaf.Index]
	side, span := r.Field.Side, t.span(r, site)
	m.Pyramid, m.Site = r.Field.Pyramid(), site.Single()
	m.PerUnit = frame.V(t.Size[0]/side[0], -t.Size[1]/side[1], t.Size[2]).Single()
	m.Tilt = [2]float32{float32(t.Box.SlopeX * t.Size[0]), float32(t.Box.SlopeY * t.Size[1])}
	m.CellEpsilon = float32(kernel.MarchEpsilon * span / min(side[0], side[1]))
	tilt := 1 + math.Abs(t.Box.SlopeX) + math.Abs(t.Box.SlopeY)
	m.Epsilon = float32(kernel.MarchEpsilon * (float64(tilt*span) + math.Abs(site.Z*t.Size[2])))
}
