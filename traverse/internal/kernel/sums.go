package kernel

import (
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// SumWidth is the number of weightings that are added at once.
const SumWidth = 4

// Light holds one number for each of a group of weightings.
type Light = [SumWidth]float64

// Adder gives eyes the light of one direction: Passed * (Plain + Facing*cosine).
type Adder struct {
	Sums          []Light // by eye
	Eyes          []int32
	Depths        []uint32  // for each of Eyes, with room for a whole vector; or none
	Passed        []float64 // likewise
	Plain, Facing Light
	Normals       []frame.Vec // by eye; if there are none, the cosine is 0
	Heading       frame.Vec
}

// Dim sets the eyes, and what passes their depths.
func (a *Adder) Dim(eyes []int32, depths []uint32) {
	a.Eyes, a.Depths = eyes, depths
	a.Passed = slices.Grow(a.Passed[:0], whole(len(depths)))[:len(depths)]
	run(a, transmitVector, transmitPortable)
}

// Add adds the light to the sums.
func (a *Adder) Add() { run(a, accrueVector, accruePortable) }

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

// Facer gives eyes the light of eight directions that is in proportion to their cosines.
type Facer struct {
	Headings [3][Width]float64
	Facing   [Width]Light

	// By eye. A code has a bit for each direction that the eye sees.
	Codes   []byte
	Normals []frame.Vec
	Sums    []Light
}

// Add adds the light to the sums.
func (f *Facer) Add() { run(f, faceVector, facePortable) }

func facePortable(f *Facer) {
	for eye, code := range f.Codes {
		for bit, facing := range &f.Facing {
			cosine := max(f.Normals[eye].Dot(frame.V(f.Headings[0][bit], f.Headings[1][bit], f.Headings[2][bit])), 0)
			for k := 0; k < SumWidth && code>>bit&1 != 0; k++ {
				f.Sums[eye][k] += float64(facing[k] * cosine)
			}
		}
	}
}
