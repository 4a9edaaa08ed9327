package trace

import (
	"context"
	"unsafe"

	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Single traces one gaze at a time through one tree. Once it has grown to its work, it allocates nothing.
type Single struct {
	// Gaze is what the caller fills before [Single.Trace]. The kernels take it as a batch of one row.
	Gaze  Gaze
	Left  Bounce // for the gaze to point to
	end   End
	bound uint64 // the ID of the tree

	search              kernel.Search
	legs                kernel.Legs
	only, ready, parked kernel.Queue
	tracer
	lane lane
}

// NewSingle returns a tracer for a tree.
func NewSingle(tree *accel.Tree) *Single {
	s := &Single{tracer: tracer{ctx: context.Background()}}
	rays := new([2]kernel.Ray) // on their own, so that they are aligned
	s.passage.Rays, s.lane.outer, s.lane.inner = rays[:], &rays[0], &rays[1]
	s.lane.outer.Stretch = 1
	s.only.Add(0, 0)
	g, e := &s.Gaze, &s.end
	s.legs = kernel.Legs{
		Rays: oneRow(s.lane.outer),
		In: kernel.LegsIn{
			From: [...]kernel.Input[float64]{{Rows: oneRow(&g.From.X)}, {Rows: oneRow(&g.From.Y)}, {Rows: oneRow(&g.From.Z)}},
			Dir:  [...]kernel.Input[float64]{{Rows: oneRow(&g.Dir.X)}, {Rows: oneRow(&g.Dir.Y)}, {Rows: oneRow(&g.Dir.Z)}},
			Near: input(nil, oneRow(&g.Near)), Range: input(nil, oneRow(&g.Range)), Layers: input(nil, oneRow(&g.Layers)),
		},
		Out: kernel.LegsOut{
			Fate: oneRow(&e.Fate), Distance: oneRow(&e.Distance), Transmittance: oneRow(&e.Transmittance),
			At: [...][]float64{oneRow(&e.At.X), oneRow(&e.At.Y), oneRow(&e.At.Z)}, Shape: oneRow(&e.Shape), Row: oneRow(&e.Row),
		},
	}
	s.Bind(tree)
	return s
}

// Bind turns the tracer to a tree. That costs nothing if it is the one that it has.
func (s *Single) Bind(tree *accel.Tree) {
	if s.bound != tree.ID {
		s.rebind(tree)
	}
}

func (s *Single) rebind(tree *accel.Tree) {
	s.tree, s.bound, s.search = tree, tree.ID, searchOf(tree)
	s.legs.Walls, s.legs.Root, s.legs.Shapes = tree.Walls, tree.Root, tree.Shapes
	s.passage = passageOf(tree, &s.search, s.passage.Rays)
	s.passage.Ignored = [...]kernel.Input[uint32]{{Rows: s.Gaze.Ignored[:1]}, {Rows: s.Gaze.Ignored[1:]}}
	if tree.AnyGrids && s.dda == nil {
		s.dda = newDDA()
	}
}

func oneRow[T any](field *T) []T { return unsafe.Slice(field, 1) }

// Trace answers the gaze, which no sweep has dealt with. The end holds until the next call.
func (s *Single) Trace(goal Goal) *End {
	s.trace(goal)
	s.setIncident(s.end.Transmittance)
	if s.Gaze.Incident && s.end.Fate == frame.Blocked {
		end := s.end
		end.Incident = s.Before(end.Distance)
		s.end = end
	}
	return &s.end
}

// Before returns the share of light that passes the gaze to just short of an occluder at a world distance.
// It overwrites the end, and the gaze's range.
func (s *Single) Before(distance float64) float64 {
	if s.Gaze.Range = distance - 2*s.tree.TieEpsilon/s.tree.Metric; s.Gaze.Range <= s.Gaze.Near {
		return 1
	}
	s.trace(Any)
	return s.end.Transmittance
}

func (s *Single) setIncident(share float64) { s.end.Incident = oneIf(s.Gaze.Incident) * share }

func (s *Single) trace(goal Goal) {
	l := &s.lane
	s.seek(&s.search, goal)
	if s.Gaze.Bounce != nil {
		s.run(s.begin(l, &s.Gaze))
		s.conclude(l, &s.Gaze, &s.end)
		return
	}
	s.legs.Next, s.ready.Len = 0, 0
	s.legs.Start(&s.only, &s.ready)
	ref := s.ready.Refs[0]
	for r := l.outer; ; {
		if !ref.Stops() {
			ref = s.search.Descend(r, ref)
		}
		switch ref.Kind() {
		case kernel.NodeRef, kernel.PlacingNodeRef:
		case kernel.WallRef:
			s.only.Refs[0], s.ready.Len = ref, 0
			s.legs.Cross(&s.only, &s.ready)
			ref = s.ready.Refs[0]
		case kernel.EndRef:
			s.only.Refs[0] = ref
			s.endRay(r)
			return
		default:
			inside := r == l.inner
			if !inside && s.atBlocks(ref) && s.passBlocks(r, ref) {
				ref = r.Pop()
				continue
			}
			s.parked.Len, s.ready.Len = 0, 0
			s.parked.Add(int32(oneIf(inside)), ref)
			if s.passage.Pass(&s.parked, &s.ready); s.ready.Len == 0 {
				s.run(s.takeOver(l, &s.Gaze, ref, inside))
				s.conclude(l, &s.Gaze, &s.end)
				return
			}
			r, ref = &s.passage.Rays[s.ready.Rays[0]], s.ready.Refs[0]
		}
	}
}

func (s *Single) endRay(r *kernel.Ray) {
	s.legs.End(&s.only)
	s.end.Dir, s.end.Normal = r.Heading.Vec(), frame.Vec{}
	s.end.Placing = s.placingRow(r)
	if s.tree.AnyQuadrics {
		s.end.Transmittance *= dimmed(r)
	}
	if s.Gaze.Normals {
		s.end.Normal = s.normalAt(r)
	}
}

// TakeWork returns the work that was done since it was last called.
func (s *Single) TakeWork() Work { return s.takeWork(&s.search) }

// run goes on with the lane until its stretch has been searched.
func (s *Single) run(ref kernel.Ref, status status) {
	l := &s.lane
	for status != finished {
		if status == atGrid {
			s.walkGrid(ref)
			ref, status = s.leaveGrid(l)
		} else if ref = s.search.Descend(l.ray, ref); !ref.IsNode() {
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
