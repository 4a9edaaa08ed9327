package cull

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestThePointsAroundAPointEqualASearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tree := pointTree{points: make([]point, 1000), radius: 0.08}
	for i := range tree.points {
		tree.points[i] = point{random.Float64(), random.Float64(), random.Float64()}
	}
	tree.build(t.Context())
	for _, at := range tree.points {
		var around, along, want []uint32
		tree.around(0, &at, func(i uint32) { around = append(around, i) })
		tree.along(0, at, at, func(i uint32, _ float64) { along = append(along, i) })
		for _, i := range tree.order {
			if tree.points[i].minus(at).length() <= tree.radius {
				want = append(want, i)
			}
		}
		if !slices.Equal(around, want) || !slices.Equal(along, want) {
			t.Fatalf("near %v: around finds %v and along %v, want %v", at, around, along, want)
		}
	}
}
