package absorb

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

const (
	mostSamples = 1 << 16 // on one object

	// By default the objects share this many samples, or fewer if those would make more gazes than this.
	defaultSamples = 1 << 18
	defaultGazes   = 1 << 24
)

// defaultFewest is the default minimum of samples on a round solid, whose light varies too much for a few.
var defaultFewest = map[soa.Shape]float64{soa.Ellipsoid: 16, soa.Cone: 16, soa.Crown: 128}

// A sampler is one run of [Measure]. It samples the bodies, and has the samples watch the sky in batches.
type sampler struct {
	Options
	scene *soa.Scene
	grid  *traverse.Grid
	sky   *sky.Sky
	light *Light

	meanArea    float64
	meanSamples int
	done, total int64 // samples
	surfaces    batch
	volumes     batch // of one kind of leaves at a time
}

func (v *sampler) run(ctx context.Context) error {
	if err := v.plan(ctx); err != nil {
		return err
	}
	var samples []sample
	for b := range bodies(v.scene, v.grid.Box()) {
		if err := ctx.Err(); err != nil {
			return err
		}
		into := &v.surfaces
		if b.lad > 0 {
			into = &v.volumes
		}
		if into.full() || into.leaves != b.leaves {
			if err := v.watch(ctx, into); err != nil {
				return err
			}
		}
		if v.Layers == 0 || v.Layers&cmp.Or(b.layers, 1) != 0 {
			v.light.totals[b.shape].opacity[b.index] = 1 - b.transmit
		}
		var seeds rand.PCG
		b.seed(&seeds)
		samples = samples[:0]
		area := b.area()
		for i := range b.pieces {
			p := &b.pieces[i]
			n := v.samplesFor(b, p, area)
			samples, into.planned = p.sample(samples, n, p.size, seeds.Uint64()), into.planned+int64(n)
		}
		into.add(b, samples)
	}
	if err := v.watch(ctx, &v.volumes); err != nil {
		return err
	}
	if err := v.watch(ctx, &v.surfaces); err != nil {
		return err
	}
	if v.Progress != nil {
		v.Progress(v.total, v.total)
	}
	return nil
}

// plan sets the density of samples, and counts them if progress is reported.
func (v *sampler) plan(ctx context.Context) error {
	objects, sum := 0, 0.0
	for b := range bodies(v.scene, v.grid.Box()) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if b.shape != floor {
			objects, sum = objects+1, sum+b.area()
		}
	}
	v.meanArea = sum / float64(max(objects, 1))
	shared := min(defaultSamples, defaultGazes/v.sky.Dirs.Len())
	v.meanSamples = cmp.Or(v.Samples, min(max(shared/max(objects, 1), 4), 4096))
	if v.Progress == nil {
		return nil
	}
	for b := range bodies(v.scene, v.grid.Box()) {
		if err := ctx.Err(); err != nil {
			return err
		}
		for i := range b.pieces {
			v.total += int64(v.samplesFor(b, &b.pieces[i], b.area()))
		}
	}
	return nil
}

// samplesFor returns the number of points on a piece of a body with a given area.
func (v *sampler) samplesFor(b *body, p *piece, area float64) int {
	if b.shape == floor {
		return min(max(16*v.meanSamples, mostSamples/8), mostSamples/2)
	}
	share := area / v.meanArea
	if !(share > 0.25) {
		share = 0.25
	}
	n := min(share*float64(v.meanSamples), mostSamples)
	if v.Samples == 0 {
		n = max(n, defaultFewest[b.shape])
	}
	n = math.Round(n * (p.size / area))
	if !(n > 1) {
		return 1
	}
	return int(n)
}
