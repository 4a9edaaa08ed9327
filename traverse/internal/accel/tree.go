// Package accel builds the one acceleration structure: a wide bounding volume hierarchy over all
// that a scene holds, which gazes visit from near to far.
//
// A leaf is a packet of triangles or of quadrics, a raster, a placing, or a voxel grid. Grids take large
// volumes of foliage, where the integer DDA beats a tree and is several times quicker to build.
package accel

import (
	"context"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/voxel"
)

// Tree is a scene's geometry with its hierarchy.
type Tree struct {
	*geom.Geometry
	kernel.Storage
	Trees  []kernel.Storage // see [kernel.Search]
	ID     uint64           // differs from that of any other tree, also of one that had this memory before
	Leaves []Leaf
	Walls  *kernel.Walls

	// Root is over everything, and LevelRoot over all but the placings. RasterRoot is over the rasters
	// alone, for a gaze that a sweep has already taken past the rest.
	Root, LevelRoot, RasterRoot kernel.Ref

	// Sources has the geometry's sets, and then that of each raster. Packets are of the first.
	Sources []*geom.Set
	Shapes  []soa.Shape // of each source, and then of [Tree.PlacedSource]

	Grids []*voxel.Grid
	Sites []frame.Vec // of the rasters' copies

	PlacingNodes []kernel.Node
	Prototypes   []*Tree // as the geometry has them
	placingsID   uint64  // is the same in trees with the same placings, and zero without any

	AnyQuadrics, AnyGrids bool // here or in a prototype

	gridless *gridless // nil unless one would pay
}

// Leaf is a child that is neither a node nor a packet.
type Leaf struct {
	Kind   LeafKind
	Source int32
	Index  uint32
}

// LeafKind says what a leaf's index counts.
type LeafKind uint8

// The kinds.
const (
	GridLeaf   LeafKind = iota // [Tree.Grids]
	RasterLeaf                 // [Tree.Sites]
	FieldLeaf                  // the same, for a height field that the kernels can march over
	BlocksLeaf                 // the same, for solid voxels
)

// NoGrids asks [Build] to put all primitives in packets, if they are not too many.
const NoGrids = -1

// Build makes the tree. Voxels, if positive, forces for each shape one grid over the whole box, with
// that many cells along each axis.
func Build(ctx context.Context, g *geom.Geometry, voxels, workers int) (*Tree, error) {
	t := newTree(g)
	loose := t.planGrids(voxels)
	if err := voxel.Fill(ctx, g.Frame, t.Grids, workers); err != nil {
		return nil, err
	}
	if voxels == 0 && len(t.Grids) > 0 && t.suitsBundles() {
		t.gridless = new(gridless)
	}
	return t, t.fill(ctx, loose, workers)
}

func newTree(g *geom.Geometry) *Tree {
	t := &Tree{Geometry: g, ID: lastID.Add(1), Walls: kernel.NewWalls(g.Frame), Sources: slices.Clone(g.Sets)}
	t.UnitSize.Set(g.Size.Vec())
	t.Slope = [2]float64{g.Box.SlopeX, g.Box.SlopeY}
	for _, r := range g.Rasters {
		t.Sources = append(t.Sources, &r.Set)
	}
	t.Shapes = make([]soa.Shape, max(len(t.Sources), 1))
	for i, set := range t.Sources {
		t.Shapes[i] = set.Shape
	}
	return t
}

// fill makes the nodes over the grids, the rasters and the primitives that are in no grid.
func (t *Tree) fill(ctx context.Context, loose []cluster, workers int) error {
	boxes, pieces, err := t.boundLeaves(ctx, loose, workers)
	if err != nil {
		return err
	}
	if rasters := boxes[len(boxes)-len(t.Sites):]; len(rasters) > 0 && len(rasters) < len(boxes) {
		if t.RasterRoot, err = t.grow(ctx, rasters, nil, workers); err != nil {
			return err
		}
	}
	t.Root, err = t.grow(ctx, boxes, pieces, workers)
	if len(boxes) == 1 && len(t.Leaves) == 1 && (t.Leaves[0].Kind == FieldLeaf || t.Leaves[0].Kind == BlocksLeaf) {
		t.Root = kernel.NewRef(kernel.LeafRef, 0) // its kernels test the bounds themselves
	}
	if len(t.Sets) == 0 {
		t.RasterRoot = t.Root
	}
	t.Entry = t.Root
	t.PerMetric.Set(t.Scale.Vec())
	t.Sides[0].Set(t.Prototype.Sides[0].Vec())
	t.Sides[1].Set(t.Prototype.Sides[1].Vec())
	t.Trees = []kernel.Storage{t.Storage}
	t.LevelRoot, t.AnyQuadrics, t.AnyGrids = t.Root, len(t.Quadrics) > 0, len(t.Grids) > 0
	return err
}

// Raster returns the raster that a source is of.
func (t *Tree) Raster(source int32) *geom.Raster {
	return t.Rasters[int(source)-len(t.Sources)+len(t.Rasters)]
}

// Bytes returns the memory that the tree and its geometry hold.
func (t *Tree) Bytes() (bytes int64) {
	for _, g := range t.Grids {
		bytes += g.Bytes()
	}
	for _, prototype := range t.Prototypes {
		bytes += prototype.Bytes()
	}
	return bytes + columns.Bytes(t.PlacingNodes) + t.Geometry.Bytes() + columns.Bytes(t.Nodes) + columns.Bytes(t.Packets) + columns.Bytes(t.Quadrics) +
		columns.Bytes(t.Leaves) + columns.Bytes(t.Sites)
}

// Edited returns the tree over [geom.Geometry.Edited].
func (t *Tree) Edited(rows []int, opaque bool) (*Tree, error) {
	g, err := t.Geometry.Edited(rows, opaque)
	if err != nil {
		return nil, err
	}
	edited := *t
	edited.Geometry, edited.ID = g, lastID.Add(1)
	return &edited, nil
}
