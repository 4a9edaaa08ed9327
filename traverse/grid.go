package traverse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Tolerance is how near a point must be to a surface or a wall to be on it, as a share of the box's
// longest side, unless [Options.Tolerance] says otherwise. A gaze that skims the surface it starts on
// is clear of it after 1000 times as much. Objects are placed to about a thousandth of the tolerance.
const Tolerance = frame.Tolerance

// FinestTolerance is the least share of the box's longest side that [Options.Tolerance] may be.
const FinestTolerance = 1e-7

const defaultWallBudget = 10_000

// Grid is a scene made ready for gazes. Its answers never change, and it serves any number of goroutines.
type Grid struct {
	index   *accel.Tree
	singles *sync.Pool // of *trace.Single; shared with the grids that are made from this one
	world   *world     // nil unless [Grid.With] made the grid
}

// A world is the memory that [Grid.With] reuses.
type world struct {
	placer     accel.Placer
	prototypes []*accel.Tree
	shared     atomic.Bool // another grid reads it
}

// Build checks a scene and indexes it within a box, in time and memory that grow in step with the
// number of objects. The grid keeps no reference to the scene. An error names the faulty row.
//
// A shape may have 2^30 objects, and a raster as many cells. Objects may reach 1e9 box lengths away.
// Those of one shape may together lie in 2^22 images of a periodic box, beyond eight each, and so may
// the rasters; one raster may lie in 1,024. The voxels may hold about 2^31 entries. More is refused
// before it is allocated.
func Build(ctx context.Context, scene *soa.Scene, box boundary.Box, opts Options) (*Grid, error) {
	switch {
	case scene == nil:
		return nil, errors.New("the scene is nil")
	case opts.Workers < 0 || opts.WallBudget < 0:
		return nil, fmt.Errorf("options: Workers is %d and WallBudget %d; neither may be negative", opts.Workers, opts.WallBudget)
	case opts.Voxels < 0 || opts.Voxels > mostForcedCells:
		return nil, fmt.Errorf("options: Voxels is %d; it must be from 0 to %d", opts.Voxels, mostForcedCells)
	}
	g, err := build(ctx, scene, box, opts, opts.Voxels)
	if err != nil || scene.Placings.Len()+len(scene.Placings.At.Y)+len(scene.Placings.At.Z) == 0 {
		return g, err
	}
	return g.place(ctx, scene, opts)
}

// build leaves out the placings. Voxels is as in [accel.Build].
func build(ctx context.Context, scene *soa.Scene, box boundary.Box, opts Options, voxels int) (*Grid, error) {
	if err := box.Validate(); err != nil {
		return nil, err
	}
	f := frame.New(box, cmp.Or(opts.WallBudget, defaultWallBudget))
	if longest := f.Longest / f.Metric; opts.Tolerance != 0 {
		if !(opts.Tolerance >= FinestTolerance*longest && opts.Tolerance <= longest/100) {
			return nil, fmt.Errorf("options: the tolerance is %g; in a box %.6g long it must be from %.3g to %.3g",
				opts.Tolerance, longest, FinestTolerance*longest, longest/100)
		}
		f.Tol = opts.Tolerance * f.Metric
	}
	objects, err := geom.New(ctx, scene, f, opts.Workers)
	if err != nil {
		return nil, err
	}
	index, err := accel.Build(ctx, objects, voxels, opts.Workers)
	if err != nil {
		return nil, err
	}
	return &Grid{index: index, singles: new(sync.Pool)}, nil
}

const mostForcedCells = 512

// Box returns the walls.
func (g *Grid) Box() boundary.Box { return g.index.Box }

// Tolerance returns how near a point must be to a surface or a wall to be on it, as a length.
func (g *Grid) Tolerance() float64 { return g.index.Tol / g.index.Metric }

// Bytes returns the memory that the grid holds, with what it shares. It does not count what is added on first use: the turned
// and joined copies of height fields that a watch sweeps, and the index of [Grid.CastFrom].
func (g *Grid) Bytes() int64 { return g.index.Bytes() }

// Kernel names the code that runs the hot loops on this machine, for reports: "portable", or an
// instruction set such as "avx2" or "neon". It never changes a result.
func Kernel() string { return kernel.Name() }
