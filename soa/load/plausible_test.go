package load_test

import (
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa/load"
)

// expectWarning wants one warning, or with an empty text none.
func expectWarning(t *testing.T, about string, got []string, want string) {
	t.Helper()
	if len(got) != min(len(want), 1) || !strings.Contains(strings.Join(got, ""), want) {
		t.Errorf("%q: got %q, want %q", about, got, want)
	}
}

func TestSlipsInScenesAreWarnedOf(t *testing.T) {
	const trees = "x,y,h_m,hbase_m,crown_radius,dbh"
	for content, want := range map[string]string{
		trees + "\n6.1,46.5,20,8,3,40\n9,40,2,1,0.5,1.2\n":         "",
		trees + "\n0,0,20,8,9,250\n":                               "",
		trees + "\n0,0,1.5,0.2,0.3,0.6\n1,1,2,0.2,0.3,0.9\n":       "",
		trees + "\n1,2,2000,800,300,40\n":                          "h_cm",
		trees + "\n1,2,20,8,300,40\n":                              "radii are in centimetres",
		trees + "\n1,2,20,8,3,0.4\n5,5,10,2,1,NA\n":                "dbh_m",
		trees + "\n1,2,20,8,3,400\n5,5,10,2,1,90\n":                "dbh_mm",
		trees + "\n5.8271,46.5267,20,8,3,40\n5.828,46.527,9,1,1,9": "degrees",
		trees + "_2019\n1,2,20,8,3,40\n":                           "did you mean dbh_cm",
		trees + ",crown_lai\n1,2,20,8,3,40,3\n":                    "did you mean crown_lad",
		trees + "_in,lat\n1,2,20,8,3,16,46\n":                      "converted from in to cm",
		"x,y,z,r\n5.8271,46.5267,9,2\n5.828,46.527,9,2\n":          "degrees",
		"x,y,z,r\n10.01,10,0,0.001\n10,10.01,0,0.001\n":            "",
		"x,y,z,r,weight\n1,2,3,4,5\n":                              "",
		"x,y,z,r,LAD..m2.m3.,ladd\n1,2,3,4,5,6\n":                  "",
		"x,y,z,r,ladd\n1,2,3,4,5\n":                                "did you mean lad",
		"x,y,z,r,crown_lad\n1,2,3,4,5\n":                           "crown_lad is for trees",
	} {
		expectWarning(t, content, mustReadScene(t, load.Options{}, content).Warnings, want)
	}
}

func TestAColourIsNoRadius(t *testing.T) {
	expect(t, []float64{2}, mustReadScene(t, load.Options{}, "x,y,z,R,G,B,radius\n0,0,0,255,0,0,2\n").Ellipsoids.Radii.X)
	expectRefused(t, "a.csv", map[string]string{"x,y,z,nx,ny,nz,r,g,b\n0,0,0,0,0,1,255,0,0\n": `line 1: the header "x,y,z,nx,ny,nz,r,g,b" lacks r`})
	for content, want := range map[string]string{"x,y,z,r,g,b\n0,0,0,255,0,0\n": "taken for a colour", "x,y,z,raduis\n0,0,0,1\n": `is "raduis" meant to be r?`} {
		_, err := readScene(t.Context(), load.Options{}, content)
		expectError(t, err, want)
	}
}

func TestWhatTheBoxCutsOffIsCounted(t *testing.T) {
	box := load.Plot{Bounds: []float64{0, 0, 0, 20, 20, 10}, Walls: [3]boundary.Kind{1: boundary.Wrap}}
	for _, c := range []struct{ name, content, want string }{
		{"a.csv", "x,y,z,r\n21,5,5,2\n5,50,5,1\n", ""},
		{"a.csv", "x,y,z,r\n5,5,5,1\n-3,5,5,2\n5,5,13,2\n", "2 of 3 ellipsoids lie outside"},
		{"a.csv", "x,y,z,nx,ny,nz,r\n5,5,-2,0,0,1,1\n", "1 of 1 discs"},
		{"a.csv", "x1,y1,z1,x2,y2,z2,r\n-5,5,5,25,5,5,1\n25,5,5,30,5,5,1\n", "1 of 2 cones"},
		{"a.obj", "v -1 0 0\nv 21 0 0\nv 21 9 0\nv 22 0 0\nf 1 2 3\nf 2 3 4\n", "1 of 2 triangles"},
		{"a.asc", gridOf("1 2"), "1 of 1 surfaces"},
		{"a.csv", oneTree, "1 of 1 trees reach above the box"},
	} {
		expectWarning(t, c.content, folder{c.name: c.content}.mustRead(t, load.Options{Plot: box}, c.name).Warnings, c.want)
	}
}

func TestEyesInDegreesAreWarnedOf(t *testing.T) {
	for content, want := range map[string]string{
		"x,y,z\n5.8271,46.5267,1\n5.828,46.527,1\n": "degrees",
		"x,y,z\n5.8271,46.5267,1\n5.8271,46.5267,2": "",
		"x,y,z\n0.01,0.01,1\n0.02,0.02,1\n":         "",
	} {
		eyes, err := readSaved(t, load.ReadEyes, content)
		if err != nil {
			t.Fatal(err)
		}
		expectWarning(t, content, eyes.Warnings, want)
	}
}
