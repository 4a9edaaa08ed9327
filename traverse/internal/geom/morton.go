package geom

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// mortonCurve gives each object a sort key that puts it beside near objects of like size: two bits for its
// class of size, and then its place on a Morton curve whose cells are near to cubes.
type mortonCurve struct {
	axes   [3]mortonAxis
	median int // the bit length of the median size
}

// mortonAxis gives one axis's bits of a key.
type mortonAxis struct {
	low, scale, last int64
	spread           [1 << axisBits]uint32 // by cell: its bits, in their positions in the key
}

const (
	classBits   = 2
	axisBits    = 12
	scaleBits   = 32
	curveSample = 1024

	// BVH leaves are this much wider than tall, so that a sweep from the ground up can stop soon after
	// all eyes have gone dark.
	leafFlatness = 2

	// absent is the key, and the place, of a row without a primitive.
	absent = math.MaxUint32
)

// newCurve fits a curve to a sample of the objects' bounds. Its cells are flatness times as wide as
// they are tall.
func newCurve(f *frame.Frame, objects int, flatness float64, bounds func(i int) (low, high frame.Vec)) *mortonCurve {
	least, most := f.Half, f.Half.Vec().Times(-1).Triple()
	sizes := []int32{math.MaxInt32}
	for i := 0; i < objects; i += objects/curveSample + min(objects/64, 8) + 1 {
		low, high := bounds(i)
		if !low.Add(high).Finite() {
			continue
		}
		for a, half := range f.Half {
			least[a] = max(min(least[a], low.Triple()[a]), -half)
			most[a] = min(max(most[a], high.Triple()[a]), half)
		}
		sizes = append(sizes, sizeOf(low, high))
	}
	slices.Sort(sizes)
	c := &mortonCurve{median: bits.Len32(uint32(sizes[(len(sizes)-1)/2]))}

	var positions [3][]int // of each axis's bits in the key, from the top
	side := most.Vec().Sub(least.Vec()).Abs().Mul(f.Size.Vec()).Mul(frame.V(1, 1, flatness)).Triple()
	for position := 31 - classBits; position >= max(1, 24-classBits-bits.Len(uint(objects))); position-- {
		a := slices.Index(side[:], slices.Max(side[:]))
		positions[a] = append(positions[a], position)
		side[a] /= 2
		if len(positions[a]) == axisBits {
			side[a] = -1
		}
	}
	for a := range c.axes {
		t := &c.axes[a]
		spread := t.spread[:1]
		for _, position := range slices.Backward(positions[a]) {
			for _, key := range spread {
				spread = append(spread, key|1<<position)
			}
		}
		t.low, t.last = int64(least[a]), int64(len(spread)-1)
		t.scale = int64(len(spread)) << scaleBits / max(int64(most[a])-t.low, 1<<axisBits)
	}
	return c
}

func sizeOf(low, high frame.Vec) int32 {
	return int32(min(high.Sub(low).Most(), 1<<30))
}

func (c *mortonCurve) keyOf(low, high frame.Vec) uint32 {
	middle := func(low, high float64) int32 { return int32(min(max((low+high)/2, -1<<30), 1<<30)) }
	return c.key(middle(low.X, high.X), middle(low.Y, high.Y), middle(low.Z, high.Z), sizeOf(low, high))
}

// key takes the middle of an object's bounds, and their longest side. Each class holds objects
// eight times the size of the last.
func (c *mortonCurve) key(x, y, z, size int32) uint32 {
	class := min(uint32(max(bits.Len32(uint32(size))-c.median, 0))/3, 1<<classBits-1)
	return class<<(32-classBits) | c.axes[0].bits(x) | c.axes[1].bits(y) | c.axes[2].bits(z)
}

func (t *mortonAxis) bits(x int32) uint32 {
	step := (int64(x) - t.low) * t.scale >> scaleBits
	step = step&^(step>>63) - t.last // clamps without a branch
	return t.spread[(step&(step>>63)+t.last)&(1<<axisBits-1)]
}
