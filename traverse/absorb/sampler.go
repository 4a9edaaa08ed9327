package absorb

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/transport"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

const (
	mostSamples = 1 << 16 // on one object

	// By default the objects share this many samples, or fewer if those would make more gazes than this.
	defaultSamples = 1 << 18
	defaultGazes   = 1 << 24
)

// defaultFewest is the default minimum of samples on a round solid, whose light varies too much for a few.
var defaultFewest = map[soa.Shape]float64{soa.Ellipsoid: 16, soa.Cone: 16, soa.Crown: 128, soa.Capsule: 16}

// A sampler is one run of [Measure]. It samples the bodies, and has the samples watch the sky in batches.
type sampler struct {
	Options
	scene *soa.Scene
	grid  *traverse.Grid
	sky   *sky.Sky
	light *Light

	scattering *scattering // nil without optics

	prototypeBoxes []boundary.Box
	pending        []*Light // of the placings whose samples are in the batches
	pendingObjects int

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
	if v.scattering != nil {
		v.done, v.total = v.total, 2*v.total // the photons count for as much as the samples
		if err := v.shoot(ctx, func(share float64) { v.report(int64(share * float64(v.done))) }); err != nil {
			return err
		}
	}
	for p := range v.parts() {
		light := v.light
		if p.placing >= 0 {
			light = v.newLight(p.scene, p.placing)
			v.pending, v.pendingObjects = append(v.pending, light), v.pendingObjects+p.scene.Len()+len(shapes)
		}
		if err := v.sample(ctx, p, light); err != nil {
			return err
		}
		last := p.placing == v.scene.Placings.Len()-1
		if last || p.placing < 0 || max(len(v.surfaces.owners), len(v.volumes.owners)) >= v.batchEyes()/4*3 || v.pendingObjects >= v.batchEyes() {
			if err := v.finishParts(ctx, p.placing); err != nil {
				return err
			}
		}
	}
	v.report(v.total)
	return nil
}

func (v *sampler) report(done int64) {
	if v.Progress != nil {
		v.Progress(done, v.total)
	}
}

// opacity returns the share of light that a body stops.
func (v *sampler) opacity(b *body) float64 {
	if v.Layers != 0 && v.Layers&cmp.Or(b.layers, 1) == 0 {
		return 0
	}
	return 1 - b.transmit
}

// sample adds a part's samples to the batches, and has those watch the sky that are full.
func (v *sampler) sample(ctx context.Context, from *part, light *Light) error {
	var samples []sample
	for b := range from.bodies() {
		if err := ctx.Err(); err != nil {
			return err
		}
		into, leaves := &v.surfaces, transport.Leaves{Angles: b.leaves}
		if b.lad > 0 {
			into = &v.volumes
		}
		if b.leaves != soa.Spherical {
			leaves.Axis = from.axes[2]
		}
		if len(into.owners) >= v.batchEyes() || into.leaves != leaves {
			if err := v.watch(ctx, into); err != nil {
				return err
			}
		}
		sums := &light.totals[b.shape]
		sums.opacity[b.index] = v.opacity(b)
		var seeds rand.PCG
		b.seed(&seeds, from.placing)
		samples, into.leaves = samples[:0], leaves
		area := b.area()
		for i := range b.pieces {
			p := &b.pieces[i]
			n := v.samplesFor(b, p, area)
			samples, into.planned = p.sample(samples, n, p.size, seeds.Uint64()), into.planned+int64(n)
		}
		from.place(samples)
		perArea := 0.0
		if s := v.scattering; s != nil && s.gathers(b, area*v.opacity(b)) {
			perArea = 1 / area
		} else if s != nil {
			s.count(from.placing, b, sums)
		}
		into.add(b, from.placing, sums, samples, perArea)
	}
	return nil
}

// finishParts empties the batches, and hands on the light of the parts up to a last one.
func (v *sampler) finishParts(ctx context.Context, last int) error {
	if err := v.watch(ctx, &v.volumes); err != nil {
		return err
	}
	if err := v.watch(ctx, &v.surfaces); err != nil {
		return err
	}
	if last < 0 {
		v.pending = append(v.pending, v.light)
	}
	for i, light := range v.pending {
		placing := last + 1 - len(v.pending) + i
		v.light.add(light)
		if v.EachPlacing != nil {
			if err := v.EachPlacing(placing, light); err != nil {
				return err
			}
		}
	}
	clear(v.pending)
	v.pending, v.pendingObjects = v.pending[:0], 0
	return nil
}

// bodies yields those of all parts, each with its placing.
func (v *sampler) bodies(yield func(int, *body) bool) {
	for p := range v.parts() {
		for b := range p.bodies() {
			if !yield(p.placing, b) {
				return
			}
		}
	}
}

// plan sets the density of samples, and counts them if progress is reported.
func (v *sampler) plan(ctx context.Context) error {
	for i := 0; i < len(v.scene.Prototypes) && v.scene.Placings.Len() > 0; i++ {
		box, err := geom.Enclose(v.scene.Prototypes[i])
		if err != nil {
			return err
		}
		v.prototypeBoxes = append(v.prototypeBoxes, box)
	}
	objects, sum := 0, 0.0
	for placing, b := range v.bodies {
		if err := ctx.Err(); err != nil {
			return err
		}
		if b.shape == floor {
			continue
		}
		if objects, sum = objects+1, sum+b.area(); v.scattering != nil {
			v.scattering.note(placing, b, b.area()*v.opacity(b))
		}
	}
	v.meanArea = sum / float64(max(objects, 1))
	shared := min(defaultSamples, defaultGazes/v.sky.Dirs.Len())
	v.meanSamples = cmp.Or(v.Samples, min(max(shared/max(objects, 1), 4), 4096))
	if v.Progress == nil {
		return nil
	}
	for _, b := range v.bodies {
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
