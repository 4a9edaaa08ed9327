// Package trace takes gazes through the tree: many abreast in a [Batcher], or one alone in a [Single].
//
// A gaze is a path of legs between walls, and each leg is a ray of the kernels. They take most gazes
// from start to end: down the tree, across walls, through leaf-filled solids and to opaque triangles.
// They park a ray at anything else, and its gaze then gets a lane, which knows all the rules.
package trace

import (
	"context"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// Gaze is a line of sight in the world's measures. Zero stands for no range, and for all layers.
type Gaze struct {
	From, Dir   frame.Vec
	Near, Range float64
	Layers      uint32
	Normals     bool
	Incident    bool // only for a [Single]
	Ignored     Ignored
	Bounce      *Bounce // likewise; nil for any other gaze

	// What a sweep has already dealt with: all but the rasters up to a distance, and all columns.
	SweptColumns bool
	Swept        float64
}

// End is how a gaze ended, in the world's measures.
type End struct {
	Fate                    frame.Fate
	Distance                float64
	At, Dir, Normal         frame.Vec
	Transmittance, Incident float64
	Name
}

// Name is that of an object. Placing is -1 outside any placing.
type Name struct {
	Shape        soa.Shape
	Placing, Row int
}

var nothing = Name{Placing: -1, Row: -1}

// Goal is what a gaze is to find out.
type Goal uint8

// The goals.
const (
	First Goal = iota // the nearest opaque object
	Any               // some opaque object
	Sky               // only the share of the sky's light that arrives
	every             // all that is met, opaque or not
)

// Work counts steps, from node to node or from cell to cell, exact tests, and the lanes of batches.
type Work struct{ Steps, Tests, Lanes int64 }

// Add adds more work.
func (w *Work) Add(more Work) {
	w.Steps += more.Steps
	w.Tests += more.Tests
	w.Lanes += more.Lanes
}

// tracer is what one gaze needs beside its lane.
type tracer struct {
	ctx     context.Context
	tree    *accel.Tree
	goal    Goal
	work    Work
	passage kernel.Passage
	raster  raster.Tracer
	pace    float64 // the raster's metric lengths for each of the gaze's
	dda     *dda

	// The primitive of a placing that was last written out.
	disc   shape.Disc
	solid  shape.Solid
	pieces []shape.Piece
}

// takeWork returns the work that was done since it was last called.
func (t *tracer) takeWork(s *kernel.Search) Work {
	work := Work{t.work.Steps + s.NodeVisits, t.work.Tests + s.PacketVisits*kernel.PacketSize, t.work.Lanes}
	t.work, s.NodeVisits, s.PacketVisits = Work{}, 0, 0
	return work
}

// A status says what a lane needs next.
type status uint8

const (
	descending status = iota // the kernels, at a node or a packet
	atGrid                   // the DDA
	finished
)

// resume deals with the child at which a lane is parked, and with those after it that need no kernel.
func (t *tracer) resume(l *lane, ref kernel.Ref) (kernel.Ref, status) {
	if l.ray.Row >= 0 {
		t.adoptHit(l)
	}
	for !l.over {
		switch kind := ref.Kind(); {
		case kind == kernel.PacketRef:
			t.testPacket(l, &l.within.Packets[ref.Index()])
		case kind == kernel.QuadricsRef:
			t.testSuspects(l, &l.within.Quadrics[ref.Index()])
		case ref == kernel.Leaving:
			t.leavePlacing(l)
		case kind != kernel.LeafRef:
			return t.nextLeg(l)
		case l.within.PlacingAt(ref) >= 0:
			if t.passage.Enter(l.outer, l.inner, t.tree.PlacingAt(ref)) {
				t.followInner(l)
				return l.within.Root, descending
			}
		case l.within.Leaves[ref.Index()].Kind == accel.GridLeaf:
			return ref, atGrid
		default:
			t.traceRaster(l, l.within.Leaves[ref.Index()])
		}
		if ref = l.ray.Pop(); !ref.Stops() && !l.over {
			return ref, descending
		}
	}
	return ref, finished
}

// leaveGrid resumes a lane that the DDA is done with.
func (t *tracer) leaveGrid(l *lane) (kernel.Ref, status) {
	ref := l.ray.Pop()
	if !ref.Stops() && !l.over {
		return ref, descending
	}
	return t.resume(l, ref)
}

// ReachesSky reports whether a gaze that ended so, with that rise in its heading, got to the sky.
func ReachesSky(fate frame.Fate, rise float64) bool {
	return fate == frame.Top || (fate == frame.Side || fate == frame.Range || fate == frame.Outside) && rise > 0
}

func searchOf(tree *accel.Tree) kernel.Search {
	return kernel.Search{Storage: tree.Storage, Trees: tree.Trees, PlacingNodes: tree.PlacingNodes, Tol: tree.Tol, TieEpsilon: tree.TieEpsilon}
}

// seek sets the goal.
func (t *tracer) seek(s *kernel.Search, goal Goal) {
	t.goal = goal
	s.AnyHit, s.ListAll = goal != First, goal == every

	// Optical depths are added in one order for all goals, and grids are best visited from near to far.
	s.Unordered = s.AnyHit && !s.ListAll && !t.tree.AnyQuadrics && !t.tree.AnyGrids
}
