package scenes

import (
	"cmp"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

func TestTheBlobIsClosedAndWoundOneWay(t *testing.T) {
	w, err := New("blob", 3000, 1)
	if err != nil {
		t.Fatal(err)
	}
	edges, mesh := map[[2]soa.Vec]int{}, &w.Scene.Triangles
	for i := range mesh.Len() {
		corners := [3]soa.Vec{mesh.A.At(i), mesh.B.At(i), mesh.C.At(i)}
		for j, corner := range corners {
			edges[[2]soa.Vec{corner, corners[(j+1)%3]}]++
		}
	}
	for edge, uses := range edges {
		if back := edges[[2]soa.Vec{edge[1], edge[0]}]; uses != 1 || back != 1 {
			t.Fatalf("the edge %v is used %d times, and %d times the other way", edge, uses, back)
		}
	}
}

// Only the rooms without a roof let a gaze out, and so none that falls.
func TestALevelHasNoGaps(t *testing.T) {
	w, err := New("level", 20_000, 1)
	if err != nil {
		t.Fatal(err)
	}
	gazes := w.Gazes(50_000)
	var ends traverse.Ends
	if err := gridOf(t, w).Cast(t.Context(), gazes, &ends, traverse.Job{}); err != nil {
		t.Fatal(err)
	}
	for i, reason := range ends.Reason {
		if reason != traverse.Blocked && gazes.Dir.Z[i] < 0 {
			t.Fatalf("the gaze from %v along %v ends as %v", gazes.From.At(i), gazes.Dir.At(i), reason)
		}
	}
}

// A camera that saw one wall, or only sky, would time nothing.
func TestCamerasSeeManyObjects(t *testing.T) {
	for _, name := range Names() {
		if name == "crowns" { // nothing there is opaque
			continue
		}
		placings := map[string]int{"arena": 2000, "orchard": 200, "plantation": 200} // each has many objects
		w, err := New(name, cmp.Or(placings[name], 40_000), 1)
		if err != nil {
			t.Fatal(err)
		}
		camera := w.Camera(10_000)
		var ends traverse.Ends
		if err := gridOf(t, w).CastFrom(t.Context(), camera.Eye, &traverse.Gazes{Dir: camera.Dirs}, &ends, traverse.Job{}); err != nil {
			t.Fatal(err)
		}
		seen := map[int]bool{}
		for _, index := range ends.Index {
			seen[index] = true
		}
		if len(seen) < 200 {
			t.Errorf("the camera of %s sees %d objects", name, len(seen))
		}
	}
}

func gridOf(t *testing.T, w *World) *traverse.Grid {
	t.Helper()
	grid, err := traverse.Build(t.Context(), &w.Scene, w.Box, traverse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return grid
}
