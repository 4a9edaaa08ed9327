package sweep

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
	"github.com/gazegrid/gazegrid/traverse/internal/stock"
)

func (b *Beam) castSolids(set *stock.Set, n *stock.Node, l *lens) {
	q := &b.quadric
	for record := uint32(n.First); record < uint32(n.First+n.Count); record++ {
		s := &set.Solids[record]
		u, v, t := l.see(s.At)
		if math.Abs(u) > b.extent[0]+s.Radius || math.Abs(v) > b.extent[1]+s.Radius || t < -b.extent[2]-s.Radius ||
			s.Ghost || !set.On(record, b.Layers) {
			continue
		}
		share, dimming := set.Passes(record)
		q.Site, q.Farther = frame.V(u, v, t).Single(), b.shader.Farther
		q.Dimming, q.Blur = float32(min(dimming*kernel.DepthUnit/2, 1e30)), b.shader.Skim
		q.Opacity, q.Doubt = kernel.Dark, kernel.Unsure
		switch {
		case share == 1:
			q.Opacity, q.Doubt = 0, 0
		case share > 0 && (s.Cut || len(s.Pieces) > 1): // only a walk can count its passages
			q.Blur = farthest
		case share > 0:
			q.Opacity = set.Depth[record]
		}
		for i := range s.Pieces {
			b.castPiece(s, &s.Pieces[i], frame.V(u, v, t), &l.axes)
		}
	}
}

func (b *Beam) castPiece(s *shape.Solid, p *shape.Piece, site frame.Vec, axes *[3]frame.Vec) {
	screen, q := &b.shader.Screen, &b.quadric
	var first, last [2]int32
	for k, at := range [2]float64{site.X, site.Y} {
		blur := rounding * (b.radius + s.Radius)
		low, high := p.Span(axes[k])
		if first[k], last[k] = screen.Cover(k, float32(at+low-blur), float32(at+high+blur)); first[k] > last[k] {
			return
		}
	}
	b.setSlabs(s, p, axes)
	cast := func() { b.castExactly(p, site, axes) }
	if s.Radius < 4*b.Longest && setQuadric(q, p, axes) {
		cast = func() { screen.Chords(q) }
	}

	cols, next := int32(screen.Last[0])+1, int32(0)
	q.RunCount = 0
	for row := first[1]; row <= last[1]; row++ {
		from, end := int32(screen.Starts[row*cols+first[0]]), int32(screen.Starts[row*cols+last[0]+1])
		if from == end || next >= end {
			continue
		}
		q.Runs[q.RunCount] = [2]int32{max(next, from&^(kernel.Width-1)), end}
		next = (end + kernel.Width - 1) &^ (kernel.Width - 1)
		if q.RunCount++; q.RunCount == kernel.MostRuns {
			cast()
			q.RunCount = 0
		}
	}
	cast()
}

// setQuadric solves the piece's equation for t. It fails if
// the gazes run so nearly along the surface that float32 would lose the roots.
func setQuadric(q *kernel.Quadric, p *shape.Piece, axes *[3]frame.Vec) bool {
	u, v, t := p.Local(axes[0]), p.Local(axes[1]), p.Local(axes[2])
	a, least := p.Form(t, t), 1e-12
	if p.Girth[1] != 0 {
		least = 0.02
	}
	if a <= least*t.Z*t.Z {
		return false
	}
	middle := frame.V(-p.Form(u, t), -p.Form(v, t), p.Girth[1]/2*t.Z).Times(1 / a)
	uu, vv := float64(middle.X*middle.X)-p.Form(u, u)/a, float64(middle.Y*middle.Y)-p.Form(v, v)/a
	uv := float64(middle.X*middle.Y) - p.Form(u, v)/a
	// Completing the square keeps the digits of a long, thin shadow that lies askew.
	mix, mixed := [2]float32{}, 0.0
	switch {
	case uv == 0:
	case math.Abs(uu) >= math.Abs(vv):
		mix, mixed, uu, vv = [2]float32{1, float32(uv / uu)}, uu, 0, vv-uv*uv/uu
	default:
		mix, mixed, uu, vv = [2]float32{float32(uv / vv), 1}, vv, uu-uv*uv/vv, 0
	}
	square := &q.Square
	q.Middle, square.Mix, square.Mixed = middle.Single(), mix, float32(mixed)
	square.U = [2]float32{float32(float64(2*middle.Z*middle.X) + p.Girth[1]*u.Z/a), float32(uu)}
	square.V = [2]float32{float32(float64(2*middle.Z*middle.Y) + p.Girth[1]*v.Z/a), float32(vv)}
	square.Constant = float32(float64(middle.Z*middle.Z) + p.Girth[0]/a)
	return math.Abs(uu)+math.Abs(vv)+math.Abs(mixed)+float64(square.Constant) < 1e25
}

func (b *Beam) setSlabs(s *shape.Solid, p *shape.Piece, axes *[3]frame.Vec) {
	q := &b.quadric
	q.SlabCount = 0
	add := func(normal frame.Vec, low, high float64) {
		gradient := frame.V(normal.Dot(axes[0]), normal.Dot(axes[1]), normal.Dot(axes[2]))
		least := 1e-12 * gradient.Len()
		perT := 1 / math.Copysign(max(math.Abs(gradient.Z), least), gradient.Z+0)
		q.Slabs[q.SlabCount] = kernel.Slab{
			Tilt:  [2]float32{float32(-gradient.X * perT), float32(-gradient.Y * perT)},
			Enter: float32(min(low*perT, high*perT)), Leave: float32(max(low*perT, high*perT)),
		}
		q.SlabCount++
	}
	for a, half := range &b.Half {
		if p.Bounded(a) {
			add(p.Axes[a], p.Low[a], p.High[a])
		}
		if s.Cut && !b.Wraps[a] {
			at := s.At.Triple()[a]
			add(b.Gradients[a], -half-at, half-at)
		}
	}
}

// castExactly does the work of the kernel in float64, for any piece.
func (b *Beam) castExactly(p *shape.Piece, site frame.Vec, axes *[3]frame.Vec) {
	screen, q := &b.shader.Screen, &b.quadric
	for _, run := range q.Runs[:q.RunCount] {
		for i := int(run[0]); i < min((int(run[1])+kernel.Width-1)&^(kernel.Width-1), screen.Count); i++ {
			u, v, t := float64(screen.At[0][i])-site.X, float64(screen.At[1][i])-site.Y, float64(screen.At[2][i])-site.Z
			enter, leave := p.Chord(axes[0].Times(u).Add(axes[1].Times(v)), axes[2])
			for _, slab := range q.Slabs[:q.SlabCount] {
				tilt := float64(float64(slab.Tilt[0])*u) + float64(float64(slab.Tilt[1])*v)
				enter, leave = max(enter, tilt+float64(slab.Enter)), min(leave, tilt+float64(slab.Leave))
			}
			if enter < leave {
				q.Pass(screen, i, float32(enter-t), float32(leave-t))
			}
		}
	}
}
