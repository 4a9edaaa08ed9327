package traverse

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/watch"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// watchSided reads the weightings that are [sky.Weighting.Sided] from just in front of the surfaces
// that eyes are on, and the others from the eyes themselves.
func (g *Grid) watchSided(ctx context.Context, eyes *Eyes, s *sky.Sky, settings watch.Settings) (watch.Result, error) {
	sided, plain := &sky.Sky{Dirs: s.Dirs}, &sky.Sky{Dirs: s.Dirs}
	for _, w := range s.Weightings {
		if w.Sided {
			sided.Weightings = append(sided.Weightings, w)
		} else {
			plain.Weightings = append(plain.Weightings, w)
		}
	}
	var inFront soa.Vecs
	var err error
	if len(sided.Weightings) > 0 {
		if inFront, err = g.inFrontOfSurfaces(ctx, eyes, settings); err != nil {
			return watch.Result{}, err
		}
	}
	switch {
	case inFront.Len() == 0:
		return watch.Scattered(ctx, g.index, eyes.At, eyes.Normal, s, settings)
	case len(plain.Weightings) == 0:
		return watch.Scattered(ctx, g.index, inFront, eyes.Normal, s, settings)
	}
	half := func(number int64) watch.Settings {
		own := settings
		if settings.Progress != nil {
			own.Progress = func(done, total int64) { settings.Progress((number*total+done)/2, total) }
		}
		return own
	}
	first, err := watch.Scattered(ctx, g.index, eyes.At, eyes.Normal, plain, half(0))
	if err != nil {
		return first, err
	}
	second, err := watch.Scattered(ctx, g.index, inFront, eyes.Normal, sided, half(1))
	if err != nil {
		return second, err
	}
	parts := map[bool][][]float64{false: first.Readings, true: second.Readings}
	first.Readings = nil
	for _, w := range s.Weightings {
		first.Readings, parts[w.Sided] = append(first.Readings, parts[w.Sided][0]), parts[w.Sided][1:]
	}
	first.Add(second.Work)
	return first, nil
}

// inFrontOfSurfaces returns the eyes with those that are on a surface moved off it, to the side that they
// face. If there are no such eyes, it returns none.
func (g *Grid) inFrontOfSurfaces(ctx context.Context, eyes *Eyes, settings watch.Settings) (soa.Vecs, error) {
	const chunk = 1 << 8
	const standOff, clearance = 16, 2 // tolerances: from where a gaze looks back at an eye, and to where it is moved
	if len(g.index.Placings) == 0 && !slices.ContainsFunc(g.index.Sets, func(set *geom.Set) bool { return geom.IsSurface(set.Shape) }) {
		return soa.Vecs{}, nil
	}
	at, tolerance := soa.Vecs{X: slices.Clone(eyes.At.X), Y: slices.Clone(eyes.At.Y), Z: slices.Clone(eyes.At.Z)}, g.Tolerance()
	var some atomic.Bool
	err := pool.Phase(ctx, "watch", settings.Workers, pool.Chunks(at.Len(), chunk), func(_, task int) {
		for row, end := pool.Chunk(at.Len(), chunk, task); row < end; row++ {
			eye, facing := inner(at.At(row)), frame.Vec{Z: 1}
			if eyes.Normal.Len() > 0 {
				facing, _ = inner(eyes.Normal.At(row)).Unit()
			}
			g.Walk(Gaze{
				From: outer(eye.Add(facing.Times(standOff * tolerance))), Dir: outer(facing.Times(-1)),
				Range: 2 * standOff * tolerance, Layers: settings.Layers, Normals: true,
			}, func(hit Hit) bool {
				height := float64((hit.Distance - float64(standOff*tolerance)) * facing.Dot(inner(hit.Normal)))
				if !geom.IsSurface(hit.Shape) || math.Abs(height) > tolerance {
					return true
				}
				moved := eye.Add(inner(hit.Normal).Times(float64(clearance*tolerance) - height))
				if _, inside := g.index.Inside(moved); inside {
					at.Set(row, outer(moved))
					some.Store(true)
				}
				return false
			})
		}
	})
	if !some.Load() {
		return soa.Vecs{}, err
	}
	return at, err
}
