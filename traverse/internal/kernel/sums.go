package kernel

import (
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// SumWidth is the number of weightings that are added at once.
const SumWidth = 4

// Sums adds up the light at the eyes of a patch, for each weighting.
type Sums struct {
	sums    [][SumWidth]float64 // by group of weightings, and then by eye
	eyes    int
	weights []float64
	plain   []bool
	adder   Adder
}

// Adder gives eyes the light of one direction: Passed * (Plain + Facing*cosine).
type Adder struct {
	Sums          [][SumWidth]float64
	Eyes          []int32
	Passed        []float64 // for each of Eyes
	Plain, Facing [SumWidth]float64
	Normals       []frame.Vec // by eye; if there are none, the cosine is 0
	Heading       frame.Vec

	Depths []uint32
}

// Reset zeroes the sums.
func (s *Sums) Reset(eyes, weightings int) {
	n := eyes * ((weightings + SumWidth - 1) / SumWidth)
	s.sums, s.eyes = slices.Grow(s.sums[:0], n)[:n], eyes
	clear(s.sums)
}

// Of returns one sum.
func (s *Sums) Of(eye, weighting int) float64 {
	return s.sums[weighting/SumWidth*s.eyes+eye][weighting%SumWidth]
}

// AddOne gives one eye the light of one direction.
func (s *Sums) AddOne(eye int32, weights []float64, plain []bool, passed, cosine float64) {
	for k, weight := range weights {
		if !plain[k] {
			weight *= cosine
		}
		s.sums[k/SumWidth*s.eyes+int(eye)][k%SumWidth] += float64(weight * passed)
	}
}

// Aim sets the weights of the direction that is to be added.
func (s *Sums) Aim(weights []float64, plain []bool) { s.weights, s.plain = weights, plain }

// AddAlike gives the light of the direction to eyes that all face it with one cosine. It is dimmed
// by their depths, unless those are nil.
func (s *Sums) AddAlike(eyes []int32, depths []uint32, cosine float64) {
	s.adder.Normals = nil
	s.add(eyes, depths, cosine)
}

// AddFacing is like AddAlike for eyes that have their own unit normals.
func (s *Sums) AddFacing(eyes []int32, depths []uint32, normals []frame.Vec, heading frame.Vec) {
	s.adder.Normals, s.adder.Heading = normals, heading
	s.add(eyes, depths, 0)
}

func (s *Sums) add(eyes []int32, depths []uint32, cosine float64) {
	a := &s.adder
	a.Eyes, a.Depths = eyes, depths
	a.Passed = slices.Grow(a.Passed[:0], whole(len(depths)))[:len(depths)]
	run(a, transmitVector, transmitPortable)
	for first := 0; first < len(s.weights); first += SumWidth {
		a.Sums, a.Plain, a.Facing = s.sums[first/SumWidth*s.eyes:], [SumWidth]float64{}, [SumWidth]float64{}
		for k, weight := range s.weights[first:min(first+SumWidth, len(s.weights))] {
			if s.plain[first+k] {
				a.Plain[k] = weight
			} else {
				a.Plain[k], a.Facing[k] = weight*cosine, weight
			}
		}
		if a.Plain != [SumWidth]float64{} || a.Facing != [SumWidth]float64{} {
			run(a, accrueVector, accruePortable)
		}
	}
}

// HalfLife is the depth that passes half of the light.
const HalfLife = DepthUnit * 0.693147180559945309417

// HalvingSeries gives 2^-x for x within ±1/2, to 3e-7, from the highest power down.
var HalvingSeries = [...]float32{1.5403530e-4, -1.3333558e-3, 9.6181291e-3, -5.5504109e-2, 2.4022651e-1, -6.9314718e-1, 1}

// transmitPortable sets Passed from Depths, which have room for a whole vector.
func transmitPortable(a *Adder) {
	for i, depth := range a.Depths {
		halvings := float32(float32(depth) * (1 / HalfLife))
		whole, passed := nearest(halvings), float32(0)
		for _, term := range HalvingSeries {
			passed = float32(passed*(halvings-float32(whole))) + term
		}
		a.Passed[i] = float64(passed * halved(whole))
	}
}

func accruePortable(a *Adder) {
	for i, eye := range a.Eyes {
		light := a.Plain
		if len(a.Normals) > 0 {
			cosine := max(a.Normals[eye].Dot(a.Heading), 0)
			for k := range light {
				light[k] += float64(a.Facing[k] * cosine)
			}
		}
		for k, share := range light {
			if len(a.Passed) > 0 {
				share *= a.Passed[i]
			}
			a.Sums[eye][k] += float64(share)
		}
	}
}
