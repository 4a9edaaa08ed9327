package load_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/soa/load"
)

func mustDescribe(t *testing.T, content string) *load.Description {
	t.Helper()
	d, err := readSaved(t, load.Describe, content)
	if err != nil {
		t.Fatalf("%q: %v", content, err)
	}
	return d
}

// lasHeader is that of version 1.minor, for 1,065 points.
func lasHeader(minor, pointFormat byte) string {
	file := append([]byte("LASF"), make([]byte, 371)...)
	file[24], file[25], file[104] = 1, minor, pointFormat
	copy(file[map[byte]int{2: 107, 4: 247}[minor]:], appendLittle(nil, uint32(1065)))
	copy(file[179:], appendLittle(nil, []float64{4, 1, 5, 2, 6, 3}))
	return string(file)
}

func TestEachFormatIsDescribed(t *testing.T) {
	low, high := []float64{1, 2, 3}, []float64{4, 5, 6}
	for content, want := range map[string]load.Description{
		"v 1 2 3\nv 4 2 3\nv 1 2 6\nv 1 5 3\nv 9 9 9\ng a\nf 1 2 3\ng b\nf 1 2 4\ng a\nf 1 3 4\n": {
			Format: "OBJ", Kind: "mesh", Min: low, Max: high, Triangles: 3, Area: 13.5, Groups: 2,
		},
		"ncols 3\nnrows 1\nxllcorner 1\nyllcorner 2\ndx 1\ndy 3\n6 -9999 3\n": {
			Format: "ESRI .asc", Kind: "raster", Min: low, Max: high, Cols: 3, Rows: 1, Cell: []float64{1, 3}, ValidCells: 2,
		},
		"VOXEL SPACE\n#min_corner: 1 2 3\n#max_corner: 4 5 6\n#split: 1 1 2\ni j k PadBVTotal\n0 0 0 2\n0 0 1 0\n": {
			Format: "AMAPVox .vox", Kind: "voxels", Min: low, Max: high, Cols: 1, Rows: 1, Layers: 2, Cell: []float64{3, 3, 1.5}, ValidCells: 1, Area: 27,
		},
		"x,y,z,Radius,note\n2.5,3.5,4.5,1.5,ripe\n": {
			Format: "table", Kind: "spheres", Min: low, Max: high, Rows: 1,
			Columns: []string{"x", "y", "z", "Radius", "note"}, Meanings: []string{"x", "y", "z", "r", ""},
		},
		"1 0 0 -1\n": {Format: "Caribu .light", Kind: "sky", Rows: 1},
	} {
		expect(t, &want, mustDescribe(t, content))
	}
	for content, format := range map[string]string{lasHeader(2, 0x83): "LAZ", lasHeader(4, 6): "LAS"} {
		got := mustDescribe(t, content)
		expect(t, []any{format, "point cloud", 1065, low, high}, []any{got.Format, got.Kind, got.Points, got.Min, got.Max})
	}
	cloud := mustDescribe(t, "v 1 5 3\nv 4 2 6\n")
	expect(t, []any{"point cloud", 2, low, high}, []any{cloud.Kind, cloud.Points, cloud.Min, cloud.Max})
}

func TestHeadersTellTheKindOfTable(t *testing.T) {
	for header, want := range map[string]string{
		"x,y,height,hbase_m,radius,angle": "trees",
		"x,y,z,nx,ny,nz,r":                "discs",
		"x,y,z,r,angle":                   "spheres",
		"x,y,z,r,heading":                 "agents",
		"x1,y1,z1,x2,y2,z2,x3,y3,z3":      "triangles",
		"x1,y1,z1,x2,y2,z2,r,dx":          "cylinders",
		"x,y,z":                           "eyes",
		"label,x,y,z,nx,ny,nz":            "eyes",
		"x1,y1,z1,x2,y2,z2":               "lines",
		"x,y,z,dx,dy,dz,range":            "gazes",
		"x,y,z,dx,dy,dz,fov":              "agents",
		"x,y,z,range":                     "agents",
		"x,y":                             "agents",
		"x,y,radius":                      "agents",
		"dx,dy,dz,weight":                 "sky",
	} {
		if got := mustDescribe(t, header+"\n1"+strings.Repeat(",1", strings.Count(header, ","))); got.Kind != want || got.Rows != 1 {
			t.Errorf("%s: got %d of %s, want %s", header, got.Rows, got.Kind, want)
		}
	}
	expectRefusals(t, load.Describe, map[string]string{
		"month,Hrad,DGratio\n1,100,0.5\n": "February is missing",
		"species,group\nfir,a\n":          "line 1: the header names no shape",
		lasHeader(4, 6)[:300]:             "the file is cut short",
	})
}

func TestRasterInDegreesIsDescribedWithAdvice(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"dem.asc.gz": gzipped("ncols 2\nnrows 1\nxllcorner 6\nyllcorner 49\ncellsize 0.5\n100 200\n"),
		"dem.prj":    `GEOGCS["GCS_WGS_1984",UNIT["Degree",0.0174532925199433]]`,
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := load.Describe(t.Context(), "dem.asc.gz", load.Source{})
	if err != nil || got.Max[0] != 7 || !strings.Contains(strings.Join(got.Warnings, ""), `EPSG:32632 -r bilinear "/vsigzip/dem.asc.gz"`) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func FuzzDescribe(f *testing.F) {
	for _, content := range sceneFiles {
		f.Add(content)
	}
	for _, content := range []string{lasHeader(4, 6), gzipped(oneTriangle), "1 0 0 -1\n", "x,y,z,dx,dy,dz\n1,2,3,4,5,6\n", "x,y,heading\n1,2,3\n"} {
		f.Add(content)
	}
	path := filepath.Join(f.TempDir(), "file")
	f.Fuzz(func(t *testing.T, content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		d, err := load.Describe(t.Context(), path, load.Source{})
		if err != nil {
			if !strings.HasPrefix(err.Error(), path) {
				t.Fatalf("%v does not name the file", err)
			}
			return
		}
		if _, err := json.Marshal(d); err != nil || d.Kind == "" { // which takes only finite numbers
			t.Fatalf("%+v: %v", d, err)
		}
	})
}
