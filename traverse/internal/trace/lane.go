package trace

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// A lane is one gaze under way. Its distances are metric, and count from the path's start.
type lane struct {
	outer, inner *kernel.Ray
	path         frame.Path
	local        frame.Line // the leg in a placing's prototype

	// The ray that is under way, the tree that it is within, and the leg there. Placing is as in [hit].
	ray     *kernel.Ray
	within  *accel.Tree
	line    *frame.Line
	shear   shape.Shear
	placing int32

	bounce  *Bounce
	fromEye float64 // how far the path's start counts as being from an eye, which has a tolerance

	near        float64 // the gaze ignores what is nearer
	from, until float64 // the stretch that is being searched
	rastersFrom float64 // where that begins for the rasters, which a sweep may have left out
	layers      uint32
	normals     bool
	skipColumns bool
	over        bool // nothing is left to search
	closed      bool // the path has no further leg

	passed float64 // the transmittance of the hits that have been folded
	lift   float64 // see [raster.Tracer]

	blocked  bool
	tied     bool // another occluder is at the same distance
	occluder hit
	stop     hitPoint // where the gaze ends
	hits     []hit
	points   []hitPoint
}

// start lays a gaze's first leg. It leaves the lane over if there is none.
func (l *lane) start(f *frame.Frame, g *Gaze) {
	l.hits, l.points = l.hits[:0], l.points[:0]
	l.blocked, l.over, l.closed = false, true, true
	l.passed, l.lift = 1, 0
	l.skipColumns, l.normals = g.SweptColumns, g.Normals
	l.path.Fate = frame.Invalid
	heading, ok := g.Dir.Unit()
	if !ok || !g.From.Finite() || !(g.Near >= 0 && g.Near <= math.MaxFloat64 && g.Range >= 0) {
		return
	}
	reach := math.Inf(1)
	if g.Range > 0 {
		reach = g.Range * f.Metric
	}
	if !l.path.Start(f, g.From, heading, reach) {
		return
	}
	l.over, l.closed, l.layers = false, false, g.Layers
	if l.layers == 0 {
		l.layers = math.MaxUint32
	}
	l.bounce, l.fromEye = g.Bounce, l.path.Before
	if l.bounce != nil {
		l.fromEye += float64(2 * frame.Grazing * f.Tol)
	}
	l.near = float64(g.Near*f.Metric) - l.path.Before
	l.from, l.rastersFrom = float64(greater(g.Near, g.Swept)*f.Metric)-l.path.Before, l.near
	l.until = reach - l.path.Before + f.TieEpsilon
	l.shear.Aim(&l.path.Line)
}

// begin starts a gaze, and returns where its ray does.
func (t *tracer) begin(l *lane, g *Gaze) (kernel.Ref, status) {
	l.start(t.tree.Frame, g)
	l.outer.Depth = kernel.Quad{}
	return t.aim(l)
}

// takeOver gives a lane the gaze of a ray that the kernels have parked, and goes on with it.
// Inside says that it is the inner ray.
func (t *tracer) takeOver(l *lane, g *Gaze, parked kernel.Ref, inside bool) (kernel.Ref, status) {
	if parked == kernel.Unstarted {
		return t.begin(l, g)
	}
	l.start(t.tree.Frame, g)
	t.followOuter(l)
	for range l.ray.Crossings {
		l.path.Next(t.tree.Frame)
		l.shear.Aim(&l.path.Line)
	}
	l.ray.Refs[0] = kernel.Ref(kernel.LaneRef)
	if inside {
		if l.outer.Row >= 0 {
			t.adoptHit(l)
		}
		t.followInner(l)
	}
	return t.resume(l, parked)
}

// aim points the lane's ray along what is left to search of its leg, and returns where it begins.
func (t *tracer) aim(l *lane) (kernel.Ref, status) {
	t.followOuter(l)
	f, r := t.tree.Frame, l.ray
	r.Row = -1
	if l.over {
		return 0, finished
	}
	root, from := t.tree.Root, l.from
	if len(t.tree.Rasters) > 0 {
		if from > l.path.Leave {
			root = t.tree.RasterRoot
		}
		from = l.rastersFrom
	}
	began, far := greater(from, l.path.Enter), lesser(l.path.Leave, l.until)
	if !(began <= far) {
		root, began, far = kernel.Ref(kernel.LaneRef), 0, 0
	}
	r.Aim(&l.path.Line, &l.shear, began, far)
	r.Least = greater(greater(l.from, -f.TieEpsilon), f.Tol/2-l.fromEye)
	r.Start.Set(l.path.From.Vec())
	r.Heading.Set(l.path.Heading.Vec())
	r.Leave = l.path.Leave
	r.Clear, r.Sure = f.Tol-l.fromEye, float64(frame.Grazing*f.Tol)-l.path.Before
	r.Until, r.Best, r.Layers = l.until, math.Inf(1), l.layers
	if t.goal == every {
		r.Sure = math.Inf(1)
	}
	if l.blocked {
		r.Best = l.occluder.distance
	}
	return root, descending
}

// nextLeg moves on from a leg that has been searched.
func (t *tracer) nextLeg(l *lane) (kernel.Ref, status) {
	if len(l.hits) > fewHits && t.goal != every {
		t.fold(l)
	}
	switch {
	case l.path.Leave > l.until:
		l.over = true
	case !l.path.Next(t.tree.Frame):
		l.over, l.closed = true, true
	default:
		l.shear.Aim(&l.path.Line)
	}
	return t.aim(l)
}

// lesser and greater are quicker than min and max, which take care of NaN and of the sign of zero.
func lesser(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}
