package geom

import (
	"math"
	"slices"
	"sync"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

type mosaic struct {
	joining sync.Once
	rasters []*Raster
}

// Mosaic returns the rasters as sweeps cast them, with fields of columns that lie on one grid joined into one.
// Its cells have no rows. It is made on first use.
func (s *Geometry) Mosaic() []*Raster {
	s.mosaic.joining.Do(func() {
		const mostGrids = 64
		var grids [][]*Raster
		for _, r := range s.Rasters {
			if i := slices.IndexFunc(grids[:min(len(grids), mostGrids)], func(tiles []*Raster) bool { return s.onGridOf(tiles[0], r) }); i >= 0 {
				grids[i] = append(grids[i], r)
			} else {
				grids = append(grids, []*Raster{r})
			}
		}
		for _, tiles := range grids {
			if len(tiles) > 1 {
				tiles = s.join(tiles)
			}
			s.mosaic.rasters = append(s.mosaic.rasters, tiles...)
		}
	})
	return s.mosaic.rasters
}

// cellsFrom returns the column and the row of another field at which a field begins.
func (s *Geometry) cellsFrom(other, r *Raster) [2]float64 {
	offset := r.corner.Sub(other.corner).Times(s.Metric)
	return [2]float64{offset.X / other.Field.Side[0], -offset.Y / other.Field.Side[1]}
}

func (s *Geometry) onGridOf(first, r *Raster) bool {
	if first.Set.Shape != soa.Column || r.Set.Shape != soa.Column || first.Layers != r.Layers {
		return false
	}
	for a, at := range s.cellsFrom(first, r) {
		side := first.Field.Side[a]
		if float64(math.Abs(at-math.Round(at))*side)+float64(math.Abs(side-r.Field.Side[a])*float64(r.Field.Top.Size[a])) > s.TieEpsilon {
			return false
		}
	}
	return true
}

// join leaves tiles as they are if they fill too little of their bounds.
func (s *Geometry) join(tiles []*Raster) []*Raster {
	first, cells := tiles[0], 0.0
	var low, high [2]float64
	for _, r := range tiles {
		for a, at := range s.cellsFrom(first, r) {
			low[a], high[a] = min(low[a], math.Round(at)), max(high[a], math.Round(at)+float64(r.Field.Top.Size[a]))
		}
		cells += float64(r.Field.Top.Size[0] * r.Field.Top.Size[1])
	}
	if (high[0]-low[0])*(high[1]-low[1]) > min(4*cells, MostPrimitives) {
		return tiles
	}
	field := &raster.Field{Side: first.Field.Side, Top: raster.NewTop(int(high[0]-low[0]), int(high[1]-low[1]))}
	for _, r := range tiles {
		at := s.cellsFrom(first, r)
		for row := range r.Field.Top.Size[1] {
			into := field.Top.Row(int(math.Round(at[1])-low[1]) + row)[int(math.Round(at[0])-low[0]):]
			for col, top := range r.Field.Top.Row(row) {
				into[col] = max(into[col], top)
			}
		}
	}
	field.Summarise()
	corner := first.corner.Add(frame.V(low[0]*field.Side[0], -low[1]*field.Side[1], 0).Times(1 / s.Metric))
	joined, err := builder{Frame: s.Frame}.site(field, corner, first.Set, first.Layers)
	if err != nil { // it wraps around too often
		return tiles
	}
	return joined
}
