package mesh

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/polygon"
)

type triangle struct {
	Corners [3]soa.Vec
	Group   string
}

func readTriangles(ctx context.Context, content string) (all []triangle, err error) {
	read := ReadOBJ
	switch {
	case strings.HasPrefix(content, "ply"):
		read = ReadPLY
	case strings.HasPrefix(strings.ToLower(content), "solid"):
		read = ReadSTL
	case strings.HasPrefix(content, "p "):
		read = ReadCAN
	}
	m, err := read(ctx, content)
	if err != nil {
		return nil, err
	}
	var t soa.Triangles
	starts, group := map[int]string{}, ""
	_, err = m.AppendTo(ctx, &t, func(row int, l Labels) { starts[row] = l.Group })
	for row := range t.Len() {
		if next, ok := starts[row]; ok {
			group = next
		}
		all = append(all, triangle{[3]soa.Vec{t.A.At(row), t.B.At(row), t.C.At(row)}, group})
	}
	return all, err
}

// quad is at map coordinates, which float32 would round to half a metre.
var quad = [4]soa.Vec{{X: 1, Y: 5017773.1, Z: -3}, {X: 2, Y: 5017773.1, Z: -3}, {X: 2, Y: 5017773.2, Z: -3}, {X: 1, Y: 5017773.2, Z: -3}}

const (
	quadOBJ = "v 1 5017773.1 -3\nv 2 5017773.1 -3 1\nv 2 5017773.2 -3 0.5 0.5 0.5\nv\t1 5017773.2 -3\n"

	quadHeader = " 1.0\ncomment a quad\nelement vertex 4\nproperty float x\nproperty uchar red\nproperty double y\nproperty short z\n" +
		"element face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\nend_header\n"
	quadPLY = "ply\nformat ascii" + quadHeader +
		"1 9 5017773.1 -3\n2 9 5017773.1 -3\n2 9 5017773.2 -3\n1 9 5017773.2 -3\n4 0 1 2 3 1 nan\n"

	quadSTL = "solid\nfacet normal -1.#IND nan 0\n outer loop\n  vertex 1 5017773.1 -3\n  vertex 2 5017773.1 -3\n  vertex 2 5017773.2 -3\n endloop\nendfacet\n" +
		"facet normal 0 0 1\n outer loop\n  vertex 1 5017773.1 -3\n  vertex 2 5017773.2 -3\n  vertex 1 5.0177732e+006 -3\n endloop\nendfacet\nendsolid\n"
	quadCAN = "p 0 4 1 5017773.1 -3 2 5017773.1 -3 2 5017773.2 -3 1 5017773.2 -3 # a quad\n"
)

// binarySTL promises a count of facets, and holds one with the given last coordinate.
func binarySTL(count uint32, last float32) string {
	file := binary.LittleEndian.AppendUint32([]byte("solid"+strings.Repeat(" ", 75)), count)
	file, _ = binary.Append(file, binary.LittleEndian, []float32{0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 8, last})
	return string(file) + "\x1f\x7c"
}

func TestBinarySTLMayBeginWithSolidAndBePadded(t *testing.T) {
	want := []triangle{{Corners: [3]soa.Vec{{X: 1, Y: 2, Z: 3}, {X: 4, Y: 5, Z: 6}, {X: 7, Y: 8, Z: 0.5}}}}
	for _, padding := range []string{"", "\n", strings.Repeat("\x00", 100)} {
		got, err := readTriangles(t.Context(), binarySTL(1, 0.5)+padding)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v %s", padding, err, diff)
		}
	}
}

func TestSolidsAreGroups(t *testing.T) {
	two := strings.ReplaceAll(quadSTL, "solid", "solid left leaf") + strings.Replace(quadSTL, "solid", "solid stem", 1)
	for _, content := range []string{two, strings.ReplaceAll(two, "\n", " ")} {
		got, err := readTriangles(t.Context(), content)
		if err != nil || len(got) != 4 || got[1].Group != "left leaf" || got[2].Group != "stem" {
			t.Error(got, err)
		}
	}
}

func TestEveryCutOfAnSTLIsRefused(t *testing.T) {
	for _, whole := range []string{strings.TrimSpace(quadSTL), binarySTL(1, 0)} {
		for end := len("solid"); end < len(whole); end++ {
			if _, err := ReadSTL(t.Context(), whole[:end]); !errors.Is(err, errCutShort) {
				t.Errorf("%q: %v", whole[:end], err)
			}
		}
	}
}

func binaryQuad(format string, order binary.ByteOrder, lineEnd string) string {
	var values []any
	for _, v := range quad {
		values = append(values, float32(v.X), uint8('\r'), v.Y, int16(v.Z))
	}
	file := []byte(strings.ReplaceAll("ply\nformat "+format+quadHeader, "\n", lineEnd))
	for _, value := range append(values, uint8(4), []int32{0, 1, 2, 3}, uint8(1), float32(0.5)) {
		file, _ = binary.Append(file, order, value)
	}
	return string(file)
}

func TestEverySpellingGivesTheSameTriangles(t *testing.T) {
	want := []triangle{{Corners: [3]soa.Vec{quad[0], quad[1], quad[2]}}, {Corners: [3]soa.Vec{quad[0], quad[2], quad[3]}}}
	for name, content := range map[string]string{
		"OBJ":               quadOBJ + "vn 0 0 1\nl 1 2\nf 1/1/1 2//1 3/1 4 # a quad",
		"negative indices":  "v 0 0 0\n" + quadOBJ + "f -4 -3 -2 -1\nv 0 0 0\n",
		"continued lines":   "# C:\\models\\\r\n" + quadOBJ + "f 1 2\\\r\n3 \\\r\n4\r\n",
		"face first":        "f 1 2 3 4\n" + quadOBJ,
		"STL":               quadSTL,
		"STL in upper case": strings.ToUpper(quadSTL),
		"STL with commas":   strings.ReplaceAll(quadSTL, ".", ","),
		".can":              quadCAN,
		"PLY with CR":       binaryQuad("binary_big_endian", binary.BigEndian, "\r"),
		"PLY":               quadPLY,
		"PLY with commas":   strings.ReplaceAll(quadPLY, "3.", "3,"),
		"PLY with CRLF":     strings.ReplaceAll(quadPLY, "\n", "\r\n"),
		"PLY little-endian": binaryQuad("binary_little_endian", binary.LittleEndian, "\r\n"),
		"PLY big-endian":    binaryQuad("binary_big_endian", binary.BigEndian, "\n"),
	} {
		got, err := readTriangles(t.Context(), content)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v %s", name, err, diff)
		}
	}
}

func TestFacesTakeTheLastGroupOrObject(t *testing.T) {
	all, err := readTriangles(t.Context(), quadOBJ+"f 1 2 3\no plant\nf 1 2 3\ng leaf #1\nf 1 2 3\ng\nf 1 2 3\n")
	var got []string
	for _, each := range all {
		got = append(got, each.Group)
	}
	if diff := cmp.Diff([]string{"", "plant", "leaf", "plant"}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestRefusalsNameThePlaceAndTheCause(t *testing.T) {
	whole := binaryQuad("binary_little_endian", binary.LittleEndian, "\n")
	change := func(old, with string) string { return strings.Replace(quadPLY, old, with, 1) }
	for _, c := range [][2]string{
		{quadOBJ + "f 1 2 77\nf 1 2 3\n", "line 5: a face uses vertex 77"},
		{quadOBJ + "f 1 2 -5\n", "line 5: a face uses vertex -5"},
		{quadOBJ + "f 0 1 2\n", "count from 1"},
		{quadOBJ + "f 1 2\n", "needs 3 corners"},
		{"v 1 2\n", "line 1: a vertex needs 3"},
		{"v 1 2 nan\n", `"nan"`},
		{whole[:len(whole)-9], "face 1 of 1: the file is cut short"},
		{strings.Replace(whole, "vertex 4", "vertex 2000000000", 1), "cut short"},
		{change("4 0 1 2 3", "4 0 1 2 4"), "line 17: face 1 of 1: it uses vertex 4"},
		{change("2 9 5017773.1 -3", "2 9 5017773.1"), "line 14: vertex 2 of 4: it has fewer values"},
		{change("2 9 5017773.1", "2 9 inf"), "not finite"},
		{change("face 1", "face 0"), "line 17: the file holds more than its header lists"},
		{whole + "more", "holds more than"},
		{change("vertex_indices", "corners"), "lack the list"},
		{quadOBJ + "call more.obj\n", "line 5: call"},
		{strings.Replace(quadSTL, "vertex 2", "vertex two", 1), `line 5: the coordinate "two"`},
		{strings.Replace(quadSTL, "endloop", "", 1), `line 8: "endfacet" stands where vertex or endloop belongs`},
		{binarySTL(0, 0), "long enough for 1"},
		{binarySTL(1, float32(math.NaN())), "triangle 1 of 1"},
		{change("short z", "short w"), "lack x, y or z"},
		{change("short z", "huge z"), "line 8"},
		{"ply\nformat ascii 1.0\n", "end_header"},
	} {
		if _, err := readTriangles(t.Context(), c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got %v, want %q", err, c[1])
		}
	}
}

func TestPromisesAreRefusedWithoutAllocating(t *testing.T) {
	for _, content := range []string{
		strings.Replace(quadPLY, "vertex 4", "vertex 50000000", 1),
		strings.Replace(quadPLY, "face 1", "face 9223372036854775807", 1),
		strings.Replace(binaryQuad("binary_big_endian", binary.BigEndian, "\n"), "face 1", "face 50000000", 1),
		strings.Replace(quadPLY, "face 1", "face 100000", 1) + strings.Repeat("3 0 1 2 0\n", 50_000),
		strings.Replace(binaryQuad("binary_big_endian", binary.BigEndian, "\n"), "face 1", "face 100000", 1) + strings.Repeat("\x00", 14*50_000),
		binarySTL(50_000_000, 0),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := readTriangles(t.Context(), content)
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "promises") || spent > 1<<20 {
			t.Errorf("got %v after %d bytes", err, spent)
		}
	}
}

func fuzzReader(f *testing.F, read func(context.Context, string) (*Mesh, error), seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		m, err := read(t.Context(), content)
		if err != nil {
			return
		}
		var all soa.Triangles
		if _, err := m.AppendTo(t.Context(), &all, func(int, Labels) {}); err != nil && !errors.Is(err, polygon.ErrTangled) {
			t.Fatal(err)
		}
		for row := range all.Len() {
			if size := polygon.Area(all.A.At(row), all.B.At(row), all.C.At(row)); !(size <= math.MaxFloat64) {
				t.Fatalf("triangle %d has an area of %g", row, size)
			}
		}
	})
}

func FuzzOBJ(f *testing.F) { fuzzReader(f, ReadOBJ, quadOBJ+"g a\nf 1 3 \\\n2/1 4 -1\n") }
func FuzzSTL(f *testing.F) { fuzzReader(f, ReadSTL, quadSTL, binarySTL(1, 1)) }
func FuzzCAN(f *testing.F) { fuzzReader(f, ReadCAN, quadCAN) }
func FuzzPLY(f *testing.F) {
	fuzzReader(f, ReadPLY, quadPLY, binaryQuad("binary_big_endian", binary.BigEndian, "\n"), binaryQuad("binary_little_endian", binary.LittleEndian, "\r"))
}
