package kernel

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// A gaze has two rays. The outer one goes down the tree, and waits at each placing while the inner one goes
// down the prototype's. That is the same leg in the prototype's units, with the same distances.

// Placing is a prototype in one image of the box.
type Placing struct {
	// Inverse has the columns of the matrix that takes a metric offset to the prototype's metric.
	Inverse [3]Quad

	// The centre of the prototype's box is at Site + Residue, in units. Site is settled, so a line is
	// the same to the prototype on both sides of a periodic wall.
	Site, Residue Quad

	Stretch        float64 // metric lengths for each of the prototype's
	Row, Prototype int32
	Layers, Owner  uint32
	_              [8]byte
}

// Local converts a metric offset to the prototype's metric.
func (p *Placing) Local(v frame.Vec) frame.Vec {
	return p.Inverse[0].Vec().Times(v.X).Add(p.Inverse[1].Vec().Times(v.Y)).Add(p.Inverse[2].Vec().Times(v.Z))
}

// Leaving is the bottom of an inner ray's stack.
const Leaving = Ref(LaneRef) | 2<<RefKindBits

// Passage takes parked rays into placings and out of them.
type Passage struct {
	*Search
	Rays     []Ray // the outer ones, and then as many inner ones; a power of two of each
	Placings []Placing

	FirstLeaf    int // the index of the first placing among the leaves
	PlacedSource int // what an outer ray names as the source of a placed triangle

	Ignored [2]Input[uint32] // by gaze: owners whose placings it passes through, or zero
	InLane  uint64           // a bit for each gaze that is left alone
}

// Pass moves the rays that are at a placing or at [Leaving] from one queue to the other.
func (p *Passage) Pass(parked, ready *Queue) { runWith(p, parked, ready, passVector, passPortable) }

func passPortable(p *Passage, parked, ready *Queue) {
	all, half := parked.Rays[:parked.Len], int32(len(p.Rays)/2)
	parked.Len = 0
	for i, ray := range all {
		ref, number := parked.Refs[i], ray&(half-1)
		outer, inner := &p.Rays[number], &p.Rays[half+number]
		switch {
		case p.InLane>>number&1 != 0 || ref != Leaving && (ray != number || ref.Kind() != LeafRef || ref.Index() < p.FirstLeaf):
			parked.Add(ray, ref)
			continue
		case ref == Leaving:
			p.Leave(outer, inner)
		case p.Enter(outer, inner, ref.Index()-p.FirstLeaf):
			ready.Add(half+number, p.Trees[inner.Within].Entry)
			continue
		}
		ready.Add(number, outer.Pop())
	}
}

// Line sets a line to an outer ray's leg in a placing's prototype. Its heading is not of unit length.
func (p *Passage) Line(outer *Ray, placing *Placing, line *frame.Line) {
	scale := p.Trees[1+placing.Prototype].PerMetric.Vec()
	offset := outer.Start.Vec().Sub(placing.Site.Vec()).Sub(placing.Residue.Vec()).Mul(p.UnitSize.Vec())
	offset.Z += float64(p.Slope[0]*offset.X) + float64(p.Slope[1]*offset.Y)
	heading := placing.Local(outer.Heading.Vec())
	line.From.Set(placing.Local(offset).Mul(scale))
	line.Heading.Set(heading)
	line.Dir.Set(heading.Mul(scale))
	for a := range 3 {
		if math.Abs(line.Dir[a]) <= 1/frame.Huge {
			line.Dir[a] = 0
		}
		line.Inverse[a], line.Lean[a] = min(1/line.Dir[a], frame.Huge), 1
	}
}

// Enter aims the inner ray at the root of a placing. It fails if the gaze cannot meet that.
func (p *Passage) Enter(outer, inner *Ray, number int) bool {
	placing, layers := &p.Placings[number], outer.Layers
	if placing.Layers != 0 {
		if layers = math.MaxUint32; placing.Layers&outer.Layers == 0 {
			return false
		}
	}
	if owner := placing.Owner; owner != 0 && (owner == p.Ignored[0].at(outer.Gaze) || owner == p.Ignored[1].at(outer.Gaze)) {
		return false
	}
	var line frame.Line
	p.Line(outer, placing, &line)
	prototype, until := &p.Trees[1+placing.Prototype], min(outer.Until, outer.Leave+p.TieEpsilon)
	first, last := outer.Began, until
	for a := range 3 {
		low, high := (prototype.Sides[0][a]-line.From[a])*line.Inverse[a], (prototype.Sides[1][a]-line.From[a])*line.Inverse[a]
		first, last = max(first, min(low, high)), min(last, max(low, high))
	}
	if !(first <= last) {
		return false
	}
	var shear shape.Shear
	shear.Aim(&line)
	inner.Aim(&line, &shear, first, last)
	inner.Start.Set(line.From.Vec())
	inner.Heading.Set(line.Heading.Vec())
	inner.Least, inner.Until = max(outer.Least, outer.Began-p.TieEpsilon), until
	inner.Sure, inner.Clear, inner.Leave = outer.Sure, outer.Clear, outer.Leave
	inner.Best, inner.Row, inner.Layers = outer.Best, -1, layers
	inner.Depth, inner.Refs[0] = Quad{}, Leaving
	inner.Within, inner.Placing, inner.Stretch = 1+int(placing.Prototype), number, placing.Stretch*placing.Stretch
	return true
}

// Leave hands what the inner ray has found to the outer one.
func (p *Passage) Leave(outer, inner *Ray) {
	for i, depth := range inner.Depth {
		outer.Depth[i] += float64(depth * p.Trees[inner.Within].Dimming)
	}
	if inner.Row < 0 {
		return
	}
	outer.Source, outer.Placing = p.PlacedSource, inner.Placing
	outer.Primitive, outer.Row = inner.Primitive, inner.Row
	if p.AnyHit {
		outer.Stop(inner.Best)
	} else {
		outer.Shorten(inner.Best, p.TieEpsilon)
	}
}
