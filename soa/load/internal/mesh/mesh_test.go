package mesh

import (
	"context"
	"encoding/binary"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gazegrid/gazegrid/soa"
)

type triangle struct {
	Corners [3]soa.Vec
	Group   string
}

func readTriangles(ctx context.Context, content string) (all []triangle, err error) {
	read := ReadOBJ
	if strings.HasPrefix(content, "ply") {
		read = ReadPLY
	}
	m, err := read(ctx, content)
	if err != nil {
		return nil, err
	}
	err = m.Triangles(ctx, func(a, b, c soa.Vec, group string) { all = append(all, triangle{[3]soa.Vec{a, b, c}, group}) })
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
)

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
		"PLY":               quadPLY,
		"PLY with CRLF":     strings.ReplaceAll(quadPLY, "\n", "\r\n"),
		"PLY little-endian": binaryQuad(plyLittle, binary.LittleEndian, "\r\n"),
		"PLY big-endian":    binaryQuad(plyBig, binary.BigEndian, "\n"),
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
	whole := binaryQuad(plyLittle, binary.LittleEndian, "\n")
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
		{change("face 1", "face 0"), "point cloud"},
		{change("short z", "short w"), "lack x, y or z"},
		{change("short z", "huge z"), "line 8"},
		{"ply\nformat ascii 1.0\n", "end_header"},
	} {
		if _, err := readTriangles(t.Context(), c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got %v, want %q", err, c[1])
		}
	}
}

func FuzzMeshesGiveTheTrianglesTheyCount(f *testing.F) {
	f.Add(quadOBJ + "f 1 3 2 4 -1\n")
	f.Add(quadPLY)
	f.Add(binaryQuad(plyBig, binary.BigEndian, "\n"))
	f.Fuzz(func(t *testing.T, content string) {
		for _, read := range []func(context.Context, string) (*Mesh, error){ReadOBJ, ReadPLY} {
			m, err := read(t.Context(), content)
			if err != nil {
				continue
			}
			count := 0
			if err := m.Triangles(t.Context(), func(_, _, _ soa.Vec, _ string) { count++ }); err != nil || count != m.Len() {
				t.Fatalf("%d triangles and %v, want %d", count, err, m.Len())
			}
		}
	})
}
