// Package load reads scenes, eyes, gazes, skies and agents from files.
//
//	scene, err := load.ReadScene(ctx, []string{"trees.csv", "barn.obj"}, load.Options{})
//	...
//	grid, err := traverse.Build(ctx, &scene.Scene, scene.Box, traverse.Options{})
//
// Meshes are OBJ, PLY and Caribu's .can, surfaces ESRI .asc and GeoTIFF, and voxels AMAPVox's .vox.
// Everything else is a table with a header, read as people save them:
// with commas, semicolons, tabs or spaces, decimal points or commas, titles, comments and units,
// in UTF-8, UTF-16, Windows-1252 or Shift-JIS. What could mean two things is refused, and an error
// names the file, the line and the cause. docs/files.md lists the columns.
//
// Every function may be called from many goroutines, and stops early when its context ends.
package load

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// opener opens a file by name. Nil is the file system.
type opener func(path string) (io.ReadCloser, error)

// readFile hands a file's content to parse, and puts the file's name on its error and warnings.
func readFile(open opener, path string, parse func(content string) (warnings []string, err error)) ([]string, error) {
	content, err := contentOf(open, path)
	if err != nil {
		return nil, err
	}
	if err := refuseForeign(content); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	warnings, err := parse(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for i, warning := range warnings {
		warnings[i] = path + ": " + warning
	}
	return warnings, nil
}

// readTable reads a file whose columns are known beforehand, and hands its rows to fill.
func readTable(ctx context.Context, path string, required, optional columns, fill func(*table.Table, *table.Rows) error) ([]string, error) {
	return readFile(nil, path, func(content string) ([]string, error) {
		t, err := table.Open(content, slices.Concat(required, optional))
		if err != nil {
			return nil, err
		}
		rows, err := t.Read(ctx, required, optional...)
		if err != nil {
			return nil, err
		}
		return t.Warnings, fill(t, rows)
	})
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func contentOf(open opener, path string) (string, error) {
	if open == nil {
		open = func(path string) (io.ReadCloser, error) { return os.Open(path) }
	}
	file, err := open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var content strings.Builder
	if sized, ok := file.(fs.File); ok {
		if info, err := sized.Stat(); err == nil && info.Mode().IsRegular() {
			content.Grow(int(info.Size()))
		}
	}
	_, err = io.Copy(&content, file)
	return content.String(), err
}

// foreignFormats are files that people mistake for ones that are read, by their first bytes.
var foreignFormats = []struct{ magic, advice string }{
	{"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV, or unpack it"},
	{"\xd0\xcf\x11\xe0", "an Excel workbook; save the sheet as CSV"},
	{"\x1f\x8b", "compressed with gzip; unpack it"},
	{"LASF", "a point cloud, which has no surfaces to cast shade; turn it into a .vox with AMAPVox, or into a surface raster"},
}

func refuseForeign(content string) error {
	for _, format := range foreignFormats {
		if strings.HasPrefix(content, format.magic) {
			return fmt.Errorf("the file is %s", format.advice)
		}
	}
	return nil
}
