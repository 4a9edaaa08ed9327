package trace

import (
	"context"
	"math/bits"
	"sync"

	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Batcher traces many gazes abreast. They start and end by the vector, in groups. A gaze gets a lane
// only once it needs more than the kernels give: most have one leg, and meet only opaque triangles.
type Batcher struct {
	wavefront kernel.Wavefront // first, so that its vectors are aligned
	legs      kernel.Legs
	tracer
	batch Batch
	ends  Ends

	lanes     [kernel.Rays]lane
	groups    [kernel.Rays / kernel.Width]group
	next, end int          // the rows that are still to start
	active    int          // groups
	waiting   kernel.Queue // for a slot of the DDA
	trapped   int64

	// Stand-ins for missing columns.
	eye      [3][kernel.Width]float64
	zeros    [kernel.Width]float64
	noLayers [kernel.Width]uint32
}

var batchers = sync.Pool{New: func() any {
	b := &Batcher{tracer: tracer{dda: new(dda)}}
	for i := range b.lanes {
		b.lanes[i].ray = &b.wavefront.Rays[i]
	}
	return b
}}

// Run answers the gazes of a batch from first up to end. It leaves some unanswered if the context
// ends. For the goal Sky, it counts those that were trapped.
func Run(ctx context.Context, tree *accel.Tree, batch *Batch, ends *Ends, first, end int) (work Work, trapped int64) {
	b := batchers.Get().(*Batcher)
	b.bind(ctx, tree, batch, ends)
	b.next, b.end = first, end
	for g := 0; g < len(b.groups) && b.next < b.end; g++ {
		b.active++
		b.startGroup(g)
	}
	for b.active > 0 && ctx.Err() == nil {
		b.descend()
		b.walkGrids()
	}
	work, trapped = b.takeWork(&b.wavefront.Search), b.trapped
	b.unbind()
	batchers.Put(b)
	return work, trapped
}

func (b *Batcher) bind(ctx context.Context, tree *accel.Tree, batch *Batch, ends *Ends) {
	w := &b.wavefront
	b.ctx, b.tree, b.goal = ctx, tree, batch.Goal
	b.batch, b.ends = *batch, *ends
	b.active, b.trapped = 0, 0
	w.Search = searchOf(tree)
	w.AnyHit = batch.Goal != First
	w.Ready.Len, w.Parked.Len, b.waiting.Len = 0, 0, 0
	if len(tree.Grids) > 0 {
		b.dda.reset(tree.Voxels)
	}
	b.bindLegs()
}

// unbind lets go of all that a pooled batcher must not keep alive.
func (b *Batcher) unbind() {
	b.ctx, b.tree, b.batch, b.ends = nil, nil, Batch{}, Ends{}
	b.wavefront.Search, b.dda.Voxels, b.dda.busy = kernel.Search{}, kernel.Voxels{}, 0
	b.legs.In, b.legs.Out = kernel.LegsIn{}, kernel.LegsOut{}
}

// descend takes the ready rays down the tree, and deals with those that are parked.
func (b *Batcher) descend() {
	const steps = 256 // between two looks at the context
	w := &b.wavefront
	for i := 0; i < steps && w.Ready.Len > fewRays; i++ {
		w.Step()
	}
	if n := w.Ready.Len; n <= fewRays {
		w.Ready.Len = 0
		for i, ray := range w.Ready.Rays[:n] {
			if ref := w.Descend(&w.Rays[ray], w.Ready.Refs[i]); ref.Kind() == kernel.NodeRef {
				w.Ready.Add(ray, ref)
			} else {
				w.Parked.Add(ray, ref)
			}
		}
	}
	for i, ray := range w.Parked.Rays[:w.Parked.Len] {
		ref, g := w.Parked.Refs[i], &b.groups[ray/kernel.Width]
		if !g.hasLane(ray) {
			if ref.Kind() == kernel.EndRef && b.endsInFirstLeg(ray) {
				b.finish(ray)
				continue
			}
			b.startLane(ray)
		}
		next, status := b.resume(&b.lanes[ray], ref)
		b.send(ray, next, status)
	}
	w.Parked.Len = 0
}

// fewRays are quicker one by one than in passes.
const fewRays = 2

// send hands a ray to what it needs next.
func (b *Batcher) send(ray int32, ref kernel.Ref, s status) {
	switch s {
	case descending:
		b.wavefront.Ready.Add(ray, ref)
	case atGrid:
		b.waiting.Add(ray, ref)
	case finished:
		b.finish(ray)
	}
}

// walkGrids fills the DDA's slots, and gives them a round.
func (b *Batcher) walkGrids() {
	d := b.dda
	leave := func(ray int32) {
		ref, status := b.leaveGrid(&b.lanes[ray])
		b.send(ray, ref, status)
	}
	for q := &b.waiting; q.Len > 0 && !d.full(); {
		q.Len--
		if ray := q.Rays[q.Len]; !b.enterGrid(&b.lanes[ray], ray, q.Refs[q.Len]) {
			leave(ray)
		}
	}
	if d.busy == 0 {
		return
	}
	for done := b.round(); done != 0; done &= done - 1 {
		i := bits.TrailingZeros64(done)
		d.free(i)
		leave(d.slots[i].number)
	}
}
