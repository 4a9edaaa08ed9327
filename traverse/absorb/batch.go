package absorb

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/transport"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// batchEyes bounds memory. A sweep's cost per object is shared by all the eyes of a batch.
func (v *sampler) batchEyes() int { return min(1<<20, 1<<26/max(len(v.sky.Weightings), 1)) }

// batch is a set of samples that watch the sky together. Those inside foliage have no normals.
type batch struct {
	eyes    traverse.Eyes
	owners  []owner // by eye
	leaves  transport.Leaves
	planned int64
}

// An owner is the object that an eye's light goes to. The eye of a back follows that of its front.
type owner struct {
	sums           *totals
	placing, index int
	area           float64
	exposed        float64 // the share that other surfaces at the same place leave to it
	share          float32 // of the object's area, if that gathers scattered light; otherwise zero
	shape          soa.Shape
	side           uint8 // 1 for the back
}

// follows reports whether a hit's object wins a tie with the owner. Every object wins over the floor.
func (o *owner) follows(hit traverse.Hit) bool {
	placing := -1
	if hit.Placed {
		placing = hit.Placing
	}
	if hit.Shape == o.shape {
		return cmp.Or(placing-o.placing, hit.Index-o.index) < 0
	}
	return o.shape == floor || slices.Index(shapes, hit.Shape) < slices.Index(shapes, o.shape)
}

// add takes one over the area of a body that gathers, and otherwise zero.
func (b *batch) add(body *body, placing int, sums *totals, samples []sample, perArea float64) {
	sides := uint8(1)
	if geom.IsSurface(body.shape) {
		sides = 2
	}
	for _, s := range samples {
		for side := range sides {
			if !(s.weight > 0) {
				continue
			}
			b.eyes.At.Add(soa.Vec(s.at))
			if body.lad == 0 {
				b.eyes.Normal.Add(soa.Vec(s.normal.Times(1 - 2*float64(side))))
			}
			b.owners = append(b.owners, owner{
				sums: sums, placing: placing, index: body.index, area: s.weight, exposed: 1, share: float32(s.weight * perArea), shape: body.shape, side: side,
			})
		}
	}
}

func (b *batch) clear() {
	for _, c := range []*soa.Vecs{&b.eyes.At, &b.eyes.Normal} {
		c.X, c.Y, c.Z = c.X[:0], c.Y[:0], c.Z[:0]
	}
	b.owners, b.planned = b.owners[:0], 0
}

// watch adds the light of a batch's eyes to their owners' sums, and empties the batch.
func (v *sampler) watch(ctx context.Context, b *batch) error {
	if len(b.owners) == 0 {
		return nil
	}
	s := v.sky
	if b == &v.volumes {
		s = amongLeaves(v.sky, b.leaves)
	}
	opts := v.Watch
	if v.Progress != nil {
		opts.Progress = func(done, total int64) {
			v.Progress(min(v.done+int64(float64(b.planned)*float64(done)/float64(max(total, 1))), v.total-1), v.total)
		}
	}
	light, err := v.grid.SkyWatch(ctx, &b.eyes, s, opts)
	if err == nil && b != &v.volumes {
		err = v.expose(ctx, b, light.Readings)
	}
	if err != nil {
		return err
	}
	if v.scattering != nil {
		if err := v.gather(ctx, b, light.Readings[0]); err != nil {
			return err
		}
	}
	for eye, o := range b.owners {
		if len(light.Readings) > 0 && math.IsNaN(light.Readings[0][eye]) {
			continue
		}
		sums := o.sums
		if o.side == 0 {
			sums.area[o.index] += o.area
		}
		for k, readings := range light.Readings {
			sums.light[2*(o.index*len(light.Readings)+k)+int(o.side)] += float64(o.area * o.exposed * readings[eye])
		}
	}
	v.light.Trapped, v.done = v.light.Trapped+light.Trapped, v.done+b.planned
	b.clear()
	return nil
}

// amongLeaves returns a sky whose readings are the light that a unit of leaf area takes:
// sum(flux * G * T).
func amongLeaves(s *sky.Sky, leaves transport.Leaves) *sky.Sky {
	shadowed := &sky.Sky{Dirs: s.Dirs}
	for k, w := range s.Weightings {
		taken := s.Fluxes(k)
		for row := range taken {
			taken[row] *= leaves.Shadow(unit(frame.Vec(s.Dirs.At(row))))
		}
		shadowed.Weightings = append(shadowed.Weightings, sky.Weighting{Name: w.Name, Weights: taken, Plain: true, Absolute: true})
	}
	return shadowed
}

// expose dims each sample by the surfaces that coincide with its own and come before it in the
// scene's order. A sky watch looks past them all, so without this each would catch the same light.
func (v *sampler) expose(ctx context.Context, b *batch, readings [][]float64) error {
	const chunk = 1 << 10
	const standOff = 3 // tolerances in front of the sample, from where a gaze looks back at it
	tolerance := v.grid.Tolerance()
	err := pool.Phase(ctx, "absorb", v.Workers, pool.Chunks(len(b.owners), chunk), func(_, task int) {
		var o *owner
		meet := func(hit traverse.Hit) bool {
			if o.follows(hit) && math.Abs(hit.Distance-float64(standOff*tolerance)) <= tolerance {
				o.exposed *= hit.Transmittance
			}
			return true
		}
		for eye, end := pool.Chunk(len(b.owners), chunk, task); eye < end; eye++ {
			o = &b.owners[eye]
			last := eye
			if geom.IsSurface(o.shape) {
				last++
			}
			if o.side == 0 && (o.share > 0 || slices.ContainsFunc(readings, func(r []float64) bool { return r[eye]+r[last] != 0 })) {
				at, normal := frame.Vec(b.eyes.At.At(eye)), frame.Vec(b.eyes.Normal.At(eye))
				v.grid.Walk(traverse.Gaze{
					From: soa.Vec(at.Add(normal.Times(standOff * tolerance))), Dir: soa.Vec(normal.Times(-1)),
					Range: (standOff + 1) * tolerance, Layers: v.Layers,
				}, meet)
			}
		}
	})
	for eye := range b.owners {
		if b.owners[eye].side == 1 {
			b.owners[eye].exposed = b.owners[eye-1].exposed
		}
	}
	return err
}
