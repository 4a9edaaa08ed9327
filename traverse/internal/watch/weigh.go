package watch

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// direction gives an eye that sees it plain + facing*cosine, where the cosine is to the eye's normal.
// Both terms have a number for each weighting, in blocks of [kernel.SumWidth].
type direction struct {
	sweep.Direction
	plain, facing []kernel.Light
	needed        bool // whether it can give light to any eye
	always        bool // whether it does so whichever way the eye faces
}

// weigh sets the directions and the totals. Normal is that of all eyes, or zero if each has its own.
func (w *watch) weigh(s *sky.Sky, normal frame.Vec) {
	blocks := pool.Chunks(len(s.Weightings), kernel.SumWidth)
	w.dirs = make([]direction, s.Dirs.Len())
	lights := make([]kernel.Light, 2*blocks*len(w.dirs))
	for i := range w.dirs {
		heading, _ := frame.Vec(s.Dirs.At(i)).Unit()
		d := &w.dirs[i]
		d.Direction = sweep.NewDirection(w.index.Frame, heading, w.Reach, w.Layers)
		d.Sweeps = d.Sweeps && !w.WalkOnly
		d.plain, d.facing = lights[2*i*blocks:][:blocks], lights[(2*i+1)*blocks:][:blocks]
	}
	for k, weighting := range s.Weightings {
		_, exponent := math.Frexp(slices.Max(weighting.Weights))
		light := func(i int, normal frame.Vec) float64 {
			weight := math.Ldexp(weighting.Weights[i], -exponent) // so that no sum overflows
			if weighting.Plain {
				return weight
			}
			return weight * max(normal.Dot(w.dirs[i].Heading), 0)
		}
		rough, total := 0.0, 0.0
		for i := range w.dirs {
			rough += light(i, up)
		}
		// Rounded like this, the terms add up exactly in any order, and an open level eye reads 1.
		round := func(term float64) float64 { return term + 2*rough - 2*rough }
		for i := range w.dirs {
			d := &w.dirs[i]
			total += round(light(i, up))
			plain, facing := round(light(i, normal)), 0.0
			if normal == (frame.Vec{}) && !weighting.Plain {
				facing = math.Ldexp(weighting.Weights[i], -exponent)
			}
			d.plain[k/kernel.SumWidth][k%kernel.SumWidth] = plain
			d.facing[k/kernel.SumWidth][k%kernel.SumWidth] = facing
			d.needed, d.always = d.needed || plain+facing > 0 && (!d.Sinks || w.WalkOnly), d.always || plain > 0
		}
		if weighting.Absolute {
			total = math.Ldexp(1, -exponent)
		}
		w.totals = append(w.totals, total)
	}
}

var up = frame.Vec{Z: 1}
