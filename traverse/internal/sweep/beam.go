package sweep

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/stock"
)

// MostEyes is the most eyes in a beam.
const MostEyes = kernel.MostEyes

// Beam is one worker's state for sweeping a patch of eyes that lie close together.
//
// For each direction it sorts the eyes into bins on a screen across the beam, and casts on them the
// bricks that the patch passes, from near to far. As eyes go dark it drops them.
type Beam struct {
	Swept int64 // a count of the objects cast

	gatherer
	shader  kernel.Shader
	quadric kernel.Quadric
	axes    [3]frame.Vec // u, v and t; metric
	perUnit [3]frame.Vec // the same, as gradients over units
	extent  [3]float64   // the eyes are within this of zero on each
	radius  float64
	tight   frame.Vec // half the eyes' box
	result  Result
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
func (b *Beam) Take(s *stock.Stock, eyes []frame.Vec) {
	low, high := eyes[0], eyes[0]
	for _, eye := range eyes {
		low, high = low.Min(eye), high.Max(eye)
	}
	middle := low.Add(high).Times(0.5)
	b.Stock, b.middle, b.tight = s, middle.Triple(), high.Sub(low).Times(0.5)
	b.radius = b.radiusOf(b.tight)
	offsets := &b.shader.Offset
	for i, eye := range eyes {
		v := s.ToMetric(eye.Sub(middle))
		offsets[0][i], offsets[1][i], offsets[2][i] = float32(v.X), float32(v.Y), float32(v.Z)
	}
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
	opaque := b.Opaque()
	distance, stretch := b.from, b.radius/4+b.Tol
	if !opaque { // dimming must be summed in one go, by the sweep or by the walk
		distance = math.Inf(1)
	}
	for len(eyes) > 0 {
		budget := math.Inf(1)
		if !thorough {
			budget = walkCost * float64(len(eyes))
		}
		if !opaque { // no walk ends early either
			budget *= 1 + b.Crowding*max(b.until-b.from, 0)*meetCost/walkCost
		}
		if !b.gather(ctx, distance, budget) {
			r.Lit, r.Clear = eyes, max(r.Clear, b.from)
			break
		}
		if len(b.bricks) > 0 {
			b.bin(eyes)
			b.castBricks(ctx)
			eyes = b.sift(eyes, opaque)
		}
		next := b.next()
		if math.IsInf(next, 1) {
			r.Sky = eyes
			break
		}
		r.Clear = next - frame.Grazing*b.Tol
		distance, stretch = next+stretch, 1.5*stretch
	}
	return r
}

func (b *Beam) aim(d *Direction, painted *Shadow) {
	s, from, blur := &b.shader, 0.0, 0.0
	if painted != nil {
		from, blur = painted.Clear, painted.blur
	}
	for a, tight := range b.tight.Triple() {
		b.half[a] = tight + 2*stock.Blur + blur/b.Size[a]
	}
	b.begin(d, painted, from)
	b.axes[0], b.axes[1] = d.Heading.Across()
	b.axes[2] = d.Heading
	for k, axis := range b.axes {
		along := func(a int) float64 { return axis.Dot(b.ToMetric(frame.Along(a))) }
		b.perUnit[k] = frame.V(along(0), along(1), along(2))
		s.Axes[k], b.extent[k] = axis.Single(), b.perUnit[k].Abs().Dot(b.half.Vec())
	}
	s.Tol, s.Skim, s.Farther = float32(b.Tol), float32(frame.Grazing*b.Tol), float32(min(d.Farther, farthest))
}

// farthest stands in for no range.
const farthest = 1e9

// bin is a counting sort of the eyes on the screen.
func (b *Beam) bin(eyes []int32) {
	s := &b.shader.Screen
	cols, rows := b.bins(len(eyes))
	for k, n := range [2]int{cols, rows} {
		s.Scale[k], s.Shift[k], s.Last[k] = float32(float64(n)/(2*b.extent[k])), float32(n)/2, float32(n-1)
	}
	s.Count = copy(s.Eye[:], eyes)
	s.Project()

	s.Starts = slices.Grow(s.Starts[:0], cols*rows+2)[:cols*rows+2]
	starts, bins := s.Starts, s.Bin[:len(eyes)]
	clear(starts)
	for _, bin := range bins {
		starts[bin+2]++
	}
	var sum uint32
	for i, count := range starts {
		sum += count
		starts[i] = sum
	}
	for i, bin := range bins {
		s.Eye[starts[bin+1]] = eyes[i]
		starts[bin+1]++
	}
	s.Project()
	clear(s.Depth[:len(eyes)+kernel.Width])
}

// bins returns the shape of the screen. A run along a row costs the same over any number of
// columns, so bins are narrow, and about as tall as a shadow.
func (b *Beam) bins(eyes int) (cols, rows int) {
	var size, objects float64
	for i := 0; i < len(b.bricks); i += len(b.bricks)/8 + 1 {
		n := &b.bricks[i].set.Tree[b.bricks[i].node]
		size += frame.Double(n.Size).Mul(b.Size.Vec()).Len() / math.Sqrt(3) * float64(n.Count)
		objects += float64(n.Count)
	}
	width, height := 2*b.extent[0], 2*b.extent[1]
	size /= objects
	spacing := math.Sqrt(width * height / float64(eyes))
	tall := max(math.Sqrt(size*spacing)*1.5, size/8, spacing/2)
	rows = int(min(height/tall, float64(eyes))) + 1
	cols = int(min(width/(size/6), float64(2*eyes/rows))) + 1
	return cols, rows
}

func (b *Beam) castBricks(ctx context.Context) {
	var lens lens
	for i := range b.bricks {
		if ctx.Err() != nil {
			return
		}
		s := &b.bricks[i]
		n := &s.set.Tree[s.node]
		b.Swept += int64(n.Count)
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

// sift refills the list with the eyes that are neither dark nor unsure.
func (b *Beam) sift(eyes []int32, opaque bool) []int32 {
	s, r, kept := &b.shader.Screen, &b.result, 0
	for i, depth := range s.Depth[:len(eyes)] {
		eyes[kept], s.Depth[kept] = s.Eye[i], depth
		kept += int(^(depth | depth>>30) & 1)
		if depth&kernel.Unsure != 0 {
			r.Unsure = append(r.Unsure, s.Eye[i])
		}
	}
	if !opaque {
		r.Depth = s.Depth[:kept]
	}
	return eyes[:kept]
}
