package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/soa/load"
)

func described(t *testing.T, path string) *load.Description {
	t.Helper()
	d, err := load.Describe(t.Context(), path, load.Source{})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func onSphere(rng *rand.Rand) (x, y, z float64) {
	return rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()
}

func TestAScanOfAKnownCanopyGivesItsLeafAreaBack(t *testing.T) {
	const leaves, radius, pulses = 20_000, 0.04, 60_000
	rng := rand.New(rand.NewPCG(1, 2))
	canopy := []byte("x,y,z,nx,ny,nz,r\n")
	for range leaves { // denser towards the top
		nx, ny, nz := onSphere(rng)
		canopy = fmt.Appendf(canopy, "%.4f,%.4f,%.4f,%.3f,%.3f,%.3f,%g\n", 1+8*rng.Float64(), 1+8*rng.Float64(), 3+4*math.Sqrt(rng.Float64()), nx, ny, nz, radius)
	}
	for flags, fire := range map[string]func(share float64) [6]float64{
		"": func(float64) [6]float64 { return [6]float64{10 * rng.Float64(), 10 * rng.Float64(), 9, 0, 0, -1} },
		"--scanner 5.2,4.9,0.5": func(float64) [6]float64 {
			x, y, z := onSphere(rng)
			return [6]float64{5.2, 4.9, 0.5, x, y, math.Abs(z)}
		},
		"--trajectory path.csv": func(share float64) [6]float64 {
			x, y, z := onSphere(rng)
			return [6]float64{1 + 8*share, 5, 1.5, x, y, math.Abs(z) - 0.1}
		},
	} {
		gazes := []byte("x,y,z,dx,dy,dz\n")
		for pulse := range pulses {
			g := fire(float64(pulse) / pulses)
			gazes = fmt.Appendf(gazes, "%g,%g,%g,%g,%g,%g\n", g[0], g[1], g[2], g[3], g[4], g[5])
		}
		inFolder(t, "canopy.csv", string(canopy), "gazes.csv", string(gazes), "path.csv", fmt.Sprintf("time,x,y,z\n0,1,5,1.5\n%d,9,5,1.5\n", pulses))
		var scan []byte
		for row, line := range strings.Split(strings.TrimSpace(succeed(t, "cast canopy.csv --box 0,0,0,10,10,10 --gazes gazes.csv").out), "\n") {
			scan = fmt.Appendf(scan, "%s,%s\n", line, strings.Replace(fmt.Sprint(row-1), "-1", "time", 1))
		}
		if err := os.WriteFile("scan.csv", scan, 0o600); err != nil {
			t.Fatal(err)
		}
		succeed(t, "voxelize scan.csv --cell 1 --box 0,0,0,10,10,10 -o leaves.vox -o leaves.csv "+flags)
		got, want := described(t, "leaves.vox").Area, leaves*math.Pi*radius*radius
		t.Logf("%q: %.4f of the leaf area", flags, got/want)
		if math.Abs(got/want-1) > 0.05 || described(t, "leaves.csv").Area != got {
			t.Errorf("%q: the leaf area is %g, and %g as a table; want %g", flags, got, described(t, "leaves.csv").Area, want)
		}
	}
}

const fewPoints = "x,y,z,classification,number_of_returns,gps_time\n10.5,20.5,2.5,1,2,5\n10.5,20.5,1,2,2,5\n11.5,20.5,1.5,2,1,6\n"

func TestVoxelsAreListedWithTheirPulsesAndTheirGround(t *testing.T) {
	inFolder(t, "a.csv", fewPoints)
	expectTable(t, succeed(t, "voxelize a.csv --cell 1 -o - -o ground.asc").out, 1e-6, "x,y,z,lad,pulses,ground,cell_x,cell_y,cell_z",
		"10.5,20.5,1.5,0,0.5,1,1,1,1", "11.5,20.5,1.5,0,1,1.5,1,1,1", fmt.Sprintf("10.5,20.5,2.5,%g,1,1,1,1,1", -2*math.Log(0.75/1.25)), "11.5,20.5,2.5,0,1,1.5,1,1,1")
	expectMention(t, contentOf(t, "ground.asc"), "xllcorner 10\nyllcorner 20\ncellsize 1\nNODATA_value -9999\n1 1.5\n")
	const chord = (9 + 8 + 7.5) / 3
	const variance = (9*9+8*8+7.5*7.5)/3 - chord*chord
	expectTable(t, succeed(t, "voxelize a.csv a.csv --cell 2,1,9 --box 8,20,0,12,21,9 --returns equal").out, 1e-6, "x,y,z,lad,pulses,ground,cell_x,cell_y,cell_z",
		"9,20.5,4.5,,0,1.25,2,1,9", fmt.Sprintf("11,20.5,4.5,%g,6,1.25,2,1,9", 2*chord/variance*(math.Pow(4.5/6.5, -variance/chord/chord)-1)))
}

func TestScansThatCannotGiveVoxelsAreRefused(t *testing.T) {
	inFolder(t, "a.csv", fewPoints, "bare.csv", "x,y,z\n1,2,3\n", "late.csv", "time,x,y,z\n100,0,0,9\n200,5,0,9\n", "short.csv", "time,x,y,z\n0,0,0,9\n5,5,0,9\n")
	for line, want := range map[string]string{
		"a.csv":                                   "--cell",
		"a.csv --cell 1,2":                        "one positive number, or three",
		"a.csv --cell 1e-6":                       "choose a larger --cell",
		"a.csv --cell 1 --box 0,0,5,5":            "no pulse enters the box",
		"a.csv --cell 1 --trajectory late.csv":    "no point is from then",
		"bare.csv --cell 1 --trajectory late.csv": "no GPS time",
		"bare.csv --cell 1 -o ground.tif":         "classed as ground",

		"a.csv --cell 1 --scanner 0,0,0 --scanner 1,1,1": "once for each",
	} {
		r := launch(t.Context(), "voxelize "+line)
		if expectMention(t, r.err, want); r.status == 0 {
			t.Errorf("%s went well", line)
		}
	}
	expectMention(t, succeed(t, "voxelize a.csv --cell 1 --trajectory short.csv").err, "1 return from before or after the trajectory")
	expectMention(t, succeed(t, "voxelize a.csv --cell 1 --scanner 9,20,0").err, "no pulses that reached the sky")
}
