package sweep

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// A lens shows one image of the world on the screen.
type lens struct {
	mirrored [2]bool
	eyes     frame.Vec    // their middle, as the box itself has it
	axes     [3]frame.Vec // the metric offsets that add 1 to u, v and t, likewise

	// The gradients of u, v and t.
	perUnit, perMetric [3]frame.Vec
}

func (b *Beam) focus(l *lens, s *sighting) {
	var signs, shift frame.Vec
	signs.X, shift.X = image(b.Frame, 0, int(s.laps[0]))
	signs.Y, shift.Y = image(b.Frame, 1, int(s.laps[1]))
	signs.Z, l.mirrored = 1, [2]bool{signs.X < 0, signs.Y < 0}
	l.eyes = b.middle.Vec().Sub(shift).Mul(signs)
	for k := range 3 {
		axis := b.axes[k].Mul(signs)
		l.axes[k], l.perMetric[k], l.perUnit[k] = axis, axis, b.perUnit[k].Mul(signs)
	}
	if b.onSheet() {
		b.focusSheet(l, signs)
	}
}

func (l *lens) see(at frame.Vec) (u, v, t float64) {
	at = at.Sub(l.eyes)
	return l.perUnit[0].Dot(at), l.perUnit[1].Dot(at), l.perUnit[2].Dot(at)
}

// rounding bounds the error of a few float32 operations, relative to the numbers in them.
const rounding = 0x1p-21

// edgeBlur adds to a bound on the beam's own error that of a lattice, whose shadows it must join.
func (b *Beam) edgeBlur(blur float64) float64 {
	if b.painted != nil {
		return blur + b.painted.blur
	}
	return blur
}

func (b *Beam) castTriangles(set *geom.Set, n *geom.Node, l *lens) {
	s := &b.shader
	low, high := frame.Double(n.Low), frame.Double(n.High)
	middle, half := low.Add(high).Times(0.5), high.Sub(low).Times(0.5)
	zero := [3]int32{int32(middle.X), int32(middle.Y), int32(middle.Z)}
	u, v, t := l.see(frame.V(float64(zero[0]), float64(zero[1]), float64(zero[2])))
	for k, shift := range [3]float64{u, v, t} {
		g, row := l.perUnit[k], &s.View[k]
		row[0], row[1], row[2], row[3] = float32(g.X), float32(g.Y), float32(g.Z), float32(shift)
	}
	blur := rounding * (b.radius + b.radiusOf(half))
	// The blur of a plane matters only close to the eyes, unless there is a range to judge.
	s.Blur, s.EdgeBlur = float32(blur+b.rangeBlur(t)), float32(b.edgeBlur(blur))
	if !b.watched(u, v, half, l) {
		return
	}
	b.Swept += int64(n.Count)
	s.Load(set.Triangles[n.First:n.First+n.Count], zero)
	s.ViewTriangles()
	if set.Depth != nil {
		copy(s.Opacity[:n.Count], set.Depth[n.First:])
		b.hideTwins(set, n, l)
	} else if !s.Stark {
		s.Opacity = allDark
	}
	if set.Layers != nil || b.Layers&1 == 0 {
		for i := range n.Count {
			if !set.On(uint32(n.First+i), b.Layers) {
				s.High[0][i] = -farthest
			}
		}
	}
	s.ShadeTriangles()
}

// watched reports whether any eye is under a box, given where its middle is seen.
func (b *Beam) watched(u, v float64, half frame.Vec, l *lens) bool {
	s, pad := &b.shader, 2*float64(b.shader.EdgeBlur)
	wide, tall := l.perUnit[0].Abs().Dot(half)+pad, l.perUnit[1].Abs().Dot(half)+pad
	left, right := s.Cover(0, float32(u-wide), float32(u+wide))
	for row, top := s.Cover(1, float32(v-tall), float32(v+tall)); row <= top && left <= right; row++ {
		if bins := s.Starts[row*s.Pitch():]; bins[left] < bins[right+1] {
			return true
		}
	}
	return false
}

// hideTwins hides the mirrored image of each triangle that lies in the mirror, since it is at one
// place with the triangle itself.
func (b *Beam) hideTwins(set *geom.Set, n *geom.Node, l *lens) {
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

func (b *Beam) rangeBlur(t float64) float64 {
	if math.IsInf(b.Farther, 1) {
		return 0
	}
	return rounding * max(t-b.radius, 0)
}

var allDark = func() (depths [kernel.LeafSize]uint32) {
	for i := range depths {
		depths[i] = kernel.Dark
	}
	return depths
}()

func (b *Beam) castDiscs(set *geom.Set, n *geom.Node, l *lens) {
	s, count := &b.shader, 0
	axes := &l.axes
	for record := n.First; record < n.First+n.Count; record++ {
		d := &set.Discs[record]
		u, v, t := l.see(d.At)
		blur := rounding * (b.radius + d.Radius)
		edge := b.edgeBlur(blur)
		reach := d.Radius + edge
		if math.Abs(u) > b.extent[0]+reach || math.Abs(v) > b.extent[1]+reach || d.PeriodicCopy || !set.On(uint32(record), b.Layers) {
			continue
		}
		nu, nv, nt := axes[0].Dot(d.Normal), axes[1].Dot(d.Normal), axes[2].Dot(d.Normal)
		cosine := math.Abs(nt) + 1e-12
		nu, nv = nu*math.Copysign(1, nt), nv*math.Copysign(1, nt)
		for k, seen := range [2][2]float64{{u, nv}, {v, nu}} {
			half := float64(d.Radius*math.Sqrt(float64(seen[1]*seen[1])+float64(nt*nt))) + edge
			s.Low[k][count], s.High[k][count] = float32(seen[0]-half), float32(seen[0]+half)
		}
		rim, highest := edge*(1+2/cosine), float32(farthest)
		if d.Cut { // only a walk knows which part is in the box
			highest = 1
		}
		o := &s.Outline
		o[0][count], o[1][count], o[2][count], o[3][count] = float32(u), float32(v), float32(nu/cosine), float32(nv/cosine)
		o[4][count], o[5][count], o[6][count] = float32(d.Radius*d.Radius), float32(1/(rim*(2*d.Radius+rim))), highest

		scale, begins := 1/(blur+b.rangeBlur(t)), min(b.Tol, frame.Grazing*b.Tol*cosine)
		p := &s.Plane
		p[0][count], p[1][count], p[2][count] = float32(nu*scale), float32(nv*scale), float32(cosine*scale)
		p[3][count] = float32((frame.V(nu, nv, cosine).Dot(frame.V(u, v, t))-begins)*scale + 1)
		p[4][count] = float32((float64(float64(s.Farther)*cosine)-begins)*scale + 2)
		if s.Opacity[count] = kernel.Dark; set.Depth != nil {
			s.Opacity[count] = set.Depth[record]
		}
		count++
	}
	s.Corners.Count, b.Swept = count, b.Swept+int64(count)
	s.ShadeDiscs()
}
