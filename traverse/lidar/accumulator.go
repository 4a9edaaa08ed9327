package lidar

import (
	"math"
	"math/bits"
)

// All sums are integers, so that their order does not matter. A voxel has room for 2³⁰ pulses.
const (
	wholePulse = 840 // the weight of one, which up to eight returns share exactly
	chordBits  = 24  // a chord of 2 to this power is a voxel's diagonal
)

// weights has that of a return, by the number of returns of its pulse.
var weights = func() (w [256]uint64) {
	for n := range w {
		w[n] = uint64(math.Round(wholePulse / float64(max(n, 1))))
	}
	return w
}()

// An accumulator has one worker's sums, by voxel.
type accumulator struct {
	paths []paths

	// upright has the weight of the pulses from straight above, at the lowest voxel that each crosses whole.
	upright []uint64
}

func (t *accumulator) reserve(voxels int, upright bool) {
	if t.paths == nil {
		t.paths = make([]paths, voxels)
	}
	if upright && t.upright == nil {
		t.upright = make([]uint64, voxels)
	}
}

// paths are the weighted sums of the chords that enter a voxel.
type paths struct {
	weight, chords, squares uint64
	stopped                 uint64 // the weight that leaves took out, and above its bits the number of those returns
}

// weightBits lets a voxel's sums fill half a cache line. A count that overflows is too large to matter.
const weightBits = 40

func (p *paths) stop(weight uint64) { p.stopped += weight + 1<<weightBits }

// stops returns the weight that leaves took out, and the mean weight of those returns.
func (p *paths) stops() (weight, each float64) {
	weight = float64(p.stopped % (1 << weightBits))
	return weight, min(weight/float64(p.stopped>>weightBits), wholePulse)
}

func (p *paths) add(weight, chord uint64) {
	weighted := weight * chord
	p.weight += weight
	p.chords += weighted
	p.squares += weighted * chord >> chordBits
}

// alike returns the sums of chords of one length, whose weight may be large.
func alike(weight, chord uint64) paths {
	high, low := bits.Mul64(weight*chord, chord)
	return paths{weight: weight, chords: weight * chord, squares: high<<(64-chordBits) | low>>chordBits}
}

func (p *paths) merge(other paths) {
	*p = paths{p.weight + other.weight, p.chords + other.chords, p.squares + other.squares, p.stopped + other.stopped}
}
