package main

import (
	"encoding/csv"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/soa/load"
)

// hut is a roof of 4 by 4 that rises to the north from 2 to 5, over a south wall.
const hut = `{"type":"CityJSON","version":"2.0","transform":{"scale":[1,1,1],"translate":[85000,446000,0]},
"metadata":{"referenceSystem":"https://www.opengis.net/def/crs/EPSG/0/7415"},"vertices":[[0,0,2],[4,0,2],[4,4,5],[0,4,5],[0,0,0],[4,0,0]],
"CityObjects":{"hut":{"type":"Building","geometry":[{"type":"MultiSurface","lod":"2","boundaries":[[[0,1,2,3]],[[4,5,1,0]]],
"semantics":{"surfaces":[{"type":"RoofSurface"},{"type":"WallSurface"}],"values":[0,1]}}]}}}`

// columnsOf returns a table's numbers by the names of their columns.
func columnsOf(t *testing.T, table string) map[string][]float64 {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	columns := map[string][]float64{}
	for _, row := range rows[1:] {
		for i, cell := range row {
			value, _ := strconv.ParseFloat(cell, 64)
			columns[rows[0][i]] = append(columns[rows[0][i]], value)
		}
	}
	return columns
}

func TestLightIsListedByTheSurfacesOfABuilding(t *testing.T) {
	inFolder(t, "hut.json", hut, "up.csv", zenith)
	for _, patch := range []string{"", "--patch 1"} {
		got := succeed(t, "absorb hut.json --sky up.csv --by surface "+patch).out
		if c := columnsOf(t, got); len(c["area"]) != 2 || math.Abs(c["area"][0]-20)+math.Abs(c["front"][0]-0.8)+c["front"][1] > 1e-5 {
			t.Errorf("want a roof of 20 with 0.8, and a dark wall:\n%s", got)
		}
		expectMention(t, got, ",roof\nhut,")
	}
}

func TestPatchesOfPlacingsHaveTheirPlacesNormalsAndLight(t *testing.T) {
	inFolder(t, "up.csv", zenith, "leaf.obj", "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4\n",
		"copies.csv", "file,x,y,z,scale,turn\nleaf.obj,10,0,1,2,90\nleaf.obj,8,0,3,1,0\n")
	c := columnsOf(t, succeed(t, "absorb copies.csv --box 0,-1,0,20,9,9 --sky up.csv --patch 1 -o - -o lit.ply").out)
	for row, x := range c["x"] {
		y, want := c["y"][row], 1.0
		if c["placing"][row] == 0 && x > 8 && y < 2 {
			want = 0
		}
		if x < 6 || x > 10 || y < 0 || y > 4 || c["z"][row] != 1+2*c["placing"][row] || c["nz"][row] != 1 || c["index"][row] > 1 ||
			c["area"][row] > 0.44 || math.Abs(c["front"][row]-want) > 1e-6 {
			t.Fatalf("patch %d, at %g, %g, %g, has %g on %g; want %g", row, x, y, c["z"][row], c["front"][row], c["area"][row], want)
		}
	}
	if d := described(t, "lit.ply"); d.Triangles != len(c["x"]) || math.Abs(d.Area-20) > 1e-9 {
		t.Errorf("the mesh has %d triangles and an area of %g, want %d and 20", d.Triangles, d.Area, len(c["x"]))
	}
	mesh := contentOf(t, "lit.ply")
	expectMention(t, mesh, "property float scalar_front\n")
	expectMention(t, mesh, "\xff\xf8\xc4") // the colour of full light
	expectMention(t, launch(t.Context(), "absorb leaf.obj --by group -o lit.ply").err, "one value for each triangle")
}

func TestAMapFollowsTheTopOfAModelAndKeepsItsSystem(t *testing.T) {
	inFolder(t, "hut.json", hut, "up.csv", zenith, "flat.obj", "v 0 0 3\nv 2 0 3\nv 2 2 3\nv 0 2 3\nv 4 2 0\nf 1 2 3 4\nf 3 3 5\n",
		"land.asc", "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 2\n1 2 -9999\n")
	expectTable(t, succeed(t, "sky hut.json --map 2 --extent 85002,446000,85006,446004 --on-top --sky up.csv -o - -o top.tif").out, 1e-5,
		"x,y,z,light", "85003,446003,4.25,0.8", "85005,446003,0,1", "85003,446001,2.75,0.8", "85005,446001,0,1")
	scene, err := load.ReadScene(t.Context(), []string{"top.tif"}, load.Options{})
	if err != nil || scene.CoordinateSystem.EPSG() != 28992 {
		t.Errorf("the map is not in the Dutch grid: %v", err)
	}
	for _, box := range []string{"", "--walls p,r", "--box 0,0,0,4,2,9 --walls p,p,p", "--box 0,0,0,4,2,3"} {
		if z := columnsOf(t, succeed(t, "sky flat.obj --map 2 --on-top --sky up.csv "+box).out)["z"]; math.Abs(z[0]-3) > 1e-6 || z[1] != 0 {
			t.Errorf("%s: the eyes are at %v, want 3 and 0", box, z)
		}
	}
	expectTable(t, succeed(t, "sky flat.obj land.asc --map 2 --on-top --level --height 7 --sky up.csv").out, 1e-5, "x,y,z,light", "1,1,10,1", "3,1,9,1", "5,1,,")
}
