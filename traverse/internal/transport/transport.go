// Package transport follows light that scatters, along random paths made of the engine's gazes.
//
// A path carries a weight for each band. [Transport.Gather] runs paths from eyes, and looks for the sky at each
// bounce. [Transport.Shoot] runs them from the sky, as photons, and counts where they land. Neither counts light
// that has not been scattered, which a sky watch gives without noise.
//
// Mirrors stand for mirrored copies of the scene under the one sky, so a path remembers which copy it is in.
package transport

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/exchange"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Transport is a scene with its optics, under a sky. It runs one job at a time.
type Transport struct {
	Bands int
	Objects

	grid      *traverse.Grid
	box       boundary.Box
	watch     traverse.Watch
	tolerance float64
	mirrors   parity    // the axes that have them
	up        frame.Vec // the floor's normal

	onlyFromBelow bool // nothing but level ground scatters

	materials
	dirs    []frame.Vec // of the sky, of unit length
	sources []source    // by weighting

	leaves *exchange.Leaves // once bundles are prepared
	walls  func() []*wall
	waves  pool.PerWorker[wave]
	fault  atomic.Pointer[error]
}

// New checks its arguments. The grid must have been built from the scene.
func New(scene *soa.Scene, grid *traverse.Grid, s *sky.Sky, optics *soa.Optics, watch traverse.Watch) (*Transport, error) {
	if err := errors.Join(Check(scene, grid, s, watch), optics.Validate()); err != nil {
		return nil, err
	}
	t := &Transport{Bands: optics.Bands(), grid: grid, box: grid.Box(), watch: watch, tolerance: grid.Tolerance()}
	t.Objects, t.materials = newObjects(scene), newMaterials(optics)
	t.up, _ = frame.V(-t.box.SlopeX, -t.box.SlopeY, 1).Unit()
	t.onlyFromBelow = t.up.Z == 1 && t.box.Z.Kind == boundary.Absorb && t.objectAlbedo == 0 && !t.anyTerrain
	for a, axis := range t.box.Axes() {
		if axis.Kind == boundary.Reflect {
			t.mirrors |= 1 << a
		}
	}
	for row := range s.Dirs.Len() {
		dir, _ := frame.Vec(s.Dirs.At(row)).Unit()
		t.dirs = append(t.dirs, dir)
	}
	for weighting := range s.Weightings {
		t.sources = append(t.sources, newSource(t.dirs, s.Fluxes(weighting)))
	}
	t.walls = sync.OnceValue(t.openWalls)
	t.waves = pool.Each(watch.Workers, func() *wave { return &wave{Transport: t} })
	return t, nil
}

// Check reports what is wrong with a question about the light that a scene catches.
func Check(scene *soa.Scene, grid *traverse.Grid, s *sky.Sky, watch traverse.Watch) error {
	if scene == nil || grid == nil || s == nil {
		return errors.New("the scene, the grid or the sky is nil")
	}
	for _, w := range s.Weightings {
		if w.Plain {
			return fmt.Errorf("%s is a plain mean over the sky, and no light that can be caught", w.Name)
		}
	}
	// A watch without eyes checks the sky and the options.
	watch.Progress, watch.Counts = nil, nil
	_, err := grid.SkyWatch(context.Background(), new(traverse.Eyes), s, watch)
	return err
}

// UsualError is the standard error that paths aim at unless they are told otherwise, as a share of [Transport.Unit].
const UsualError = 0.002

// CheckError refuses a standard error that is not zero, and could not be reached or is of no use.
func CheckError(wanted float64) error {
	if wanted != 0 && !(wanted >= 1e-4 && wanted <= 1) {
		return fmt.Errorf("the standard error is %g; it must be from 0.0001 to 1", wanted)
	}
	return nil
}

// Unit returns the light that errors are a share of: that of an open, level eye. If the weighting has
// a unit of its own and comes from low down, it is half of that on an eye which faces it.
func (t *Transport) Unit(weighting int) float64 {
	if s := &t.sources[weighting]; math.Abs(s.level.total-1) > 1e-9 {
		return max(s.level.total, s.across.total/2)
	}
	return 1
}

// Unlit reports whether no scattered light can reach an eye with a unit normal.
func (t *Transport) Unlit(normal frame.Vec) bool {
	return t.mirrors&mirroredZ == 0 && t.Albedo == 0 || t.onlyFromBelow && normal.Z == 1
}

// run shares out tasks, each of which gets its worker's wave. It returns how many gazes were trapped.
func (t *Transport) run(ctx context.Context, tasks int, do func(w *wave, task int)) (trapped int64, err error) {
	err = pool.Phase(ctx, "scatter", t.watch.Workers, tasks, func(worker, task int) {
		w := t.waves.Of(worker)
		w.ctx = ctx
		do(w, task)
	})
	for _, w := range t.waves.Made {
		if w != nil {
			t.watch.Counts.Add(w.counts)
			trapped, w.trapped, w.counts = trapped+w.trapped, 0, traverse.Counts{}
		}
	}
	if fault := t.fault.Load(); err == nil && fault != nil {
		err = *fault
	}
	return trapped, err
}
