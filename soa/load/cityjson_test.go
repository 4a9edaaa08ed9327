package load_test

import (
	"math"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
)

const (
	cityHeader = `"type":"CityJSON","version":"2.0","transform":{"scale":[0.5,0.5,2],"translate":[85000,446000,1]},
"metadata":{"referenceSystem":"https://www.opengis.net/def/crs/EPSG/0/7415"}`

	// A house with a footprint of its own, and a part: a roof with a hole, or in more detail a solid with a wall too.
	cityHouse = `"CityObjects":{
"house":{"type":"Building","children":["wing"],"geometry":[{"type":"MultiSurface","lod":"0","boundaries":[[[0,1,2]]]}]},
"wing":{"type":"BuildingPart","parents":["house"],"geometry":[
 {"type":"MultiSurface","lod":"1.2","boundaries":[[[0,1,2,3]]]},
 {"type":"Solid","lod":"2.2","boundaries":[[[[0,1,2,3],[4,5,6,7]],[[0,8,1]],[[1,9,2]]]],
  "semantics":{"surfaces":[{"type":"RoofSurface"},{"type":"WallSurface"}],"values":[[0,1,null]]}}]}},
"vertices":[[0,0,1],[8,0,1],[8,8,1],[0,8,1],[2,2,1],[2,4,1],[4,4,1],[4,2,1],[0,0,0],[8,0,0]]`

	city         = "{" + cityHeader + "," + cityHouse + "}"
	citySequence = "{" + cityHeader + `,"CityObjects":{},"vertices":[]}` + "\n" + `{"type":"CityJSONFeature","id":"house",` + cityHouse + "}\n"

	cityTrees = `{"type":"CityJSON","version":"1.0","vertices":[[10,0,0],[20,0,0],[30,0,0]],"CityObjects":{
"a":{"type":"SolitaryVegetationObject","geometry":[{"type":"GeometryInstance","template":0,"boundaries":[0],"transformationMatrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}]},
"b":{"type":"SolitaryVegetationObject","geometry":[{"type":"GeometryInstance","template":0,"boundaries":[1],"transformationMatrix":[0,-2,0,0,2,0,0,0,0,0,2,5,0,0,0,1]}]},
"c":{"type":"SolitaryVegetationObject","geometry":[{"type":"GeometryInstance","template":0,"boundaries":[2],"transformationMatrix":[3,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}]}},
"geometry-templates":{"templates":[{"type":"MultiSurface","lod":2,"boundaries":[[[0,1,2]]]}],"vertices-templates":[[0,0,1],[2,0,1],[0,1,1]]}}`
)

// areas sums those of a scene's own triangles by group and surface.
func areas(s *load.Scene) map[string]float64 {
	sums, t := map[string]float64{}, &s.Triangles
	for row := range t.Len() {
		a, b, c := t.A.At(row), t.B.At(row), t.C.At(row)
		u, v := vec(b.X-a.X, b.Y-a.Y, b.Z-a.Z), vec(c.X-a.X, c.Y-a.Y, c.Z-a.Z)
		label := strings.TrimSpace(s.Group(soa.Triangle, row) + " " + s.Surface(soa.Triangle, row))
		sums[label] += math.Hypot(math.Hypot(u.Y*v.Z-u.Z*v.Y, u.Z*v.X-u.X*v.Z), u.X*v.Y-u.Y*v.X) / 2
	}
	return sums
}

func TestCityJSONAndItsSequenceGiveTheFinestLevelByBuilding(t *testing.T) {
	for _, content := range []string{city, citySequence, "\xef\xbb\xbf" + city, gzipped(citySequence)} {
		scene := mustReadScene(t, load.Options{}, content)
		expect(t, map[string]float64{"house roof": 15, "house wall": 4, "house": 4}, areas(scene))
		expect(t, []float64{85000, 446004, 3}, []float64{scene.Box.X.Min, scene.Box.Y.Max, scene.Box.Z.Max})
		if code := scene.CoordinateSystem.EPSG(); code != 28992 || scene.Site.DegreesFrom(52, 4.37) > 0.4 {
			t.Errorf("the model is in EPSG:%d, at %v; want the Dutch grid, at Delft", code, scene.Site)
		}
	}
}

func TestALevelOfDetailCanBeChosen(t *testing.T) {
	expect(t, map[string]float64{"house": 16}, areas(mustReadScene(t, load.Options{LOD: "1"}, city)))
	_, err := readScene(t.Context(), load.Options{LOD: "3"}, city)
	expectError(t, err, "no object has the level of detail 3; the file has 0, 1.2, 2.2")
	_, err = readScene(t.Context(), load.Options{LOD: "2"}, ball)
	expectError(t, err, "applies to CityJSON")
}

func TestTemplatesArePlacingsUnlessTheyAreStretched(t *testing.T) {
	scene := mustReadScene(t, load.Options{}, cityTrees)
	_, group, _ := scene.Placed(1)
	x, _, _ := scene.Placings.Rotation[1].Axes()
	expect(t, []any{2, "b", vec(20, 0, 5), 2.0, vec(0, 1, 0)}, []any{scene.Placings.Len(), group, scene.Placings.At.At(1), scene.Placings.Scale[1], x})
	expect(t, map[string]float64{"c": 3}, areas(scene))
	expect(t, 1+4+3.0, mustDescribe(t, cityTrees).Area)
}

func TestFaultyCityJSONIsRefusedByItsCause(t *testing.T) {
	changed := func(from, to string) string { return strings.Replace(city, from, to, 1) }
	expectRefused(t, "a.city.json", map[string]string{
		city[:len(city)/2]:                  "the file is cut short",
		citySequence[:len(citySequence)-9]:  "part 2 of the sequence: the file is cut short",
		changed(`"2.0"`, `"0.9"`):           `it is CityJSON "0.9"`,
		changed("[0,8,1]],", "[0,80,1]],"):  `the city object "wing": a face uses vertex 80, but there are 10`,
		changed("[0,1,null]", "[0,2,null]"): `the city object "wing": a face is of the semantic surface 2`,
		changed(`"Solid"`, `"MultiSolid"`):  `the city object "wing": its boundaries are not whole numbers, nested`,
		changed("0/7415", "0/4979"):         "the model is in EPSG:4979, which is no flat map",
		changed("[0.5,0.5,2]", "[0.5]"):     "the transform needs",

		`{"type":"CityJSONFeature",` + cityHouse + "}": "the sequence lacks its first line",
	})
}

func FuzzCityJSONCanBeBuilt(f *testing.F) { fuzzScene(f, "a.city.json", city, citySequence, cityTrees) }
