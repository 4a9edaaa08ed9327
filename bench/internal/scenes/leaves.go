package scenes

import (
	"math"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
)

// leafAreaIndex is the same at every size: more leaves are smaller leaves.
const leafAreaIndex = 3

// crop is an even layer of leaves 2 m deep on a periodic tile of 20 m. Its rows are in no order.
func crop(w *World, rng *rand.Rand, size int) {
	const side = 20
	w.Box = endless(side, 2.2)
	w.scatterLeaves(rng, size, leafAreaIndex*side*side, func(int) vec.V {
		return vec.New(between(rng, 0, side), between(rng, 0, side), between(rng, 0.1, 2.1))
	})
}

// forest is 60 crowns of leaves on a periodic tile of 40 m. Its rows come crown by crown.
func forest(w *World, rng *rand.Rand, size int) {
	const side, trees = 40, 60
	w.Box = endless(side, 25)
	var crowns [trees]struct {
		centre          vec.V
		radius, stretch float64
	}
	for i := range crowns {
		crowns[i].centre = vec.New(between(rng, 0, side), between(rng, 0, side), between(rng, 10, 19))
		crowns[i].radius = between(rng, 2.5, 4)
		crowns[i].stretch = between(rng, 4, 5.5) / crowns[i].radius
	}
	w.scatterLeaves(rng, size, leafAreaIndex*side*side, func(leaf int) vec.V {
		crown := &crowns[int64(leaf)*trees/int64(size)]
		offset := vec.InBall(rng).Times(crown.radius)
		offset.Z *= crown.stretch
		return w.inside(crown.centre.Plus(offset))
	})
}

// loneTree is a ball of leaves 10 m across on a square kilometre of ground, the worst case for an
// even grid. Every other gaze is aimed at it.
func loneTree(w *World, rng *rand.Rand, size int) {
	const half, radius = 500, 5
	centre := vec.New(0, 0, 10)
	w.Box = boundary.Box{
		X: boundary.Absorptive(-half, half), Y: boundary.Absorptive(-half, half), Z: boundary.Absorptive(-1, 20),
	}
	w.mapHeight = 1.5
	w.view = view{from: vec.New(-11, -5, 1.7), ahead: vec.New(11, 5, 7)}
	inCrown := func(rng *rand.Rand) vec.V { return centre.Plus(vec.InBall(rng).Times(radius)) }
	w.scatterLeaves(rng, size, leafAreaIndex*math.Pi*radius*radius, func(int) vec.V { return inCrown(rng) })
	w.addQuad(vec.New(-half, -half, 0), vec.New(2*half, 0, 0), vec.New(0, 2*half, 0))
	w.gaze = func(rng *rand.Rand, i int) (from, dir vec.V) {
		from = w.anywhere(rng)
		from.Z = between(rng, 1, 19)
		if i%2 == 0 {
			return from, inCrown(rng).Minus(from).Unit()
		}
		return from, vec.OnSphere(rng)
	}
}

// scatterLeaves makes n equilateral leaves that face all ways and share the given area.
func (w *World) scatterLeaves(rng *rand.Rand, n int, area float64, place func(leaf int) vec.V) {
	sin60 := math.Sqrt(3) / 2
	radius := math.Sqrt(area / float64(n) / (1.5 * sin60))
	leaves := soa.Triangles{A: columns(n), B: columns(n), C: columns(n)}
	for i := range n {
		centre, along := place(i), vec.OnSphere(rng)
		across := along.Cross(vec.OnSphere(rng))
		across = across.Times(radius * sin60 / math.Sqrt(across.Dot(across)))
		base := centre.Minus(along.Times(radius / 2))
		leaves.A.Set(i, single(centre.Plus(along.Times(radius))))
		leaves.B.Set(i, single(base.Plus(across)))
		leaves.C.Set(i, single(base.Minus(across)))
	}
	w.Scene.Triangles = leaves
}

// eyeOnLeaf shares the eyes evenly among the leaves. Each is a little off its leaf, by 1 mm in the
// crop, so that no tracer needs a rule for an eye on a surface.
func (w *World) eyeOnLeaf(rng *rand.Rand, i, n int) vec.V {
	leaves := &w.Scene.Triangles
	leaf := int(int64(i) * int64(leaves.Len()) / int64(n))
	corner := vec.V(leaves.A.At(leaf))
	u, v := vec.V(leaves.B.At(leaf)).Minus(corner), vec.V(leaves.C.At(leaf)).Minus(corner)
	s, t := rng.Float64(), rng.Float64()
	if s+t > 1 {
		s, t = 1-s, 1-t
	}
	lift := u.Cross(v).Unit().Times(5e-5 * w.Box.X.Length())
	return corner.Plus(u.Times(s)).Plus(v.Times(t)).Plus(lift)
}

func (w *World) addQuad(corner, u, v vec.V) {
	opposite := single(corner.Plus(u).Plus(v))
	w.Scene.Triangles.Add(single(corner), single(corner.Plus(u)), opposite)
	w.Scene.Triangles.Add(single(corner), opposite, single(corner.Plus(v)))
}
