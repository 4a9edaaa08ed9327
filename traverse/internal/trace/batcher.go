package trace

import (
	"context"
	"math/bits"
	"sync"
	"unsafe"

	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Batcher traces many gazes abreast. Each has a ray, which takes the next row when its gaze ends.
type Batcher struct {
	// Each of these starts a cache line, so that its vectors are aligned.
	wavefront kernel.Wavefront
	_         [line - unsafe.Sizeof(kernel.Wavefront{})%line]byte
	fan       kernel.Fan
	_         [line - unsafe.Sizeof(kernel.Fan{})%line]byte
	bundle    kernel.Bundle
	_         [line - unsafe.Sizeof(kernel.Bundle{})%line]byte
	marcher   marcher

	blocks blockWalks
	legs   kernel.Legs
	tracer
	batch    Batch
	ends     Ends
	standIns standIns

	lanes   [kernel.Rays]lane
	free    kernel.Queue // rays without a gaze
	waiting kernel.Queue // for a slot of the DDA
	end     int          // of the rows
	left    int          // gazes that have not ended
	trapped int64

	bundleFrom int  // the row from which gazes go in bundles
	fans       bool // their first legs then go in fans
}

const line = 64 // bytes

var batchers = sync.Pool{New: func() any {
	b := new(Batcher)
	for i := range b.lanes {
		b.lanes[i].outer, b.lanes[i].inner = &b.wavefront.Rays[i], &b.wavefront.Rays[kernel.Rays+i]
		b.lanes[i].outer.Stretch = 1
	}
	return b
}}

// Run answers the gazes of a batch from first up to end. It leaves some unanswered if the context
// ends. For the goal Sky, it counts those that were trapped.
func Run(ctx context.Context, tree *accel.Tree, batch *Batch, ends *Ends, first, end int) (work Work, trapped int64) {
	b := batchers.Get().(*Batcher)
	b.bind(ctx, tree, batch, ends)
	b.legs.Next, b.end, b.left = first, end, end-first
	b.planBundles()
	const steps = 64 // between two looks at the context
	for i := 0; b.left > 0 && (i%steps != 0 || ctx.Err() == nil); i++ {
		if b.legs.Next >= b.bundleFrom {
			b.stepBundles()
		} else {
			b.startGazes()
		}
		b.step()
	}
	work, trapped = b.takeWork(&b.wavefront.Search), b.trapped
	b.unbind()
	batchers.Put(b)
	return work, trapped
}

func (b *Batcher) bind(ctx context.Context, tree *accel.Tree, batch *Batch, ends *Ends) {
	w := &b.wavefront
	b.ctx, b.tree, b.trapped = ctx, tree, 0
	b.batch, b.ends = *batch, *ends
	w.Search = searchOf(tree)
	b.seek(&w.Search, batch.Goal)
	b.legs = kernel.Legs{
		Walls: tree.Walls, Rays: w.Rays[:], Root: tree.Root, Shapes: tree.Shapes,
		In: batch.legsIn(&b.standIns), Out: ends.legsOut(),
	}
	for _, q := range [...]*kernel.Queue{&w.Ready, &w.Ended, &w.AtWall, &w.Parked, &b.waiting, &b.marcher.waiting, &b.free} {
		q.Len = 0
	}
	b.marcher.leaf, b.marcher.Busy, b.marcher.Entering = kernel.Ref(kernel.NodeRef), 0, 0
	b.passage = passageOf(tree, &w.Search, w.Rays[:])
	for i, owners := range batch.Ignored {
		b.passage.Ignored[i] = input(owners, nobody[:])
	}
	b.freeAll()
	if tree.AnyGrids && b.dda == nil {
		b.dda = newDDA()
	}
}

// unbind lets go of all that a pooled batcher must not keep alive.
func (b *Batcher) unbind() {
	if len(b.tree.Rasters) > 0 {
		b.blocks, b.raster.Line[0].Blocks = blockWalks{}, nil
	}
	for i := range b.lanes {
		b.lanes[i].within = nil
	}
	b.ctx, b.tree, b.batch, b.ends = nil, nil, Batch{}, Ends{}
	b.wavefront.Search, b.legs, b.passage = kernel.Search{}, kernel.Legs{}, kernel.Passage{}
	b.marcher.Heights = nil
	if b.dda != nil && b.dda.busy != 0 {
		b.dda.reset()
	}
}

var nobody [1]uint32

// inLane reports whether a gaze has a lane, given the number of its outer ray.
func (b *Batcher) inLane(ray int32) bool { return b.passage.InLane>>(ray&(kernel.Rays-1))&1 != 0 }

var allRays = func() (rays [kernel.Rays]int32) {
	for i := range rays {
		rays[i] = int32(i)
	}
	return rays
}()

func (b *Batcher) freeAll() { b.free.Len = copy(b.free.Rays[:], allRays[:]) }

// startGazes gives the free rays the next rows.
func (b *Batcher) startGazes() {
	ready := &b.wavefront.Ready
	before := ready.Len
	free := b.free.Rays[:b.free.Len]
	if b.free.Len = min(len(free)&^(kernel.StartRows-1), b.end-b.legs.Next); b.free.Len > 0 {
		b.legs.Start(&b.free, ready)
	}
	b.free.Len = copy(free, free[b.free.Len:])
	if len(b.tree.Rasters) == 0 || len(b.batch.Swept) == 0 {
		return
	}
	for i := before; i < ready.Len; i++ { // only a lane knows that a sweep leaves out rasters
		if row := b.wavefront.Rays[ready.Rays[i]].Gaze; b.batch.Swept[row] > 0 || columns.At(b.batch.SweptColumns, row) {
			ready.Refs[i] = kernel.Unstarted
		}
	}
}

// step moves all gazes on.
func (b *Batcher) step() {
	w := &b.wavefront
	const fewRays = 2 // are quicker one by one than in passes
	if w.Ready.Len <= fewRays {
		w.Drain()
	} else {
		w.Step()
	}
	if w.AtWall.Len > 0 {
		b.legs.Cross(&w.AtWall, &w.Ready)
		w.AtWall.Len = 0
	}
	if w.Parked.Len > 0 && len(b.tree.Placings) > 0 {
		b.passage.Pass(&w.Parked, &w.Ready)
	}
	if w.Parked.Len > 0 {
		b.resumeParked()
	}
	if w.Ended.Len > 0 {
		b.endRays()
	}
	// The DDA and the march have lanes for all rays, so they wait until few are anywhere else.
	if w.Ready.Len+min(b.free.Len, b.end-b.legs.Next) > kernel.Rays/8 {
		return
	}
	if b.tree.AnyGrids {
		b.walkGrids()
	}
	if len(b.tree.Rasters) > 0 {
		b.march()
	}
	if b.blocks.Entering.Len+b.blocks.Going.Len > 0 {
		b.walkBlocks()
	}
}

func (b *Batcher) resumeParked() {
	parked := &b.wavefront.Parked
	for i, ray := range parked.Rays[:parked.Len] {
		ref, number, inside := parked.Refs[i], ray&(kernel.Rays-1), ray >= kernel.Rays
		l := &b.lanes[number]
		if b.inLane(number) {
			next, status := b.resume(l, ref)
			b.send(number, next, status)
		} else if !inside && b.atBlocks(ref) {
			b.offerBlocks(ray, ref)
		} else if inside || !b.offerMarch(ray, ref) {
			b.giveLane(ray, ref)
		}
	}
	parked.Len = 0
}

// rayOf returns the number of a gaze's outer or inner ray, given that of the outer.
func rayOf(number int32, inner bool) int32 {
	if inner {
		return number + kernel.Rays
	}
	return number
}

// giveLane lets a lane take over a parked ray.
func (b *Batcher) giveLane(ray int32, parked kernel.Ref) {
	var gaze Gaze
	number := ray & (kernel.Rays - 1)
	l := &b.lanes[number]
	b.batch.Read(l.outer.Gaze, &gaze)
	b.passage.InLane |= 1 << number
	b.work.Lanes++
	next, status := b.takeOver(l, &gaze, parked, ray != number)
	b.send(number, next, status)
}

// send hands a lane, which has the number of its outer ray, to what it needs next.
func (b *Batcher) send(ray int32, ref kernel.Ref, s status) {
	switch s {
	case descending:
		b.wavefront.Ready.Add(rayOf(ray, b.lanes[ray].placing != 0), ref)
	case atGrid:
		b.waiting.Add(ray, ref)
	case finished:
		b.endLane(&b.lanes[ray])
		b.passage.InLane &^= 1 << ray
		b.free.Add(ray, 0)
		b.left--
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
