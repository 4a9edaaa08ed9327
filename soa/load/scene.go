package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/mesh"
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

	// Open, if set, stands in for the file system, to read from memory or from an archive.
	Open func(path string) (io.ReadCloser, error)
}

// Scene is what a set of files holds, and a box for it.
//
// Objects keep the order of the files and of their rows. A face of n corners is n-2 triangles.
// A tree is a crown, and a cone for its trunk if its table has diameters.
type Scene struct {
	soa.Scene
	Box boundary.Box

	// CoordinateSystem is that of the first surface raster that states one, or nil.
	CoordinateSystem *CoordinateSystem

	// Warnings are likely slips that did not stop the reading.
	Warnings []string

	groups map[soa.Shape][]groupRun
	order  []objectRun
	trees  []tree // one per crown
}

// ReadScene reads files into one scene. The end of a name, in any letter case, tells the format:
// .obj, .ply and .can are meshes, .asc, .tif and .tiff surfaces, .vox voxels, and others are tables.
// A file that holds no object is an error.
func ReadScene(ctx context.Context, paths []string, opts Options) (*Scene, error) {
	if !(opts.Scale >= 0) || math.IsInf(opts.Scale, 0) {
		return nil, fmt.Errorf("the scale is %g; it must be positive and finite", opts.Scale)
	}
	opts.Scale = cmp.Or(opts.Scale, 1)
	isMesh := func(path string) bool { return meshReaderFor(path) != nil }
	if (opts.YUp || opts.Scale != 1) && !slices.ContainsFunc(paths, isMesh) {
		return nil, errors.New("a scale or an up axis applies to meshes, and the scene has none")
	}
	b := &builder{Scene: &Scene{groups: map[soa.Shape][]groupRun{}}, Options: opts}
	for _, path := range paths {
		if err := b.read(path, func(content string) ([]string, error) { return b.add(ctx, path, content) }); err != nil {
			return nil, err
		}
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
}

func (b *builder) read(path string, parse func(content string) (warnings []string, err error)) error {
	warnings, err := readFile(b.Open, path, parse)
	b.Warnings = append(b.Warnings, warnings...)
	return err
}

func (b *builder) warnf(format string, args ...any) {
	b.Warnings = append(b.Warnings, fmt.Sprintf(format, args...))
}

func (b *builder) add(ctx context.Context, path, content string) (warnings []string, err error) {
	switch read := meshReaderFor(path); {
	case read != nil:
		return nil, b.addMesh(ctx, read, content)
	case isRaster(path):
		return b.addSurface(ctx, path, content)
	case extension(path) == ".vox":
		return b.addVoxels(ctx, content)
	}
	return b.addTable(ctx, content)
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

type meshReader func(ctx context.Context, content string) (*mesh.Mesh, error)

func meshReaderFor(path string) meshReader {
	switch extension(path) {
	case ".obj":
		return mesh.ReadOBJ
	case ".ply":
		return mesh.ReadPLY
	case ".can":
		return mesh.ReadCAN
	}
	return nil
}

func (b *builder) addMesh(ctx context.Context, read meshReader, content string) error {
	m, err := read(ctx, content)
	if err != nil {
		return err
	}
	count := m.Len()
	if count == 0 {
		return errors.New("the file has no faces")
	}
	m.Move(func(v soa.Vec) soa.Vec {
		if b.YUp {
			v.Y, v.Z = 0-v.Z, v.Y // not -v.Z, which would make a negative zero
		}
		return soa.Vec{X: v.X * b.Scale, Y: v.Y * b.Scale, Z: v.Z * b.Scale}
	})
	for _, c := range []*soa.Vecs{&b.Triangles.A, &b.Triangles.B, &b.Triangles.C} {
		c.X, c.Y, c.Z = slices.Grow(c.X, count), slices.Grow(c.Y, count), slices.Grow(c.Z, count)
	}
	b.list(soa.Triangle, b.Triangles.Len(), b.Triangles.Len()+count)
	return m.Triangles(ctx, func(p, q, r soa.Vec, group string) {
		b.label(soa.Triangle, b.Triangles.Add(p, q, r), group)
	})
}
