package load

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/format"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// file is an input: read whole, left open, or held in memory.
type file struct {
	path, content string
	stored        *stored // if the content is only its start
	format        format.Format
	table         *Table
	raster        *soa.HeightField
	unit          float64 // as in Source
}

// parser takes in a file. Its warnings are likely mistakes that did not stop it.
type parser func(ctx context.Context, f file) (warnings []string, err error)

// nameOf returns what messages call a file.
func nameOf(path string) string {
	if path == standardInput {
		return "standard input"
	}
	return path
}

// read hands a file to parse, and puts the file's name on its error and warnings.
func (s Source) read(ctx context.Context, path string, parse parser) ([]string, error) {
	name := nameOf(path)
	f, doubt, err := s.fetch(ctx, path)
	defer f.stored.close()
	if _, named := errors.AsType[*fs.PathError](err); named {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	warnings, err := parse(ctx, f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w%s", name, err, doubt)
	}
	for i, warning := range warnings {
		warnings[i] = name + ": " + warning
	}
	return warnings, nil
}

// fetch also returns what to add to an error, if the name claims another format than the content.
func (s Source) fetch(ctx context.Context, path string) (f file, doubt string, err error) {
	if held, ok := s.Tables[path]; ok {
		return file{path: path, format: format.Table, table: &held, unit: s.LengthUnit}, "", nil
	}
	if held, ok := s.Rasters[path]; ok {
		return file{path: path, format: format.Raster, raster: &held}, "", nil
	}
	f.path, f.unit = path, s.LengthUnit
	if f.content, f.stored, err = contentOf(ctx, s.Open, path, true); err != nil {
		return f, "", err
	}
	if s.Encoding != "" && !format.IsBinary(f.content) {
		if f.content, err = text.DecodeAs(f.content, s.Encoding); err != nil {
			return f, "", err
		}
	}
	f.format, doubt, err = format.Of(path, f.content)
	return f, doubt, err
}

func (f file) openTable(known columns) (t *table.Table, err error) {
	if f.table != nil {
		t, err = f.table.open(known)
	} else {
		t, err = table.Open(f.content, known)
	}
	if err == nil {
		t.SceneUnit = f.unit
	}
	return t, err
}

// folder returns the one from which the files that this one names are found.
func (f file) folder() string {
	if f.table != nil {
		return ""
	}
	return filepath.Dir(f.path)
}
