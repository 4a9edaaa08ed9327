package soa

import (
	"cmp"
	"math"
)

// HeightField is a surface held as a raster: a city or a terrain. Each cell is an opaque [Column]
// with a flat top, or a piece of smooth [Terrain], and may have a [Canopy] over it: leaves between
// two heights, which light can pass under.
//
// Its columns are listed north row first, west to east. Each is empty, or has Cols*Rows heights,
// which are z coordinates. NaN is a cell without a column, or without a canopy.
//
// The Index of a cell counts on from the scene's earlier height fields.
type HeightField struct {
	West, North  float64 // the outer edges
	CellX, CellY float64 // the sides of a cell
	Cols, Rows   int

	Top                 []float64 // a column reaches from here down to the box's floor; a top in the floor blocks from above
	CrownBase, CrownTop []float64 // there is no canopy unless the top is above the base

	// Top32 stands in for an empty Top, in half the memory.
	Top32 []float32

	// Smooth makes the tops terrain: solid ground under one surface, which is bilinear between the
	// centres of the cells and carried on to the edges of the field and of its holes.
	Smooth bool

	LAD    float64 // of all the canopy, as in [Matter]
	Layers uint32  // as in [Matter]
}

// Len returns the number of cells.
func (f *HeightField) Len() int { return f.Cols * f.Rows }

// HasTop reports whether Top or Top32 has a height for each cell.
func (f *HeightField) HasTop() bool {
	return f.Len() > 0 && cmp.Or(len(f.Top), len(f.Top32)) == f.Len()
}

// TopOf returns a cell's height in Top or Top32, and NaN if they have none.
func (f *HeightField) TopOf(cell int) float64 {
	if cell < len(f.Top) {
		return f.Top[cell]
	} else if cell < len(f.Top32) {
		return float64(f.Top32[cell])
	}
	return math.NaN()
}

// East returns the outer edge.
func (f *HeightField) East() float64 { return f.West + float64(float64(f.Cols)*f.CellX) }

// South returns the outer edge.
func (f *HeightField) South() float64 { return f.North - float64(float64(f.Rows)*f.CellY) }

// VoxelBlock is a box of cells that are filled with leaves, such as a laser scan gives.
//
// The Index of a [Voxel] counts on from the scene's earlier blocks.
type VoxelBlock struct {
	Low, Cell  Vec // the block's low corner, and the sides of a cell
	NX, NY, NZ int

	// LAD is the leaves' one-sided area per unit of volume, finite and not negative. The cell i, j, k
	// is at (k*NY+j)*NX + i. A path through it passes exp(-Leaves.Shadow(cosine) * LAD * length).
	LAD    []float64
	Leaves LeafAngles
	Layers uint32 // as in [Matter]

	// Lift, unless it is empty, raises each upright column of cells by a finite height, so that the
	// block follows the ground. The column i, j is at j*NX + i.
	Lift []float64
}

// Len returns the number of cells.
func (b *VoxelBlock) Len() int { return b.NX * b.NY * b.NZ }

// SolidVoxels is a box of cells that are each empty or an opaque [Block], as in a block world.
//
// The Index of a block is that of its cell, and counts on from the scene's earlier solid voxels.
type SolidVoxels struct {
	Low, Cell  Vec // the low corner, and the sides of a cell
	NX, NY, NZ int

	// Kind is zero for an empty cell. What any other value means is up to the caller. The cell i, j, k
	// is at (k*NY+j)*NX + i.
	Kind   []uint8
	Layers uint32 // as in [Matter]
}

// Len returns the number of cells.
func (v *SolidVoxels) Len() int { return v.NX * v.NY * v.NZ }
