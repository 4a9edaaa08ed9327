package transport

import (
	"context"
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
)

// An Accumulator counts where the photons of one weighting go. Its sums are integers, so their order does not matter.
type Accumulator struct {
	Photons, Trapped int64

	// Objects is by [Objects.Number], side and band; all but a surface's back is side 0. It may be nil.
	Objects        []int64
	Floor, Leaving []int64 // by band

	weighting, volleys int
	emitters           emitters

	// If patches is set, it counts all that reaches those of the floor, and Objects too counts light that has not been scattered.
	patches []int64
	survey  *survey // may be nil
}

// fixed is the count of a whole photon.
const fixed = 1 << 26

// NewAccumulator returns an empty one, with or without room for the objects.
func (t *Transport) NewAccumulator(weighting int, objects bool) *Accumulator {
	counted := &Accumulator{Floor: make([]int64, t.Bands), Leaving: make([]int64, t.Bands), weighting: weighting, emitters: t.newEmitters(weighting)}
	if objects {
		counted.Objects = columns.Make[int64](int(2*t.Len) * t.Bands)
	}
	return counted
}

// Light converts a count to the open, level area that would get as much.
func (t *Accumulator) Light(count int64) float64 {
	return float64(count) * (t.emitters.total / fixed / float64(max(t.Photons, 1)))
}

// Shoot adds a volley of about so many photons to an accumulator. What a volley does follows from its number and size.
func (t *Transport) Shoot(ctx context.Context, counted *Accumulator, photons int64) error {
	// Each task has a tile of the emitters, so its paths stay in one part of the scene and of the cache.
	const taskPhotons = 8 * waveSize
	side := int(math.Ceil(math.Sqrt(float64(photons) / taskPhotons)))
	each := int(max(photons/int64(side*side), 1))
	counted.volleys++
	if counted.Photons += int64(side * side * each); counted.emitters.total == 0 {
		return nil
	}
	trapped, err := t.run(ctx, side*side, func(w *wave, task int) {
		seeds := random(Seed(uint64(counted.weighting), uint64(counted.volleys), uint64(task)))
		w.shoot(counted, seeds, each, [2]float64{float64(task % side), float64(task / side)}, 1/float64(side))
	})
	counted.Trapped += trapped
	return err
}

func (w *wave) shoot(counted *Accumulator, seeds random, photons int, tile [2]float64, side float64) {
	w.begin()
	// The floor's and the sky's are the task's own, since all workers would contend for them.
	own := counts{counted, make([]int64, w.Bands), make([]int64, w.Bands), float64(int64(fixed) << bits.OnesCount8(uint8(w.mirrors&^mirroredZ)))}
	shiftA, shiftB, shiftC := seeds.three()
	for n := 0; n < photons || w.live > 0; {
		for ; n < photons && w.live < waveSize; n++ {
			emitter := &counted.emitters.list[counted.emitters.draw((float64(n)+shiftC)/float64(photons))]
			w.emit(emitter, random(seeds.bits()), (tile[0]+evenly(n, plastic, shiftA))*side, (tile[1]+evenly(n, plastic2, shiftB))*side)
		}
		w.shootStep(&own)
	}
	for band := range w.Bands {
		atomic.AddInt64(&counted.Floor[band], own.floor[band])
		atomic.AddInt64(&counted.Leaving[band], own.leaving[band])
	}
}

// emit starts a photon at a place on an emitter, in any one of the scene's mirrored copies.
func (w *wave) emit(in *emitter, r random, a, b float64) {
	p := path{random: r}
	from, heading := in.wall.origin.Add(in.wall.u.Times(a)).Add(in.wall.v.Times(b)), in.heading
	if in.fromGround {
		for p.bounces = 1; !(heading.Z > 0); {
			a, b, _ := p.random.three()
			heading = lambert(in.wall.inward, a, b)
		}
	}
	if sides := w.mirrors &^ mirroredZ; sides != 0 {
		p.mirrored = parity(p.random.bits()) & sides
		heading = p.mirrored.flip(heading)
	}
	weights := w.launch(p, from, heading)
	for band := range weights {
		if weights[band] = 1; in.fromGround {
			weights[band] = w.ground()[band].Reflected / w.groundAlbedo
		}
	}
}

// counts are where one task's photons go.
type counts struct {
	*Accumulator
	floor, leaving []int64
	whole          float64 // the count of a photon, of which only some are in the scene and not in a copy
}

func (w *wave) shootStep(into *counts) {
	var c collision
	for row := range w.advance() {
		outcome, p := w.meet(row, &c), &w.paths[row]
		counted := p.bounces > 0
		if outcome == stopped && c.shape == Floor && into.patches != nil {
			addAtomically(into.patches[w.leaves.Patch(c.at)*w.Bands:][:w.Bands], w.weightsOf(row), into.whole)
		} else if outcome == stopped && c.shape == soa.Triangle {
			if counted = counted || into.patches != nil; p.bounces > 0 && into.survey != nil {
				into.survey.note(w, row, &c)
			}
		}
		switch weights := w.weightsOf(row); {
		case p.mirrored&^mirroredZ != 0 || outcome == lost:
		case outcome != stopped:
			addAtomically(into.leaving, weights, into.whole)
		case c.shape == soa.Terrain && c.normal.Z == 0: // the rim is no part of any cell's area
			for band, weight := range weights {
				into.leaving[band] += int64(weight * (1 - c.responses[band].Reflected) * into.whole)
			}
		case c.stacked:
			w.countInStack(into, weights, counted)
		case counted:
			addAtomically(w.countsOf(into, &c, c.face), weights, into.whole)
		}
		if outcome == stopped {
			w.scatter(row, &c, w.Albedo)
		}
	}
}

// countsOf returns those of a face by band, or none if the objects have none.
func (w *wave) countsOf(into *counts, c *collision, met face) []int64 {
	if c.shape == Floor {
		return into.floor
	} else if into.Objects == nil {
		return nil
	}
	side := 2 * w.Number(c.placing, c.shape, c.index)
	if met == backFace {
		side++
	}
	return into.Objects[side*int64(w.Bands):][:w.Bands]
}

// countInStack counts the light on the first surface's near side only if told to.
func (w *wave) countInStack(into *counts, weights []float64, first bool) {
	for i := range w.surfaces {
		s := &w.surfaces[i]
		for side, met := range [...]face{s.face, s.face.other()} {
			counts := w.countsOf(into, &s.collision, met)
			for band := 0; band < len(counts) && (first || i+side > 0); band++ {
				atomic.AddInt64(&counts[band], int64(weights[band]*w.arriving[i*w.Bands+band][side]*s.opacity*into.whole))
			}
		}
	}
}

func addAtomically(counts []int64, weights []float64, scale float64) {
	for band := range counts {
		atomic.AddInt64(&counts[band], int64(weights[band]*scale))
	}
}
