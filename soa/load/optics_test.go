package load_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
)

func sourceOf(files map[string]string) load.Source {
	return load.Source{Open: func(path string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(files[path])), nil }}
}

// opticsIn takes the names of a scene and of optics among some files.
func opticsIn(t *testing.T, files map[string]string, scene string, names ...string) (*load.Scene, *soa.Optics, []string) {
	t.Helper()
	s, err := load.ReadScene(t.Context(), strings.Fields(scene), load.Options{Source: sourceOf(files)})
	if err != nil {
		t.Fatal(err)
	}
	read, err := load.ReadOptics(t.Context(), names, sourceOf(files))
	if err != nil {
		t.Fatal(err)
	}
	optics, warnings := read.For(s, 0.25)
	if err := optics.Validate(); err != nil {
		t.Fatal(err)
	}
	return s, optics, append(read.Warnings, warnings...)
}

func materialOf(o *soa.Optics, placing int, shape soa.Shape, index int) soa.Material {
	return o.Materials[o.MaterialOf(placing, shape, index)]
}

const twoMaterials = "v 0 0 0\nv 1 0 0\nv 0 1 0\ng plant\nusemtl bark\nf 1 2 3\nusemtl green leaf\nf 1 2 3\n"

func TestTheLastRowThatMatchesWinsInEachBand(t *testing.T) {
	files := map[string]string{
		"a.obj":      twoMaterials,
		"trees.csv":  "x,y,h_m,hbase_m,crown_radius,dbh_cm,species\n0,0,9,3,2,30,oak\n5,0,9,3,2,30,fir\n",
		"more.csv":   "x1,y1,z1,x2,y2,z2,x3,y3,z3\n0,0,0,1,0,0,0,1,0\n",
		"placed.csv": "file,x,y,z,group\na.obj,0,0,0,\na.obj,1,0,0,dead\n",
		"o.csv": "group,band,reflectance,transmittance\n*,par,0.1,\n*n le*,par,0.2,0.1\noak,nir,0.4,0.4\ntrunk,NIR,0.3,0\n" +
			"floor,nir,0.5,0\ndead,nir,0.6,0\nbirch,par,0,0\n",
	}
	_, o, warnings := opticsIn(t, files, "a.obj more.csv trees.csv placed.csv", "o.csv")
	expect(t, []float64{0.25, 0.5}, o.Floor)
	for _, c := range []struct {
		placing int
		shape   soa.Shape
		index   int
		want    []float64
	}{
		{-1, soa.Triangle, 0, []float64{0.1, 0}}, {-1, soa.Triangle, 1, []float64{0.2, 0}}, {-1, soa.Triangle, 2, []float64{0.1, 0}},
		{-1, soa.Crown, 0, []float64{0.1, 0.4}}, {-1, soa.Crown, 1, []float64{0.1, 0}}, {-1, soa.Cone, 0, []float64{0.1, 0.3}},
		{0, soa.Triangle, 1, []float64{0.2, 0}}, {1, soa.Triangle, 1, []float64{0.2, 0.6}},
	} {
		expect(t, c.want, materialOf(o, c.placing, c.shape, c.index).Reflectance)
	}
	expectWarning(t, "birch", warnings, `optics of "birch" match nothing`)
}

const caribuOptics = "#format e : tige, feuille sup, feuille inf\nn 2\ns d 0.15\ne d 0.10  d 0.11 0.05  d 0.12 0.05\ne d -1 d 0.4 0.4 d 0.4 0.4\n"

func TestCaribusLabelsGiveOrgansAndFindTheirOptics(t *testing.T) {
	const corners = " 3 0 0 0 1 0 0 0 1 0\n"
	files := map[string]string{"par.opt": caribuOptics, "a.obj": twoMaterials}
	for _, label := range []string{"100007000001", "100007002013", "200001001001", "000000000001", "7"} {
		files["a.can"] += "p 1 " + label + corners
	}
	scene, o, warnings := opticsIn(t, files, "a.can", "par.opt")
	expectWarning(t, "a .can", warnings, "")
	expect(t, []float64{0.15}, o.Floor)
	for row, want := range [][3]float64{{0.1, 0.1, 0}, {0.11, 0.12, 0.05}, {0.4, 0.4, 0.4}, {0.15, 0.15, 0}, {}} {
		m := materialOf(o, -1, soa.Triangle, row)
		expect(t, want, [3]float64{m.Reflectance[0], m.BackReflectance[0], m.Transmittance[0]})
	}
	organ, _ := scene.Organ(soa.Triangle, 1)
	expect(t, load.Organ{Label: "100007002000", Plant: 7, Leaf: 2}, organ)
	if _, is := scene.Organ(soa.Triangle, 4); is || scene.Group(soa.Triangle, 1) != "100007002013" {
		t.Error("a short label is an organ, or a group has changed")
	}
	_, _, warnings = opticsIn(t, files, "a.obj", "par.opt")
	expectWarning(t, "an .obj", warnings, "an .opt matches nothing")
}

func TestBadOpticsAreRefused(t *testing.T) {
	const header = "group,band,reflectance,transmittance,back_reflectance\n"
	expectRefusals(t, func(ctx context.Context, path string, from load.Source) (*load.Optics, error) {
		return load.ReadOptics(ctx, []string{path}, from)
	}, map[string]string{
		header + "*,par,45,40,\n":       "line 2: reflectance and transmittance add up to 85",
		header + "*,par,0.1,0.5,0.6\n":  "line 2: reflectance and transmittance add up to 1.1",
		header + "*,par,-0.1,0,\n":      "line 2: reflectance is -0.1",
		header + "*,=1+1,0.1,0,\n":      `line 2: the band is "=1+1"`,
		"group,reflectance\nleaf,0.1\n": "line 1: the header",
	})
	for content, want := range map[string]string{"n 2\ns d 0.1\ne d 0.1 d 0.1 0.1 d 0.1 0.1\n": "cut short", "n 1\ne s 0.1\n": "line 2", "e d 0 d -1 0 d 0 0": "negative"} {
		_, err := load.ReadOptics(t.Context(), []string{"par.opt"}, sourceOf(map[string]string{"par.opt": content}))
		expectError(t, err, want)
	}
}

func TestAColumnOfReflectanceInASceneIsWarnedOf(t *testing.T) {
	expectWarning(t, "reflect", mustReadScene(t, load.Options{}, "x,y,z,r,reflect\n0,0,0,1,0.4\n").Warnings, "not used here")
}

func FuzzOpticsSuitTheEngine(f *testing.F) {
	f.Add(caribuOptics)
	f.Add("group,band,reflectance,transmittance\n*a*,par,0.1,0.2\nfloor,nir,1,\n")
	scene, err := readNamed(f.Context(), "a.obj", twoMaterials)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range []string{"a.csv", "a.opt"} {
			if read, err := load.ReadOptics(t.Context(), []string{name}, sourceOf(map[string]string{name: content})); err == nil {
				optics, _ := read.For(scene, 0)
				expectNoLateRefusal(t, optics.Validate())
			}
		}
	})
}
