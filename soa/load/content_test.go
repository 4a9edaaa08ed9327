package load_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/soa/load"
)

func gzipped(content string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, content)
	w.Close()
	return packed.String()
}

// readNamed reads one file from memory. There is no other.
func readNamed(ctx context.Context, name, content string) (*load.Scene, error) {
	return load.ReadScene(ctx, []string{name}, load.Options{Source: load.Source{Open: func(path string) (io.ReadCloser, error) {
		if path != name {
			return nil, errors.ErrUnsupported
		}
		return io.NopCloser(strings.NewReader(content)), nil
	}}})
}

const oneTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

var sceneFiles = map[string]string{
	"a.csv": "Solid balls\nx,y,z,r\n1,2,3,4\n",
	"a.obj": "# made by hand\nmtllib a.mtl\n\no leaf\n" + oneTriangle,
	"a.ply": "ply\r\nformat ascii 1.0\r\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" +
		"element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n",
	"a.stl": "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n",
	"b.stl": "<html>" + strings.Repeat(" ", 74) + "\x01\x00\x00\x00" + strings.Repeat("\x00\x00\x80\x3f", 12) + "\x00\x00",
	"a.can": "# a leaf\np 1 100001001000 3 0 0 0 1 0 0 0 1 0\n",
	"a.asc": "NCOLS 2\nNROWS 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n",
	"a.vox": "VOXEL SPACE\n#min_corner: 0 0 0\n#max_corner: 1 1 1\n#split: 1 1 1\ni j k PadBVTotal\n0 0 0 0.5\n",
}

func TestNeitherNameNorGzipChangesWhatIsRead(t *testing.T) {
	for name, content := range sceneFiles {
		want, err := readNamed(t.Context(), name, content)
		if err != nil {
			t.Fatal(err)
		}
		half := len(content) / 2
		for _, saved := range [][2]string{
			{name + ".GZ", gzipped(content)}, {name + ".gz", content}, {name, gzipped(content[:half]) + gzipped(content[half:])},
			{"-", content}, {"-", gzipped(content)}, {"a.txt", content},
		} {
			got, err := readNamed(t.Context(), saved[0], saved[1])
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			expect(t, want.Scene, got.Scene)
		}
	}
	if _, err := readNamed(t.Context(), "a.ply", oneTriangle); err != nil {
		t.Error(err)
	}
}

func TestTablesAreNotTakenForOtherFormats(t *testing.T) {
	for _, title := range []string{"ply", "solid", "# x", "v", "ncols", "P 7", "OFF", "LASF", "voxel space", "glTF", "1 2 3 -4", "<plot 7>", "{draft}"} {
		if _, err := readNamed(t.Context(), "a.csv", title+"\nx,y,z,r\n"+strings.Repeat("1,2,3,4\n", 20)); err != nil {
			t.Errorf("%s: %v", title, err)
		}
	}
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	packed := gzipped(oneTriangle)
	for content, want := range map[string]string{
		"":                              "a.obj: the file is empty",
		gzipped("\xef\xbb\xbf\r\n"):     "a.obj: the file is empty",
		packed[:len(packed)-1]:          "cut short",
		packed[:3]:                      "cut short",
		packed[:len(packed)-1] + "\x7f": "damaged",
		gzipped(packed):                 "gzipped twice",
		"x,y,z,r\n1,2,3,4\n":            `the name says OBJ, but the file begins "x,y,z,r"`,
		"\n\n<!DOCTYPE html>\n<html>":   "a web page",
		"404: Not Found":                "error message of a download",
		"glTF\x02\x00\x00\x00":          "cut short",
		"{\n \"asset\": {}}":            "glTF 2 is read",
		"Kaydara FBX Binary  \x00":      "FBX",
		"PK\x03\x04 xl/workbook.xml":    "Excel workbook",
		"\x00\x00\x27\x0a\x00":          "shapefile",
		"1 0 0 -1\n":                    "a sky for Caribu",

		"version https://git-lfs.github.com/spec/v1\n": "git lfs pull",
		"LASF" + strings.Repeat("\x01", 400):           "point cloud, which has no surfaces to cast shade; turn it into leaf density, a .vox",
	} {
		if _, err := readNamed(t.Context(), "a.obj", content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
	if _, err := load.ReadEyes(t.Context(), t.TempDir(), load.Source{}); err == nil || !strings.Contains(err.Error(), "a directory") {
		t.Errorf("a directory: got %v", err)
	}
	expectRefusals(t, load.ReadEyes, map[string]string{oneTriangle: "it is read as OBJ, and a table belongs here"})
}

func TestLargeFilesAreRefusedInLittleMemory(t *testing.T) {
	padding := strings.Repeat("\x01", 16<<20)
	for want, content := range map[string]string{
		"grows more than": strings.Repeat(gzipped(strings.Repeat(" ", 1<<20)), 200),
		"a zip archive":   "PK\x03\x04" + padding,
		"a point cloud":   "LASF" + padding,
	} {
		path := filepath.Join(t.TempDir(), "large")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := load.ReadScene(t.Context(), []string{path}, load.Options{})
		runtime.ReadMemStats(&after)
		expectError(t, err, want)
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 12<<20 {
			t.Errorf("%s: %d bytes were allocated", want, spent)
		}
	}
}

func TestLongFilesAreReadToTheirEnd(t *testing.T) {
	stl := "BLENDER" + strings.Repeat("\x00", 73) + "\x00\x08\x00\x00" + strings.Repeat("\x00", 2048*50)
	for _, content := range []string{stl, gzipped(stl)} {
		d, err := readSaved(t, load.Describe, content)
		if err != nil || d.Triangles != 2048 {
			t.Errorf("got %+v and %v", d, err)
		}
	}
}

func TestWaitingForInputEndsWithTheContext(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close()
	ctx, cancel := context.WithCancel(t.Context())
	_, err := load.ReadScene(ctx, []string{"-"}, load.Options{Source: load.Source{Open: func(string) (io.ReadCloser, error) {
		cancel()
		return silent, nil
	}}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
