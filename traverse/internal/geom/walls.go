package geom

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// freeCopies is how many images of the box an object at a corner reaches. So many do not count
// towards [MostCopies].
const freeCopies = 8

// placeSite moves a site from the world to units, and returns the bounds of its body. Along periodic
// axes it brings their middle into the box.
func (b builder) placeSite(site *shape.Site, body body, row int) (low, high frame.Vec, err error) {
	at := b.Place(site.At)
	low.X, high.X = body.Span(b.Gradients[0])
	low.Y, high.Y = body.Span(b.Gradients[1])
	low.Z, high.Z = body.Span(b.Gradients[2])
	low, high = at.Add(low), at.Add(high)
	if b.misses(low, high) {
		return low, high, nil
	}
	if b.remote(low, high) {
		return low, high, tooFar(row)
	}
	var shift frame.Triple
	lows, highs := low.Triple(), high.Triple()
	for a, half := range &b.Half {
		if b.Wraps[a] {
			shift[a] = 2 * half * math.Floor((lows[a]+highs[a])/(4*half)+0.5)
			continue
		}
		site.Cut = site.Cut || passesWall(b.Frame, a, lows[a], highs[a])
	}
	at = at.Sub(shift.Vec())
	site.At = frame.V(frame.Settle(at.X), frame.Settle(at.Y), frame.Settle(at.Z))
	return low.Sub(shift.Vec()), high.Sub(shift.Vec()), nil
}

// passesWall reports whether a stretch of an axis that does not wrap passes an absorptive wall, or touches a mirror.
func passesWall(f *frame.Frame, axis int, low, high float64) bool {
	beyond := max(-low, high) - f.Half[axis]
	return beyond > 1 || f.Tilings[axis].Mirrors && beyond > -BoundsEpsilon
}

// images returns the first image of the box that bounds reach on each axis, and how many they do,
// after padding them.
func (b builder) images(low, high frame.Vec, pad float64) (first, count frame.Triple) {
	lows, highs := low.Triple(), high.Triple()
	for a, half := range &b.Half {
		count[a] = 1
		if b.Wraps[a] {
			first[a] = math.Floor((lows[a]-pad)/(2*half) + 0.5)
			count[a] = max(math.Floor((highs[a]+pad)/(2*half)+0.5)-first[a], 0) + 1
		}
	}
	return first, count
}

// shift returns the offset of one of those images.
func (b builder) shift(first, count frame.Triple, i int) frame.Vec {
	nx, ny := int(count[0]), int(count[1])
	return first.Vec().Add(frame.V(float64(i%nx), float64(i/nx%ny), float64(i/nx/ny))).Mul(b.Half.Vec()).Times(2)
}

// misses reports whether bounds are wholly beyond a wall that is not periodic.
func (b builder) misses(low, high frame.Vec) bool {
	for a, gap := range low.Max(high.Times(-1)).Sub(b.Half.Vec()).Triple() {
		if !b.Wraps[a] && gap > 0.5 {
			return true
		}
	}
	return false
}

// remote reports whether bounds reach beyond [Farthest], or are NaN.
func (b builder) remote(low, high frame.Vec) bool {
	return !(high.Max(low.Times(-1)).Most() <= Farthest*2*b.Half.Vec().Most())
}
