package load

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// The limits of the engine's solid voxels.
const mostBlockCells, longestBlockSide = 1 << 30, 1 << 18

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
	v, cells, err := latticeOf(rows)
	if err != nil {
		return err
	}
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

// latticeOf returns empty cells that hold all the blocks, and the cell of each.
func latticeOf(rows *table.Rows) (v soa.SolidVoxels, cells []int, err error) {
	const astray = 0.01 // of a side
	sizes := rows.Numbers(blockSize)
	side := sizes[0]
	if row := slices.IndexFunc(sizes, func(size float64) bool { return size != side || size <= 0 }); row >= 0 {
		return v, nil, rows.Errorf(row, "block_size is %g; it must be positive, and the same in every row", sizes[row])
	}
	var low, counts [3]float64
	cells = make([]int, rows.Len())
	stride := 1.0
	for a, c := range position {
		places := rows.Numbers(c)
		least := slices.Min(places)
		low[a], counts[a] = least-side/2, math.Round((slices.Max(places)-least)/side)+1
		if counts[a] > longestBlockSide || stride*counts[a] > mostBlockCells {
			return v, nil, rows.Errorf(slices.Index(places, slices.Max(places)),
				"the blocks are spread over more than %d cells, or %d along one axis; split the table, or list them as boxes", mostBlockCells, longestBlockSide)
		}
		for row, at := range places {
			steps := (at - least) / side
			if math.Abs(steps-math.Round(steps)) > astray {
				return v, nil, rows.Errorf(row, "%s is %.13g, which is no whole number of blocks from %.13g; list such cubes as boxes", c.Name, at, least)
			}
			cells[row] += int(math.Round(steps) * stride)
		}
		stride *= counts[a]
	}
	return soa.SolidVoxels{
		Low: soa.Vec{X: low[0], Y: low[1], Z: low[2]}, Cell: soa.Vec{X: side, Y: side, Z: side},
		NX: int(counts[0]), NY: int(counts[1]), NZ: int(counts[2]), Kind: make([]uint8, int(stride)),
	}, cells, nil
}
