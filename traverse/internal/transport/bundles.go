package transport

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/exchange"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// PrepareBundles reports whether [Transport.Exchange] suits the scene: many opaque triangles and nothing else, which
// are small beside the ways between them. It is then many times quicker than photons alone.
func (t *Transport) PrepareBundles(ctx context.Context) (suits bool, err error) {
	const fewest, most = 1 << 14, 1 << 28
	const closeShare, stackedShare = 0.1, 0.005 // of the steps that end on a triangle
	if t.Len < fewest || t.Len > most || t.anySolid || t.anyClear || t.mirrors != 0 || !t.CanShoot() || t.watch.Layers != 0 {
		return false, nil
	}
	for i := range t.parts {
		if t.parts[i].Discs.Len() > 0 {
			return false, nil
		}
	}
	var steps survey
	for weighting := range t.sources {
		counted := t.NewAccumulator(weighting, false)
		counted.survey = &steps
		if err := t.Shoot(ctx, counted, int64(1<<15/len(t.sources)+1)); err != nil {
			return false, err
		}
	}
	if all := float64(steps.all.Load()); !(float64(steps.close.Load()) < closeShare*all && float64(steps.stacked.Load()) < stackedShare*all) {
		return false, nil
	}
	placing := -1
	t.leaves = exchange.New(t.box, int(t.Len), func(number int) [3]frame.Vec {
		for placing+2 < len(t.firsts) && int64(number) >= t.firsts[placing+2] {
			placing++
		}
		return t.corners(placing, number-int(t.firsts[placing+1]))
	})
	return t.leaves != nil, nil
}

// A survey counts the steps that end on a triangle, those that are shorter than it is wide, and those where it lies on another.
type survey struct{ all, close, stacked atomic.Int64 }

// note counts a step of scattered light that ends on a triangle.
func (s *survey) note(w *wave, row int, c *collision) {
	corners := w.corners(c.placing, c.index)
	if s.all.Add(1); w.rays.Tied[row] {
		s.stacked.Add(1)
	}
	if distance := w.rays.Distance[row]; distance*distance < corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Len()/2 {
		s.close.Add(1)
	}
}

// Exchange is [Transport.Shoot] with a photon for every other triangle, and a final gather along bundles of lines. The photons tell
// only how bright each triangle is to the others, and the noise of that cancels over the many that one sees.
func (t *Transport) Exchange(ctx context.Context, counted *Accumulator) error {
	const fewestPhotons, fewestDirections, fewestCrossings = 1 << 17, 24, 1 << 22
	directions := max(fewestDirections, fewestCrossings/int(t.Len))
	l, before := t.leaves, counted.Photons
	lit := t.NewAccumulator(counted.weighting, true)
	lit.volleys, lit.patches = counted.volleys, make([]int64, l.Patches[0]*l.Patches[1]*t.Bands)
	if err := t.Shoot(ctx, lit, max(t.Len/2, fewestPhotons)); err != nil {
		return err
	}
	counted.volleys, counted.Photons, counted.Trapped = lit.volleys, before+lit.Photons, counted.Trapped+lit.Trapped
	for band := range t.Bands {
		counted.Floor[band] += lit.Floor[band]
		counted.Leaving[band] += lit.Leaving[band]
	}
	if lit.emitters.total == 0 {
		return nil
	}
	seeds := random(Seed(uint64(counted.weighting), uint64(counted.volleys)))
	arriving, err := l.Gather(ctx, t.leaving(lit), directions, [2]float64{seeds.uniform(), seeds.uniform()}, t.watch.Workers)
	for leaf := 0; leaf < len(l.Rows) && err == nil; leaf++ {
		counts, scale := counted.Objects[2*int(l.Rows[leaf])*t.Bands:], float64(l.Areas[leaf])/lit.Light(1)
		for i, light := range arriving[2*leaf*t.Bands:][:2*t.Bands] {
			if !math.IsNaN(float64(light)) {
				counts[i] += int64(float64(light) * scale)
			}
		}
	}
	return err
}

// leaving returns the light per unit of area that each of [exchange.Leaves.Sources] scatters.
func (t *Transport) leaving(lit *Accumulator) []float32 {
	l, bands := t.leaves, t.Bands
	leaving, places := columns.Make[float32](l.Sources()*bands), make([]int32, len(l.Rows))
	for leaf, row := range l.Rows {
		places[row] = int32(leaf)
	}
	for placing := -1; placing < t.placings.Len(); placing++ {
		for index := range t.partOf(placing).Triangles.Len() {
			number := int(t.firsts[placing+1]) + index
			leaf, counts := int(places[number]), lit.Objects[2*number*bands:]
			if l.Areas[leaf] == 0 {
				continue
			}
			scale := lit.Light(1) / float64(l.Areas[leaf])
			for side, responses := range t.Sides(placing, soa.Triangle, index) {
				for band, r := range responses {
					leaving[(2*leaf+side)*bands+band] = float32(scale * (r.Reflected*float64(counts[side*bands+band]) + r.Transmitted*float64(counts[(1-side)*bands+band])))
				}
			}
		}
	}
	floor := leaving[2*len(l.Rows)*bands:]
	scale := lit.Light(1) * float64(l.Patches[0]*l.Patches[1]) * t.up.Z / (t.box.X.Length() * t.box.Y.Length())
	for i, count := range lit.patches {
		floor[i] = float32(scale * float64(count) * t.ground()[i%bands].Reflected)
	}
	for band, r := range t.ground() {
		floor[len(lit.patches)+band] = float32(r.Reflected * t.sources[lit.weighting].level.total)
	}
	return leaving
}
