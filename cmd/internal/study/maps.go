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

// SkyMap answers with x, y, z and a column per weighting, in runs of whole rows of the map.
func (j *Job) SkyMap(ctx context.Context, w *World, whole traverse.Map, s Sky, sink LightSink) error {
	grid, err := j.gridIn(ctx, w, extent{w.boxOver(whole), w.tolerance})
	if err != nil {
		return err
	}
	if s, err = j.orient(w, s, false); err != nil {
		return err
	}
	j.checks(w, grid).Floor()
	j.checks(w, grid).Steps(whole.Height)
	outside, groundless := 0, 0
	eyes, stand := j.planBands(ctx, w, whole)
	for first, band := range bandsOf(eyes, whole) {
		if band, err = stand(band); err != nil {
			return err
		}
		stop := Stopwatch(&j.Stats.TraceSeconds)
		light, err := grid.SkyMap(ctx, band, s.Sky, traverse.Watch{Job: j.part(first, first+band.Len(), whole.Len()), Reach: float64(s.reach)})
		if stop(); err != nil {
			return err
		}
		j.Stats.Trapped += light.Trapped
		outside, groundless = outside+light.Outside, groundless+countGroundless(band)
		eyes := Points("", Length, func(eye int) soa.Vec {
			at := whole.Eye(w.Scene.Box, first+eye)
			if band.Places != nil && !math.IsNaN(band.Places[eye][0]) {
				at.X, at.Y = band.Places[eye][0], band.Places[eye][1]
			}
			if band.Ground != nil {
				at.Z = band.Ground[eye] + band.Height
			}
			return at
		})
		if err := sink(Rows{append(eyes, s.columns(light)...), band.Len(), whole.Len()}, light.Readings); err != nil {
			return err
		}
	}
	j.warnOfUnread(groundless, "where the surface has no data")
	j.warnOfUnread(outside-groundless, "outside the box")
	return nil
}

func (w *World) boxOver(m traverse.Map) boundary.Box {
	var corners soa.Vecs
	for _, eye := range []int{0, m.Cols - 1, m.Len() - m.Cols, m.Len() - 1} {
		corners.Add(m.Eye(w.Scene.Box, eye))
	}
	box := w.over(corners)
	if w.fits(2) && len(w.Scene.HeightFields) > 0 { // the ground may be anywhere below the ceiling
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
