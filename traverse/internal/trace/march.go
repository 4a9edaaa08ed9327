package trace

import (
	"math"
	"math/bits"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// A marcher takes rays that have no lane over height fields, one copy of one field at a time.
type marcher struct {
	kernel.March              // first, so that its vectors are aligned
	leaf         kernel.Ref   // the copy
	waiting      kernel.Queue // for a turn of their own copy
}

// offerMarch takes a ray that is parked at a leaf, if the kernels can march over that.
func (b *Batcher) offerMarch(ray int32, ref kernel.Ref) bool {
	m := &b.marcher
	if ref == m.leaf {
		m.Entering |= 1 << ray
		return true
	}
	if ref.Kind() != kernel.LeafRef || b.tree.Leaves[ref.Index()].Kind != accel.FieldLeaf {
		return false
	}
	m.waiting.Add(ray, ref)
	return true
}

// march moves the marching rays on until a good share of them are done.
func (b *Batcher) march() {
	m := &b.marcher
	if m.Busy|m.Entering == 0 {
		b.nextField()
	}
	if m.Entering != 0 {
		m.Start(&b.wavefront)
		m.Busy |= m.Entering &^ m.Doubtful
		m.Entering = 0
		b.giveLanes(m.Doubtful)
	}
	const mostSteps = 64 // so that the context is looked at
	enough, done := (bits.OnesCount64(m.Busy)+1)/2, uint64(0)
	for i := 0; i < mostSteps && bits.OnesCount64(done) < enough; i++ {
		b.work.Steps += int64(bits.OnesCount64(m.Busy))
		m.Step()
		finished := (m.Cleared | m.Stopped | m.Doubtful) & m.Busy
		b.release(m.Cleared & finished)
		b.giveLanes(m.Doubtful&finished | b.confirm(m.Stopped&finished))
		m.Busy &^= finished
		done |= finished
	}
}

// nextField turns to the copy that a waiting ray is at.
func (b *Batcher) nextField() {
	m := &b.marcher
	if m.waiting.Len == 0 {
		return
	}
	m.leaf = m.waiting.Refs[0]
	b.tree.Over(b.tree.Leaves[m.leaf.Index()], &m.March)
	waiting := m.waiting.Len
	m.waiting.Len = 0
	for i, ray := range m.waiting.Rays[:waiting] {
		b.offerMarch(ray, m.waiting.Refs[i])
	}
}

// release lets some rays go on down the tree.
func (b *Batcher) release(rays uint64) {
	w := &b.wavefront
	for ; rays != 0; rays &= rays - 1 {
		ray := bits.TrailingZeros64(rays) % kernel.Rays
		w.Ready.Add(int32(ray), w.Rays[ray].Pop())
	}
}

func (b *Batcher) giveLanes(rays uint64) {
	for ; rays != 0; rays &= rays - 1 {
		b.giveLane(int32(bits.TrailingZeros64(rays)), b.marcher.leaf)
	}
}

// confirm gives stopped rays their hits, and returns those for which that takes a lane.
func (b *Batcher) confirm(stopped uint64) (unsettled uint64) {
	if stopped == 0 {
		return 0
	}
	m, leaf := &b.marcher, b.tree.Leaves[b.marcher.leaf.Index()]
	f, field, rt := b.tree.Frame, b.tree.Raster(leaf.Source), &b.raster
	if field.Set.Shape != soa.Column || b.batch.Normals {
		return stopped
	}
	rt.Tol = f.Tol
	for rays := stopped; rays != 0; rays &= rays - 1 {
		ray := bits.TrailingZeros64(rays) % kernel.Rays
		r, col, row := &b.wavefront.Rays[ray], int(m.Cell[0][ray]), int(m.Cell[1][ray])
		rt.From, rt.Heading = f.ToMetric(r.Start.Vec().Sub(b.tree.Sites[leaf.Index])), r.Heading.Vec()
		rt.Enter, rt.Leave, rt.Until = r.Began, r.Leave, r.Until
		distance, plain := field.Field.Confirm(rt, col, row)
		cell := row*field.Field.Top.Size[0] + col
		if !plain || r.Layers&field.Layers == 0 || field.Set.FirstRow+cell > math.MaxInt32 {
			unsettled |= 1 << ray
			continue
		}
		r.Source, r.Primitive, r.Row = int(leaf.Source), uint32(cell), int32(field.Set.FirstRow+cell)
		b.occlude(r, distance)
	}
	b.release(stopped &^ unsettled)
	return unsettled
}
