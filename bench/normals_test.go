package bench_test

import (
	"math"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/naive"
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// slopeOfHits returns the normal of the surface through the reference's hits of gazes around one,
// or false if they are not all on one smooth piece of an object.
func slopeOfHits(reference *naive.World, gaze traverse.Gaze, number int, want traverse.Hit) (normal vec.V, ok bool) {
	const step = 1e-6
	u := vec.V(gaze.Dir).Cross(vec.New(1, 2, 3)).Unit()
	var tangents [2]vec.V
	for k, aside := range []vec.V{u, u.Cross(vec.V(gaze.Dir)).Unit()} {
		var at [3]vec.V
		for side := range at {
			moved := gaze
			moved.From = vec.V(gaze.From).Plus(aside.Times(step * float64(side-1))).Vec()
			hits, _ := reference.Hits(moved)
			if len(hits) <= number || hits[number].Shape != want.Shape || hits[number].Index != want.Index {
				return normal, false
			}
			at[side] = vec.V(hits[number].At)
		}
		tangents[k] = at[2].Minus(at[0])
		if bend := at[0].Plus(at[2]).Minus(at[1].Times(2)); tangents[k].Length() > 100*step || bend.Length() > step/1000 {
			return normal, false
		}
	}
	return tangents[0].Cross(tangents[1]).Unit(), true
}

func TestNormalsAreSquareToTheReferencesSurfaces(t *testing.T) {
	eachWalls(t, anyZ, func(t *testing.T, d dice, w walls) {
		box := d.sloped(d.box(w))
		scene := d.scene(box, clutter{each: 8, radius: 1, margin: -0.3})
		middle := d.point(box, -0.45)
		scene.HeightFields = []soa.HeightField{{West: middle.X, North: middle.Y, CellX: 0.7, CellY: 0.9, Cols: 2, Rows: 1, Top: []float64{middle.Z, middle.Z - 1}}}
		scene.VoxelBlocks = []soa.VoxelBlock{{Low: middle.Vec(), Cell: xyz(0.5, 0.6, 0.7), NX: 2, NY: 1, NZ: 1, LAD: []float64{1, 2}}}
		reference := naive.New(scene, box)
		reference.WallBudget = 3
		grid, checked := build(t, scene, box, traverse.Options{WallBudget: 3}), map[soa.Shape]int{}
		for range 400 {
			from := d.point(box, 0)
			gaze := traverse.Gaze{From: from.Vec(), Dir: d.point(box, -0.35).Minus(from).Unit().Vec(), Normals: true}
			hits, _ := allHits(grid, gaze)
			first := grid.First(gaze)
			for i, hit := range hits {
				if first.Reason == traverse.Blocked && hit.Distance == first.Distance && hit.Transmittance == 0 && hit.Distance > 0 && first.Normal != hit.Normal {
					t.Fatalf("gaze %+v: First has the normal %v, and Walk %v", gaze, first.Normal, hit.Normal)
				}
				onWall := math.Abs(hit.At.Z-box.Floor(hit.At.X, hit.At.Y)) < 1e-6 // a column goes on below the floor
				want, smooth := slopeOfHits(reference, gaze, i, hit)
				if !smooth || onWall || math.Abs(hit.At.Z-box.Floor(hit.At.X, hit.At.Y)-box.Z.Length()) < 1e-6 {
					continue
				}
				checked[hit.Shape]++
				beyond := gaze
				beyond.Range = hit.Distance + 1e-9
				_, end := reference.Hits(beyond)
				if want.Dot(vec.V(end.Dir)) > 0 {
					want = want.Times(-1)
				}
				if vec.V(hit.Normal).Minus(want).Length() > 1e-4 {
					t.Fatalf("gaze %+v\nhit %+v\nwant the normal %v", gaze, hit, want)
				}
			}
			if first.Reason != traverse.Blocked && first.Normal != (soa.Vec{}) {
				t.Fatalf("gaze %+v met nothing opaque, and has the normal %v", gaze, first.Normal)
			}
		}
		if len(checked) < 7 {
			t.Errorf("too few shapes were met: %v", checked)
		}
	})
}
