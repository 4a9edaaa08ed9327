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
	Gaze Gaze
	end  End

	search      kernel.Search
	legs        kernel.Legs
	only, ready kernel.Queue
	tracer
	lane lane
}

// NewSingle returns a tracer for a tree.
func NewSingle(tree *accel.Tree) *Single {
	s := &Single{search: searchOf(tree), tracer: tracer{ctx: context.Background(), tree: tree}}
	s.lane.ray = new(kernel.Ray) // on its own, so that it is aligned
	s.only.Add(0, 0)
	g, e := &s.Gaze, &s.end
	s.legs = kernel.Legs{
		Walls: tree.Walls, Rays: oneRow(s.lane.ray), Root: tree.Root, Shapes: tree.Shapes,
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
	if len(tree.Grids) > 0 {
		s.dda = newDDA()
	}
	return s
}

func oneRow[T any](field *T) []T { return unsafe.Slice(field, 1) }

// Trace answers the gaze, which no sweep has dealt with. The end holds until the next call.
func (s *Single) Trace(goal Goal) *End {
	r := s.lane.ray
	s.seek(&s.search, goal)
	s.legs.Next, s.ready.Len = 0, 0
	s.legs.Start(&s.only, &s.ready)
	ref := s.ready.Refs[0]
	for {
		if !ref.Stops() {
			ref = s.search.Descend(r, ref)
		}
		switch ref.Kind() {
		case kernel.NodeRef:
		case kernel.WallRef:
			s.only.Refs[0], s.ready.Len = ref, 0
			s.legs.Cross(&s.only, &s.ready)
			ref = s.ready.Refs[0]
		case kernel.EndRef:
			s.only.Refs[0] = ref
			s.endRay(r)
			return &s.end
		default:
			s.run(s.takeOver(&s.lane, &s.Gaze, ref))
			s.conclude(&s.lane, &s.Gaze, &s.end)
			return &s.end
		}
	}
}

func (s *Single) endRay(r *kernel.Ray) {
	s.legs.End(&s.only)
	s.end.Dir, s.end.Normal = r.Heading.Vec(), frame.Vec{}
	if len(s.tree.Quadrics) > 0 {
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
		} else if ref = s.search.Descend(l.ray, ref); ref.Kind() != kernel.NodeRef {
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
