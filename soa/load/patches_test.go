package load_test

import (
	"math"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
)

func TestPatchesAreSmallAndKeepLabelsMatterAndWatertightness(t *testing.T) {
	const closed = "v 0 0 0\nv 7 0 0\nv 0.3 2 0\nv 1 1 3\ng a\nf 1 3 2\nf 1 2 4\ng b\nf 2 3 4\nf 3 1 4\n"
	scene := mustReadScene(t, load.Options{}, closed, ball, "x1,y1,z1,x2,y2,z2,x3,y3,z3,transmit,group\n0,0,9,2,0,9,0,2,9,0.3,pane\n")
	patched, err := scene.Patched(t.Context(), 0.7)
	if err != nil {
		t.Fatal(err)
	}
	for label, area := range areas(patched) {
		if want := areas(scene)[label]; math.Abs(area-want) > 1e-9 {
			t.Errorf("the patches of %q have an area of %g, want %g", label, area, want)
		}
	}
	unpaired, tr, listed := map[[2]soa.Vec]int{}, &patched.Triangles, 0
	for o := range patched.Objects() {
		if listed++; o.Shape != soa.Triangle {
			continue
		}
		corners, isPane := []soa.Vec{tr.A.At(o.Index), tr.B.At(o.Index), tr.C.At(o.Index)}, patched.CutFrom(o.Index) == 4
		if (tr.Transmit[o.Index] == 0.3) != isPane || (patched.Group(o.Shape, o.Index) == "pane") != isPane {
			t.Fatalf("patch %d has the matter or the label of another triangle", o.Index)
		}
		for i, a := range corners {
			b := corners[(i+1)%3]
			if side := math.Hypot(math.Hypot(a.X-b.X, a.Y-b.Y), a.Z-b.Z); side > 0.7 {
				t.Fatalf("a side is %g long", side)
			} else if !isPane {
				unpaired[[2]soa.Vec{a, b}]++
				unpaired[[2]soa.Vec{b, a}]--
			}
		}
	}
	for side, excess := range unpaired {
		if excess != 0 {
			t.Fatalf("the side %v has no twin", side)
		}
	}
	expect(t, []int{tr.Len() + 1, 5}, []int{listed, scene.Triangles.Len()})
	_, err = scene.Patched(t.Context(), 1e-9)
	expectError(t, err, "make them larger")
}
