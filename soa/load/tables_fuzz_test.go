package load_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sight"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// expectNoLateRefusal fails if the engine finds fault with a row, since it knows no file and no line.
// Only the engine knows how far away an object may be.
func expectNoLateRefusal(t *testing.T, err error) {
	t.Helper()
	if err != nil && !strings.Contains(err.Error(), "too far") {
		t.Errorf("the file was read, but then: %v", err)
	}
}

func fuzzScene(f *testing.F, name string, seeds ...string) {
	for _, content := range seeds {
		f.Add(content, "")
	}
	f.Add(seeds[0], inMetres+feetHigh)
	f.Fuzz(func(t *testing.T, content, projection string) {
		scene, err := folder{name: content, "a.prj": projection}.read(t, load.Options{}, name)
		if err == nil && scene.Len() < 1000 {
			_, err = traverse.Build(t.Context(), &scene.Scene, scene.Box, traverse.Options{Workers: 1})
			expectNoLateRefusal(t, err)
		}
	})
}

func FuzzTablesOfObjectsCanBeBuilt(f *testing.F) {
	fuzzScene(f, "a.csv", ball, oneTree,
		"x;y;z;rx;ry;rz;lad;transmit\n1,5;2;3;4;5;6;0,7;\n",
		"x,y,z,nx,ny,nz,r,transmit,group\n1,2,3,0,0,1e-9,1,5%,a\n",
		"x1,y1,z1,x2,y2,z2,x3,y3,z3\n1,2,3,4,5,6,7,8,0\n",
		"x,y,z,lad,cell_z\n0,0,0,1,2\n1,2,0,,2\n",
		"x1 y1 z1 x2 y2 z2 r1 r2\n0 0 0 1 1 1 0.5 0\n",
		"x,y,z,h_m,hbase_m,hmax_m,rn_m,re_m,rs_m,rw_m,crown_type\n7,8,1e3,20,10,12,1,2,4,5,8E\n")
}

func FuzzGridsCanBeBuilt(f *testing.F) {
	fuzzScene(f, "a.asc", gridOf("1 -9999 2,5"), "NCOLS 1\nNROWS 2\nxllcenter 1e3\nyllcenter 0\ndx 1\ndy 2\nnodata_value *\n*\n4\n")
}

func FuzzVoxelsCanBeBuilt(f *testing.F) { fuzzScene(f, "a.vox", scan) }

func FuzzEyesGazesSkiesAndAgentsSuitTheEngine(f *testing.F) {
	f.Add("id,x,y,z,nx,ny,nz\nA,1,2,3,0,1e-9,0\nB,1,2,3,,,\n")
	f.Add("x,y,z,dx,dy,dz,range,weight,angle,radius\n1,2,3,4,5,6,7,8,90,1\n")
	f.Add("x;y;heading (rad);fov\n1;2;0,5;90\n3;4;;\n")
	f.Add("1 0 0 -1\n0.6 4 0 -3e-2\n")
	year := "month,Hrad,DGratio\n"
	for month := range 12 {
		year += fmt.Sprintf("%d,400,0.5\n", month+1)
	}
	f.Add(year)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, content string) {
		ctx, table, light := t.Context(), filepath.Join(dir, "a.csv"), filepath.Join(dir, "a.light")
		if err := errors.Join(os.WriteFile(table, []byte(content), 0o600), os.WriteFile(light, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
		var finite [][]float64
		if e, err := load.ReadEyes(ctx, table, load.Source{}); err == nil {
			finite = append(finite, e.At.X, e.At.Y, e.At.Z, e.Normal.X, e.Normal.Y, e.Normal.Z)
		}
		if g, err := load.ReadGazes(ctx, table, load.Source{}); err == nil {
			finite = append(finite, g.From.X, g.From.Y, g.From.Z, g.Dir.X, g.Dir.Y, g.Dir.Z, g.Range)
		}
		if r, err := load.ReadRadiation(ctx, table, load.Source{}); err == nil {
			finite = append(finite, r.Total[:], r.DiffuseShare[:])
		}
		if slices.ContainsFunc(slices.Concat(finite...), func(value float64) bool { return !(math.Abs(value) <= math.MaxFloat64) }) {
			t.Errorf("not all finite: %v", finite)
		}
		for _, path := range []string{table, light} {
			if s, err := load.ReadSky(ctx, path, load.Source{}); err == nil {
				expectNoLateRefusal(t, (&sky.Sky{Dirs: s.Dirs, Weightings: []sky.Weighting{{Name: "light", Weights: s.Weights}}}).Validate())
			}
		}
		if a, err := load.ReadAgents(ctx, table, load.AgentOptions{Range: 1}); err == nil {
			agents := &sight.Agents{At: a.At, Facing: a.Facing, Range: a.Range, Angle: a.Angle, Radius: a.Radius}
			expectNoLateRefusal(t, new(sight.Finder).Find(ctx, agents, new(sight.Views), sight.Options{Workers: 1}))
		}
	})
}
