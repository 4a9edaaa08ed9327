package load

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/epw"
	"github.com/gazegrid/gazegrid/soa/load/internal/format"
	"github.com/gazegrid/gazegrid/soa/load/internal/las"
	"github.com/gazegrid/gazegrid/soa/load/internal/polygon"
	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
)

// Description is what a file holds. Fields that do not apply to its kind are zero.
type Description struct {
	// Format is for people to read, as "OBJ" or "GeoTIFF".
	Format string

	// Kind is "mesh", "raster", "voxels" or "point cloud", or what a table lists: "trees", "spheres",
	// "ellipsoids", "discs", "triangles", "cones", "cylinders", "capsules", "boxes", "blocks", "placings",
	// "eyes", "gazes", "lines", "agents", "sky", "radiation", "weather" or "optics".
	Kind string

	// Min and Max are x, y and z, or nil for a rotated raster and what has no place. They bound the
	// vertices that faces use, a raster's outer edges and valid heights, or the objects or points listed.
	Min, Max []float64

	Triangles int
	Area      float64 // of one side of the triangles, or of the leaves in voxels
	Groups    int     // how many different labels there are
	Points    int     // of a point cloud

	Cols, Rows, Layers int       // of a raster or voxels, along x, y and z. A table has Rows too
	Cell               []float64 // the sides of one
	ValidCells         int       // those with a height, or with leaves

	// Columns are the names in a table's header. Meanings has the name that each is read as, or "" if it is ignored.
	Columns, Meanings []string

	// Warnings are likely mistakes, and what stops the file from being a scene.
	Warnings []string
}

// Describe reads a file of any format, and tells from a table's header what it lists. It also takes
// point clouds and rasters that [ReadScene] refuses, such as those in degrees.
func Describe(ctx context.Context, path string, from Source) (*Description, error) {
	d := describer{builder: newBuilder(Options{Scale: 1, Source: from})}
	var err error
	if d.Warnings, err = from.read(ctx, path, d.describe); err != nil {
		return nil, err
	}
	labels := map[string]bool{}
	for _, runs := range d.groups {
		for _, run := range runs {
			labels[run.label] = true
		}
	}
	for _, p := range d.placings {
		labels[p.group] = true
	}
	delete(labels, "")
	d.Groups = len(labels)
	description := d.Description // a copy, so that the scene is let go
	return &description, nil
}

// describer reads one file into a scene of its own, as it would be read for use.
type describer struct {
	Description
	*builder
}

func (d *describer) describe(ctx context.Context, f file) (warnings []string, err error) {
	switch d.Format = string(f.format); {
	case meshReaders[f.format] != nil:
		return d.describeMesh(ctx, f)
	case f.format.IsModel():
		warnings, err = d.readModel(ctx, f)
		if d.Kind = "mesh"; err == nil {
			d.measureAll()
			d.measureTriangles()
		}
		return warnings, err
	case f.format.IsRaster():
		return d.describeRaster(ctx, f)
	case f.format == format.Vox:
		return d.describeVoxels(ctx, f)
	case f.format == format.LAS:
		return d.describeLAS(f)
	case f.format == format.Light:
		var sky Sky
		err := sky.fillFromCaribu(ctx, f.content)
		d.Kind, d.Rows = "sky", len(sky.Weights)
		return nil, err
	case f.format == format.Opt:
		var optics Optics
		warnings, err = optics.fillFromCaribu("band", f.content)
		d.Kind, d.Rows = "optics", len(optics.rules)
		return warnings, err
	case epw.Is(f.content):
		var weather Weather
		warnings, err = weather.parse(ctx, f)
		d.Format, d.Kind, d.Rows = "EPW", "weather", len(weather.Start)
		return warnings, err
	}
	return d.describeTable(ctx, f)
}

// measureAll sets the bounds to those of the scene and its eyes.
func (d *describer) measureAll() {
	for _, axis := range []soa.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		s := d.measure(ruler{along: axis})
		d.Min, d.Max = append(d.Min, s.low), append(d.Max, s.high)
	}
}

// measureTriangles counts those of a model's copies too.
func (d *describer) measureTriangles() {
	areas := map[*Scene]float64{}
	add := func(s *Scene, scale float64) {
		t := &s.Triangles
		if _, known := areas[s]; !known {
			area := 0.0
			for row := range t.Len() {
				area += polygon.Area(t.A.At(row), t.B.At(row), t.C.At(row))
			}
			areas[s] = area
		}
		d.Triangles, d.Area = d.Triangles+t.Len(), d.Area+float64(scale*scale*areas[s])
	}
	add(d.Scene, 1)
	for row := 0; row < d.Placings.Len() && d.Kind == "mesh"; row++ {
		prototype, _, _ := d.Placed(row)
		add(prototype, d.scaleOf(row))
	}
}

func (d *describer) describeMesh(ctx context.Context, f file) ([]string, error) {
	m, err := meshReaders[f.format](ctx, f.content)
	if err != nil {
		return nil, err
	}
	low, high := m.Bounds()
	d.Min, d.Max = []float64{low.X, low.Y, low.Z}, []float64{high.X, high.Y, high.Z}
	if m.Faces() == 0 && m.Vertices() > 0 {
		d.Kind, d.Points = pointCloud, m.Vertices()
		return []string{errOnlyVertices.Error()}, nil
	}
	warnings, err := d.addMesh(ctx, m)
	d.Kind = "mesh"
	d.measureTriangles()
	return warnings, err
}

const pointCloud = "point cloud"

func (d *describer) describeLAS(f file) ([]string, error) {
	h, err := las.Read(f.content)
	if h.Compressed {
		d.Format = "LAZ"
	}
	d.Kind, d.Points, d.Min, d.Max = pointCloud, h.Points, h.Min[:], h.Max[:]
	return []string{errPointCloud.Error()}, err
}

func (d *describer) describeRaster(ctx context.Context, f file) ([]string, error) {
	r, _, err := f.decodeRaster(ctx, d.Open, raster.Want{Float32: true})
	if err != nil {
		return nil, err
	}
	if err = f.fitForScene(r); err == nil && !r.CheckPlausible() {
		err = errNoHeights
	}
	if err != nil {
		r.Warnings = append(r.Warnings, err.Error())
	}
	d.Kind, d.Cols, d.Rows = "raster", r.Cols, r.Rows
	for cell := range r.Len() {
		if !math.IsNaN(r.At(cell)) {
			d.ValidCells++
		}
	}
	if r.Rotated { // its edges and cells are not known along x and y
		return r.Warnings, nil
	}
	d.Cell = []float64{r.CellX, r.CellY}
	if lowest, highest := r.Range(); d.ValidCells > 0 {
		d.Min, d.Max = []float64{r.West, r.South(), lowest}, []float64{r.East(), r.North, highest}
	}
	return r.Warnings, nil
}

func (d *describer) describeVoxels(ctx context.Context, f file) ([]string, error) {
	warnings, err := d.addVoxels(ctx, f.content)
	if err != nil {
		return nil, err
	}
	d.measureVoxels()
	return warnings, nil
}

func (d *describer) measureVoxels() {
	v := &d.VoxelBlocks[0]
	d.Kind, d.Cols, d.Rows, d.Layers, d.Cell = "voxels", v.NX, v.NY, v.NZ, []float64{v.Cell.X, v.Cell.Y, v.Cell.Z}
	for _, density := range v.LAD {
		if density > 0 {
			d.ValidCells++
			d.Area += float64(density * v.Cell.X * v.Cell.Y * v.Cell.Z)
		}
	}
	d.measureAll()
}
