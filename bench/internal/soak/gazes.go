package soak

import (
	"context"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/traverse"
)

// inCore draws the centre, or a point within a radius of it.
func (t *trial) inCore(radius float64) vec.V {
	if t.IntN(4) == 0 {
		return t.centre
	}
	return t.place(vec.InBall(t.Rand).Times(radius))
}

// crossing draws a gaze that crosses the mesh once, on its way out of a point in the core or in to
// it, and ends before it can again. It may start behind a mirror.
func (t *trial) crossing(inner vec.V) (from, dir vec.V, length float64) {
	dir = t.place(t.mesh.target(t.Rand, t.seams)).Minus(inner)
	length = dir.Length() + clearance
	if t.toss() {
		return inner.Plus(dir.Unit().Times(length)), dir.Times(-1), length
	}
	return inner, dir, length
}

// inBox makes a gaze that starts on this side of every mirror.
func (t *trial) inBox(from, dir vec.V, length float64) traverse.Gaze {
	from, dir = t.reflect(from, dir)
	return traverse.Gaze{From: from.Vec(), Dir: dir.Vec(), Range: length}
}

func (t *trial) gaze() traverse.Gaze { return t.inBox(t.crossing(t.inCore(core))) }

func (t *trial) unrelatedGazes() []traverse.Gaze {
	gazes := make([]traverse.Gaze, 1<<14)
	for i := range gazes {
		gazes[i] = t.gaze()
	}
	return gazes
}

type caster func(context.Context, *traverse.Grid, *traverse.Gazes, *traverse.Ends) error

func castFirst(ctx context.Context, grid *traverse.Grid, gazes *traverse.Gazes, ends *traverse.Ends) error {
	return grid.Cast(ctx, gazes, ends, traverse.Job{})
}

func castAny(ctx context.Context, grid *traverse.Grid, gazes *traverse.Gazes, ends *traverse.Ends) error {
	return grid.CastAny(ctx, gazes, ends, traverse.Job{})
}

// castFrom takes gazes that all start at one eye.
func castFrom(ctx context.Context, grid *traverse.Grid, gazes *traverse.Gazes, ends *traverse.Ends) error {
	return grid.CastFrom(ctx, gazes.From.At(0), &traverse.Gazes{Dir: gazes.Dir, Range: gazes.Range}, ends, traverse.Job{})
}

// inBatches casts so many batches, each freshly drawn.
func inBatches(batches int, cast caster, draw func(*trial) []traverse.Gaze) func(context.Context, *trial, *Score) error {
	return func(ctx context.Context, t *trial, score *Score) error {
		var ends traverse.Ends
		for range batches {
			gazes := draw(t)
			if err := cast(ctx, t.grid, columnsOf(gazes), &ends); err != nil {
				return err
			}
			for i, gaze := range gazes {
				score.check(t, gaze, ends.Transmittance[i], t.share)
			}
		}
		return nil
	}
}

func columnsOf(gazes []traverse.Gaze) *traverse.Gazes {
	columns := new(traverse.Gazes)
	for _, gaze := range gazes {
		columns.From.Add(gaze.From)
		columns.Dir.Add(gaze.Dir)
		columns.Range = append(columns.Range, gaze.Range)
	}
	return columns
}

func singly(_ context.Context, t *trial, score *Score) error {
	walk := func(gaze traverse.Gaze) traverse.End {
		return t.grid.Walk(gaze, func(traverse.Hit) bool { return true })
	}
	for range 1 << 11 {
		for _, trace := range [...]func(traverse.Gaze) traverse.End{t.grid.First, t.grid.Any, walk} {
			gaze := t.gaze()
			score.check(t, gaze, trace(gaze).Transmittance, t.share)
		}
	}
	return nil
}
