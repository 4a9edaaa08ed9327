package absorb

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/transport"
)

const (
	// By default a run stops at this many photons, or so many for each object and weighting if that is more.
	defaultPhotons, photonsPerObject = 1 << 22, 16

	mostPhotons = 1 << 34 // so that no count overflows
	mostCounts  = 1 << 25 // for the objects of placings, whose memory is to be bounded

	// An object gathers if it is this much smaller than the mean, and all do if they are as much smaller than the emitters.
	tooSmall = 16

	volleys     = 8       // whose spread gives the error
	mostWatched = 1 << 12 // objects on which it is measured
)

// scattering adds scattered light to a run. Most objects count the photons that they stop. Those that
// would stop too few have their samples gather instead.
type scattering struct {
	*transport.Transport
	first, weightings int // those under which light scatters, among a band's

	wanted       float64 // the error, or zero
	accumulators []*transport.Accumulator
	smallest     float64 // the least area that counts photons, times its opacity
	paths        float64 // from each side of an object that gathers

	objects, stride int
	watched         []watched
	variances       []float64 // by weighting and band: sums over the objects
}

type watched struct {
	number int64
	area   float64 // that stops light
}

// note counts an object, and keeps an even choice of them.
func (s *scattering) note(placing int, b *body, area float64) {
	if s.objects%s.stride == 0 {
		s.watched = append(s.watched, watched{s.Number(placing, b.shape, b.index), area})
	}
	if s.objects++; len(s.watched) == 2*mostWatched {
		for i := range mostWatched {
			s.watched[i] = s.watched[2*i]
		}
		s.watched, s.stride = s.watched[:mostWatched], 2*s.stride
	}
}

// shoot fills the accumulators, once all objects have been noted.
func (v *sampler) shoot(ctx context.Context, progress func(share float64)) (err error) {
	s, weightings := v.scattering, v.scattering.weightings
	budget, wanted := float64(mostPhotons), cmp.Or(s.wanted, transport.UsualError)
	if s.wanted == 0 {
		budget = float64(max(defaultPhotons/weightings, photonsPerObject*s.objects))
	}
	s.paths = min(s.Albedo*s.Albedo/(wanted*wanted), budget/float64(max(s.objects, 1)))
	s.variances, s.smallest = make([]float64, weightings*s.Bands), v.meanArea/tooSmall
	if box := v.grid.Box(); !s.CanShoot() || v.meanArea*float64(s.objects) < box.X.Length()*box.Y.Length()/tooSmall ||
		v.scene.Placings.Len() > 0 && 2*s.Len*int64(len(s.variances)) > mostCounts {
		s.smallest = math.Inf(1)
	}
	noted := len(s.watched)
	s.watched = slices.DeleteFunc(s.watched, func(w watched) bool { return w.area < s.smallest })
	counts, bundles := !math.IsInf(s.smallest, 1), false
	if counts {
		if bundles, err = s.PrepareBundles(ctx); err != nil {
			return err
		}
	}
	for k := range weightings {
		counted := s.NewAccumulator(k, counts)
		s.accumulators = append(s.accumulators, counted)
		tries, size, most := volleys, min(float64(max(1<<14/weightings, 1<<11, s.objects/2)), budget/volleys), budget
		volley := func(photons float64) error { return s.Shoot(ctx, counted, int64(photons)) }
		if bundles { // whose leaves are so many that two volleys tell the error
			tries, volley = 2, func(float64) error { return s.Exchange(ctx, counted) }
			most /= photonsPerObject
		}
		variances, err := s.tryVolleys(counted, k, tries, func() error { return volley(size) })
		if err != nil {
			return err
		}
		tried := float64(counted.Photons)
		needed := min(tried*slices.Max(variances)*1.2/(wanted*wanted), most)
		for float64(counted.Photons) < 0.98*needed {
			progress((float64(k) + float64(counted.Photons)/needed) / float64(weightings))
			if err := volley(min(needed-float64(counted.Photons), max(defaultPhotons, needed/16))); err != nil {
				return err
			}
		}
		counting := float64(s.objects) * float64(len(s.watched)) / float64(max(noted, 1))
		for band, variance := range variances {
			s.variances[k*s.Bands+band] = counting * variance * tried / float64(counted.Photons)
		}
		v.light.Trapped += counted.Trapped
	}
	return nil
}

// tryVolleys shoots some of one size, and returns the mean variance of the watched objects in each band.
func (s *scattering) tryVolleys(counted *transport.Accumulator, weighting, tries int, volley func() error) ([]float64, error) {
	moments := make([]transport.Moments, len(s.watched)*s.Bands)
	for range tries {
		if err := volley(); err != nil {
			return nil, err
		}
		for i := range moments {
			front := 2*s.watched[i/s.Bands].number*int64(s.Bands) + int64(i%s.Bands)
			more := float64(counted.Objects[front]+counted.Objects[front+int64(s.Bands)]) - moments[i].Sum
			moments[i].Add(transport.Moments{Sum: more, Squares: more * more})
		}
	}
	variances := make([]float64, s.Bands)
	for i := 0; i < len(moments) && s.Unit(weighting) > 0; i++ {
		scale := counted.Light(int64(tries)) / (s.watched[i/s.Bands].area * s.Unit(weighting))
		variances[i%s.Bands] += moments[i].Variance(tries) * scale * scale / float64(len(s.watched))
	}
	return variances, nil
}

// gathers reports whether a body's samples must. The area is that which stops light.
func (s *scattering) gathers(b *body, area float64) bool {
	if b.shape == floor {
		return !s.CanShoot()
	}
	return area < s.smallest
}

// count takes an object's scattered light from the accumulators.
func (s *scattering) count(placing int, b *body, sums *totals) {
	scattered := sums.scattered[2*b.index*len(s.variances):]
	for k, counted := range s.accumulators {
		counts := counted.Floor
		if b.shape != floor {
			counts = counted.Objects[2*s.Number(placing, b.shape, b.index)*int64(s.Bands):][:2*s.Bands]
		}
		scale := counted.Light(1) / sums.opacity[b.index]
		for i, count := range counts {
			scattered[2*k*s.Bands+i] = float64(count) * scale
		}
	}
}

// gather sends out paths from those eyes of a batch that need them. A mark of NaN is an eye outside the box.
func (v *sampler) gather(ctx context.Context, b *batch, marks []float64) error {
	s, width := v.scattering, len(v.scattering.variances)
	for next := 0; next < len(b.owners); {
		var probes []transport.Probe
		var owners []*owner
		for ; next < len(b.owners) && len(probes)*width < 1<<16; next++ {
			o, probe := &b.owners[next], transport.Probe{At: frame.Vec(b.eyes.At.At(next)), Leaves: b.leaves}
			if b != &v.volumes {
				probe.Normal = frame.Vec(b.eyes.Normal.At(next))
			}
			if o.share == 0 || math.IsNaN(marks[next]) || s.Unlit(probe.Normal) {
				continue
			}
			paths := s.paths * float64(o.share)
			probe.PerBlock = int(min(max(paths/2, 1), 34))
			probe.Blocks = max(int(paths)/probe.PerBlock, 2)
			probe.Seed = transport.Seed(math.Float64bits(probe.At.X), math.Float64bits(probe.At.Y), math.Float64bits(probe.At.Z), uint64(o.side))
			probes, owners = append(probes, probe), append(owners, o)
		}
		moments, trapped, err := s.Gather(ctx, probes)
		if err != nil {
			return err
		}
		v.light.Trapped += trapped
		for i, m := range moments {
			o, blocks, k, band := owners[i/width], probes[i/width].Blocks, i%width/s.Bands, i%s.Bands
			o.sums.scattered[2*o.index*width+(2*k+int(o.side))*s.Bands+band] += o.area * o.exposed * m.Sum / float64(blocks)
			if scale := float64(o.share) / s.Unit(k); o.shape != floor && s.Unit(k) > 0 {
				s.variances[i%width] += float64(m.Variance(blocks) * scale * scale)
			}
		}
	}
	return nil
}

// settle fills in the error, and the balances of the bands but for their objects.
func (s *scattering) settle(light *Light) {
	light.Error = math.Sqrt(slices.Max(s.variances) / float64(max(s.objects, 1)))
	for band, view := range light.bands {
		view.Error, view.Trapped = light.Error, light.Trapped
		view.Leaving = make([]float64, len(view.Balances))
		for k := range view.Balances {
			view.Balances[k].Floor = view.catch(floor, 0, k, view.responses(floor, 0)).Intercepted
		}
		for k, counted := range s.accumulators {
			view.Balances[s.first+k].Incoming, view.Leaving[s.first+k] = s.Incoming(counted, band), counted.Light(counted.Leaving[band])
		}
	}
}

// responses returns those of an object's two sides by band, or none for light that is not of a band.
func (l *Light) responses(shape soa.Shape, index int) (sides [2][]transport.Response) {
	if l.scattering == nil {
		return sides
	}
	return l.scattering.Sides(l.placing, shape, index)
}
