package study

import (
	"context"
	"iter"
	"math"
	"runtime/debug"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

// grounder returns a band of a map, stood on the ground.
type grounder func(band traverse.Map) (traverse.Map, error)

// planBands returns how many eyes a band of a map should have, and what stands it on the ground. A sweep's
// cost per object is shared by all the eyes of a band, and the sweep of a surface wants many rows; but
// memory must not grow with the map.
//
// A world of only large rasters on disk gives up its heights, which its grid holds too, and reads those
// under each band again. It is then of no further use.
func (j *Job) planBands(ctx context.Context, w *World, whole traverse.Map) (eyes int, stand grounder) {
	const fewestEyes, mostEyes, surfaceRows = 1 << 20, 1 << 24, 1000
	fields := w.Scene.HeightFields
	stand = func(band traverse.Map) (traverse.Map, error) { return band.On(&w.Scene.Scene), nil }
	held := func(f soa.HeightField) bool { return f.Top32 == nil }
	switch {
	case len(fields) == 0:
		return fewestEyes, stand
	case len(fields) != len(w.paths)+len(w.opts.Terrain) || slices.ContainsFunc(fields, held):
		return min(max(fewestEyes, surfaceRows*whole.Cols), mostEyes), stand
	}
	for i := range fields {
		fields[i].Top32 = nil
	}
	debug.FreeOSMemory()
	return fewestEyes, func(band traverse.Map) (traverse.Map, error) {
		defer Stopwatch(&j.Stats.ReadSeconds)()
		first, last := band.Eye(w.Scene.Box, 0), band.Eye(w.Scene.Box, band.Len()-1)
		under := load.Plot{Extent: []float64{first.X, last.Y, last.X, first.Y}, Reach: math.SmallestNonzeroFloat64}
		part, err := load.ReadScene(ctx, w.paths, load.Options{Terrain: w.opts.Terrain, Source: w.opts.Source, Plot: under})
		if err != nil {
			return band, err
		}
		return band.On(&part.Scene), nil
	}
}

// bandsOf cuts a map, north first, into near-equal bands of about the given eyes to twice that, and yields
// each with the index of its first eye.
func bandsOf(eyes int, whole traverse.Map) iter.Seq2[int, traverse.Map] {
	return func(yield func(int, traverse.Map) bool) {
		for row, left := 0, min(max(1, whole.Len()/eyes), whole.Rows); left > 0; left-- {
			band := whole.Band(row, row+(whole.Rows-row)/left)
			if !yield(row*whole.Cols, band) {
				return
			}
			row += band.Rows
		}
	}
}
