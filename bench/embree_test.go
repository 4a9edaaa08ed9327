//go:build embree

package bench_test

import (
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

func TestEmbreeAgreesInARace(t *testing.T) {
	// One eye in a thousand in the lone tree is within the tolerance of a leaf, which shades it only
	// in Embree. It takes many eyes for that share to settle.
	checkRaces(t, race.Embree, 20_000)
}

// A race picks one mode by its speed, so this tries them all, under every kind of side wall.
func TestEveryModeOfEmbreeEqualsTheEngine(t *testing.T) {
	const n = 1003
	point := func(v soa.Vec) embree.Point { return embree.Point{float32(v.X), float32(v.Y), float32(v.Z)} }
	for name, size := range map[string]int{"crop": 3000, "crowns": 50} {
		t.Run(name, func(t *testing.T) {
			eachWalls(t, openSky, func(t *testing.T, _ dice, w walls) {
				world, err := scenes.New(name, size, 1)
				if err != nil {
					t.Fatal(err)
				}
				world.Box.X.Kind, world.Box.Y.Kind = w[0], w[1]
				peer, err := embree.Load(&world.Scene, world.Box, embree.Medium, 1)
				if err != nil {
					t.Fatal(err)
				}
				defer peer.Close()
				var want traverse.Ends
				gazes := world.Gazes(n)
				if err := build(t, &world.Scene, world.Box, traverse.Options{}).Cast(t.Context(), gazes, &want, traverse.Job{}); err != nil {
					t.Fatal(err)
				}
				if err := peer.Build(); err != nil {
					t.Fatal(err)
				}
				from, dir, ends := make([]embree.Point, n), make([]embree.Point, n), make([]embree.End, n)
				for i := range n {
					from[i], dir[i] = point(gazes.From.At(i)), point(gazes.Dir.At(i))
				}
				for _, mode := range embree.Modes() {
					for _, firstHit := range []bool{false, true} {
						peer.Cast(mode, firstHit, from, dir, ends)
						for i, end := range ends {
							if !near(float64(end.Transmittance), want.Transmittance[i], 1e-3) || firstHit && peer.Row(end) != want.Index[i] {
								t.Fatalf("%v, gaze %d: passes %g and hits %d, want %g and %d",
									mode, i, end.Transmittance, peer.Row(end), want.Transmittance[i], want.Index[i])
							}
						}
					}
				}
			})
		})
	}
}
