package scenes

import (
	"math"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
)

// arena is a level of 75,000 triangles with bodies in its rooms: placings of eight meshes of 768 triangles,
// the size of a person. One in ten is tumbling.
func arena(w *World, rng *rand.Rand, bodies int) {
	level(w, rng, 75_000)
	for range 8 {
		body := newWorld(0)
		blob(body, rng, 768)
		for _, corners := range []*soa.Vecs{&body.Scene.Triangles.A, &body.Scene.Triangles.B, &body.Scene.Triangles.C} {
			for row := range corners.Len() {
				at := corners.At(row)
				corners.Set(row, single(vec.New(0.2*at.X, 0.3*at.Y, 0.7*at.Z)))
			}
		}
		w.Scene.Prototypes = append(w.Scene.Prototypes, &body.Scene)
	}
	for i := range bodies {
		axis := upward
		if i%10 == 0 {
			axis = vec.OnSphere(rng)
		}
		at := w.eye(rng, 0, 0)
		at.Z = min(max(at.Z, 0.1), 7.9)
		w.Scene.Placings.Add(i%len(w.Scene.Prototypes), single(at), soa.AxisAngle(axis.Vec(), 360*rng.Float64()))
	}
}

// orchard is so many copies of four crowns of 5,000 leaves each, turned and scaled, on open ground.
func orchard(w *World, rng *rand.Rand, trees int) { w.plant(rng, trees, 4, 5000) }

// plantation is like orchard, with one crown of 50,000 leaves.
func plantation(w *World, rng *rand.Rand, trees int) { w.plant(rng, trees, 1, 50_000) }

func (w *World) plant(rng *rand.Rand, trees, kinds, leaves int) {
	const radius, pitch, margin = 3, 5, 6
	for range kinds {
		crown := newWorld(0)
		crown.scatterLeaves(rng, leaves, leafAreaIndex*pitch*pitch, func(int) vec.V { return vec.InBall(rng).Times(radius).Plus(vec.New(0.3, 0, 6)) })
		w.Scene.Prototypes = append(w.Scene.Prototypes, &crown.Scene)
	}
	side := pitch * math.Sqrt(float64(trees))
	across := boundary.Absorptive(-margin, side+margin)
	w.Box = boundary.Box{X: across, Y: across, Z: boundary.Absorptive(0, 13)}
	for i := range trees {
		at := vec.New(between(rng, 0, side), between(rng, 0, side), 0)
		row := w.Scene.Placings.Add(i%kinds, single(at), soa.AxisAngle(upward.Vec(), 360*rng.Float64()))
		w.Scene.Placings.SetScale(row, between(rng, 0.8, 1.2))
	}
	w.eye = func(rng *rand.Rand, _, _ int) vec.V { return w.anywhere(rng) }
}

// WrittenOut returns the world with the triangles of its placings as its own.
func (w *World) WrittenOut() *World {
	out, p := *w, &w.Scene.Placings
	out.Scene = soa.Scene{}
	add := func(t *soa.Triangles, place func(soa.Vec) soa.Vec) {
		for row := range t.Len() {
			out.Scene.Triangles.Add(place(t.A.At(row)), place(t.B.At(row)), place(t.C.At(row)))
		}
	}
	add(&w.Scene.Triangles, func(v soa.Vec) soa.Vec { return v })
	for row := range p.Len() {
		m := Matrix(p, row)
		add(&w.Scene.Prototypes[p.Prototype[row]].Triangles, func(v soa.Vec) soa.Vec {
			return m[0].Times(v.X).Plus(m[1].Times(v.Y)).Plus(m[2].Times(v.Z)).Plus(m[3]).Vec()
		})
	}
	return &out
}

// Matrix returns the columns of a placing's affine map.
func Matrix(p *soa.Placings, row int) [4]vec.V {
	x, y, z := p.Rotation[row].Axes()
	scale := 1.0
	if row < len(p.Scale) {
		scale = p.Scale[row]
	}
	return [4]vec.V{vec.V(x).Times(scale), vec.V(y).Times(scale), vec.V(z).Times(scale), vec.V(p.At.At(row))}
}
