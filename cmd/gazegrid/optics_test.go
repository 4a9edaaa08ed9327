package main

import (
	"strings"
	"testing"
)

const (
	leafySheet  = "x1,y1,z1,x2,y2,z2,x3,y3,z3,group\n0,0,1,2,0,1,2,2,1,leaf\n0,0,1,2,2,1,0,2,1,leaf\n"
	leafOptics  = "group,band,reflectance,transmittance\nleaf,red,0.1,0.05\nleaf,far,0.4,0.5\nfloor,far,0.5,0\n"
	underASheet = " sheet.csv --box 0,0,0,2,2,3 --walls p,p --optics o.csv"
)

func TestBandsComeAfterTheOtherColumns(t *testing.T) {
	inFolder(t, "sheet.csv", leafySheet, "o.csv", leafOptics, "eyes.csv", "x,y,z,id\n1,1,0,a\n1,1,9,b\n")
	got := succeed(t, "sky"+underASheet+" --eyes eyes.csv --sky openness,svf")
	expectTable(t, got.out, 0.006, "x,y,z,openness,svf,id,svf_red,svf_far", "1,1,0,0,0,a,0.05,0.625", "1,1,9,,,b,,")
	expectMention(t, got.err, "standard error of 0.00")

	got = succeed(t, "absorb"+underASheet+" --by group")
	expectTable(t, got.out, 0.006, "group,objects,area,front,back,intercepted,front_red,back_red,absorbed_red,front_far,back_far,absorbed_far",
		"leaf,2,4,1,0,4,1,0,3.4,1,0.3125,0.525")
	expectMention(t, got.err, "in red, of 4 coming in, objects absorb 85.00%")
}

func TestCaribusElementsAreSummedByOrgan(t *testing.T) {
	inFolder(t, "a.can", "p 1 100003001001 3 0 0 1 1 0 1 1 1 1\np 1 100003001002 3 0 0 1 1 1 1 0 1 1\np 1 100004000001 3 2 0 1 3 0 1 3 1 1\n")
	expectTable(t, succeed(t, "absorb a.can --by group").out, 1e-6,
		"group,objects,area,front,back,intercepted,plant,organ", "100003001000,2,1,1,0,1,3,1", "100004000000,1,0.5,1,0,0.5,4,0")
}

func TestAMapTakesHundredsOfSkies(t *testing.T) {
	inFolder(t, "ball.csv", ball, "a", "dx,dy,dz,weight\n0,0,1,1\n")
	line := "sky ball.csv --map 1 --sky a" + strings.Repeat(",a", 199)
	expectMention(t, succeed(t, line).out, "light_200\n")
	expectMention(t, launch(t.Context(), line+" -o a.png").err, "200 layers")
}

func TestFlagsOfScatteringAndTimeAreChecked(t *testing.T) {
	inFolder(t, "ball.csv", ball, "o.csv", "group,band,reflectance\n*,svf,0.1\n")
	for line, want := range map[string]string{
		"sky --map 1 --albedo 0.3":                                             "--albedo goes with",
		"sky --map 1 --optics o.csv --albedo 30":                               "from 0 to 1",
		"sky --map 1 --optics o.csv --error 0":                                 "--error must be",
		"sky --map 1 --optics o.csv --sky openness":                            "no light that can be scattered",
		"sky --map 1 --optics o.csv -o o.csv":                                  "o.csv",
		"sky --map 1 --each hour":                                              "go with --sky sun",
		"sky --map 1 --sky sun --site 0,0 --each week":                         "hour, day or month",
		"sky --map 1 --sky sun --site 0,0 --each day --time 2025-01-01T00:00Z": "--time is an instant",
		"absorb --sky overcast,svf --optics o.csv":                             "two columns would be called front_svf",
	} {
		got := launch(t.Context(), line+" ball.csv")
		if expectMention(t, got.err, want); got.status == 0 {
			t.Errorf("%s succeeded", line)
		}
	}
}
