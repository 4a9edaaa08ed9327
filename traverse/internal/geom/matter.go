package geom

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

// Matter has a row per primitive. A column is nil where the scene left it at its default.
type Matter struct {
	Transmit   []float64 // the share passed per hit
	Extinction []float64 // optical depth per metric length
	Depth      []uint32  // Transmit as the sweeps' optical depth; nil if everything is opaque
	Layers     []uint32
}

// projection is the mean shadow of leaves that face all ways, per unit of their area.
const projection = 0.5

// On reports whether a primitive is on any of the layers.
func (m *Matter) On(prim, layers uint32) bool {
	if m.Layers == nil {
		return layers&1 != 0
	}
	return m.Layers[prim]&layers != 0
}

// Passes returns the share of light that a primitive passes per hit, and its optical depth per
// metric length. An opaque one has neither.
func (m *Matter) Passes(prim uint32) (share, extinction float64) {
	return columns.At(m.Transmit, int(prim)), columns.At(m.Extinction, int(prim))
}

func (b builder) buildMatter(s *Set, m *soa.Matter) error {
	positive := func(x float64) bool { return x > 0 }
	prims := len(s.Rows)
	leafy := slices.ContainsFunc(m.LAD, positive)
	if leafy {
		s.Extinction = columns.Make[float64](prims)
	}
	if leafy || slices.ContainsFunc(m.Transmit, positive) {
		s.Transmit, s.Depth = columns.Make[float64](prims), columns.Make[uint32](prims)
	}
	if len(m.Layers) > 0 {
		s.Layers = columns.Make[uint32](prims)
	}
	if s.Layers == nil && s.Depth == nil {
		return nil
	}
	return pool.Phase(b.ctx, "geometry", b.workers, pool.Chunks(prims, chunk), func(_, task int) {
		first, end := pool.Chunk(prims, chunk, task)
		for prim := first; prim < end; prim++ {
			row := int(s.Rows[prim])
			if s.Layers != nil {
				s.Layers[prim] = max(columns.At(m.Layers, row), 1)
			}
			if s.Depth == nil {
				continue
			}
			share := columns.At(m.Transmit, row)
			if density := columns.At(m.LAD, row); density > 0 {
				share, s.Extinction[prim] = 1, min(projection*density/b.Metric, math.MaxFloat64)
			}
			s.Transmit[prim], s.Depth[prim] = share, kernel.DepthOf(share)
		}
	})
}
