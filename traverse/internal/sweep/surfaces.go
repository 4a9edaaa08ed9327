package sweep

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/stock"
)

// A lens shows one image of the world on the screen.
type lens struct {
	signs   frame.Vec
	eyes    frame.Vec    // their middle, as the box itself has it
	perUnit [3]frame.Vec // u, v and t of an offset in units
}

func (b *Beam) lensOf(s *sighting) lens {
	l := lens{signs: frame.Vec{1, 1, 1}, eyes: b.middle, perUnit: b.perUnit}
	for a, lap := range s.laps {
		sign, shift := image(b.Frame, a, int(lap))
		l.signs[a], l.eyes[a] = sign, sign*(l.eyes[a]-shift)
		for k := range l.perUnit {
			l.perUnit[k][a] *= sign
		}
	}
	return l
}

func (l *lens) see(at *frame.Vec) (u, v, t float64) {
	x, y, z := at[0]-l.eyes[0], at[1]-l.eyes[1], at[2]-l.eyes[2]
	along := func(g *frame.Vec) float64 { return float64(g[0]*x) + float64(g[1]*y) + float64(g[2]*z) }
	return along(&l.perUnit[0]), along(&l.perUnit[1]), along(&l.perUnit[2])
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

func (b *Beam) castTriangles(set *stock.Set, n *stock.Node, l *lens) {
	s := &b.shader
	var zero [3]int32
	var middle, half frame.Vec
	for a := range zero {
		zero[a] = int32((n.Low[a] + n.High[a]) / 2)
		middle[a], half[a] = float64(zero[a]), float64(n.High[a]-n.Low[a])/2+stock.Blur
	}
	u, v, t := l.see(&middle)
	for k, shift := range [3]float64{u, v, t} {
		g := &l.perUnit[k]
		s.View[k] = [4]float32{float32(g[0]), float32(g[1]), float32(g[2]), float32(shift)}
	}
	blur := rounding * (b.radius + b.radiusOf(half))
	// The blur of a plane matters only close to the eyes, unless there is a range to judge.
	s.Blur, s.EdgeBlur = float32(blur+b.rangeBlur(t)), float32(b.edgeBlur(blur))
	s.Load(set.Triangles[n.First:n.First+n.Count], zero)
	s.ViewTriangles()
	if set.Depth != nil {
		copy(s.Opacity[:n.Count], set.Depth[n.First:])
	} else {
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

func (b *Beam) rangeBlur(t float64) float64 {
	if math.IsInf(b.Farther, 1) {
		return 0
	}
	return rounding * max(t-b.radius, 0)
}

var allDark = func() (depths [kernel.Brick]uint32) {
	for i := range depths {
		depths[i] = kernel.Dark
	}
	return depths
}()

func (b *Beam) castDiscs(set *stock.Set, n *stock.Node, l *lens) {
	s, count := &b.shader, 0
	axes := [3]frame.Vec{b.axes[0].Mul(l.signs), b.axes[1].Mul(l.signs), b.axes[2].Mul(l.signs)}
	for record := n.First; record < n.First+n.Count; record++ {
		d := &set.Discs[record]
		u, v, t := l.see(&d.At)
		blur := rounding * (b.radius + d.Radius)
		edge := b.edgeBlur(blur)
		reach := d.Radius + edge
		if math.Abs(u) > b.extent[0]+reach || math.Abs(v) > b.extent[1]+reach || d.Ghost || !set.On(uint32(record), b.Layers) {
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
			highest = 0
		}
		o := &s.Outline
		o[0][count], o[1][count], o[2][count], o[3][count] = float32(u), float32(v), float32(nu/cosine), float32(nv/cosine)
		o[4][count], o[5][count], o[6][count] = float32(d.Radius*d.Radius), float32(1/(rim*(2*d.Radius+rim))), highest

		scale, begins := 1/(blur+b.rangeBlur(t)), min(b.Tol, frame.Grazing*b.Tol*cosine)
		p := &s.Plane
		p[0][count], p[1][count], p[2][count] = float32(nu*scale), float32(nv*scale), float32(cosine*scale)
		p[3][count] = float32((frame.Vec{nu, nv, cosine}.Dot(frame.Vec{u, v, t}) - begins) * scale)
		p[4][count] = float32((float64(float64(s.Farther)*cosine) - begins) * scale)
		if s.Opacity[count] = kernel.Dark; set.Depth != nil {
			s.Opacity[count] = set.Depth[record]
		}
		count++
	}
	s.Corners.Count = count
	s.ShadeDiscs()
}
