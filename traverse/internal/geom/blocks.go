package geom

import (
	"fmt"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

func (b builder) buildOccupancy(from *soa.SolidVoxels, first int) ([]*Raster, error) {
	if err := checkLattice(frame.Vec(from.Low), frame.Vec(from.Cell), from.NX, from.NY, from.NZ); err != nil {
		return nil, err
	}
	cell := frame.Vec(from.Cell).Times(b.Metric)
	switch {
	case len(from.Kind) != from.Len():
		return nil, fmt.Errorf("there are %d by %d by %d cells, but Kind has %d rows", from.NX, from.NY, from.NZ, len(from.Kind))
	case max(from.NX, from.NY, from.NZ) > raster.LongestOccupancy:
		return nil, fmt.Errorf("a side of %d cells is more than the limit, %d", max(from.NX, from.NY, from.NZ), raster.LongestOccupancy)
	case from.Len() == 0 || cell.Least() < b.TieEpsilon/Farthest:
		return nil, nil
	}
	o := raster.NewOccupancy(cell, [3]int{from.NX, from.NY, from.NZ})
	if err := pool.Phase(b.ctx, "geometry", b.workers, o.Rows(), func(_, row int) { o.Fill(row, from.Kind) }); err != nil {
		return nil, err
	}
	o.Summarise()
	return b.site(o, frame.Vec(from.Low), Set{Shape: soa.Block, FirstRow: first}, from.Layers)
}

// Edited returns the geometry with the blocks of some rows made opaque or empty. It shares all else with this one.
func (s *Geometry) Edited(rows []int, opaque bool) (*Geometry, error) {
	for _, row := range rows {
		if row < 0 || row >= s.blockRows {
			return nil, fmt.Errorf("there is no cell %d among the %d of the solid voxels", row, s.blockRows)
		}
	}
	edited := *s
	edited.Rasters, edited.mosaic = slices.Clone(s.Rasters), new(mosaic)
	for i, r := range s.Rasters {
		o, ok := r.Raster.(*raster.Occupancy)
		holds := func(row int) bool { return uint(row-r.Set.FirstRow) < uint(o.Size[0]*o.Size[1]*o.Size[2]) }
		if !ok || !slices.ContainsFunc(rows, holds) {
			continue
		}
		editor := o.Edit()
		for _, row := range rows {
			if holds(row) {
				editor.Set(row-r.Set.FirstRow, opaque)
			}
		}
		edited.Rasters[i] = &Raster{Raster: editor.Done(), Set: r.Set, Layers: r.Layers, Site: r.Site, extent: r.extent}
	}
	return &edited, nil
}
