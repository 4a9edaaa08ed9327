// Package kernel holds the hot loops. Each is defined by a portable Go function, and has a twin in
// assembly that gives the same bits; the module in gen writes the twins.
//
// A kernel takes one struct that holds its inputs, its outputs and its place, so a call costs a few
// nanoseconds and allocates nothing. Those that can fill their output stop early, and go on when
// called again. Products are wrapped in float32() so that no compiler fuses them with a sum.
package kernel

//go:generate go run -C gen -tags purego .
//go:generate go run -C gen -tags purego,neon .

import "github.com/klauspost/cpuid/v2"

const (
	// Width is the number of lanes in a vector. Kernels read and write whole vectors, so their
	// buffers have room for one more than they hold.
	Width = 8

	// MostWidth is the number of lanes in the twins for AVX-512.
	MostWidth = 2 * Width

	// LeafSize is the most primitives that one call takes. So many make a cluster: a leaf of a set's own BVH.
	LeafSize = 128
)

// Column holds one number for each object of a cluster.
type Column = [LeafSize]float32

// Name returns the name of the instruction set in use.
func Name() string {
	switch {
	case !vector:
		return "portable"
	case wide:
		return "avx512"
	}
	return instructionSet
}

// CacheBytes returns the size of a core's second-level cache. It may set the size of a block of
// work, and so the speed, but never a result.
func CacheBytes() int { return min(max(cpuid.CPU.Cache.L2, 256<<10), 2<<20) }

// whole rounds a count up to whole vectors.
func whole(count int) int { return (count + Width - 1) &^ (Width - 1) }

// run picks the twin where the processor allows.
func run[T any](args *T, twin, portable func(*T)) {
	if vector {
		twin(args)
	} else {
		portable(args)
	}
}

func runOn[T, U any](first *T, second *U, twin, portable func(*T, *U)) {
	if vector {
		twin(first, second)
	} else {
		portable(first, second)
	}
}

func runWith[T, U any](first *T, second, third *U, twin, portable func(*T, *U, *U)) {
	if vector {
		twin(first, second, third)
	} else {
		portable(first, second, third)
	}
}

// widest picks the twin of sixteen lanes where the processor allows.
func widest[T any](sixteen, eight func(*T)) func(*T) {
	if wide {
		return sixteen
	}
	return eight
}
