package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/format"
	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
	"github.com/gazegrid/gazegrid/soa/load/internal/vox"
)

// Options tune [ReadScene]. The zero value reads the files as they are, into a box that just
// holds them.
type Options struct {
	// YUp turns meshes that were saved with Y up: x, y, z becomes x, -z, y.
	YUp bool

	// Scale multiplies the coordinates of meshes. Zero is 1. Like YUp it leaves tables alone, and
	// is an error if no file is a mesh.
	Scale float64

	// NoTrunks makes trees crowns only.
	NoTrunks bool

	// Canopy adds crowns from rasters.
	Canopy Canopy

	// LeafAngles, if set, takes the place of what .vox files say. It is an error if there is none.
	LeafAngles *soa.LeafAngles

	// Plot says how to fit the box.
	Plot Plot

	Source
}

// Scene is what a set of files holds, and a box for it.
//
// Objects keep the order of the files and of their rows. A face of n corners is n-2 triangles,
// unless it touches itself.
// A tree is a crown, and a cone for its trunk if its table has diameters.
type Scene struct {
	soa.Scene
	Box boundary.Box

	// CoordinateSystem is that of the first surface raster that states one, or nil.
	CoordinateSystem *CoordinateSystem

	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string

	groups map[soa.Shape][]groupRun
	order  []objectRun
	trees  []tree // one per crown
}

// ReadScene reads files into one scene. A file that holds no object is an error.
func ReadScene(ctx context.Context, paths []string, opts Options) (*Scene, error) {
	if !(opts.Scale >= 0) || math.IsInf(opts.Scale, 0) {
		return nil, fmt.Errorf("the scale is %g; it must be positive and finite", opts.Scale)
	}
	opts.Scale = cmp.Or(opts.Scale, 1)
	b := newBuilder(opts)
	for _, path := range paths {
		b.reading = nameOf(path)
		if err := b.read(ctx, path, b.add); err != nil {
			return nil, err
		}
	}
	if (opts.YUp || opts.Scale != 1) && !b.hasMesh {
		return nil, errors.New("a scale or an up axis applies to meshes, and the scene has none")
	}
	if opts.LeafAngles != nil && b.VoxelBlocks == nil {
		return nil, errors.New("leaf angles apply to .vox files, and the scene has none")
	}
	if err := b.addCanopy(ctx); err != nil {
		return nil, err
	}
	if err := b.enclose(); err != nil {
		return nil, err
	}
	return b.Scene, nil
}

// builder is a scene being read.
type builder struct {
	*Scene
	Options
	surfaces []*raster.Raster // the first height fields
	hasMesh  bool
	reading  string // the name of the input at hand
	stands   []stand
}

func newBuilder(opts Options) *builder {
	return &builder{Scene: &Scene{groups: map[soa.Shape][]groupRun{}}, Options: opts}
}

func (b *builder) read(ctx context.Context, path string, parse parser) error {
	warnings, err := b.Source.read(ctx, path, parse)
	b.Warnings = append(b.Warnings, warnings...)
	return err
}

func (b *builder) warnf(format string, args ...any) {
	b.Warnings = append(b.Warnings, fmt.Sprintf(format, args...))
}

func (b *builder) add(ctx context.Context, f file) (warnings []string, err error) {
	switch {
	case meshReaders[f.format] != nil:
		return b.readMesh(ctx, f)
	case f.format.IsRaster():
		return b.readSurface(ctx, f)
	case f.format == format.Vox:
		return b.addVoxels(ctx, f.content)
	case f.format == format.LAS:
		return nil, errPointCloud
	case f.format == format.Light:
		return nil, errors.New("the file is a sky for Caribu, and holds no objects")
	}
	return b.readTable(ctx, f)
}

func (b *builder) addVoxels(ctx context.Context, content string) ([]string, error) {
	block, warnings, err := vox.Read(ctx, content, b.LeafAngles)
	if err != nil {
		return nil, err
	}
	first := 0
	for i := range b.VoxelBlocks {
		first += b.VoxelBlocks[i].Len()
	}
	b.listCells(soa.Voxel, first, block.LAD, func(density float64) bool { return density > 0 })
	b.VoxelBlocks = append(b.VoxelBlocks, *block)
	return warnings, nil
}
