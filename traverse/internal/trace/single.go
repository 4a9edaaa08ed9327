package trace

import (
	"context"

	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Single traces one gaze at a time through one tree. Once it has grown to its work, it allocates nothing.
type Single struct {
	ray    kernel.Ray // first, so that it is aligned
	search kernel.Search
	tracer
	lane lane
	end  End
}

// NewSingle returns a tracer for a tree.
func NewSingle(tree *accel.Tree) *Single {
	s := &Single{search: searchOf(tree), tracer: tracer{ctx: context.Background(), tree: tree}}
	s.lane.ray = &s.ray
	if len(tree.Grids) > 0 {
		s.dda = new(dda)
		s.dda.reset(tree.Voxels)
	}
	return s
}

func searchOf(tree *accel.Tree) kernel.Search {
	return kernel.Search{Nodes: tree.Nodes, Packets: tree.Packets, TieEpsilon: tree.TieEpsilon}
}

// Trace answers a gaze. The end holds until the next call.
func (s *Single) Trace(g *Gaze, goal Goal) *End {
	s.goal, s.search.AnyHit = goal, goal != First
	s.lane.start(s.tree.Frame, g)
	s.run()
	s.conclude(&s.lane, g, &s.end)
	return &s.end
}

// TakeWork returns the work that was done since it was last called.
func (s *Single) TakeWork() Work { return s.takeWork(&s.search) }

// run searches the lane's stretch, from the start of its present leg.
func (s *Single) run() {
	l := &s.lane
	ref, status := s.aim(l)
	for status != finished {
		if status == atGrid {
			s.walkGrid(ref)
			ref, status = s.leaveGrid(l)
		} else if ref = s.search.Descend(&s.ray, ref); ref.Kind() != kernel.NodeRef {
			ref, status = s.resume(l, ref)
		}
		if s.goal == every && s.ctx.Err() != nil {
			return
		}
	}
}

func (s *Single) walkGrid(ref kernel.Ref) {
	if !s.enterGrid(&s.lane, 0, ref) {
		return
	}
	for done := uint64(0); done == 0 && s.ctx.Err() == nil; {
		done = s.round()
	}
	s.dda.free(0)
}
