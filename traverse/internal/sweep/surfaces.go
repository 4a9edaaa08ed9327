package sweep

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// projection maps one image of the box to the screen.
type projection struct {
	mirrored [2]bool
	eyes     frame.Vec    // their centre, moved out of the image and into the box
	axes     [3]frame.Vec // the metric offsets that add 1 to u, v and t, likewise

	// The gradients of u, v and t, over units and over metric lengths.
	perUnit, perMetric [3]frame.Vec
}

func (b *Beam) project(l *projection, s *nodeImage) {
	var signs, shift frame.Vec
	signs.X, shift.X = imageTransform(b.Frame, 0, int(s.laps[0]))
	signs.Y, shift.Y = imageTransform(b.Frame, 1, int(s.laps[1]))
	signs.Z, l.mirrored = 1, [2]bool{signs.X < 0, signs.Y < 0}
	l.eyes = b.middle.Vec().Sub(shift).Mul(signs)
	for k := range 3 {
		axis := b.axes[k].Mul(signs)
		l.axes[k] = axis
		l.perMetric[k] = axis
		l.perUnit[k] = b.perUnit[k].Mul(signs)
	}
	if b.onImage() {
		b.projectOnImage(l, signs)
	}
}

func (l *projection) apply(at frame.Vec) (u, v, t float64) {
	at = at.Sub(l.eyes)
	return l.perUnit[0].Dot(at), l.perUnit[1].Dot(at), l.perUnit[2].Dot(at)
}

// relativeEpsilon bounds the error of a few float32 operations, relative to the numbers in them.
const relativeEpsilon = 0x1p-21

// edgeEpsilon adds to a bound on the beam's own error that of the rasteriser, whose shadows it must join.
func (b *Beam) edgeEpsilon(epsilon float64) float64 {
	if b.prior != nil {
		return epsilon + b.prior.edgeEpsilon
	}
	return epsilon
}

func (b *Beam) castTriangles(set *geom.Set, n *geom.Node, l *projection) {
	s := &b.shader
	low, high := frame.Double(n.Low), frame.Double(n.High)
	middle, half := low.Add(high).Times(0.5), high.Sub(low).Times(0.5)
	zero := [3]int32{int32(middle.X), int32(middle.Y), int32(middle.Z)}
	u, v, t := l.apply(frame.V(float64(zero[0]), float64(zero[1]), float64(zero[2])))
	for k, shift := range [3]float64{u, v, t} {
		g, row := l.perUnit[k], &s.View[k]
		row[0] = float32(g.X)
		row[1] = float32(g.Y)
		row[2] = float32(g.Z)
		row[3] = float32(shift)
	}
	epsilon := relativeEpsilon * (b.radius + b.radiusOf(half))
	// A plane's error matters only close to the eyes, and at the end of a finite range.
	s.Epsilon, s.EdgeEpsilon = float32(epsilon+b.rangeEpsilon(t)), float32(b.edgeEpsilon(epsilon))
	if !b.shadesAny(u, v, half, l) {
		return
	}
	set, n = b.writer.Leaf(set, n)
	b.Swept += int64(n.Count)
	s.Load(set.Triangles[n.First:n.First+n.Count], zero)
	s.ViewTriangles()
	if set.Depth != nil {
		copy(s.Opacity[:n.Count], set.Depth[n.First:])
		b.hideMirrored(set, n, l)
	} else if !s.Binary {
		s.Opacity = allDark
	}
	if split := b.prior.splits(set, n); split || set.Layers != nil || b.Layers&1 == 0 {
		for i := range n.Count {
			if !set.On(uint32(n.First+i), b.Layers) || split && b.prior.clears(&set.Triangles[n.First+i]) {
				s.High[0][i] = -farthest
			}
		}
	}
	s.ShadeTriangles()
}

// shadesAny reports whether any eye is in the shadow of a box whose centre is seen at u, v.
func (b *Beam) shadesAny(u, v float64, half frame.Vec, l *projection) bool {
	s, pad := &b.shader, 2*float64(b.shader.EdgeEpsilon)
	wide, tall := l.perUnit[0].Abs().Dot(half)+pad, l.perUnit[1].Abs().Dot(half)+pad
	left, right := s.Cover(0, float32(u-wide), float32(u+wide))
	for row, top := s.Cover(1, float32(v-tall), float32(v+tall)); row <= top && left <= right; row++ {
		if bins := s.Starts[row*s.Pitch():]; bins[left] < bins[right+1] {
			return true
		}
	}
	return false
}

// hideMirrored hides the mirror image of each triangle that lies in the mirror, since it coincides
// with the triangle itself.
func (b *Beam) hideMirrored(set *geom.Set, n *geom.Node, l *projection) {
	for a, mirrored := range l.mirrored {
		wall := int32(b.Half[a])
		if !mirrored || max(-n.Low[a], n.High[a]) < float32(wall) {
			continue
		}
		for i, t := range set.Triangles[n.First : n.First+n.Count] {
			if x := t[0][a]; (x == wall || x == -wall) && t[1][a] == x && t[2][a] == x {
				b.shader.High[0][i] = -farthest
			}
		}
	}
}

// rangeEpsilon bounds the metric error of a distance t, where that is compared with a range.
func (b *Beam) rangeEpsilon(t float64) float64 {
	if math.IsInf(b.Range, 1) {
		return 0
	}
	return relativeEpsilon * max(t-b.radius, 0)
}

var allDark = func() (depths [kernel.LeafSize]uint32) {
	for i := range depths {
		depths[i] = kernel.Dark
	}
	return depths
}()

func (b *Beam) castDiscs(set *geom.Set, n *geom.Node, l *projection) {
	s, count := &b.shader, 0
	axes := &l.axes
	for prim := n.First; prim < n.First+n.Count; prim++ {
		d := &set.Discs[prim]
		u, v, t := l.apply(d.At)
		epsilon := relativeEpsilon * (b.radius + d.Radius)
		edge := b.edgeEpsilon(epsilon)
		reach := d.Radius + edge
		if math.Abs(u) > b.extent[0]+reach || math.Abs(v) > b.extent[1]+reach || d.PeriodicCopy || !set.On(uint32(prim), b.Layers) {
			continue
		}
		nu := axes[0].Dot(d.Normal)
		nv := axes[1].Dot(d.Normal)
		nt := axes[2].Dot(d.Normal)
		cosine := math.Abs(nt) + 1e-12
		nu, nv = nu*math.Copysign(1, nt), nv*math.Copysign(1, nt)
		for k, seen := range [2][2]float64{{u, nv}, {v, nu}} {
			half := float64(d.Radius*math.Sqrt(float64(seen[1]*seen[1])+float64(nt*nt))) + edge
			s.Low[k][count], s.High[k][count] = float32(seen[0]-half), float32(seen[0]+half)
		}
		rim, highest := float64(edge*(1+2/cosine)), float32(farthest)
		if d.Cut { // only a walk knows which part is in the box
			highest = 1
		}
		o := &s.Outline
		o[0][count] = float32(u)
		o[1][count] = float32(v)
		o[2][count] = float32(nu / cosine)
		o[3][count] = float32(nv / cosine)
		o[4][count] = float32(d.Radius * d.Radius)
		o[5][count] = float32(1 / (rim * (2*d.Radius + rim)))
		o[6][count] = highest

		scale, begins := 1/(epsilon+b.rangeEpsilon(t)), min(b.Tol, frame.Grazing*b.Tol*cosine)
		p := &s.Plane
		p[0][count] = float32(nu * scale)
		p[1][count] = float32(nv * scale)
		p[2][count] = float32(cosine * scale)
		p[3][count] = float32(float64((frame.V(nu, nv, cosine).Dot(frame.V(u, v, t))-begins)*scale) + 1)
		p[4][count] = float32(float64((float64(float64(s.Farther)*cosine)-begins)*scale) + 2)
		s.Opacity[count] = kernel.Dark
		if set.Depth != nil {
			s.Opacity[count] = set.Depth[prim]
		}
		count++
	}
	s.Corners.Count, b.Swept = count, b.Swept+int64(count)
	s.ShadeDiscs()
}
