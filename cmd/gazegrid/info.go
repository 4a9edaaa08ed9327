package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/output"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
	"github.com/gazegrid/gazegrid/soa/load"
)

type infoCommand struct {
	Files []string `arg:"" name:"file" help:"Meshes, rasters, voxels, point clouds or tables of any kind. - is standard input."`
	JSON  bool     `name:"json" help:"Write one JSON object for each file, a line each."`
	textFlags
}

// Run is called by kong. A file that cannot be read does not stop the others.
func (c *infoCommand) Run(ctx context.Context, con console) error {
	failed, gap := 0, ""
	for _, path := range c.Files {
		d, err := load.Describe(ctx, path, load.Source{Encoding: c.Encoding})
		switch {
		case err != nil && (len(c.Files) == 1 || ctx.Err() != nil):
			return err
		case err != nil:
			con.say(err.Error())
			failed++
			continue
		case c.JSON:
			err = json.NewEncoder(con.out).Encode(infoRecordOf(path, d))
		default:
			_, err = fmt.Fprint(con.out, gap, output.Printable(infoText(path, d)))
		}
		if gap = "\n"; err != nil {
			return err
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d files could not be read", failed, len(c.Files))
	}
	return nil
}

// infoRecord is a line of --json. What does not apply to a file is left out.
type infoRecord struct {
	File       string            `json:"file"`
	Format     string            `json:"format"`
	Kind       string            `json:"kind"`
	Min        []float64         `json:"min,omitzero"`
	Max        []float64         `json:"max,omitzero"`
	Triangles  *int              `json:"triangles,omitzero"`
	Area       *float64          `json:"area,omitzero"`
	Groups     int               `json:"groups,omitzero"`
	Points     *int              `json:"points,omitzero"`
	Cols       int               `json:"cols,omitzero"`
	Rows       int               `json:"rows,omitzero"`
	Layers     int               `json:"layers,omitzero"`
	Cell       []float64         `json:"cell,omitzero"`
	ValidCells *int              `json:"valid_cells,omitzero"`
	Used       map[string]string `json:"used,omitzero"`
	Ignored    []string          `json:"ignored,omitzero"`
	Warnings   []string          `json:"warnings"`
}

func infoRecordOf(path string, d *load.Description) infoRecord {
	r := infoRecord{
		File: path, Format: d.Format, Kind: d.Kind, Min: d.Min, Max: d.Max, Groups: d.Groups,
		Cols: d.Cols, Rows: d.Rows, Layers: d.Layers, Cell: d.Cell, Warnings: append([]string{}, d.Warnings...),
	}
	switch d.Kind {
	case "mesh", "triangles":
		r.Triangles, r.Area = &d.Triangles, &d.Area
	case "point cloud":
		r.Points = &d.Points
	case "raster":
		r.ValidCells = &d.ValidCells
	case "voxels":
		r.ValidCells, r.Area = &d.ValidCells, &d.Area
	}
	if d.Columns != nil {
		r.Used, r.Ignored = map[string]string{}, []string{}
	}
	for i, title := range d.Columns {
		if d.Meanings[i] != "" {
			r.Used[d.Meanings[i]] = title
		} else if title != "" {
			r.Ignored = append(r.Ignored, title)
		}
	}
	return r
}

func infoText(path string, d *load.Description) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s (%s)\n", path, d.Kind, d.Format)
	line := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&text, "  %-8s %s\n", name, value)
		}
	}
	r := infoRecordOf(path, d)
	line("holds", infoCounts(d))
	var sides []string
	for _, side := range d.Cell {
		sides = append(sides, rounded(side, 6))
	}
	line("cell", strings.Join(sides, " by "))
	if r.Area != nil {
		line("area", rounded(d.Area, 8))
	}
	for axis := range d.Min {
		line("xyz"[axis:axis+1], rounded(d.Min[axis], 10)+" to "+rounded(d.Max[axis], 10))
	}
	var used []string
	for i, title := range d.Columns {
		if name := d.Meanings[i]; name != "" && name != title {
			used = append(used, title+" as "+name)
		} else if name != "" {
			used = append(used, name)
		}
	}
	line("used", strings.Join(used, ", "))
	line("ignored", strings.Join(r.Ignored, ", "))
	for _, warning := range d.Warnings {
		line("warning", strings.TrimPrefix(warning, path+": "))
	}
	return text.String()
}

func infoCounts(d *load.Description) (counts string) {
	switch d.Kind {
	case "mesh":
		counts = study.Counted(d.Triangles, "triangle")
	case "point cloud":
		counts = study.Counted(d.Points, "point")
	case "raster":
		counts = fmt.Sprintf("%d by %d cells; %s with a height", d.Cols, d.Rows, study.Counted(d.ValidCells, "cell"))
	case "voxels":
		counts = fmt.Sprintf("%d by %d by %d voxels; %s with leaves", d.Cols, d.Rows, d.Layers, study.Counted(d.ValidCells, "voxel"))
	default:
		counts = study.Counted(d.Rows, "row")
	}
	if d.Groups > 0 {
		counts += " in " + study.Counted(d.Groups, "group")
	}
	return counts
}

// rounded spells a number to so many digits. Adding 0 takes the sign off a negative zero.
func rounded(value float64, digits int) string {
	return strconv.FormatFloat(value+0, 'g', digits, 64)
}
