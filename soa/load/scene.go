package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/format"
	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
)

// Options tune [ReadScene]. The zero value reads the files as they are, into a box that just
// holds them.
type Options struct {
	// YUp turns meshes that were saved with Y up: x, y, z becomes x, -z, y. glTF is always turned, and CityJSON never.
	YUp bool

	// Scale multiplies the coordinates of meshes. Zero is 1. Like YUp it leaves tables alone, and
	// is an error if no file is a mesh.
	Scale float64

	// LOD is the level of detail to take from CityJSON, such as "2" or "1.3". Empty is each object's finest.
	LOD string

	// NoTrunks makes trees crowns only.
	NoTrunks bool

	// Canopy adds crowns from rasters.
	Canopy Canopy

	// Terrain are the paths of rasters that are smooth ground, as in [soa.HeightField.Smooth].
	Terrain []string

	// SurfacesAboveGround says that the other rasters hold heights above the terrain. Without terrain,
	// the first of them is the ground.
	SurfacesAboveGround bool

	// VoxelsAboveGround lifts each column of voxels by the height of the ground under it.
	VoxelsAboveGround bool

	// LeafAngles, if set, takes the place of what .vox files say, and holds for tables of voxels. It is an error if there is neither.
	LeafAngles *soa.LeafAngles

	// Top32 lets a large GeoTIFF on disk be held as [soa.HeightField.Top32], where that changes no height.
	Top32 bool

	// Memory, if positive, is the bytes that there are. A GeoTIFF that cannot fit is refused before it is unpacked.
	Memory int64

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

	// CoordinateSystem is that of the first surface raster or city model that states one, or nil.
	CoordinateSystem *CoordinateSystem

	// Site is where that system puts the rasters, or nil if that is not known.
	Site *Site

	// LengthUnit is that of all lengths, in metres.
	LengthUnit float64

	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string

	groups, ids                  labels
	materials, organs, semantics labels // of meshes
	order                        []objectRun
	trees                        []tree // one per crown
	firstPatch                   []int  // of each triangle that was cut, and then their number

	prototypes              []*Scene
	placings                []placing
	owners                  map[string]uint32
	placedGroups, placedIDs bool // whether any placing or prototype has one
}

// ReadScene reads files into one scene. A file that holds no object is an error.
func ReadScene(ctx context.Context, paths []string, opts Options) (*Scene, error) {
	if !(opts.Scale >= 0) || math.IsInf(opts.Scale, 0) {
		return nil, fmt.Errorf("the scale is %g; it must be positive and finite", opts.Scale)
	}
	if !(opts.LengthUnit >= 0) || math.IsInf(opts.LengthUnit, 0) {
		return nil, fmt.Errorf("the unit is %g m; it must be positive and finite", opts.LengthUnit)
	}
	opts.Scale = cmp.Or(opts.Scale, 1)
	b := newBuilder(opts)
	b.window = opts.windowFor(paths)
	if err := b.readAll(ctx, paths); err != nil {
		return nil, err
	}
	if (opts.YUp || opts.Scale != 1) && !b.hasMesh {
		return nil, errors.New("a scale or an up axis applies to meshes, and the scene has none")
	}
	if opts.LOD != "" && !b.hasCity {
		return nil, errors.New("a level of detail applies to CityJSON, and the scene has none")
	}
	if opts.LeafAngles != nil && !b.hasVoxels {
		return nil, errors.New("leaf angles apply to .vox files and tables of voxels, and the scene has none")
	}
	if err := cmp.Or(b.liftSurfaces(), b.liftVoxels()); err != nil {
		return nil, err
	}
	if err := b.addCanopy(ctx); err != nil {
		return nil, err
	}
	if err := b.enclose(); err != nil {
		return nil, err
	}
	scene := b.Scene
	scene.LengthUnit = b.metres()
	return scene, nil
}

// readAll adds the files in order, and then the terrain. It reads the rasters first, since they set the
// unit of the tables.
func (b *builder) readAll(ctx context.Context, paths []string) error {
	all := slices.Concat(paths, b.Terrain)
	ahead := make([]*raster.Raster, len(all))
	for i, path := range all {
		if isTerrain := i >= len(paths); isTerrain || b.holdsRaster(path) {
			err := b.read(ctx, path, func(ctx context.Context, f file) (warnings []string, err error) {
				if f.format.IsRaster() {
					ahead[i], warnings, err = b.readSurface(ctx, f)
				} else if isTerrain {
					err = errors.New("terrain must be a raster, in .asc or .tif")
				}
				return warnings, err
			})
			if err != nil {
				return err
			}
		}
	}
	for i, path := range all {
		if b.reading = nameOf(path); ahead[i] != nil {
			b.addSurface(ahead[i], i >= len(paths))
		} else if err := b.read(ctx, path, b.add); err != nil {
			return err
		}
	}
	return nil
}

// metres returns the length of the scene's unit.
func (b *builder) metres() float64 { return cmp.Or(b.Source.LengthUnit, 1) }

// builder is a scene being read.
type builder struct {
	*Scene
	Options
	surfaces                    []*raster.Raster // the first height fields
	window                      []float64        // what is read of rasters, if not all
	hasMesh, hasVoxels, hasCity bool
	reading                     string // the name of the input at hand
	stands                      []stand
	located                     *placed // the first raster that states a system
	underground                 int     // voxels, as their files say

	isPrototype      bool
	folder           string         // of the table at hand
	prototypeNumbers map[string]int // by path
	boxes            [][2]soa.Vec   // around the prototypes
	standing         []standing
}

func newBuilder(opts Options) *builder {
	return &builder{Scene: &Scene{groups: labels{}, ids: labels{}, materials: labels{}, organs: labels{}, semantics: labels{}, owners: map[string]uint32{}}, Options: opts, prototypeNumbers: map[string]int{}}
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
	case f.format.IsModel():
		return b.readModel(ctx, f)
	case f.format.IsRaster():
		r, warnings, err := b.readSurface(ctx, f)
		if err == nil {
			b.addSurface(r, false)
		}
		return warnings, err
	case f.format == format.Vox:
		return b.addVoxels(ctx, f.content)
	case f.format == format.LAS:
		return nil, errPointCloud
	case f.format == format.Opt:
		return nil, errors.New("the file is optics for Caribu, and holds no objects")
	case f.format == format.Light:
		return nil, errors.New("the file is a sky for Caribu, and holds no objects")
	}
	return b.readTable(ctx, f)
}
