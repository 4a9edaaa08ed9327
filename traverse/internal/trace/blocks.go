package trace

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// Outer rays go through solid voxels with no lane, unless they start in a block or one ties with their occluder.

// atBlocks reports whether an outer ray that is parked at a reference is at solid voxels.
func (t *tracer) atBlocks(ref kernel.Ref) bool {
	return ref.Kind() == kernel.LeafRef && t.tree.PlacingAt(ref) < 0 && t.tree.Leaves[ref.Index()].Kind == accel.BlocksLeaf
}

// A blockWalk says what a [kernel.BlockWalk] is of.
type blockWalk struct {
	*raster.Occupancy
	leaf kernel.Ref
}

// aimAtBlocks gives the raster tracer an outer ray. It fails if that can meet none of the blocks.
func (t *tracer) aimAtBlocks(of *blockWalk, r *kernel.Ray, ref kernel.Ref) bool {
	leaf := &t.tree.Leaves[ref.Index()]
	f, blocks, rt := t.tree.Frame, t.tree.Raster(leaf.Source), &t.raster
	rt.From, rt.Heading = f.ToMetric(r.Start.Vec().Sub(t.tree.Sites[leaf.Index])), r.Heading.Vec()
	rt.Inward = inward(f, r.Start.Vec().Add(r.Dir.Vec().Times(r.Began)), rt.Heading, r.Crossings > 0)
	rt.Enter, rt.Leave, rt.Until, rt.TieEpsilon = r.Began, r.Leave, r.Until, f.TieEpsilon
	of.Occupancy, of.leaf = blocks.Raster.(*raster.Occupancy), ref
	return r.Layers&blocks.Layers != 0 && r.Began <= r.Leave
}

// endBlocks gives the ray any block that its walk has stopped in. It fails if that takes a lane.
func (t *tracer) endBlocks(l *kernel.BlockLine, w *kernel.BlockWalk, of *blockWalk, r *kernel.Ray) bool {
	if !w.Opaque {
		return true
	}
	source := t.tree.Leaves[of.leaf.Index()].Source
	cell, enter, leave := of.Passage(l, w)
	row := t.tree.Sources[source].FirstRow + cell
	if leave <= r.Clear || enter+t.tree.TieEpsilon >= r.Best || enter > r.Until || row > math.MaxInt32 || w.Face < 0 {
		return false
	}
	r.Source, r.Primitive, r.Row, r.Face = int(source), uint32(cell), int32(row), w.Face
	t.occlude(r, enter)
	return true
}

// passBlocks takes one ray through in one go. It fails if that takes a lane.
func (t *tracer) passBlocks(r *kernel.Ray, ref kernel.Ref) bool {
	var of blockWalk
	rt := &t.raster
	if !t.aimAtBlocks(&of, r, ref) || !rt.Begin(of.Occupancy) {
		return true
	}
	rt.Cells = 0
	rt.Walk()
	t.work.Steps += rt.Cells
	return t.endBlocks(&rt.Line[0], &rt.Own[0], &of, r)
}

// blockWalks are those of a batch, by ray.
type blockWalks struct {
	lines [kernel.Rays]kernel.BlockLine
	walks [kernel.Rays]kernel.BlockWalk
	of    [kernel.Rays]blockWalk
	kernel.BlockWalker
}

// offerBlocks takes a ray that is parked at solid voxels.
func (b *Batcher) offerBlocks(ray int32, ref kernel.Ref) {
	if s, r := &b.blocks, &b.wavefront.Rays[ray]; b.aimAtBlocks(&s.of[ray], r, ref) && s.of[ray].Aim(&b.raster, &s.lines[ray], &s.walks[ray]) {
		s.Entering.Add(ray, 0)
	} else {
		b.wavefront.Ready.Add(ray, r.Pop())
	}
}

// walkBlocks moves the walks on until a good share of them are done.
func (b *Batcher) walkBlocks() {
	s := &b.blocks
	s.Lines, s.Walks, s.Steps = s.lines[:], s.walks[:], 0
	s.Walk()
	b.work.Steps += s.Steps
	for _, ray := range s.Stopped.Rays[:s.Stopped.Len] {
		if r := &b.wavefront.Rays[ray]; b.endBlocks(&s.lines[ray], &s.walks[ray], &s.of[ray], r) {
			b.wavefront.Ready.Add(ray, r.Pop())
		} else {
			b.giveLane(ray, s.of[ray].leaf)
		}
	}
}
