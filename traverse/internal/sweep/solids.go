package sweep

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

func (b *Beam) castSolids(set *geom.Set, n *geom.Node, l *projection) {
	q := &b.quadric
	middle, extent := frame.Vec{}, frame.V(b.extent[0], b.extent[1], b.extent[2])
	if b.onImage() {
		middle = frame.V(float64(b.image.size[0]-1), float64(b.image.size[1]-1), 0).Times(0.5)
		extent = middle
	}
	perRadius := frame.V(l.perMetric[0].Len(), l.perMetric[1].Len(), l.perMetric[2].Len())
	for prim := uint32(n.First); prim < uint32(n.First+n.Count); prim++ {
		s := &set.Solids[prim]
		u, v, t := l.apply(s.At)
		reach := extent.Add(perRadius.Times(s.Radius))
		if math.Abs(u-middle.X) > reach.X || math.Abs(v-middle.Y) > reach.Y || t < -reach.Z || s.PeriodicCopy || !set.On(prim, b.Layers) {
			continue
		}
		b.Swept++
		share, extinction := set.Passes(prim)
		q.Farther = b.shader.Farther
		q.Extinction, q.EyeEpsilon = float32(min(extinction*kernel.DepthUnit/2, 1e30)), b.shader.GrazeEpsilon
		q.Opacity, q.Doubt = kernel.Dark, kernel.Unsure
		switch {
		case share == 1:
			q.Opacity, q.Doubt = 0, 0
		case share > 0 && (s.Cut || len(s.Pieces) > 1): // only a walk can count how often a gaze enters it
			q.EyeEpsilon = farthest
		case share > 0:
			q.Opacity = set.Depth[prim]
		}
		if b.onImage() && b.castEllipsoid(s, frame.V(u, v, t), l) {
			continue
		}
		for i := range s.Pieces {
			b.castPiece(s, &s.Pieces[i], frame.V(u, v, t), l)
		}
	}
}

// castPiece casts one piece of a solid whose site is seen at the given u, v and t.
func (b *Beam) castPiece(s *shape.Solid, p *shape.Piece, site frame.Vec, l *projection) {
	screen := &b.shader.Screen
	q := &b.quadric
	onImage := b.onImage()
	var low, high [2]float64
	var first, end [2]int
	for k, at := range [2]float64{site.X, site.Y} {
		epsilon := float64(relativeEpsilon * (b.radius + s.Radius) * l.perMetric[k].Len())
		low[k], high[k] = p.Span(l.perMetric[k])
		low[k], high[k] = at+low[k]-epsilon, at+high[k]+epsilon
		if onImage {
			first[k], end[k] = b.image.clip(k, low[k], high[k])
		} else {
			from, to := screen.Cover(k, float32(low[k]), float32(high[k]))
			first[k], end[k] = int(from), int(to)+1
		}
		if first[k] >= end[k] {
			return
		}
	}
	at, origin := s.At, p.Origin
	if p.Pointed() {
		moved, apex := p.FromApex()
		p, origin = &moved, origin.Add(apex)
	}
	if origin != (frame.Vec{}) {
		at = at.Add(b.ToUnits(origin))
		site = site.Add(frame.V(l.perMetric[0].Dot(origin), l.perMetric[1].Dot(origin), l.perMetric[2].Dot(origin)))
	}
	q.Site = site.Single()
	b.setSlabs(s, p, at, l)
	solved := s.Radius < 4*b.Longest && setQuadric(q, p, &l.axes)
	for row := first[1]; row < end[1]; {
		for q.RunCount = 0; row < end[1] && q.RunCount < kernel.MostRuns; row++ {
			run := &q.Runs[q.RunCount]
			switch {
			case !onImage:
				bins := screen.Starts[row*int(screen.Pitch()):]
				run[0], run[1] = int32(bins[first[0]]), int32(bins[end[0]])
			case solved:
				run[0], run[1] = b.image.run(q, row, low[0], high[0])
			default:
				run[0], run[1] = int32(row*b.image.pitch()+first[0]), int32(row*b.image.pitch()+end[0])
			}
			if run[0] < run[1] {
				q.RunCount++
			}
		}
		if solved {
			screen.Chords(q)
		} else {
			b.castExactly(p, site, &l.axes)
		}
	}
}

// setQuadric solves the piece's equation for t. It fails if the gazes run so nearly along a surface
// that widens that float32 would lose the roots.
func setQuadric(q *kernel.Quadric, p *shape.Piece, axes *[3]frame.Vec) bool {
	u := p.Local(axes[0])
	v := p.Local(axes[1])
	t := p.Local(axes[2])
	a, least := p.Form(t, t), 1e-12
	if p.Girth[1] != 0 || p.Girth[2] > 0 {
		least = 0.15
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
	case 2*max(math.Abs(uu), math.Abs(vv)) < math.Abs(uv): // a cone's saddle, with no square to complete
		mix, mixed = [2]float32{1, 1}, uv
		uu, vv = uu-uv, vv-uv
	case math.Abs(uu) >= math.Abs(vv):
		mix, mixed = [2]float32{1, float32(uv / uu)}, uu
		uu, vv = 0, vv-uv*uv/uu
	default:
		mix, mixed = [2]float32{float32(uv / vv), 1}, vv
		uu, vv = uu-uv*uv/vv, 0
	}
	square := &q.Square
	q.Middle = middle.Single()
	square.Mix = mix
	square.Mixed = float32(mixed)
	square.U = [2]float32{float32(float64(2*middle.Z*middle.X) + p.Girth[1]*u.Z/a), float32(uu)}
	square.V = [2]float32{float32(float64(2*middle.Z*middle.Y) + p.Girth[1]*v.Z/a), float32(vv)}
	square.Constant = float32(float64(middle.Z*middle.Z) + p.Girth[0]/a)
	return math.Abs(uu)+math.Abs(vv)+math.Abs(mixed)+float64(square.Constant) < 1e25
}

// setSlabs sets the planes that cut a piece, whose own coordinates start at origin, in units.
func (b *Beam) setSlabs(s *shape.Solid, p *shape.Piece, origin frame.Vec, l *projection) {
	q, axes := &b.quadric, &l.axes
	q.SlabCount = 0
	add := func(normal frame.Vec, low, high, lower, raise float64) {
		gradient := frame.V(normal.Dot(axes[0]), normal.Dot(axes[1]), normal.Dot(axes[2]))
		perT := 1 / gradient.Z
		// Gazes that run along the planes are in or out for good. The planes then move by an epsilon,
		// so that a gaze in a seam is in just one piece, and one in a wall is in just one image of the box.
		if size := normal.Len(); math.Abs(gradient.Z) < 1e-9*size {
			seamEpsilon := relativeEpsilon / 2 * (b.radius + s.Radius) * size
			perT = 1e12 / size
			low -= float64(lower * seamEpsilon)
			high += float64(raise * seamEpsilon)
		}
		q.Slabs[q.SlabCount] = kernel.Slab{
			Tilt:  [2]float32{float32(-gradient.X * perT), float32(-gradient.Y * perT)},
			Enter: float32(min(low*perT, high*perT)), Leave: float32(max(low*perT, high*perT)),
		}
		q.SlabCount++
	}
	for a, half := range &b.Half {
		if p.Bounded(a) {
			add(p.Axes[a], p.Low[a], p.High[a], 1, -1)
		}
		if s.Cut && !b.Wraps[a] {
			at, widen := origin.Triple()[a], 1.0
			if a < 2 && l.mirrored[a] {
				widen = -1
			}
			add(b.Gradients[a], -half-at, half-at, widen, widen)
		}
	}
}

// castExactly does the work of the kernel in float64, for any piece.
func (b *Beam) castExactly(p *shape.Piece, site frame.Vec, axes *[3]frame.Vec) {
	screen, q := &b.shader.Screen, &b.quadric
	for _, run := range q.Runs[:q.RunCount] {
		for i := int(run[0]); i < int(run[1]); i++ {
			u := float64(screen.At[0][i]) - site.X
			v := float64(screen.At[1][i]) - site.Y
			t := float64(screen.At[2][i]) - site.Z
			enter, leave := p.Pierce(p.Local(axes[0].Times(u).Add(axes[1].Times(v))), p.Local(axes[2]))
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
