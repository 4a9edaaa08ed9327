package trace_test

import (
	"math"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/fixture"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
)

func gazeOf(b *trace.Batch, row int) trace.Gaze {
	gaze := trace.Gaze{
		From: b.Eye, Dir: frame.Vec(b.Dir.At(row)), Near: columns.At(b.Near, row), Range: columns.At(b.Range, row),
		Layers: columns.AtOr(b.Layers, row, b.AllLayers), Normals: b.Normals,
	}
	if b.From.Len() > 0 {
		gaze.From = frame.Vec(b.From.At(row))
	}
	return gaze
}

func TestEveryWayOfABatchEndsAsASingleGazeDoes(t *testing.T) {
	batches := fixture.Batches()
	fixture.EachWorld(t, func(t *testing.T, scene *soa.Scene, box boundary.Box) {
		tree := fixture.Tree(t, scene, box)
		single := trace.NewSingle(tree)
		for name, batch := range batches {
			for _, batch.Normals = range []bool{true, false} {
				ends, _ := fixture.Run(t, tree, *batch, trace.First)
				for row, fate := range ends.Fate {
					single.Gaze = gazeOf(batch, row)
					want := *single.Trace(trace.First)
					got := trace.End{
						Fate: fate, Distance: ends.Distance[row], At: frame.Vec(ends.At.At(row)), Dir: want.Dir,
						Transmittance: ends.Transmittance[row], Name: trace.Name{Shape: ends.Shape[row], Placing: ends.Placing[row], Row: ends.Row[row]},
					}
					if batch.Normals {
						got.Normal = frame.Vec(ends.Normal.At(row))
					}
					if got != want {
						t.Fatalf("%s, row %d: gaze %+v\n got %+v\nwant %+v", name, row, single.Gaze, got, want)
					}
				}
			}
		}
	})
}

func TestEveryGoalPassesTheSameLight(t *testing.T) {
	batches := fixture.Batches()
	fixture.EachWorld(t, func(t *testing.T, scene *soa.Scene, box boundary.Box) {
		tree := fixture.Tree(t, scene, box)
		single := trace.NewSingle(tree)
		for name, batch := range batches {
			anys, _ := fixture.Run(t, tree, *batch, trace.Any)
			skies, _ := fixture.Run(t, tree, *batch, trace.Sky)
			for row, sky := range skies.Transmittance {
				single.Gaze = gazeOf(batch, row)
				first := single.Trace(trace.First)
				if anys.Fate[row] != first.Fate || math.Abs(anys.Transmittance[row]-first.Transmittance) > 1e-12 {
					t.Fatalf("%s, row %d: any hit ends %d with %g; the first hit %+v", name, row, anys.Fate[row], anys.Transmittance[row], first)
				}
				if !trace.ReachesSky(first.Fate, first.Dir.Z) {
					first.Transmittance = 0
				}
				if math.Abs(sky-first.Transmittance) > 1e-12 {
					t.Fatalf("%s, row %d: %g of the sky arrives; the first hit %+v", name, row, sky, first)
				}
			}
		}
	})
}

// Without these, the tests above could pass while every gaze took the slow way.
func TestTheFastWaysAreTaken(t *testing.T) {
	scenes, batches, box := fixture.Scenes(), fixture.Batches(), fixture.Boxes()["open"]
	for _, name := range []string{"parallel", "camera"} {
		tree, batch := fixture.Tree(t, scenes["leaves"], box), *batches[name]
		_, together := fixture.Run(t, tree, batch, trace.First)
		batch.Coherent = false
		if _, apart := fixture.Run(t, tree, batch, trace.First); 3*together.Steps > apart.Steps {
			t.Errorf("%s: coherent gazes take %d steps, and as unrelated ones %d", name, together.Steps, apart.Steps)
		}
	}
	stand := &soa.Scene{Ellipsoids: scenes["stand"].Ellipsoids, Crowns: scenes["stand"].Crowns}
	for name, scene := range map[string]*soa.Scene{"leaves": scenes["leaves"], "leaf-filled solids": stand, "town": scenes["town"]} {
		batch := batches["camera"]
		if _, work := fixture.Run(t, fixture.Tree(t, scene, box), *batch, trace.First); work.Lanes > int64(batch.Dir.Len()/20) {
			t.Errorf("%s: %d of %d gazes needed a lane", name, work.Lanes, batch.Dir.Len())
		}
	}
}

func TestAFirstHitCostsTheSameFromEitherEnd(t *testing.T) {
	const clumps = 32
	scene, r := new(soa.Scene), fixture.Seeded(3)
	for i := range clumps * 200 {
		centre := frame.V((float64(i%clumps)+0.5)*fixture.Side/clumps, 8, 8).Add(r.Heading().Times(0.05))
		corner := func() soa.Vec { return soa.Vec(centre.Add(r.Heading().Times(0.1))) }
		scene.Triangles.Add(corner(), corner(), corner())
	}
	single := trace.NewSingle(fixture.Tree(t, scene, fixture.Boxes()["open"]))
	for _, end := range []struct{ x, way float64 }{{0, 1}, {fixture.Side, -1}} {
		single.Gaze = trace.Gaze{From: frame.V(end.x, 8, 8), Dir: frame.V(end.way, 0, 0)}
		hit := single.Trace(trace.First)
		if work := single.TakeWork(); hit.Distance > 0.5 || work.Tests > 2*200 {
			t.Errorf("from x = %g: a hit after %g took %+v, which is more than the first clump", end.x, hit.Distance, work)
		}
	}
}
