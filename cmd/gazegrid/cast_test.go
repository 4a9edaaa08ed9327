package main

import (
	"strings"
	"testing"
)

func TestCast(t *testing.T) {
	inFolder(t,
		"balls.csv", "x,y,z,r,transmit,group\n2,2,1,0.5,0.25,veil\n2,2,3,0.5,,\"rock, big\"\n2,2,3.8,0.1,,hidden\n",
		"gazes.csv", "x,y,z,dx,dy,dz,range\n2,2,0,0,0,1,\n1,2,1,1,0,0,4.25\n1,1,1,1,0,0,0\n1,1,1,0,0,0,0\n1,1,9,0,0,1,0\n")
	const line = "cast balls.csv --gazes gazes.csv --box 0,0,0,4,4,4 --walls periodic,a"
	ends := succeed(t, line)
	expectTable(t, strings.Join(strings.SplitAfter(ends.out, "\n")[:3], ""), 1e-6,
		"end,distance,transmittance,x,y,z,shape,index,group",
		`blocked,2.5,0,2,2,2.5,ellipsoid,1,"rock, big"`,
		"range,4.25,0.25,1.25,2,1,,,")
	hits := succeed(t, line+" --hits")
	expectTable(t, hits.out, 1e-6,
		"gaze,distance,length,transmittance,x,y,z,shape,index,group",
		"0,0.5,1,0.25,2,2,0.5,ellipsoid,0,veil",
		`0,2.5,1,0,2,2,2.5,ellipsoid,1,"rock, big"`,
		"1,0.5,1,0.25,1.5,2,1,ellipsoid,0,veil")
	for _, r := range []result{ends, hits} {
		expectMention(t, r.err, "1 invalid, 1 blocked, 1 range, 1 trapped, 1 outside")
		expectMention(t, r.err, "warning: 1 gaze ran out of wall crossings")
	}
}

func TestAFittedBoxKeepsAMeshThatLiesOnItsCeiling(t *testing.T) {
	inFolder(t, "roof.obj", "v 0 300 0\nv 400 300 0\nv 0 300 -400\nf 1 2 3\n", "gazes.csv", "x,y,z,dx,dy,dz\n1,1,0,0,0,1\n")
	r := succeed(t, "cast roof.obj --up y --scale 0.01 --gazes gazes.csv")
	expectTable(t, r.out, 1e-6, "end,distance,transmittance,x,y,z,shape,index", "blocked,3,0,1,1,3,triangle,0")
}

func TestNormalsFaceTheGaze(t *testing.T) {
	inFolder(t, "ball.csv", "x,y,z,r\n2,2,2,1\n", "gazes.csv", "x,y,z,dx,dy,dz\n2.6,2,0,0,0,1\n2.6,2,0,0,1,0\n")
	const line = "cast ball.csv --gazes gazes.csv --box 0,0,0,4,4,4 --normals"
	expectTable(t, succeed(t, line).out, 1e-6,
		"end,distance,transmittance,x,y,z,shape,index,nx,ny,nz",
		"blocked,1.2,0,2.6,2,1.2,ellipsoid,0,0.6,0,-0.8",
		"side,2,1,2.6,4,0,,,,,")
	expectTable(t, succeed(t, line+" --hits").out, 1e-6,
		"gaze,distance,length,transmittance,x,y,z,shape,index,nx,ny,nz",
		"0,1.2,1.6,0,2.6,2,1.2,ellipsoid,0,0.6,0,-0.8")
}
