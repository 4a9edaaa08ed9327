package main

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
)

// gridOf returns an .asc of square cells of 1.
func gridOf(side int, height func(x, y float64) float64) string {
	var text strings.Builder
	fmt.Fprintf(&text, "ncols %d\nnrows %d\nxllcorner 0\nyllcorner 0\ncellsize 1\n", side, side)
	for i := range side * side {
		fmt.Fprintln(&text, height(float64(i%side)+0.5, float64(side-i/side)-0.5))
	}
	return text.String()
}

func level(z float64) func(x, y float64) float64 { return func(_, _ float64) float64 { return z } }

// sheetOf returns a table of triangles over a square of 20.
func sheetOf(cells int, at func(x, y float64) [3]float64) string {
	text, step := "x1,y1,z1,x2,y2,z2,x3,y3,z3\n", 20/float64(cells)
	for i := range cells * cells {
		corner := func(dx, dy int) string {
			p := at(step*float64(i%cells+dx), step*float64(i/cells+dy))
			return fmt.Sprintf("%v,%v,%v", p[0], p[1], p[2])
		}
		text += fmt.Sprintf("%[1]s,%[2]s,%[3]s\n%[1]s,%[3]s,%[4]s\n", corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1))
	}
	return text
}

func inFolderOfSlips(t *testing.T) {
	const tree, eyes = "x,y,z,h_m,hbase_m,crown_radius\n", "x,y,z\n"
	const lisbon = `PROJCS["LAEA Europe",AUTHORITY["EPSG","3035"]]`
	onMap := func(round func(float64) float64) string {
		return sheetOf(9, func(x, y float64) [3]float64 { return [3]float64{round(512345.1 + x), round(5412345.1 + y), 9} })
	}
	hill := func(x, y float64) [3]float64 { return [3]float64{x, y, 250 + math.Sin(x/5) + y/9} }
	pit := func(x, y float64) float64 { return 250 - 999_999*math.Floor(1/(x+y)) }
	tower := func(x, y float64) float64 { return 60 * math.Floor(1/max(math.Abs(x-25.5), math.Abs(y-11.5), 1)) }
	inFolder(t,
		"flat.asc", gridOf(20, level(250)), "low.asc", gridOf(20, level(6)), "pit.asc", gridOf(20, pit),
		"slope.asc", gridOf(20, func(x, _ float64) float64 { return 250 + x/2 }),
		"lisbon.asc", strings.NewReplacer("xllcorner 0", "xllcorner 2664875", "yllcorner 0", "yllcorner 1944343").Replace(gridOf(61, tower)),
		"lisbon.prj", lisbon, "lisbon.csv", eyes+"2664905.5,1944373.5,0\n",
		"old.asc", gridOf(3, level(0)), "old.prj", "Projection UTM\nZone 32\nUnits METERS\n",
		"hill.csv", sheetOf(8, hill), "roof.csv", sheetOf(1, func(x, y float64) [3]float64 { return [3]float64{x, y, x / 3} }),
		"single.csv", onMap(func(x float64) float64 { return float64(float32(x)) }), "double.csv", onMap(func(x float64) float64 { return x }),
		"twice.obj", "v 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\nf 1 2 3 4\nf 4 3 2 1\n",
		"low.csv", eyes+"10,10,1.5\n", "high.csv", eyes+"10,10,260\n", "rounded.csv", eyes+"10,10,3.333\n",
		"sunk.csv", tree+"10,10,0,9,3,2\n", "floating.csv", tree+"10,10,270,9,3,2\n", "standing.csv", "x,y,h_m,hbase_m,crown_radius\n10,10,9,3,2\n1,1,9,3,2\n",
		"stray.csv", tree+"512000,5412000,0,9,3,2\n0,0,0,9,3,2\n",
		"lopsided.csv", "x,y,h_m,hbase_m,hmax_m,rn_m,re_m,rs_m,rw_m,crown_type\n0,0,20,10,15,8,1,1,1,8E\n",
		"scan.vox", "VOXEL SPACE\n#min_corner: 0 0 5\n#max_corner: 20 20 15\n#split: 1 1 1\ni j k PadBVTotal\n0 0 0 0.2\n",
		"gazes.csv", "x,y,z,dx,dy,dz\n10,10,1.5,1,0,0\n", "agents.csv", "x,y\n5,5\n9,9\n", "zenith.csv", "dx,dy,dz,weight\n0,0,1,1\n")
}

const lisbonNoon = " --eyes lisbon.csv --sky sun --from 2025-03-21T12:44Z --to 2025-03-21T12:45Z"

func TestEachSlipIsNamedAndItsCureIsQuiet(t *testing.T) {
	inFolderOfSlips(t)
	for _, c := range []struct{ slip, warning, advice string }{
		{"sky flat.asc --eyes low.csv", "1 of 1 eyes lie below the surface, by up to 248; if their z counts from the ground, give --height 0", "sky flat.asc --eyes low.csv --height 0"},
		{"sky hill.csv --eyes low.csv", "below the surface of the mesh", "sky hill.csv --eyes high.csv"},
		{"sky standing.csv --slope 0.5,0 --eyes low.csv", "below the surface of the sloping floor", "sky standing.csv --slope 0.5,0 --eyes low.csv --height 0"},
		{"cast flat.asc --gazes gazes.csv", "1 of 1 gazes lie below", "cast sunk.csv --gazes gazes.csv"},
		{"see agents.csv --range 9 --obstacles flat.asc", "2 of 2 agents lie below", "see agents.csv --range 9 --obstacles sunk.csv"},
		{"fisheye flat.asc --eye 9,9,1 --size 20", "1 of 1 eyes lie below", "fisheye --terrain flat.asc --eye 9,9,251 --size 20"},
		{"sky flat.asc sunk.csv --map 5", "1 of 1 trees lie mostly below the surface", "sky flat.asc standing.csv --map 5"},
		{"sky hill.csv sunk.csv --eyes high.csv", "trees lie mostly below the surface of the mesh", "sky hill.csv floating.csv --eyes high.csv"},
		{"sky flat.asc floating.csv --map 5", "1 of 1 trees float", "sky --terrain slope.asc standing.csv --map 5"},
		{"sky flat.asc scan.vox --map 5", "--voxels-above-ground", "sky flat.asc scan.vox --map 5 --voxels-above-ground"},
		{"sky flat.asc low.asc --map 5", "--surfaces-above-ground", "sky flat.asc low.asc --map 5 --surfaces-above-ground"},
		{"sky slope.asc --map 1", "about 27 degrees", "sky --terrain slope.asc --map 1"},
		{"sky slope.asc --map 2", "--terrain", "sky slope.asc --map 2 --height 2"},
		{"sky stray.csv --eyes low.csv", "a stray object", "sky sunk.csv --eyes low.csv"},
		{"sky pit.asc --eyes high.csv", "no-data value", "sky flat.asc --eyes high.csv"},
		{"sky roof.csv --eyes rounded.csv", "give --tolerance 0.0007", "sky roof.csv --eyes rounded.csv --tolerance 0.0007"},
		{"absorb single.csv --samples 1", "float32", "absorb double.csv --samples 1"},
		{"absorb twice.obj --samples 1", "100% of the triangles lie on others", "absorb hill.csv --samples 1"},
		{"sky lisbon.asc --site -9.14,38.7" + lisbonNoon, "near latitude 38.7 and longitude -9.", "sky lisbon.asc --site 38.7,-9.14" + lisbonNoon},
		{"sky old.asc --map 1 --sky sun --site 48,9", "--north", "sky old.asc --map 1 --sky sun --site 48,9 --north 0"},
		{"sky old.asc --map 1 --sky svf -o a.tif", "Arc/Info", "sky old.asc --map 1 --sky svf -o a.asc"},
		{"sky lopsided.csv --eyes low.csv --sky sun --site 48,9 --north 90", "rn_m", "sky sunk.csv --eyes low.csv --sky sun --site 48,9 --north 90"},
	} {
		expectMention(t, succeed(t, c.slip+" -q").err, c.warning)
		if said := succeed(t, c.advice+" -q").err; said != "" {
			t.Errorf("%s: %s", c.advice, said)
		}
	}
}

func TestThingsStandOnTheGround(t *testing.T) {
	inFolderOfSlips(t)
	for line, want := range map[string]string{
		"flat.asc":                       "10,10,1.5,0",
		"--terrain slope.asc --height 1": "10,10,257.5,1",
		"--terrain slope.asc scan.vox --voxels-above-ground --height 0": "10,10,256.5,0.367879",
		"flat.asc low.asc --surfaces-above-ground --height 0":           "10,10,257.5,1",
	} {
		expectTable(t, succeed(t, "sky --eyes low.csv --sky zenith.csv "+line).out, 1e-5, "x,y,z,light", want)
	}
	expectTable(t, succeed(t, "sky flat.asc --map 10 --sky zenith.csv --extent 0,0,10,10").out, 0, "x,y,z,light", "5.5,4.5,250,1")
}

func TestTheSunAndAzimuthsFollowTheGridsNorth(t *testing.T) {
	inFolderOfSlips(t)
	for flags, want := range map[string]string{"": "0,0", " --north -12.99": "0,0", " --north 0": "1,0.0166667"} {
		expectTable(t, succeed(t, "sky lisbon.asc --site 38.7,-9.14"+lisbonNoon+flags).out, 1e-5, "x,y,z,sun,sun_hours", "2664905.5,1944373.5,0,"+want)
	}
	inFolder(t, "ball.csv", "x,y,z,r\n0,0,0,1\n", "panel.csv", "x,y,z,tilt,azimuth\n0,0,5,90,90\n", "along.csv", "dx,dy,dz,weight\n0,1,1,1\n")
	for flags, want := range map[string]string{"": "0", " --north 90": "1"} {
		expectTable(t, succeed(t, "sky ball.csv --eyes panel.csv --sky along.csv"+flags).out, 1e-6, "x,y,z,light", "0,0,5,"+want)
	}
}

func TestIDsAndNamedEncodingsReachTheOutput(t *testing.T) {
	inFolder(t, "trees.csv", "id_tree,species,x,y,h_m,hbase_m,crown_radius,transmit\n410,d\xb1b,5,5,20,8,3,0\n", "gazes.csv", "x,y,z,dx,dy,dz\n5,5,30,0,0,-1\n")
	expectTable(t, succeed(t, "cast trees.csv --gazes gazes.csv --encoding iso-8859-2").out, 1e-5,
		"end,distance,transmittance,x,y,z,shape,index,group,id", "blocked,10,0,5,5,20,crown,0,dąb,410")
	expectMention(t, succeed(t, "absorb trees.csv --directions 8").out, "intercepted,id\n")
	expectMention(t, launch(t.Context(), "info trees.csv --encoding klingon").err, `"klingon" is not known`)
}

func TestAnOverwrittenRasterTakesItsPyramidsWithIt(t *testing.T) {
	stale := []string{"map.tif.ovr", "map.tif.aux.xml"}
	inFolder(t, "flat.asc", gridOf(3, level(0)), "map.tif", "old", stale[0], "old", stale[1], "old")
	for _, c := range []struct {
		scene string
		kept  bool
	}{{"missing.asc", true}, {"flat.asc", false}} {
		launch(t.Context(), "sky "+c.scene+" --map 1 -o map.tif")
		for _, name := range stale {
			if _, err := os.Stat(name); (err == nil) != c.kept {
				t.Errorf("after mapping %s, %s: %v", c.scene, name, err)
			}
		}
	}
}

func TestTheSamplesGetNoWarning(t *testing.T) {
	t.Chdir("../../docs/samples")
	const few = " --directions 8 -q"
	lines := []string{"sky city.tif --crown-top trees.tif --crowns-above-ground --map 1" + few, "sky trees.csv barn.obj --eyes sensors.csv" + few,
		"cast leaves.csv --gazes gazes.csv -q", "see agents.csv --range 10 --obstacles pillars.csv -q"}
	for _, scene := range []string{"barn.obj", "city.tif", "die.obj", "leaves.csv", "pillars.csv", "plant.can", "trees.csv", "city.tif street_trees.csv"} {
		lines = append(lines, "absorb --samples 1 --by object "+scene+few)
	}
	for _, line := range lines {
		if said := succeed(t, line).err; said != "" {
			t.Errorf("%s: %s", line, said)
		}
	}
}
