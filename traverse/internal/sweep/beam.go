package sweep

import (
	"context"
	"math"
	"sync"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// MostEyes is the most eyes in a beam.
const MostEyes = kernel.MostEyes

// Beam is one worker's state for sweeping a patch of eyes that lie close together.
//
// For each direction it sorts the eyes into bins on a screen, whose axes u and v are across the
// direction and t along it. It then casts on them the BVH leaves that the patch passes, from near to
// far, and drops the eyes that go dark.
type Beam struct {
	shader kernel.Shader // first, so that its vectors are aligned
	gatherer
	Swept int64 // counts the primitives cast

	quadric   kernel.Quadric
	axes      [3]frame.Vec // u, v and t; metric
	perUnit   [3]frame.Vec // the same, as gradients over units
	extent    [3]float64   // the eyes are within this of zero on each axis
	radius    float64      // of a metric sphere around the eyes
	halfSides frame.Vec    // half the sides of the eyes' bounds, in units
	result    Result

	image  depthImage // in use if the eyes are a window of a lattice
	oval   kernel.Oval
	writer geom.Writer
	placed bool // whether the shader has the eyes' offsets
}

var beams = sync.Pool{New: func() any { return new(Beam) }}

// NewBeam returns a beam without eyes.
func NewBeam() *Beam { return beams.Get().(*Beam) }

// Release returns the beam to a pool, without its references to the geometry.
func (b *Beam) Release() {
	b.gatherer = gatherer{}
	b.shader.From, b.shader.Next = nil, nil
	beams.Put(b)
}

// Result sorts the eyes of a sweep that are not dark. It is valid until the next sweep.
type Result struct {
	Sky    []int32  // these see the sky
	Depth  []uint32 // the optical depth for each of Sky; nil if all are zero
	Unsure []int32  // these must be walked from their start
	Lit    []int32  // these must be walked too, but hit nothing nearer than Clear
	Clear  float64  // metric
}

// SetEyes sets the eyes of the patch, in units.
func (b *Beam) SetEyes(s *geom.Geometry, eyes []frame.Vec) {
	low, high := eyes[0], eyes[0]
	for _, eye := range eyes {
		low, high = low.Min(eye), high.Max(eye)
	}
	b.enclose(s, low, high)
	b.image.size, b.placed = [2]int{}, true
	for i, eye := range eyes {
		b.place(i, eye)
	}
}

func (b *Beam) enclose(s *geom.Geometry, low, high frame.Vec) {
	b.Geometry = s
	b.middle = low.Add(high).Times(0.5).Triple()
	b.halfSides = high.Sub(low).Abs().Times(0.5)
	b.radius = b.radiusOf(b.halfSides)
}

func (b *Beam) place(eye int, at frame.Vec) {
	v, offset := b.ToMetric(at.Sub(b.middle.Vec())), &b.shader.Offset[eye]
	offset[0] = float32(v.X)
	offset[1] = float32(v.Y)
	offset[2] = float32(v.Z)
}

// radiusOf bounds the metric distance from the middle of a box to its corners.
func (b *Beam) radiusOf(half frame.Vec) float64 {
	return b.ToMetric(frame.V(math.Copysign(half.X, b.Box.SlopeX), math.Copysign(half.Y, b.Box.SlopeY), half.Z)).Len()
}

// Sweep answers a direction for some of the eyes. Prior is what an earlier stage has cast, or nil.
// Unless exhaustive is set, it stops where walking is cheaper. It may overwrite the list of eyes.
func (b *Beam) Sweep(ctx context.Context, d *Direction, eyes []int32, prior *Shadow, exhaustive bool) *Result {
	r := &b.result
	*r = Result{Unsure: r.Unsure[:0]}
	b.aim(d, prior)
	eyes, screened := b.slide(ctx, eyes, exhaustive)
	if screened {
		eyes = b.compact(eyes)
		if !b.Opaque() {
			r.Depth = b.shader.Depth[:len(eyes)]
		}
	}
	r.Clear = max(r.Clear, b.from)
	if math.IsInf(r.Clear, 1) {
		r.Sky = eyes
	} else {
		r.Lit, r.Depth = eyes, nil
	}
	return r
}

// slide casts ever longer stretches of the direction, and sets the result's Clear. It returns the
// eyes that it has not dropped, and whether they are on the screen.
func (b *Beam) slide(ctx context.Context, eyes []int32, exhaustive bool) (kept []int32, screened bool) {
	opaque, lit := b.Opaque(), len(eyes)
	for reached, stretch := b.from, b.radius/3+b.Tol; lit > 0 && !math.IsInf(reached, 1); stretch *= 1.5 {
		distance, budget := b.plan(reached, stretch, lit, opaque)
		if exhaustive {
			budget = math.Inf(1)
		}
		if !b.gather(ctx, distance, budget) {
			break
		}
		if len(b.leaves) > 0 {
			if screened && opaque && !b.onImage() && 4*lit < len(eyes) { // mostly dark: bin the rest afresh
				eyes, screened = b.compact(eyes), false
			}
			if !screened {
				b.screen(eyes)
			}
			b.castLeaves(ctx)
			lit, screened = b.shader.Lit(), true
		}
		// Extinction is summed by the sweep or by the walk, not by both.
		reached = b.next()
		if opaque || math.IsInf(reached, 1) {
			b.result.Clear = reached - float64(frame.Grazing*b.Tol)
		}
	}
	return eyes, screened
}

// plan returns where the next stretch ends, and the cost of walking the lit eyes instead.
func (b *Beam) plan(reached, stretch float64, lit int, opaque bool) (distance, cost float64) {
	distance, cost = reached, float64(float64(lit)*b.WalkCost)
	if reached == b.from && b.image.size == [2]int{} {
		cost -= float64(float64(lit) * screenCost)
	}
	if !opaque { // an eye goes dark only slowly
		distance += 4*stretch + b.Longest
	} else if reached > b.from {
		distance += stretch
	}
	return distance, cost
}

// aim sets up the traversal and the screen's axes for a direction.
func (b *Beam) aim(d *Direction, prior *Shadow) {
	s := &b.shader
	from, edgeEpsilon := 0.0, 0.0
	if prior != nil {
		from, edgeEpsilon = prior.Clear, prior.edgeEpsilon
	}
	for a, halfSides := range b.halfSides.Triple() {
		b.half[a] = halfSides + 2*geom.BoundsEpsilon + edgeEpsilon/b.Size[a]
	}
	b.begin(d, prior, from)
	b.axes[0], b.axes[1] = d.Heading.Across()
	b.axes[2] = d.Heading
	for k, axis := range b.axes {
		along := func(a int) float64 { return axis.Dot(b.ToMetric(frame.Along(a))) }
		b.perUnit[k] = frame.V(along(0), along(1), along(2))
		s.Axes[k], b.extent[k] = axis.Single(), b.perUnit[k].Abs().Dot(b.half.Vec())
	}
	s.Binary = b.Opaque() && math.IsInf(d.Range, 1)
	s.Tol = float32(b.Tol)
	s.GrazeEpsilon = float32(frame.Grazing * b.Tol)
	s.Farther = float32(min(d.Range, farthest))
}

// farthest is a metric distance beyond any scene. It stands for infinity in the kernels.
const farthest = 1e9

func (b *Beam) castLeaves(ctx context.Context) {
	var view projection
	for i := range b.leaves {
		if ctx.Err() != nil {
			return
		}
		s := &b.leaves[i]
		n := s.leaf().Node
		b.leaves[min(i+1, len(b.leaves)-1)].leaf().prefetch(&b.shader.Corners)
		b.project(&view, s)
		switch s.set.Shape {
		case soa.Triangle:
			b.castTriangles(s.set, n, &view)
		case soa.Disc:
			set, own := b.writer.Leaf(s.set, n)
			b.castDiscs(set, own, &view)
		default:
			set, own := b.writer.Leaf(s.set, n)
			b.castSolids(set, own, &view)
		}
	}
}
