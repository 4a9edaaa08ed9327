package trace

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// traceRaster takes the lane's leg through one copy of a raster, in one go.
func (t *tracer) traceRaster(l *lane, leaf accel.Leaf) {
	f, r, rt := t.tree.Frame, l.within.Raster(leaf.Source), &t.raster
	ground := geom.IsGround(r.Set.Shape)
	swept := r.Set.Shape == soa.Column && l.skipColumns && l.placing == 0
	if r.Layers&l.ray.Layers == 0 || swept || !ground && r.Set.Shape != soa.Block && l.blocked || t.ctx.Err() != nil {
		return
	}
	if !t.aimRaster(l, leaf) {
		return
	}
	if ground && l.path.Enter*t.pace <= rt.Clear {
		l.lift = greater(l.lift, r.Field.Lift(rt.From, rt.Tol)/t.pace)
	}
	rt.Lift = l.lift * t.pace
	until := rt.Until
	t.listPassages(r, t.goal == every)
	if l.bounce != nil && !rt.List && slices.ContainsFunc(rt.Passages, func(p raster.Passage) bool { return p.Distance < frame.Grazing*rt.Tol }) {
		rt.Until = until // the bounce may skip that one
		t.listPassages(r, true)
	}
	if l.path.Leave <= f.Tol && ground && l.atEye() && l.path.Last(f) {
		r.Field.Enclose(rt)
	}
	dimming := l.within.Metric / f.Metric
	l.outer.Depth[0] += float64(rt.Depth * (dimming / t.pace))
	for _, p := range rt.Passages {
		if distance := p.Distance / t.pace; p.Distance >= l.rastersFrom*t.pace && distance <= l.until && !l.over {
			t.note(l, &hit{
				source: leaf.Source, placing: l.placing, primitive: uint32(p.Cell), face: int8(p.Face),
				distance: distance, length: p.Length / t.pace, share: p.Share, extinction: p.Extinction * dimming,
			})
		}
	}
}

func (t *tracer) listPassages(r *geom.Raster, all bool) {
	rt := &t.raster
	rt.Passages, rt.Depth, rt.Cells, rt.List = rt.Passages[:0], 0, 0, all
	r.Trace(rt)
	t.work.Steps += rt.Cells
}

// aimRaster gives the raster's tracer the lane's leg, in the metric of the tree that it is within.
// It fails if the leg misses that tree's box.
func (t *tracer) aimRaster(l *lane, leaf accel.Leaf) bool {
	f, rt := t.tree.Frame, &t.raster
	enter, leave := greater(l.near, l.path.Enter), l.path.Leave
	rt.From, rt.Heading = l.within.ToMetric(l.line.From.Vec().Sub(l.within.Sites[leaf.Index])), l.line.Heading.Vec()
	rt.Inward, t.pace = inward(f, l.path.At(enter), l.path.Heading.Vec(), !l.path.Opening()), 1
	if l.placing != 0 {
		half := l.within.Half.Vec()
		first, last := clip(l.line, &[2]frame.Triple{half.Times(-1).Triple(), half.Triple()}, frame.Rank(enter), frame.Rank(leave))
		if first > last {
			return false
		}
		if t.pace = rt.Heading.Len(); last.Distance() < leave && l.within.Raster(leaf.Source).Set.Shape == soa.Block {
			last = frame.Rank(lesser(last.Distance()+f.TieEpsilon, leave)) // no leg follows that would take its last blocks
		}
		enter, leave = first.Distance(), last.Distance()
		rt.Heading, rt.Inward = rt.Heading.Times(1/t.pace), t.tree.Placings[l.placing-1].Local(rt.Inward)
	}
	rt.Enter, rt.Leave, rt.Until = enter*t.pace, leave*t.pace, l.until*t.pace
	rt.Tol, rt.TieEpsilon, rt.Clear = f.Tol*t.pace, f.TieEpsilon*t.pace, (f.Tol-l.fromEye)*t.pace
	return true
}

// inward returns [raster.Tracer.Inward] for a leg that begins at a place, and perhaps follows another.
func inward(f *frame.Frame, at, heading frame.Vec, follows bool) frame.Vec {
	off := func(x, half float64) float64 {
		if math.Abs(x) < half-1 {
			return 0
		}
		return math.Copysign(2*f.TieEpsilon, -x)
	}
	offset := frame.V(off(at.X, f.Half[0]), off(at.Y, f.Half[1]), off(at.Z, f.Half[2]))
	if follows {
		return offset.Sub(heading.Times(f.TieEpsilon))
	}
	return offset
}

// occlude notes an occluder of a ray that has no lane.
func (t *tracer) occlude(r *kernel.Ray, distance float64) {
	if t.goal == First {
		r.Shorten(distance, t.tree.TieEpsilon)
	} else {
		r.Stop(distance)
	}
}
