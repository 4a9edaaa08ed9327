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

	// Unless the caller says otherwise, the objects share the lesser of these.
	usualSamples = 1 << 18
	usualGazes   = 1 << 24
)

// usualFewest is the least for a round solid, whose light varies too much for a few points.
var usualFewest = [floor]float64{soa.Ellipsoid: 16, soa.Cone: 16, soa.Crown: 128}

// A survey is one run of [Measure]. It deals the samples of the bodies into batches.
type survey struct {
	Options
	scene *soa.Scene
	grid  *traverse.Grid
	sky   *sky.Sky
	light *Light

	meanArea    float64
	meanSamples int
	done, total int64 // samples
	skins       batch
	fillings    batch // of one kind of leaves at a time
}

func (v *survey) run(ctx context.Context) error {
	if err := v.plan(ctx); err != nil {
		return err
	}
	var samples []sample
	for b := range bodies(v.scene, v.grid.Box()) {
		if err := ctx.Err(); err != nil {
			return err
		}
		into := &v.skins
		if b.lad > 0 {
			into = &v.fillings
		}
		if into.full() || into.leaves != b.leaves {
			if err := v.watch(ctx, into); err != nil {
				return err
			}
		}
		if v.Layers == 0 || v.Layers&cmp.Or(b.layers, 1) != 0 {
			v.light.ledgers[b.shape].opacity[b.index] = 1 - b.transmit
		}
		var seeds rand.PCG
		seeds.Seed(uint64(b.shape), uint64(b.index))
		samples = samples[:0]
		area := b.area()
		for i := range b.pieces {
			p := &b.pieces[i]
			n := v.samplesFor(b, p, area)
			samples, into.planned = p.spread(samples, n, p.size, seeds.Uint64()), into.planned+int64(n)
		}
		into.add(b, samples)
	}
	if err := v.watch(ctx, &v.fillings); err != nil {
		return err
	}
	if err := v.watch(ctx, &v.skins); err != nil {
		return err
	}
	if v.Progress != nil {
		v.Progress(v.total, v.total)
	}
	return nil
}

// plan settles how many samples an area gets, and counts them if anyone wants to know.
func (v *survey) plan(ctx context.Context) error {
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
	shared := min(usualSamples, usualGazes/v.sky.Dirs.Len())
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
func (v *survey) samplesFor(b *body, p *piece, area float64) int {
	if b.shape == floor {
		return min(max(16*v.meanSamples, mostSamples/8), mostSamples/2)
	}
	share := area / v.meanArea
	if !(share > 0.25) {
		share = 0.25
	}
	n := min(share*float64(v.meanSamples), mostSamples)
	if v.Samples == 0 {
		n = max(n, usualFewest[b.shape])
	}
	if n = math.Round(n * (p.size / area)); !(n > 1) {
		return 1
	}
	return int(n)
}
