package watch_test

import (
	"math"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/fixture"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
	"github.com/gazegrid/gazegrid/traverse/internal/watch"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// With many directions, a few eyes are watched one by one. With few, they are watched as a patch.
func TestAWatchAddsUpItsSingleGazes(t *testing.T) {
	const reach = 25
	r := fixture.Seeded(1)
	var points, normals soa.Vecs
	for range 4 {
		points.Add(soa.Vec(r.Point()))
		normals.Add(soa.Vec(r.Heading().Times(3)))
	}
	points.Set(3, soa.Vec{X: 1, Y: -1, Z: -1})
	fixture.EachWorld(t, func(t *testing.T, scene *soa.Scene, box boundary.Box) {
		tree := fixture.Tree(t, scene, box)
		single := trace.NewSingle(tree)
		for _, directions := range []int{40, 2500} {
			s := sky.Hemisphere(directions, sky.Openness, sky.Overcast)
			got, err := watch.Scattered(t.Context(), tree, points, normals, s, watch.Settings{Reach: reach, Workers: 2})
			if err != nil {
				t.Fatal(err)
			}
			for k, weighting := range s.Weightings {
				for eye, reading := range got.Readings[k] {
					single.Gaze.From = frame.Vec(points.At(eye))
					want := math.NaN()
					if _, inside := tree.Inside(single.Gaze.From); inside {
						want = read(single, frame.Vec(normals.At(eye)), s.Dirs, weighting, reach)
					}
					if math.Abs(reading-want) > 1e-9 || math.IsNaN(reading) != math.IsNaN(want) {
						t.Errorf("%d directions: eye %d reads %g under %s, want %g", directions, eye, reading, weighting.Name, want)
					}
				}
			}
		}
	})
}

func read(single *trace.Single, normal frame.Vec, dirs soa.Vecs, weighting sky.Weighting, reach float64) float64 {
	var caught, open float64
	for i, weight := range weighting.Weights {
		heading, _ := frame.Vec(dirs.At(i)).Unit()
		onEye, onGround := max(heading.Dot(normal)/normal.Len(), 0), heading.Z
		if weighting.Plain {
			onEye, onGround = 1, 1
		}
		single.Gaze.Dir, single.Gaze.Range = heading, reach/heading.Level()
		if end := single.Trace(trace.First); trace.ReachesSky(end.Fate, end.Dir.Z) {
			caught += weight * onEye * end.Transmittance
		}
		open += weight * onGround
	}
	return caught / open
}
