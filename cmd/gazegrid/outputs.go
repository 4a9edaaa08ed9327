package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/output"
)

// The kinds of output, by their usual endings.
const (
	kindCSV  = ".csv"
	kindPNG  = ".png"
	kindSVG  = ".svg"
	kindASC  = ".asc"
	kindTIFF = ".tif"
	kindPLY  = ".ply"
	kindVox  = ".vox"
)

// kindOf goes by the ending. A device or a pipe with none takes a table.
func kindOf(path string) string {
	switch ending := strings.ToLower(filepath.Ext(path)); {
	case isStandardOutput(path), ending == "" && output.IsStream(path):
		return kindCSV
	case ending == ".tiff":
		return kindTIFF
	default:
		return ending
	}
}

func isStandardOutput(path string) bool { return path == "-" || path == "/dev/stdout" }

// isPicture reports whether an output is anything but a table.
func isPicture(path string) bool { return kindOf(path) != kindCSV }

// takes checks the outputs against the kinds that a command writes.
func (f *jobFlags) takes(kinds ...string) error {
	for i, path := range f.Output {
		switch {
		case !slices.Contains(kinds, kindOf(path)):
			return fmt.Errorf("-o %s: the name must end in %s", path, anyOf(kinds))
		case isStandardOutput(path) && slices.ContainsFunc(f.Output[:i], isStandardOutput):
			return errors.New("-o names standard output twice")
		}
	}
	return nil
}

func anyOf(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return words[0]
}

// outputs are what a job writes to. Each is nil if it was not asked for.
type outputs struct {
	table              io.Writer // all the tables as one
	rasters            []rasterFile
	pictures           []io.Writer // and meshes and voxels
	statsFile, profile io.Writer
}

func (j *job) openOutputs() (err error) {
	paths := j.flags.Output
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	for _, path := range paths {
		if err := j.openOutput(path); err != nil {
			return err
		}
	}
	if j.statsFile, err = j.create(j.flags.Stats); err != nil {
		return err
	}
	j.profile, err = j.create(j.flags.CPUProfile)
	return err
}

func (j *job) openOutput(path string) error {
	kind := kindOf(path)
	if kind == kindASC || kind == kindTIFF {
		file, err := j.createRaster(path)
		j.rasters = append(j.rasters, rasterFile{file, path})
		return err
	}
	w, err := j.create(path)
	switch {
	case kind != kindCSV:
		j.pictures = append(j.pictures, w)
	case j.table == nil:
		j.table = w
	default:
		j.table = io.MultiWriter(j.table, w)
	}
	return err
}

// create returns nil for no name.
func (j *job) create(path string) (w io.Writer, err error) {
	switch {
	case path == "":
		return nil, nil
	case !isStandardOutput(path):
		return j.files.Create(path)
	}
	if file, ok := j.out.Writer.(*os.File); ok {
		err = j.files.Inherit(standardOutputName, file)
	}
	return j.out, err
}
