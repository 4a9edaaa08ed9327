package kernel

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// StackSize holds all but one child of each node on the way to a leaf, and room for whole vectors.
// It makes a ray an odd number of cache lines long, so that rays do not share cache sets.
const StackSize = (Width-1)*MaxDepth + MostDeferred + 2*Width + 11

// Ray is one leg of a gaze on its way through a tree. Distances are metric, and places are in units.
type Ray struct {
	// The test of boxes counts its distances from Began.
	Origin   [3]float32
	Far      float32
	Backward [3]float32 // minus the inverse of the direction
	Octant   int32      // the shift that selects it from [Node.Order]
	NearSide [3]int32   // how many numbers into [Node.Sides] the near sides are
	Top      int32      // the height of the stack

	// The test of triangles is that of [shape.Shear].
	Axis    [3]int32 // how many numbers into [Packet.Corners] the view's axes are
	Layers  uint32
	From    frame.Triple
	Slope   [2]float64
	Inverse float64

	Suspects  uint64 // a bit for each slot of the [Quadrics] at which the ray is parked
	Crossings int    // of walls, while the gaze has no lane

	Least, Until float64 // hits outside this stretch are ignored
	Sure         float64 // hits up to here are left to the caller
	Began        float64

	// Best is the distance to the nearest occluder so far, or +Inf. Unless the caller has taken
	// that over, Row is not negative.
	Best      float64
	Primitive uint32
	Row       int32
	Source    int // packets of triangles are of source 0
	Gaze      int // its row in the batch

	// The leg, as in [frame.Line]. Only [Legs] reads Dir, Near and Reach.
	Start, Dir, Heading Quad
	Near, Reach, Leave  float64
	Clear               float64 // a solid that the ray has left by here is one that the eye is on

	Depth Quad // the optical depth so far is the sum of these

	// An inner ray is Within one of [Search.Trees], and its heading is one over the root of Stretch long. An outer
	// one is within the first, and has a Stretch of 1. Its Placing and Face are those of its occluder.
	Stretch float64
	Placing int
	Face    int // the axis across which it enters its occluder, if that is a block
	_       int
	Within  int // on the cache line of the stack

	// The stack. Its bottom is entered at 0. An unordered search does not keep Enter.
	Refs  [StackSize]Ref
	Enter [StackSize]float32
}

// SteepestInverse stands in for the inverse of a direction's component that is zero, or nearly.
const SteepestInverse = 1e18

// Aim points the ray along a line, from one distance to another, with an empty stack.
// If the first is the greater, the ray meets no box.
func (r *Ray) Aim(l *frame.Line, s *shape.Shear, began, far float64) {
	octant := int32(0)
	aim := func(a int32) {
		inverse := l.Inverse[a]
		negative := int32(math.Float64bits(inverse) >> 63)
		if math.Abs(inverse) > SteepestInverse {
			inverse = math.Copysign(SteepestInverse, inverse)
		}
		octant |= negative << a
		r.Origin[a] = float32(l.From[a] + float64(began*l.Dir[a]))
		r.Backward[a] = float32(-inverse)
		r.NearSide[a] = (2*a + negative) * Width
		r.Axis[a], r.From[a] = int32(s.Axes[a])*3*PacketSize, s.From[a]
	}
	aim(0)
	aim(1)
	aim(2)
	r.Slope[0], r.Slope[1] = s.Slope[0], s.Slope[1]
	r.Inverse, r.Octant = s.Inverse, 4*octant
	r.Began, r.Far = began, float32(far-began)
	r.Refs[0], r.Top = Ref(LaneRef), 1
}

// OpticalDepth returns that of the leaf-filled solids which the kernels have dealt with.
func (r *Ray) OpticalDepth() float64 { return (r.Depth[0] + r.Depth[1]) + (r.Depth[2] + r.Depth[3]) }

// Pop takes the nearest child off the stack.
func (r *Ray) Pop() Ref {
	r.Top--
	return r.Refs[r.Top]
}

// Stop notes an occluder, and drops all that the stack holds.
func (r *Ray) Stop(distance float64) {
	r.Best, r.Top = distance, 1
	r.Refs[0] &^= Ref(WallRef ^ EndRef)
}

// Shorten notes an occluder, and drops what the stack holds beyond it.
func (r *Ray) Shorten(distance, tieEpsilon float64) {
	r.Best, r.Until = distance, min(r.Until, distance+tieEpsilon)
	r.Far = min(r.Far, max(float32(r.Until-r.Began), 0))
	if r.Until < r.Leave {
		r.Refs[0] &^= Ref(WallRef ^ EndRef)
	}
	kept := int32(0)
	for i, enter := range r.Enter[:r.Top] {
		if enter <= r.Far {
			r.Refs[kept], r.Enter[kept] = r.Refs[i], enter
			kept++
		}
	}
	r.Top = kept
}

// visitNode pushes the children that the ray meets.
func (r *Ray) visitNode(s *Search, n *Node) {
	var enter, leave [Width]int32 // the bits of a float32 that is not negative keep its order
	for slot := range leave {
		leave[slot] = bitsOf(r.Far)
	}
	for a, side := range r.NearSide {
		near, far := &n.Sides[side/Width], &n.Sides[(side/Width)^1]
		origin, backward := r.Origin[a], r.Backward[a]
		for slot := range Width {
			enter[slot] = max(enter[slot], bitsOf((origin-near[slot])*backward))
			leave[slot] = min(leave[slot], bitsOf((origin-far[slot])*backward))
		}
	}
	top := r.Top
	for slot, order := range &n.Order {
		if !s.Unordered {
			slot = int(order >> (r.Octant & 31) % Width)
			r.Enter[top] = math.Float32frombits(uint32(enter[slot]))
		}
		r.Refs[top] = n.Children[slot]
		if enter[slot] <= leave[slot] {
			top++
		}
	}
	r.Top = top
}

func bitsOf(x float32) int32 { return int32(math.Float32bits(x)) }

// Distances are those from a ray's start to a packet's triangles: +Inf for a miss, and -Inf where
// the ray is on an edge. The others have the bits that [shape.Shear.Intersect] gives.
type Distances [PacketSize]float64

// intersect reports whether the ray may hit any of the triangles.
func (r *Ray) intersect(p *Packet, distances *Distances) (some bool) {
	view := shearView{r.Axis, r.From, r.Slope, r.Inverse}
	for slot := range distances {
		distances[slot] = view.intersect(p, slot, r.Least, r.Until)
		some = some || distances[slot] < math.Inf(1)
	}
	return some
}

// A shearView is a ray's test of triangles.
type shearView struct {
	axis    [3]int32
	from    frame.Triple
	slope   [2]float64
	inverse float64
}

// intersect returns one of the [Distances]. A hit outside a stretch is a miss.
func (s *shearView) intersect(p *Packet, slot int, least, until float64) float64 {
	xs, ys, zs := p.Corners[s.axis[0]/PacketSize:][:3], p.Corners[s.axis[1]/PacketSize:][:3], p.Corners[s.axis[2]/PacketSize:][:3]
	view := func(corner int) (x, y, z float64) {
		z = float64(zs[corner][slot]) - s.from[2]
		x = float64(xs[corner][slot]) - s.from[0] - float64(s.slope[0]*z)
		y = float64(ys[corner][slot]) - s.from[1] - float64(s.slope[1]*z)
		return x, y, z
	}
	ax, ay, az := view(0)
	bx, by, bz := view(1)
	cx, cy, cz := view(2)
	u := float64(bx*cy) - float64(by*cx)
	v := float64(cx*ay) - float64(cy*ax)
	w := float64(ax*by) - float64(ay*bx)
	agreement := min(u, v, w) * max(u, v, w)
	if agreement < 0 {
		return math.Inf(1)
	}
	switch distance := (float64(u*az) + float64(v*bz) + float64(w*cz)) / (u + v + w) * s.inverse; {
	case distance < least || distance > until:
		return math.Inf(1)
	case agreement == 0:
		return math.Inf(-1)
	default:
		return distance
	}
}

// accept takes the nearest hit in a packet, and reports whether that settles the packet. It does not
// if a hit is on an edge, is not past Sure, is translucent, or ties with another.
func (r *Ray) accept(s *Search, p *Packet, distances Distances) bool {
	nearest := 0
	for slot := range distances {
		if p.Layers[slot]&r.Layers == 0 {
			distances[slot] = math.Inf(1)
		}
		if distances[slot] < math.Inf(1) && p.Primitives[slot]&Translucent != 0 {
			return false
		}
		if distances[slot] < distances[nearest] {
			nearest = slot
		}
	}
	distance := distances[nearest]
	switch {
	case math.IsInf(distance, 1):
		return true
	case distance <= r.Sure:
		return false
	case s.AnyHit:
		r.Stop(distance)
	case r.Best <= distance+s.TieEpsilon:
		return false
	default:
		for slot, other := range distances {
			if slot != nearest && other <= distance+s.TieEpsilon {
				return false
			}
		}
		r.Shorten(distance, s.TieEpsilon)
	}
	r.Primitive, r.Row = p.Primitives[nearest], p.Rows[nearest]
	r.Source = 0
	return true
}
