package soak

import (
	"context"
	"math"
	"strconv"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// skyward draws a direction that leaves the box before it can meet another image of the mesh.
// It is one of round numbers, or leads from the centre to a target.
func (t *trial) skyward() vec.V {
	for {
		dir := vec.New(float64(t.IntN(5)-2), float64(t.IntN(5)-2), 2)
		if t.IntN(4) != 0 {
			dir = t.offset(t.mesh.target(t.Rand, t.seams))
		}
		if dir.Z >= math.Hypot(dir.X, dir.Y) && (!t.beside || dir.X*t.inward >= 0) {
			return dir
		}
	}
}

// watch forces a method, and has the gazes that are walked counted.
func (y *Score) watch(method traverse.Method) traverse.Watch {
	return traverse.Watch{Method: method, Job: traverse.Job{Counts: &y.work}}
}

// skyOf gives each direction a reading of its own.
func skyOf(dirs ...vec.V) *sky.Sky {
	s := new(sky.Sky)
	for i, dir := range dirs {
		weights := make([]float64, len(dirs))
		weights[i] = 1
		s.Dirs.Add(dir.Vec())
		s.Weightings = append(s.Weightings, sky.Weighting{Name: strconv.Itoa(i), Weights: weights, Plain: true})
	}
	return s
}

// eye draws one whose gaze passes a target and the core, and says what the mesh lets through to it.
func (t *trial) eye(dir vec.V) (at soa.Vec, want float64) {
	for own := t.own(dir).Unit(); ; {
		target := t.mesh.target(t.Rand, t.seams)
		nearest := target.Minus(own.Times(target.Dot(own)))
		eye, want := t.place(nearest), t.share
		if target.Dot(own) < 0 {
			eye, want = t.place(target).Minus(dir.Unit().Times(clearance)), t.share*t.share
		}
		if inBox, _ := t.reflect(eye, dir); nearest.Length() < core && inBox == eye {
			return eye.Vec(), want
		}
	}
}

func fromPoints(ctx context.Context, t *trial, score *Score) error {
	for range 8 {
		dir, eyes, wants := t.skyward(), new(traverse.Eyes), make([]float64, 1<<11)
		for i := range wants {
			at, want := t.eye(dir)
			wants[i] = want
			eyes.At.Add(at)
		}
		light, err := t.grid.SkyWatch(ctx, eyes, skyOf(dir), score.watch(traverse.SweepOnly))
		if err != nil {
			return err
		}
		for i, passed := range light.Readings[0] {
			score.check(t, traverse.Gaze{From: eyes.At.At(i), Dir: dir.Vec()}, passed, wants[i])
		}
	}
	return nil
}

// fromFewEyes looks out from four eyes in the core, in many directions.
func fromFewEyes(ctx context.Context, t *trial, score *Score) error {
	for range 8 {
		eyes := new(traverse.Eyes)
		for range 4 {
			// A mirror that cuts the core has its image on the other side.
			eye, _ := t.reflect(t.inCore(core), vec.V{})
			eyes.At.Add(eye.Vec())
		}
		dirs := make([]vec.V, 64)
		for i := range dirs {
			dirs[i] = t.skyward()
		}
		light, err := t.grid.SkyWatch(ctx, eyes, skyOf(dirs...), score.watch(traverse.WalkOnly))
		if err != nil {
			return err
		}
		for dir, readings := range light.Readings {
			for eye, passed := range readings {
				score.check(t, traverse.Gaze{From: eyes.At.At(eye), Dir: dirs[dir].Vec()}, passed, t.share)
			}
		}
	}
	return nil
}

// lattice returns a square map in the box, which has one corner at the centre.
func (t *trial) lattice(side int, step float64) traverse.Map {
	back := float64(side-1) * step * (1 - t.inward) / 2
	return traverse.Map{West: t.centre.X - back - step/2, North: t.centre.Y - back + (float64(side)-0.5)*step, Step: step, Cols: side, Rows: side}
}

// fromMaps looks out from a lattice in the core.
func fromMaps(method traverse.Method) func(context.Context, *trial, *Score) error {
	return func(ctx context.Context, t *trial, score *Score) error {
		lattice := t.lattice(49, 1.0/128)
		lattice.Height = t.centre.Z - t.box.Floor(t.centre.X, t.centre.Y)
		for range 8 {
			dir := t.skyward()
			light, err := t.grid.SkyMap(ctx, lattice, skyOf(dir), score.watch(method))
			if err != nil {
				return err
			}
			for i, passed := range light.Readings[0] {
				score.check(t, traverse.Gaze{From: lattice.Eye(t.box, i), Dir: dir.Vec()}, passed, t.share)
			}
		}
		return nil
	}
}
