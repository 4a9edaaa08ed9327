package load

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
	"github.com/gazegrid/gazegrid/soa/load/internal/vox"
)

func (b *builder) addVoxels(ctx context.Context, content string) ([]string, error) {
	scan, warnings, err := vox.Read(ctx, content, b.LeafAngles)
	if err != nil {
		return nil, err
	}
	b.addVoxelBlock(scan.VoxelBlock)
	b.underground += scan.Underground
	return warnings, nil
}

func (b *builder) addVoxelBlock(v *soa.VoxelBlock) {
	first := 0
	for i := range b.VoxelBlocks {
		first += b.VoxelBlocks[i].Len()
	}
	b.listCells(soa.Voxel, first, v.Len(), func(cell int) bool { return v.LAD[cell] > 0 })
	b.VoxelBlocks, b.hasVoxels = append(b.VoxelBlocks, *v), true
}

func listsVoxels(t *table.Table) bool {
	return t.Has(lad) && t.Has(position[2]) && shapeTableOf(t) == nil && !listsTrees(t)
}

// addVoxelTable takes the centres of voxels on one lattice. Those that are left out or have no density are empty.
func (b *builder) addVoxelTable(ctx context.Context, t *table.Table) error {
	const freeCells, sparsest, most = 1 << 24, 1 << 10, 1 << 28
	rows, err := t.Read(ctx, position, append(columns{lad}, cellSides...)...)
	if err == nil {
		err = refuseNegative(rows, lad)
	}
	if err != nil {
		return err
	}
	sides, err := sidesOf(rows)
	if err != nil {
		return err
	}
	l, err := latticeOf(rows, sides, min(freeCells+sparsest*float64(rows.Len()), most), "voxels", "give their sides as cell_x, cell_y and cell_z")
	if err != nil {
		return err
	}
	v := &soa.VoxelBlock{Low: l.low, Cell: l.cell, NX: l.nx, NY: l.ny, NZ: l.nz, LAD: make([]float64, l.nx*l.ny*l.nz)}
	if b.LeafAngles != nil {
		v.Leaves = *b.LeafAngles
	}
	listed, unknown := make([]bool, v.Len()), 0
	for row, cell := range l.cells {
		density, known := given(rows.Numbers(lad), row)
		if listed[cell] {
			return rows.Errorf(row, "the voxel is listed twice")
		} else if !known {
			unknown++
		}
		listed[cell], v.LAD[cell] = true, density
	}
	if unknown > 0 {
		t.Warnf("%d of %d voxels have no density, and are taken as empty", unknown, rows.Len())
	}
	b.addVoxelBlock(v)
	return nil
}

// sidesOf returns those that a table gives, or else the spacing of its centres. Voxels are cubes if nothing says otherwise.
func sidesOf(rows *table.Rows) (sides [3]float64, err error) {
	for a, c := range cellSides {
		stated := rows.Numbers(c)
		if stated == nil {
			sides[a] = spacingOf(rows.Numbers(position[a]))
		} else if sides[a], err = oneSize(rows, c); err != nil {
			return sides, err
		}
	}
	largest := slices.Max(sides[:])
	differs := func(side float64) bool { return side != 0 && side < 0.99*largest }
	for a, side := range sides {
		if side == 0 && (largest == 0 || slices.ContainsFunc(sides[:], differs)) {
			return sides, fmt.Errorf("all voxels have one %s, so their side is not known; give it as %s", position[a].Name, cellSides[a].Name)
		} else if side == 0 {
			sides[a] = largest
		}
	}
	return sides, nil
}

// spacingOf returns the least step between places, refined by their whole span, since they may be rounded. It is zero if all are one.
func spacingOf(places []float64) float64 {
	sorted := slices.Compact(slices.Sorted(slices.Values(places)))
	span := sorted[len(sorted)-1] - sorted[0]
	least, steps := span, 0.0
	for i := 1; i < len(sorted); i++ {
		if gap := sorted[i] - sorted[i-1]; gap > 1e-7*span {
			least = min(least, gap)
		}
	}
	for i := 1; i < len(sorted); i++ {
		steps += math.Round((sorted[i] - sorted[i-1]) / least)
	}
	return span / max(steps, 1)
}
