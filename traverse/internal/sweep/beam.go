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
// For each direction it sorts the eyes into bins on a screen across the beam, and casts on them the
// bricks that the patch passes, from near to far. As eyes go dark it drops them.
type Beam struct {
	shader kernel.Shader // first, so that its vectors are aligned
	gatherer
	Swept int64 // a count of the objects cast

	quadric kernel.Quadric
	axes    [3]frame.Vec // u, v and t; metric
	perUnit [3]frame.Vec // the same, as gradients over units
	extent  [3]float64   // the eyes are within this of zero on each
	radius  float64
	tight   frame.Vec // half the eyes' box
	result  Result

	sheet  sheet // if the eyes are a window of a lattice
	oval   kernel.Oval
	placed bool // whether the shader has the eyes' offsets
}

var beams = sync.Pool{New: func() any { return new(Beam) }}

// NewBeam returns a beam without eyes.
func NewBeam() *Beam { return beams.Get().(*Beam) }

// Release ends the use of a beam, and drops what it knows of the stock.
func (b *Beam) Release() {
	b.gatherer, b.shader.From, b.shader.Next = gatherer{}, nil, nil
	beams.Put(b)
}

// Result sorts the eyes of a sweep that are not dark. It is valid until the next sweep.
type Result struct {
	Sky    []int32  // these see the sky
	Depth  []uint32 // through so much; nil if through nothing
	Unsure []int32  // these must be walked from their start
	Lit    []int32  // these must be walked too, but meet nothing nearer than Clear
	Clear  float64  // metric
}

// Take sets the eyes of the patch, in units.
func (b *Beam) Take(s *geom.Geometry, eyes []frame.Vec) {
	low, high := eyes[0], eyes[0]
	for _, eye := range eyes {
		low, high = low.Min(eye), high.Max(eye)
	}
	b.enclose(s, low, high)
	b.sheet.size, b.placed = [2]int{}, true
	for i, eye := range eyes {
		b.place(i, eye)
	}
}

func (b *Beam) enclose(s *geom.Geometry, low, high frame.Vec) {
	b.Geometry, b.middle, b.tight = s, low.Add(high).Times(0.5).Triple(), high.Sub(low).Abs().Times(0.5)
	b.radius = b.radiusOf(b.tight)
}

func (b *Beam) place(eye int, at frame.Vec) {
	v, offset := b.ToMetric(at.Sub(b.middle.Vec())), &b.shader.Offset[eye]
	offset[0], offset[1], offset[2] = float32(v.X), float32(v.Y), float32(v.Z)
}

// radiusOf bounds the metric distance from the middle of a box to its corners.
func (b *Beam) radiusOf(half frame.Vec) float64 {
	return b.ToMetric(frame.V(math.Copysign(half.X, b.Box.SlopeX), math.Copysign(half.Y, b.Box.SlopeY), half.Z)).Len()
}

// Sweep answers a direction for some of the eyes, given what a lattice has painted, or nil. Unless
// it is thorough, it stops where walking is cheaper. It may change the list of eyes.
func (b *Beam) Sweep(ctx context.Context, d *Direction, eyes []int32, painted *Shadow, thorough bool) *Result {
	r := &b.result
	*r = Result{Unsure: r.Unsure[:0]}
	b.aim(d, painted)
	eyes, screened := b.slide(ctx, eyes, thorough)
	if screened {
		if eyes = b.sift(eyes); !b.Opaque() {
			r.Depth = b.shader.Depth[:len(eyes)]
		}
	}
	if r.Clear = max(r.Clear, b.from); math.IsInf(r.Clear, 1) {
		r.Sky = eyes
	} else {
		r.Lit, r.Depth = eyes, nil
	}
	return r
}

// slide casts stretch after stretch, and sets the result's Clear. It returns the eyes that it has
// not dropped, and whether they are on the screen.
func (b *Beam) slide(ctx context.Context, eyes []int32, thorough bool) (kept []int32, screened bool) {
	opaque, lit := b.Opaque(), len(eyes)
	for reached, stretch := b.from, b.radius/3+b.Tol; lit > 0 && !math.IsInf(reached, 1); stretch *= 1.5 {
		distance, budget := b.plan(reached, stretch, lit, opaque)
		if thorough {
			budget = math.Inf(1)
		}
		if !b.gather(ctx, distance, budget) {
			break
		}
		if len(b.bricks) > 0 {
			if screened && opaque && !b.onSheet() && 4*lit < len(eyes) { // the dark ones are in the way
				eyes, screened = b.sift(eyes), false
			}
			if !screened {
				b.screen(eyes)
			}
			b.castBricks(ctx)
			lit, screened = b.shader.Lit(), true
		}
		// Extinction is summed by the sweep or by the walk, not by both.
		if reached = b.next(); opaque || math.IsInf(reached, 1) {
			b.result.Clear = reached - frame.Grazing*b.Tol
		}
	}
	return eyes, screened
}

// plan returns where the next stretch ends, and the cost of walking the lit eyes instead.
func (b *Beam) plan(reached, stretch float64, lit int, opaque bool) (distance, cost float64) {
	distance, cost = reached, float64(lit)*walkCost(b.Geometry)
	if !opaque { // an eye goes dark only slowly
		distance += 4*stretch + b.Longest
		cost += float64(lit) * meetCost * b.Crowding * max(min(distance, b.until)-b.from, 0)
	} else if reached > b.from {
		distance += stretch
	}
	return distance, cost
}

func (b *Beam) aim(d *Direction, painted *Shadow) {
	s, from, blur := &b.shader, 0.0, 0.0
	if painted != nil {
		from, blur = painted.Clear, painted.blur
	}
	for a, tight := range b.tight.Triple() {
		b.half[a] = tight + 2*geom.BoundsEpsilon + blur/b.Size[a]
	}
	b.begin(d, painted, from)
	b.axes[0], b.axes[1] = d.Heading.Across()
	b.axes[2] = d.Heading
	for k, axis := range b.axes {
		along := func(a int) float64 { return axis.Dot(b.ToMetric(frame.Along(a))) }
		b.perUnit[k] = frame.V(along(0), along(1), along(2))
		s.Axes[k], b.extent[k] = axis.Single(), b.perUnit[k].Abs().Dot(b.half.Vec())
	}
	s.Stark = b.Opaque() && math.IsInf(d.Farther, 1)
	s.Tol, s.Skim, s.Farther = float32(b.Tol), float32(frame.Grazing*b.Tol), float32(min(d.Farther, farthest))
}

// farthest stands in for no range.
const farthest = 1e9

func (b *Beam) castBricks(ctx context.Context) {
	var lens lens
	for i := range b.bricks {
		if ctx.Err() != nil {
			return
		}
		s := &b.bricks[i]
		n := s.brick().Node
		b.bricks[min(i+1, len(b.bricks)-1)].brick().announce(&b.shader.Corners)
		switch b.focus(&lens, s); s.set.Shape {
		case soa.Triangle:
			b.castTriangles(s.set, n, &lens)
		case soa.Disc:
			b.castDiscs(s.set, n, &lens)
		default:
			b.castSolids(s.set, n, &lens)
		}
	}
}
