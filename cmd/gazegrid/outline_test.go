package main

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// tiles is a square that faces up, and above it a triangle that faces down.
const tiles = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nv 0 0 1\nv 0 1 1\nv 1 0 1\ng <b>&floor\nf 1 2 3\nf 1 3 4\ng =lid\nf 5 6 7\n"

func TestOutlineListsEdgesOrFaces(t *testing.T) {
	inFolder(t, "tiles.obj", tiles)
	for _, eye := range []string{"--eye 0,0,9", "--along 0,0,-1"} {
		edges := strings.Fields(succeed(t, "outline tiles.obj "+eye).out)
		slices.Sort(edges[1:])
		expectTable(t, strings.Join(edges, "\n"), 0, "face,x1,y1,z1,x2,y2,z2,group",
			"0,0,0,0,2,0,0,<b>&floor", "0,2,0,0,2,1,0,<b>&floor", "1,0,1,0,0,0,0,<b>&floor", "1,2,1,0,0,1,0,<b>&floor")
		expectTable(t, succeed(t, "outline tiles.obj --faces --front cw "+eye).out, 0,
			"face,x1,y1,z1,x2,y2,z2,x3,y3,z3,group", "2,0,0,1,0,1,1,1,0,1,'=lid")
	}
}

type drawing struct {
	ViewBox string `xml:"viewBox,attr"`
	Faces   []mark `xml:"g>polygon"`
	Edges   []mark `xml:"g>polyline"`
}

type mark struct {
	Points string `xml:"points,attr"`
	Title  string `xml:"title"`
}

func drawn(t *testing.T, flags string) (d drawing) {
	t.Helper()
	succeed(t, "outline -o a.svg "+flags)
	if err := xml.Unmarshal([]byte(contentOf(t, "a.svg")), &d); err != nil {
		t.Fatal(err)
	}
	return d
}

func TestTheDrawingFromAboveIsAMapWithItsLabelsAsText(t *testing.T) {
	inFolder(t, "tiles.obj", tiles)
	want := []mark{{"20.00,400.00 780.00,400.00 780.00,20.00", "<b>&floor"}, {"20.00,400.00 780.00,20.00 20.00,20.00", "<b>&floor"}}
	for _, eye := range []string{"--eye 1,0.5,9", "--along 0,0,-1"} {
		got := drawn(t, "tiles.obj "+eye)
		if diff := cmp.Diff(want, got.Faces); diff != "" || len(got.Edges) != 4 || got.ViewBox != "0 0 800 420" {
			t.Errorf("%s: got %+v; faces -want +got:\n%s", eye, got, diff)
		}
	}
}

func TestNearFacesAreDrawnOverFarOnes(t *testing.T) {
	inFolder(t, "stack.csv", "x1,y1,z1,x2,y2,z2,x3,y3,z3,group\n0,0,2,1,0,2,0,1,2,near\n0,0,0,1,0,0,0,1,0,far\n")
	if got := drawn(t, "stack.csv --eye 0,0,5").Faces; len(got) != 2 || got[1].Title != "near" {
		t.Errorf("got %+v", got)
	}
}

func TestAnEyeAmidTheMeshDrawsOnlyWhatIsAhead(t *testing.T) {
	inFolder(t, "ground.obj", "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n")
	// The camera is half a unit above the ground and looks almost level, so the ground fills the
	// view's whole width and a little under its lower half.
	got := drawn(t, "ground.obj --eye 0,-5,0.5")
	if len(got.Faces) != 1 || len(got.Edges) != 2 || got.ViewBox != "0 0 800 434" {
		t.Errorf("got %+v", got)
	}
	if got := drawn(t, "ground.obj --eye 0,0,-1"); len(got.Faces)+len(got.Edges) != 0 {
		t.Errorf("from below, got %+v", got)
	}
}
