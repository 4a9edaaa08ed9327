package trace

import (
	"math/bits"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// traceFan takes the next rows through their first legs, while all rays are free. The gazes that do
// not end there get rays.
func (b *Batcher) traceFan() {
	f, row := &b.fan, b.legs.Next
	f.Start(&b.legs, row)
	f.Visits = 0
	for left := ^f.Unsettled; left != 0; {
		alike := f.Alike(left)
		left &^= alike
		f.Trace(&b.wavefront.Search, b.tree.Root, alike)
	}
	unfinished := f.Unsettled | b.endFan()
	b.left -= kernel.Rays - bits.OnesCount64(unfinished)
	if unfinished != 0 {
		b.giveRays(unfinished)
	}
	b.legs.Next = row + kernel.Rays
	if f.Visits > 3*mostVisits || bits.OnesCount64(f.Unsettled) > kernel.Rays/2 {
		b.pauseBundles()
	}
}

// endFan writes all the fan's gazes as if they ended with their first legs, and returns those that do not.
func (b *Batcher) endFan() (onward uint64) {
	f, e := &b.fan, &b.ends
	passed := (*[kernel.Rays]float64)(e.Transmittance[f.Row:])
	for i, exit := range &f.Exits {
		if exit.Kind() != kernel.EndRef && f.Until[i] >= f.Leave[i] {
			onward |= 1 << i
		}
		passed[i] = oneIf(f.Hits[i].Row < 0)
	}
	if b.goal == Sky {
		for i, rise := range b.batch.Dir.Z[f.Row:][:kernel.Rays] {
			passed[i] *= oneIf(ReachesSky(frame.Fate(f.Exits[i].Index()), rise))
		}
		return onward
	}
	f.End(&b.legs)
	fates, shapes, rows := (*[kernel.Rays]frame.Fate)(e.Fate[f.Row:]), (*[kernel.Rays]soa.Shape)(e.Shape[f.Row:]), (*[kernel.Rays]int)(e.Row[f.Row:])
	for i := range rows {
		fate, solid, row := frame.Fate(f.Exits[i].Index()), soa.Shape(0), f.Hits[i].Row
		if row >= 0 {
			fate, solid = frame.Blocked, soa.Triangle
		}
		fates[i], shapes[i], rows[i] = fate, solid, int(row)
	}
	for i := 0; b.batch.Normals && i < kernel.Rays; i++ {
		var normal frame.Vec
		if f.Hits[i].Row >= 0 && f.Unsettled>>i&1 == 0 {
			heading, _ := frame.Vec(b.batch.Dir.At(f.Row + i)).Unit()
			normal = facing(b.triangleNormal(&hit{primitive: f.Hits[i].Primitive}), heading)
		}
		e.Normal.Set(f.Row+i, soa.Vec(normal))
	}
	return onward
}

// giveRays starts some of the fan's gazes again, each on the ray of its own number. One that has
// met nothing on its first leg goes straight to the end of that.
func (b *Batcher) giveRays(gazes uint64) {
	f, w := &b.fan, &b.wavefront
	const group = 1<<kernel.StartRows - 1
	for first := 0; first < kernel.Rays; first += kernel.StartRows {
		if gazes>>first&group != 0 {
			b.legs.Next = f.Row + first
			b.free.Len = copy(b.free.Rays[:], allRays[first:][:kernel.StartRows])
			b.legs.Start(&b.free, &w.Ready)
		}
	}
	started := w.Ready.Len
	w.Ready.Len, b.free.Len = 0, 0
	for i, ray := range w.Ready.Rays[:started] {
		switch {
		case gazes>>ray&1 == 0:
		case f.Unsettled>>ray&1 == 0 && f.Hits[ray].Row < 0:
			w.Ready.Add(ray, w.Rays[ray].Pop())
		default:
			w.Ready.Add(ray, w.Ready.Refs[i])
		}
	}
	for free := ^gazes; free != 0; free &= free - 1 {
		b.free.Add(int32(bits.TrailingZeros64(free)), 0)
	}
}
