package main

import (
	"os"
	"strings"
	"testing"
)

const ramp = "x1,y1,z1,x2,y2,z2,x3,y3,z3,group\n0,0,0,2,0,2,0,2,0,leaf\n"

func TestAHitNamesItsPlacing(t *testing.T) {
	inFolder(t, "gazes.csv", "x,y,z,dx,dy,dz,ignore\n9.5,0.5,5,0,0,-1,\n0.5,0.5,5,0,0,-1,7.0\n20.5,-1,5,0,0,-1,nobody\n0.5,0.5,5,0,0,-1,\n")
	if err := os.Mkdir("field", 0o777); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"field/ramp.csv":   ramp,
		"field/places.csv": "file,x,y,z,turn,tilt,scale,group,owner\nramp.csv,0,0,0,,,,,7\n.\\ramp.csv,10,0,0,90,,,second,\nramp.csv,20,0,0,0,90,2,,\n",
	} {
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	r := succeed(t, "cast field/places.csv --gazes gazes.csv --normals --box=-1,-5,-1,30,5,6")
	expectTable(t, r.out, 1e-6,
		"end,distance,transmittance,x,y,z,shape,index,group,nx,ny,nz,placing",
		"blocked,4.5,0,9.5,0.5,0.5,triangle,0,second,0,-0.7071068,0.7071068,1",
		"bottom,6,1,0.5,0.5,-1,,,,,,,",
		"bottom,6,1,20.5,-1,-1,,,,,,,",
		"blocked,4.5,0,0.5,0.5,0.5,triangle,0,leaf,-0.7071068,0,0.7071068,0")
	expectMention(t, r.err, "1 cell of the column ignore named nobody")
	expectMention(t, succeed(t, "info field/places.csv --json").out, `"max":[24,2,4]`)
}

func TestPlacingsCatchLightAsTheirCopiesDo(t *testing.T) {
	inFolder(t, "tile.csv", "x,y,z,nx,ny,nz,r,transmit\n0,0,1,0,0,1,1,0.5\n0,0,2,0,0,1,1,0.5\n", "beam.csv", "dx,dy,dz,weight\n0,0,1,1\n",
		"ball.csv", "x,y,z,r\n20,0,1,1\n", "places.csv", "file,x,y,scale,group,id\ntile.csv,0,0,,a,p1\ntile.csv,10,0,2,a,p2\n")
	const line = "absorb places.csv ball.csv --sky beam.csv"
	expectTable(t, succeed(t, line).out, 0.01,
		"shape,index,group,area,front,back,intercepted,id,placing",
		"ellipsoid,0,,12.566,0.25,0,3.142,,",
		"disc,0,a,3.142,0.5,0,0.785,p1,0", "disc,1,a,3.142,1,0,1.571,p1,0",
		"disc,0,a,12.566,0.5,0,3.142,p2,1", "disc,1,a,12.566,1,0,6.283,p2,1")
	expectTable(t, succeed(t, line+" --by group").out, 0.01, "group,objects,area,front,back,intercepted", ",1,12.566,0.25,0,3.142", "a,4,31.416,0.75,0,11.781")
}

func TestPlacingsWithoutHeightsStandOnTheGround(t *testing.T) {
	inFolder(t, "ground.asc", gridOf(10, level(500)), "ball.csv", "x,y,z,r\n0,0,2,1\n", "gazes.csv", "x,y,z,dx,dy,dz\n5,5,600,0,0,-1\n",
		"standing.csv", "file,x,y\nball.csv,5,5\n", "buried.csv", "file,x,y,z\nball.csv,5,5,0\n")
	expectTable(t, succeed(t, "cast ground.asc standing.csv --gazes gazes.csv").out, 1e-5,
		"end,distance,transmittance,x,y,z,shape,index,placing", "blocked,97,0,5,5,503,ellipsoid,0,0")
	expectMention(t, succeed(t, "cast ground.asc buried.csv --gazes gazes.csv").err, "100% of the placings lie below the surface")
}

func TestFaultyPlacingsAndBlocksAreNamed(t *testing.T) {
	inFolder(t, "ramp.csv", ramp, "ground.asc", gridOf(3, level(1)))
	for table, want := range map[string]string{
		"file,x,y,z\nramp.csv,0,0,0\nlost.obj,0,0,0\n":  "line 3: open lost.obj",
		"file,x,y,z\ns.csv,0,0,0\n":                     "cannot list placings itself",
		"file,x,y,z\nground.asc,0,0,0\n":                "a raster cannot be placed",
		"file,x,y,z,scale\nramp.csv,0,0,0,0\n":          "line 2: scale is 0",
		"file,x,y,z\nramp.csv,0,0,0\n,1,1,1\n":          "line 3: file has no value",
		"x,y,z,block_size\n0,0,0,1\n1.5,0,0,1\n":        "line 3: x is 1.5, which is no whole number of blocks",
		"x,y,z,block_size\n0,0,0,1\n1,0,0,2\n":          "line 3: block_size is 2",
		"x,y,z,block_size\n0,0,0,1\n2000,2000,2000,1\n": "the blocks are spread over more than",
	} {
		if err := os.WriteFile("s.csv", []byte(table), 0o666); err != nil {
			t.Fatal(err)
		}
		expectMention(t, launch(t.Context(), "absorb s.csv").err, want)
	}
}

func TestATableOfShapesMayStillNoteAFile(t *testing.T) {
	inFolder(t, "balls.csv", "file,x,y,z,r\nscan.las,0,0,1,1\n")
	expectMention(t, succeed(t, "absorb balls.csv --directions 8").out, "ellipsoid,0")
}

func TestCapsulesBoxesAndBlocksComeFromTables(t *testing.T) {
	inFolder(t, "capsules.csv", "x1,y1,z1,x2,y2,z2,capsule_radius\n0,0,1,0,0,2,0.5\n", "boxes.csv", "x,y,z,sx,sy,sz,turn,tilt\n5,0,1,4,1,2,90,90\n",
		"blocks.csv", "x,y,z,block_size,group\n12,0,1,2,stone\n10,0,3,2,wood\n", "beam.csv", "dx,dy,dz,weight\n0,0,1,1\n",
		"gazes.csv", "x,y,z,dx,dy,dz\n0,0,9,0,0,-1\n5.9,1.9,9,0,0,-1\n12,0,9,0,0,-1\n")
	expectTable(t, succeed(t, "cast capsules.csv boxes.csv blocks.csv --gazes gazes.csv").out, 1e-6,
		"end,distance,transmittance,x,y,z,shape,index,group",
		"blocked,6.5,0,0,0,2.5,capsule,0,", "blocked,7.5,0,5.9,1.9,1.5,box,0,", "blocked,7,0,12,0,2,block,1,stone")
	expectTable(t, succeed(t, "absorb capsules.csv boxes.csv blocks.csv --sky beam.csv").out, 0.01,
		"shape,index,group,area,front,back,intercepted",
		"capsule,0,,6.283,0.125,0,0.785", "box,0,,28,0.286,0,8", "block,1,stone,20,0.2,0,4", "block,2,wood,24,0.167,0,4")
}

func TestShotsFromTheCommand(t *testing.T) {
	inFolder(t, "room.csv", "x,y,z,sx,sy,sz,transmit\n-1,0,0,2,20,2,\n5,0,0,2,20,2,\n2,0,0,1,20,2,0.5\n",
		"gazes.csv", "x,y,z,dx,dy,dz,range\n1,0,0,4,3,0,10\n", "lines.csv", "x1,y1,z1,x2,y2,z2\n0,0,0,4,1,0\n4,1,0,0,0,0\n0,0,0,4.5,0,0\n")
	expectTable(t, succeed(t, "cast room.csv --gazes gazes.csv --bounces 5 --incident").out, 1e-5,
		"gaze,bounce,end,distance,transmittance,x,y,z,shape,index,incident",
		"0,0,blocked,3.75,0,4,2.25,0,box,1,0.5", "0,1,blocked,5,0,0,5.25,0,box,0,0.5", "0,2,range,1.25,1,1,6,0,,,1")
	expectTable(t, succeed(t, "cast room.csv --gazes lines.csv --lines").out, 0, "transmittance", "0.5", "0.5", "0")
	expectMention(t, launch(t.Context(), "cast room.csv --gazes lines.csv --lines --hits").err, "--lines goes with none")
}

func TestAgentsSeeOutOfTheirBodiesButNotThroughSmoke(t *testing.T) {
	inFolder(t, "body.csv", "x,y,z,r\n0,0,0,0.4\n", "bodies.csv", "file,x,y,z,owner\nbody.csv,0,0,1,ann\nbody.csv,5,0,1,bo\n",
		"agents.csv", "x,y,z,owner\n0,0,1,ann\n5,0,1,bo\n", "smoke.csv", "x,y,z,r,transmit\n2,0,1,1,0.3\n")
	const line = "see agents.csv --range 9 --obstacles bodies.csv --obstacles smoke.csv"
	expectTable(t, succeed(t, line).out, 0, "viewer,seen,distance", "0,1,5", "1,0,5")
	if out := succeed(t, line+" --least-transmittance 0.5").out; strings.Count(out, "\n") != 1 {
		t.Errorf("through the smoke they see %s", out)
	}
}
