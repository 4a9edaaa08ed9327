package load_test

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/soa/load"
)

// square is 2 by 3, level in glTF's axes and facing up, in the order of a strip. Indices of two triangles follow.
var square = string(appendLittle(nil, []float32{0, 0, 0, 0, 0, 3, 2, 0, 0, 2, 0, 3}, []uint16{0, 1, 2, 2, 1, 3}))

const (
	indexed = `{"attributes":{"POSITION":0},"indices":1}`
	oneNode = `{"name":"roof","mesh":0}`
)

func gltfOf(uri, primitive, nodes string) string {
	return `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[` + nodes + `],"meshes":[{"primitives":[` + primitive + `]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},{"bufferView":0,"byteOffset":48,"componentType":5123,"count":6,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":60}],"buffers":[{` + uri + `"byteLength":60}]}`
}

func embedded(primitive, nodes string) string {
	return gltfOf(`"uri":"data:application/octet-stream;base64,`+base64.StdEncoding.EncodeToString([]byte(square))+`",`, primitive, nodes)
}

func glb() string {
	json := gltfOf("", indexed, oneNode)
	json += strings.Repeat(" ", -len(json)&3)
	word := func(n int) string { return string(appendLittle(nil, uint32(n))) }
	return "glTF" + word(2) + word(28+len(json)+len(square)) + word(len(json)) + "JSON" + json + word(len(square)) + "BIN\x00" + square
}

func TestEveryFormOfGLTFGivesTheSameSquareFacingUp(t *testing.T) {
	for name, files := range map[string]folder{
		"embedded": {"a.gltf": embedded(indexed, oneNode)},
		"a strip":  {"a.gltf": embedded(`{"attributes":{"POSITION":0},"mode":5}`, oneNode)},
		"GLB":      {"a.gltf": glb()},
		"beside":   {"a.gltf": gltfOf(`"uri":"my%20data.bin",`, indexed, oneNode), "./my data.bin": square},
		"mirrored": {"a.gltf": embedded(indexed, `{"name":"roof","mesh":0,"scale":[-1,1,1],"translation":[2,0,0]}`)},
	} {
		scene, err := files.read(t, load.Options{}, "a.gltf")
		if err != nil {
			t.Fatal(name, err)
		}
		expect(t, map[string]float64{"roof": 6}, areas(scene))
		expect(t, []float64{0, 2, -3, 0}, []float64{scene.Box.X.Min, scene.Box.X.Max, scene.Box.Y.Min, scene.Box.Y.Max})
		for row := range 2 {
			if a, b, c := scene.Triangles.A.At(row), scene.Triangles.B.At(row), scene.Triangles.C.At(row); (b.X-a.X)*(c.Y-a.Y) <= (b.Y-a.Y)*(c.X-a.X) {
				t.Errorf("%s: triangle %d faces down", name, row)
			}
		}
	}
}

const nested = `{"translation":[0,10,0],"scale":[2,2,2],"children":[1,2]},{"name":"a","mesh":0},
{"name":"b","mesh":0,"translation":[5,1,0],"rotation":[0,0.7071067811865476,0,0.7071067811865476]}`

func TestAMeshThatIsUsedTwiceIsPlaced(t *testing.T) {
	content := embedded(indexed, nested)
	scene := mustReadScene(t, load.Options{}, content)
	expect(t, []any{0, 2, vec(10, 0, 12)}, []any{scene.Triangles.Len(), scene.Placings.Len(), scene.Placings.At.At(1)})
	d := mustDescribe(t, content)
	expect(t, []any{48.0, []float64{0, -6, 10}, []float64{16, 4, 12}}, []any{d.Area, d.Min, d.Max})
}

func TestFaultyGLTFIsRefusedByItsCause(t *testing.T) {
	sound, binary := embedded(indexed, oneNode), glb()
	changed := func(from, to string) string { return strings.Replace(sound, from, to, 1) }
	naming := func(uri string) string { return gltfOf(`"uri":"`+uri+`",`, indexed, oneNode) }
	const outside = "a model may only name files under its own folder"
	for content, want := range map[string]string{
		binary[:len(binary)-4]:               "the file is cut short",
		sound[:len(sound)-4]:                 "the file is cut short",
		naming("../b.bin"):                   outside,
		naming("a/%2e%2e/%2e%2e/b.bin"):      outside,
		naming("/b.bin"):                     outside,
		naming(`C:\\b.bin`):                  outside,
		naming("https://example.org/b.bin"):  outside,
		changed(`"count":4`, `"count":3`):    "a face uses vertex 3, but there are 3",
		changed(`"count":4`, `"count":4000`): "do not fit in their buffer view",
		changed(`"2.0"`, `"1.0"`):            "it is glTF 1",

		embedded(indexed, `{"mesh":0,"children":[0]}`):                                      "is its own ancestor",
		changed(`"scenes"`, `"extensionsRequired":["KHR_draco_mesh_compression"],"scenes"`): `compressed with "KHR_draco_mesh_compression"`,
		changed(`"scenes"`, `"extensionsRequired":["EXT_meshopt_compression"],"scenes"`):    `compressed with "EXT_meshopt_compression"`,
	} {
		_, err := folder{"a.gltf": content}.read(t, load.Options{}, "a.gltf")
		expectError(t, err, want)
	}
}

func TestALinkCannotLeadAModelOutOfItsFolder(t *testing.T) {
	inner, outer := t.TempDir(), filepath.Join(t.TempDir(), "b.bin")
	model := filepath.Join(inner, "a.gltf")
	for path, content := range map[string]string{outer: square, model: gltfOf(`"uri":"b.bin",`, indexed, oneNode)} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(outer, filepath.Join(inner, "b.bin")); err != nil {
		t.Skip(err)
	}
	_, err := load.ReadScene(t.Context(), []string{model}, load.Options{})
	expectError(t, err, "plain files under its own folder")
}

func FuzzGLTFCanBeBuilt(f *testing.F) {
	fuzzScene(f, "a.gltf", glb(), embedded(indexed, nested), embedded(`{"attributes":{"POSITION":0},"mode":6}`, oneNode))
}
