package trace

import (
	"math"
	"math/bits"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// mostVisits is the work on all rays beyond which they are quicker on their own.
const mostVisits = 3 * kernel.Rays

// planBundles decides whether gazes go in bundles. Grids and rasters want a steady stream instead.
// Bundles visit children out of order, which would change the last bits of a sum of optical depths;
// only a watch may differ so from a single gaze.
func (b *Batcher) planBundles() {
	b.bundleFrom, b.fans = math.MaxInt, false
	if !b.batch.Coherent || len(b.tree.Leaves) > 0 || b.tree.PlacingRows > 0 || b.goal != Sky && len(b.tree.Quadrics) > 0 {
		return
	}
	b.bundleFrom = b.legs.Next
	in := &b.legs.In
	b.fans = in.From[0].Mask|in.Near.Mask|in.Layers.Mask == 0 && len(b.tree.Quadrics) == 0 &&
		b.left >= kernel.Rays && b.fan.Place(&b.legs, &b.wavefront.Rays[0], b.legs.Next)
}

// pauseBundles lets the next rows go in a steady stream, which is quicker if they are not coherent after all.
func (b *Batcher) pauseBundles() { b.bundleFrom = b.legs.Next + 32*kernel.Rays }

// stepBundles starts gazes only when all rays are free, so that neighbouring rays have neighbouring
// rows. It then bundles the ready rays that are at the start of a leg.
func (b *Batcher) stepBundles() {
	w := &b.wavefront
	starting := b.free.Len == kernel.Rays
	switch {
	case starting && b.fans && b.end-b.legs.Next >= kernel.Rays:
		b.traceFan()
		return
	case starting:
		b.freeAll()
		b.startGazes()
	}
	if w.Ready.Len < kernel.FewestInBundle {
		return
	}
	var fresh, bundled uint64
	for i, ray := range w.Ready.Rays[:w.Ready.Len] {
		if w.Ready.Refs[i] == b.tree.Root && !b.inLane(ray) {
			fresh |= 1 << (ray % kernel.Rays)
		}
	}
	if bits.OnesCount64(fresh) >= kernel.FewestInBundle {
		b.bundle.Load(w)
		b.bundle.Visits = 0
	}
	for bits.OnesCount64(fresh) >= kernel.FewestInBundle {
		alike := b.bundle.Alike(fresh)
		if fresh &^= alike; bits.OnesCount64(alike) >= kernel.FewestInBundle {
			b.bundle.Trace(w, b.tree.Root, alike)
			bundled |= alike
		}
	}
	if bundled != 0 {
		for i, ray := range w.Ready.Rays[:w.Ready.Len] {
			if bundled>>(ray%kernel.Rays)&1 != 0 {
				w.Ready.Refs[i] = w.Rays[ray%kernel.Rays].Pop()
			}
		}
	}
	if starting && (bits.OnesCount64(bundled) < kernel.Rays/2 || b.bundle.Visits > mostVisits) {
		b.pauseBundles()
	}
}
