package study

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/scatter"
)

// LayMap returns the map over the extent, or else the box. A fitted box may be wider than its
// surface, and then the map covers the surface. Without a step it takes the surface's cells.
func (w *World) LayMap(o option.Map) (traverse.Map, error) {
	scene := w.Scene
	area := [4]float64{scene.Box.X.Min, scene.Box.Y.Min, scene.Box.X.Max, scene.Box.Y.Max}
	if len(o.Extent) > 0 {
		area = [4]float64(o.Extent)
	} else if len(w.opts.Plot.Bounds) == 0 && len(scene.HeightFields) > 0 {
		area = surfaceArea(scene.HeightFields)
	}
	m, err := traverse.LayMap(&scene.Scene, area, *cmp.Or(o.Step, new(0.0)))
	if m.Height, m.Level = o.Above(), o.Level; err != nil {
		return m, fmt.Errorf("--map: %w", err)
	}
	return m, nil
}

// SkyMap answers with x, y, z and a column per weighting, north row first. Without intervals, runs are whole rows of the map.
func (j *Job) SkyMap(ctx context.Context, w *World, whole traverse.Map, onTop bool, s Sky, sink LightSink) error {
	grid, err := j.gridIn(ctx, w, extent{w.boxOver(whole, onTop), w.tolerance})
	if err != nil {
		return err
	}
	if s, err = j.orient(ctx, w, s, false); err != nil {
		return err
	}
	j.checks(w, grid).Floor()
	j.checks(w, grid).Steps(whole.Height)
	outside, groundless := 0, 0
	optics, m := j.opticsOf(w, &s), &mixer{Sky: &s, workers: j.Stats.Workers}
	eyes, stand := j.planBands(ctx, w, whole)
	for first, band := range bandsOf(s.watchTogether(eyes), whole) {
		if band, err = stand(band); err == nil && onTop {
			band, err = band.OnTop(ctx, grid, traverse.Job{Workers: j.Stats.Workers})
		}
		if err != nil {
			return err
		}
		light, beyond, err := j.watch(&s, first, first+band.Len(), whole.Len(),
			func(o traverse.Watch) (*traverse.Light, error) { return grid.SkyMap(ctx, band, s.series.Parts, o) },
			func(o scatter.Options) (*scatter.Light, error) {
				return scatter.Map(ctx, &w.Scene.Scene, grid, band, s.under.Parts, optics, o)
			})
		if err != nil {
			return err
		}
		outside, groundless = outside+beyond, groundless+countGroundless(band)
		places := func(eyeOf func(int) int) []Column {
			return Points("", Length, func(row int) soa.Vec {
				eye := eyeOf(row)
				at := whole.Eye(w.Scene.Box, first+eye)
				if band.Places != nil && !math.IsNaN(band.Places[eye][0]) {
					at.X, at.Y = band.Places[eye][0], band.Places[eye][1]
				}
				if band.Ground != nil {
					at.Z = band.Ground[eye] + band.Height
				}
				return at
			})
		}
		if err := j.listEyes(m, light, whole.Len(), places, func(func(int) int) []Column { return nil }, sink); err != nil {
			return err
		}
	}
	j.warnOfUnread(groundless, "where the surface has no data")
	j.warnOfUnread(outside-groundless, "outside the box")
	return nil
}

func (w *World) boxOver(m traverse.Map, onTop bool) boundary.Box {
	var corners soa.Vecs
	for _, eye := range []int{0, m.Cols - 1, m.Len() - m.Cols, m.Len() - 1} {
		corners.Add(m.Eye(w.Scene.Box, eye))
	}
	box := w.over(corners)
	if w.fits(2) && onTop { // the highest roof may be at the ceiling
		box.Z.Max += m.Height
	} else if w.fits(2) && len(w.Scene.HeightFields) > 0 { // the ground may be anywhere below the ceiling
		box.Z.Max += max(m.Height-w.opts.Plot.Headroom, 0)
	}
	return box
}

func surfaceArea(fields []soa.HeightField) [4]float64 {
	area := [4]float64{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	for _, f := range fields {
		if f.HasTop() {
			area = [4]float64{min(area[0], f.West), min(area[1], f.South()), max(area[2], f.East()), max(area[3], f.North)}
		}
	}
	return area
}

// countGroundless counts the eyes of a band where the surface has no data.
func countGroundless(band traverse.Map) (eyes int) {
	for _, z := range band.Ground {
		if math.IsNaN(z) {
			eyes++
		}
	}
	return eyes
}
