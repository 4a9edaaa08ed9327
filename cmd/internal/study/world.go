package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/cmd/internal/plausible"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

// World is a scene that is asked about eyes which were not known when it was read. Its tolerance and its
// walls that wrap or mirror follow from the scene alone, so no eye changes the answer of another. It
// serves any number of goroutines.
type World struct {
	Scene *load.Scene

	paths     []string
	opts      load.Options // that they were read with
	tolerance float64      // the user's, or zero

	mu      sync.Mutex
	grid    *traverse.Grid // of the latest question
	built   extent         // that it was built with
	checked bool           // whether the objects have been
}

// extent is a box with its tolerance, which is zero for the usual one.
type extent struct {
	box       boundary.Box
	tolerance float64
}

// ReadWorld reads a scene from the job's source, and goes on with [Job.Use]. The tolerance may be nil.
func (j *Job) ReadWorld(ctx context.Context, paths []string, opts load.Options, tolerance *float64) (*World, error) {
	defer Stopwatch(&j.Stats.ReadSeconds)()
	unit, encoding := opts.LengthUnit, cmp.Or(opts.Encoding, j.Encoding)
	opts.Source = j.Source
	opts.LengthUnit, opts.Encoding = unit, encoding
	scene, err := load.ReadScene(ctx, paths, opts)
	if err != nil {
		return nil, err
	}
	j.warnAll(scene.Warnings)
	w := &World{Scene: scene, paths: paths, opts: opts, tolerance: *cmp.Or(tolerance, new(0.0))}
	j.Use(w)
	return w, nil
}

// Use makes the job read its tables in the world's unit and encoding.
func (j *Job) Use(w *World) { j.LengthUnit, j.Encoding = w.Scene.LengthUnit, w.opts.Encoding }

// Grid returns a grid of the world in the box that it was read with.
func (j *Job) Grid(ctx context.Context, w *World) (*traverse.Grid, error) {
	return j.gridIn(ctx, w, extent{w.Scene.Box, w.tolerance})
}

// gridIn builds only if the last grid had another extent.
func (j *Job) gridIn(ctx context.Context, w *World, e extent) (*traverse.Grid, error) {
	defer Stopwatch(&j.Stats.BuildSeconds)()
	grid, fresh, first, err := w.build(ctx, e, j)
	if err != nil {
		return nil, err
	}
	if first {
		j.checks(w, grid).Objects()
	}
	if first || fresh && e.tolerance == 0 && e.box != w.Scene.Box {
		j.checks(w, grid).Tolerance()
	}
	return grid, nil
}

// build also reports whether the grid is new, and whether it is the world's first.
func (w *World) build(ctx context.Context, e extent, j *Job) (grid *traverse.Grid, fresh, first bool, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.grid != nil && w.built == e {
		return w.grid, false, false, nil
	}
	if side := longestSide(e.box); e.tolerance != 0 && (e.tolerance < traverse.FinestTolerance*side || e.tolerance > side/100) {
		return nil, false, false, errors.New(j.spelled(fmt.Sprintf("in a box %.6g long, --tolerance must be from %.3g to %.3g",
			side, traverse.FinestTolerance*side, side/100)))
	}
	w.grid = nil // so that two are not held at once
	if w.grid, err = traverse.Build(ctx, &w.Scene.Scene, e.box, traverse.Options{Workers: j.Stats.Workers, Tolerance: e.tolerance}); err != nil {
		return nil, false, false, err
	}
	first, w.checked, w.built = !w.checked, true, e
	return w.grid, true, first, nil
}

// checks takes no grid for those of the compass.
func (j *Job) checks(w *World, grid *traverse.Grid) plausible.Checks {
	return plausible.Checks{Scene: w.Scene, Grid: grid, Warn: func(message string) { j.Warn(j.spelled(message)) }}
}
