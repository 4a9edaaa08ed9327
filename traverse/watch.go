package traverse

import (
	"context"
	"errors"
	"fmt"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/watch"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Eyes are points that watch the sky. A normal may have any length but zero. Normal may be left
// empty, and then all face up.
type Eyes struct {
	At, Normal soa.Vecs

	// Anywhere says that absorptive walls only bound the objects, so an eye beyond one is not outside.
	// Its gazes move up to where they enter the box, and those that rise past it reach the sky.
	Anywhere bool
}

// Light is the result of a sky watch.
type Light struct {
	// Readings has a column for each weighting of the sky, and a row for each eye. Package sky
	// defines them. An eye outside the box reads NaN.
	Readings [][]float64

	Outside int   // how many eyes are outside the box
	Trapped int64 // how many gazes used up the wall budget; they count as dark
}

// mostEyes bounds one call. A larger map is watched in bands.
const mostEyes = 1 << 30

// SkyWatch reads the light at each eye. A gaze reaches the sky when it leaves by the top, or by an
// absorptive side while heading up. An eye on a surface is not shaded by it, but see
// [sky.Weighting.Sided].
//
// The readings have the same bits for any number of workers and any [Kernel]. With another [Method]
// or among other eyes, they agree to about 1e-5 but for gazes that graze an edge. Through a large
// leaf-filled solid, a rare gaze differs by 1e-4.
func (g *Grid) SkyWatch(ctx context.Context, eyes *Eyes, s *sky.Sky, opts Watch) (*Light, error) {
	if err := errors.Join(eyes.check(), opts.check(s)); err != nil {
		return nil, err
	}
	settings := opts.settings()
	settings.Anywhere = eyes.Anywhere
	result, err := g.watchSided(ctx, eyes, s, settings)
	return opts.light(result, eyes.At.Len(), s, err)
}

// SkyMap is [Grid.SkyWatch] for a lattice of eyes, and several times faster. Over a height field
// it is fastest with eyes whole cells apart, in a level box with absorptive sides that holds the field.
func (g *Grid) SkyMap(ctx context.Context, m Map, s *sky.Sky, opts Watch) (*Light, error) {
	if err := errors.Join(m.check(), opts.check(s)); err != nil {
		return nil, err
	}
	if m.irregular() {
		at, normals := m.listed(&g.index.Box)
		result, err := watch.Scattered(ctx, g.index, at, normals, s, opts.settings())
		return opts.light(result, m.Len(), s, err)
	}
	result, err := watch.Lattice(ctx, g.index, watch.Map{
		Size: [2]int{m.Cols, m.Rows}, Step: [2]float64{m.Step, -m.stepY()}, Ground: m.Ground, Height: m.Height,
		Normal: inner(m.normal(&g.index.Box)), Normals: m.ownNormals(),
		Eye: func(col, row int) frame.Vec { return inner(m.eye(&g.index.Box, col, row)) },
	}, s, opts.settings())
	return opts.light(result, m.Len(), s, err)
}

func (o *Watch) settings() watch.Settings {
	return watch.Settings{
		Workers: o.Workers, Progress: o.Progress, Reach: o.Reach, Layers: o.Layers,
		WalkOnly: o.Method == WalkOnly, SweepOnly: o.Method == SweepOnly,
	}
}

func (o *Watch) light(r watch.Result, eyes int, s *sky.Sky, err error) (*Light, error) {
	if err != nil {
		return nil, err
	}
	o.Counts.Add(Counts{
		Gazes: int64(eyes-r.Outside) * int64(s.Dirs.Len()), Walked: r.Walked, Steps: r.Cells, Tests: r.Tests, Swept: r.Swept,
	})
	return &Light{Readings: r.Readings, Outside: r.Outside, Trapped: r.Trapped}, nil
}

func (o *Watch) check(s *sky.Sky) error {
	switch {
	case s == nil:
		return errors.New("the sky is nil")
	case !(o.Reach >= 0):
		return fmt.Errorf("watch: Reach is %g; it must not be negative", o.Reach)
	case o.Method != Auto && o.Method != WalkOnly && o.Method != SweepOnly:
		return fmt.Errorf("watch: there is no method %d", o.Method)
	}
	return errors.Join(o.Job.check(), s.Validate())
}

func (e *Eyes) check() error {
	if e == nil {
		return errors.New("the eyes are nil")
	}
	n, faced := e.At.Len(), len(e.Normal.X)+len(e.Normal.Y)+len(e.Normal.Z) > 0
	err := checkVecs("At", e.At, n)
	if faced && err == nil {
		err = checkVecs("Normal", e.Normal, n)
	}
	if n > mostEyes {
		err = fmt.Errorf("%d are more than the limit, %d", n, mostEyes)
	}
	for row := 0; row < n && err == nil; row++ {
		if !inner(e.At.At(row)).Finite() {
			err = fmt.Errorf("row %d: At is %v", row, e.At.At(row))
		} else if faced && (e.Normal.At(row) == soa.Vec{} || !inner(e.Normal.At(row)).Finite()) {
			err = fmt.Errorf("row %d: Normal is %v, which is no direction", row, e.Normal.At(row))
		}
	}
	if err != nil {
		return fmt.Errorf("eyes: %w", err)
	}
	return nil
}
