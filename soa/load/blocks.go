package load

import (
	"cmp"
	"context"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// mostBlockCells is the limit of the engine's solid voxels.
const mostBlockCells = 1 << 30

// addBlocks takes a table of the centres of equal cubes on one lattice.
func (b *builder) addBlocks(ctx context.Context, t *table.Table) error {
	required := append(slices.Clone(position), blockSize)
	if err := t.RequireFor("blocks", required...); err != nil {
		return err
	}
	if t.Has(transmit, lad) {
		t.Warnf("blocks are opaque, so transmit and lad are ignored; boxes take them")
	}
	rows, err := t.Read(ctx, required, withID(t, group)...)
	if err != nil {
		return err
	}
	side, err := oneSize(rows, blockSize)
	if err != nil {
		return err
	}
	l, err := latticeOf(rows, [3]float64{side, side, side}, mostBlockCells, "blocks", "list such cubes as boxes")
	if err != nil {
		return err
	}
	v, cells := soa.SolidVoxels{Low: l.low, Cell: l.cell, NX: l.nx, NY: l.ny, NZ: l.nz, Kind: make([]uint8, l.nx*l.ny*l.nz)}, l.cells
	first := 0
	for i := range b.SolidVoxels {
		first += b.SolidVoxels[i].Len()
	}
	order := make([]int, len(cells))
	for row, cell := range cells {
		v.Kind[cell], order[row] = 1, row
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(cells[i], cells[j]) })
	for _, row := range slices.CompactFunc(order, func(i, j int) bool { return cells[i] == cells[j] }) {
		b.groups.set(soa.Block, first+cells[row], labelOf(rows, group, row))
		b.ids.set(soa.Block, first+cells[row], labelOf(rows, objectID, row))
	}
	b.listCells(soa.Block, first, v.Len(), func(cell int) bool { return v.Kind[cell] != 0 })
	b.SolidVoxels = append(b.SolidVoxels, v)
	return nil
}
