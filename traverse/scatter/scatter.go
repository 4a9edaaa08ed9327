// Package scatter finds the light that reaches eyes after leaves, walls or the ground have scattered it, in any number
// of bands at once. Add that to the readings of a sky watch, which has the light that comes straight from the sky. By task:
//
//   - At some sensors? [Watch].
//   - Over an area? [Map].
//   - On each leaf or roof, with the balance of energy? Give package absorb the [soa.Optics].
//
// # Method
//
// Each eye sends out random paths, which bounce as the optics say and look for the sky at each bounce. There is no cap on
// bounces. An eye gets paths until its standard error is small enough, so a dim band takes few and the near infrared many.
// The paths follow from the eye's place and normal: its result depends neither on the workers nor on the other eyes.
//
// In leaf-filled matter, a path meets a leaf at the rate G * LAD. Walls act on it as on any gaze. Beyond an absorptive side
// or the watch's reach, what rises is sky, and what falls meets open, level ground.
package scatter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/transport"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Options tune a [Watch] or a [Map]. The zero value is the usual choice.
type Options struct {
	// Watch is that of the sky watch. Its Reach holds anew from each bounce, and its Progress counts eyes.
	traverse.Watch

	// Error is the standard error to aim at, from 0.0001 to 1, as a share of the light on an open, level eye.
	// Zero is 0.002. Half of it takes up to four times as long.
	Error float64
}

// Light is the light that has been scattered on its way to each eye, also from below.
type Light struct {
	// Readings are by weighting, band and eye, in the unit of the sky watch's. An eye outside the box reads NaN.
	Readings [][][]float64

	// Error is the greatest standard error of any reading, as in [Options]. It is above the one that was asked
	// for only if an eye has had 16 over the square of that many paths, as it may under a very low sun.
	Error float64

	Paths   int64
	Trapped int64 // how many gazes used up the wall budget; they count as dark
}

// Watch returns the scattered light at some eyes, in the scene that the grid was built from. No weighting of the sky
// may be Plain, since that is no flux. For a world from [traverse.Grid.With], the scene must list its placings.
func Watch(ctx context.Context, scene *soa.Scene, grid *traverse.Grid, eyes *traverse.Eyes, s *sky.Sky, optics *soa.Optics, opts Options) (*Light, error) {
	w, err := newWatch(scene, grid, s, optics, opts)
	if err != nil {
		return nil, err
	}
	// A watch of the zenith checks the eyes, and marks those outside.
	inside, err := grid.SkyWatch(ctx, eyes, zenith, traverse.Watch{Job: traverse.Job{Workers: opts.Workers}})
	if err != nil {
		return nil, err
	}
	return w.run(ctx, inside.Readings[0], func(eye int) (at, normal soa.Vec) {
		if eyes.Normal.Len() == 0 {
			return eyes.At.At(eye), soa.Vec{Z: 1}
		}
		return eyes.At.At(eye), eyes.Normal.At(eye)
	})
}

// Map is [Watch] for a lattice of eyes.
func Map(ctx context.Context, scene *soa.Scene, grid *traverse.Grid, m traverse.Map, s *sky.Sky, optics *soa.Optics, opts Options) (*Light, error) {
	w, err := newWatch(scene, grid, s, optics, opts)
	if err != nil {
		return nil, err
	}
	inside, err := grid.SkyMap(ctx, m, zenith, traverse.Watch{Job: traverse.Job{Workers: opts.Workers}})
	if err != nil {
		return nil, err
	}
	box := grid.Box()
	return w.run(ctx, inside.Readings[0], func(eye int) (at, normal soa.Vec) { return m.Eye(box, eye), m.Normal(box, eye) })
}

var zenith = &sky.Sky{Dirs: soa.Vecs{X: []float64{0}, Y: []float64{0}, Z: []float64{1}}, Weightings: []sky.Weighting{{Weights: []float64{1}}}}

// A watch is one run.
type watch struct {
	*transport.Transport
	Options
	light Light
}

func newWatch(scene *soa.Scene, grid *traverse.Grid, s *sky.Sky, optics *soa.Optics, opts Options) (*watch, error) {
	if optics == nil {
		return nil, errors.New("scatter: the optics are nil")
	}
	t, err := transport.New(scene, grid, s, optics, opts.Watch)
	if err = errors.Join(err, transport.CheckError(opts.Error)); err != nil {
		return nil, fmt.Errorf("scatter: %w", err)
	}
	opts.Error = cmp.Or(opts.Error, transport.UsualError)
	return &watch{Transport: t, Options: opts, light: Light{Readings: make([][][]float64, len(s.Weightings))}}, nil
}

// run takes a mark for each eye, which is NaN if that is outside.
func (w *watch) run(ctx context.Context, marks []float64, eyeOf func(eye int) (at, normal soa.Vec)) (*Light, error) {
	for weighting := range w.light.Readings {
		for range w.Bands {
			readings := make([]float64, len(marks))
			for eye, mark := range marks {
				readings[eye] = 0 * mark
			}
			w.light.Readings[weighting] = append(w.light.Readings[weighting], readings)
		}
	}
	const together = 256 // eyes, between two reports of progress
	for first := 0; first < len(marks); first += together {
		var estimates []estimate
		end := min(first+together, len(marks))
		for eye := first; eye < end; eye++ {
			at, facing := eyeOf(eye)
			if normal, _ := frame.Vec(facing).Unit(); !math.IsNaN(marks[eye]) && !w.Unlit(normal) {
				estimates = append(estimates, w.newEstimate(eye, frame.Vec(at), normal))
			}
		}
		if err := w.refine(ctx, estimates); err != nil {
			return nil, err
		}
		if w.Progress != nil {
			w.Progress(int64(end), int64(len(marks)))
		}
	}
	return &w.light, nil
}
