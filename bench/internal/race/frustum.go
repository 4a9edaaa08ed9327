package race

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/cull"
)

// plane keeps the points whose product with a unit normal, plus an offset, is not negative.
type plane struct{ x, y, z, offset float64 }

// Frustum races package cull against a plain loop over six planes, on spheres that are scattered around a camera.
// The loop leaves at the first plane that drops a sphere, or has no branch at all. It fails unless both keep the same.
func Frustum(ctx context.Context, spheres, runs int, branches bool) (*Duel, error) {
	var centres soa.Vecs
	radii, rng := make([]float64, spheres), rand.New(rand.NewPCG(1, 0))
	for row := range radii {
		centres.Add(vec.InBall(rng).Times(1000).Vec())
		radii[row] = 5 * rng.Float64()
	}
	camera := cull.Camera{At: soa.Vec{X: 3, Y: 2, Z: 1}, Ahead: soa.Vec{X: 3, Y: 2, Z: -1}, Angle: 60, Aspect: 16.0 / 9, Near: 0.1, Far: 900}
	frustum, err := camera.Frustum()
	if err != nil {
		return nil, err
	}
	planes, loop := planesOf(camera), keepWithoutBranches
	if branches {
		loop = keepWithBranches
	}
	ours, theirs := make([]int32, spheres), make([]int32, spheres)
	d, err := duel(ctx, runs, func() (err error) {
		ours, err = frustum.SelectSpheres(ours[:0], centres, radii)
		return err
	}, func() error {
		theirs = loop(theirs[:spheres], &planes, centres, radii)
		return nil
	})
	if err == nil && !slices.Equal(ours, theirs) {
		err = errors.New("the frustum and the plain loop keep different spheres")
	}
	return d, err
}

func planesOf(c cull.Camera) (planes [6]plane) {
	ahead := vec.V(c.Ahead).Unit()
	right := ahead.Cross(vec.New(0, 0, 1)).Unit()
	up, slope := right.Cross(ahead), math.Tan(c.Angle/2*math.Pi/180)
	wide, high := ahead.Times(slope*c.Aspect), ahead.Times(slope)
	for i, normal := range []vec.V{wide.Plus(right), wide.Minus(right), high.Plus(up), high.Minus(up), ahead, ahead.Times(-1)} {
		normal = normal.Unit()
		planes[i] = plane{normal.X, normal.Y, normal.Z, -normal.Dot(vec.V(c.At))}
	}
	planes[4].offset -= c.Near
	planes[5].offset += c.Far
	return planes
}

func keepWithBranches(rows []int32, planes *[6]plane, centres soa.Vecs, radii []float64) []int32 {
	xs, ys, zs := centres.X[:len(radii)], centres.Y[:len(radii)], centres.Z[:len(radii)]
	rows = rows[:0]
spheres:
	for row, radius := range radii {
		for i := range planes {
			if p := &planes[i]; p.x*xs[row]+p.y*ys[row]+p.z*zs[row]+p.offset < -radius {
				continue spheres
			}
		}
		rows = append(rows, int32(row))
	}
	return rows
}

func keepWithoutBranches(rows []int32, planes *[6]plane, centres soa.Vecs, radii []float64) []int32 {
	xs, ys, zs := centres.X[:len(radii)], centres.Y[:len(radii)], centres.Z[:len(radii)]
	kept := 0
	for row, radius := range radii {
		var signs uint64
		for i := range planes {
			p := &planes[i]
			signs |= math.Float64bits(p.x*xs[row] + p.y*ys[row] + p.z*zs[row] + p.offset + radius)
		}
		rows[kept] = int32(row)
		kept += int(^signs >> 63)
	}
	return rows[:kept]
}
