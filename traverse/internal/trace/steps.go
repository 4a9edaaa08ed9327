package trace

import (
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Visit is a gaze's way through one cell of a grid or one box of primitives, in the world's measures.
type Visit struct {
	Low, High, From, To frame.Vec
	Distance            float64
	Objects             int
}

// A stepper follows a gaze that nothing stops. Its methods report whether to go on.
type stepper struct {
	*Single
	visit func(Visit) bool
}

// Visits reports each cell and each box of primitives that a gaze goes through, until told to stop.
func Visits(tree *accel.Tree, g *Gaze, visit func(Visit) bool) {
	s := stepper{NewSingle(tree), visit}
	root, status := s.begin(&s.lane, g)
	for status != finished && (root.Stops() || s.child(root, [2]frame.Triple{}, 0, 0)) {
		root, status = s.nextLeg(&s.lane)
	}
}

func (s stepper) node(n *kernel.Node) bool {
	l := &s.lane
	first, last := max(frame.Rank(l.path.Enter), frame.Rank(l.from)), frame.Rank(l.path.Leave)
	for _, order := range slices.Backward(n.Order[:]) {
		slot := order >> l.ray.Octant % kernel.Width
		var sides [2]frame.Triple
		for i, side := range &n.Sides {
			sides[i%2][i/2] = float64(side[slot])
		}
		enter, leave := clip(&l.path.Line, &sides, first, last)
		if enter <= leave && !s.child(n.Children[slot], sides, enter.Distance(), leave.Distance()) {
			return false
		}
	}
	return true
}

func (s stepper) child(ref kernel.Ref, sides [2]frame.Triple, enter, leave float64) bool {
	switch ref.Kind() {
	case kernel.NodeRef:
		return s.node(&s.tree.Nodes[ref.Index()])
	case kernel.PlacingNodeRef:
		return s.node(&s.tree.PlacingNodes[ref.Index()])
	case kernel.PacketRef:
		return s.box(sides, enter, leave, usedSlots(s.tree.Packets[ref.Index()].Layers))
	case kernel.QuadricsRef:
		return s.box(sides, enter, leave, usedSlots(s.tree.Quadrics[ref.Index()].Layers))
	case kernel.LeafRef:
		if s.tree.PlacingAt(ref) >= 0 {
			return s.box(sides, enter, leave, 1)
		}
		return s.tree.Leaves[ref.Index()].Kind != accel.GridLeaf || s.grid(ref)
	}
	return true
}

func usedSlots(layers [kernel.PacketSize]uint32) int {
	return len(slices.DeleteFunc(layers[:], func(on uint32) bool { return on == 0 }))
}

func (s stepper) grid(ref kernel.Ref) bool {
	if !s.enterGrid(&s.lane, 0, ref) {
		return true
	}
	d, path := s.dda, &s.lane.path
	defer d.free(0)
	g := s.tree.Grids[s.tree.Leaves[ref.Index()].Index]
	full := g.Voxels // so that the DDA notes every cell
	full.Occupied = slices.Repeat([]uint32{^uint32(0)}, len(g.Occupied))
	d.Grids[0] = &full
	enter, end := d.slots[0].began, min(d.slots[0].began+kernel.Span/d.slots[0].pace, path.Leave)
	for d.Used, d.Finished = 1, 0; d.Finished&1 == 0; {
		d.Step()
		for _, cell := range d.Visited[:d.Visits] {
			sides, leave := g.Bounds(cell), end
			for a, pace := range path.Dir {
				if pace != 0 {
					leave = min(leave, max((sides[0][a]-path.From[a])/pace, (sides[1][a]-path.From[a])/pace))
				}
			}
			leave = max(enter, leave)
			if !s.box(sides, enter, leave, int(g.Starts[cell+1]-g.Starts[cell])) {
				return false
			}
			enter = leave
		}
	}
	return true
}

func (s stepper) box(sides [2]frame.Triple, enter, leave float64, objects int) bool {
	f, path := s.tree.Frame, &s.lane.path
	return s.visit(Visit{
		Low: f.World(sides[0].Vec()), High: f.World(sides[1].Vec()), From: f.World(path.At(enter)), To: f.World(path.At(leave)),
		Distance: (enter + path.Before) / f.Metric, Objects: objects,
	})
}
