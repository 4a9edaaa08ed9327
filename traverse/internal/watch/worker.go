package watch

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
	"github.com/gazegrid/gazegrid/traverse/internal/walk"
)

// A worker watches one patch of eyes at a time. Within a patch, eyes count from 0.
type worker struct {
	*Watch
	Tally

	rows          []int       // of each eye in the readings
	points, at    []frame.Vec // in the world, and in units
	normals       []frame.Vec // of unit length; or none, if all have the one normal
	normal        frame.Vec
	swept, walked kernel.Sums // apart, since walks are answered later

	painter *sweep.Painter
	beam    *sweep.Beam
	taken   bool // whether the beam has this patch
	eyes    []int32
	numbers []int32 // 0, 1, 2 and so on

	walker walk.Walker
	queue  []errand
}

// An errand is a gaze that waits to be walked.
type errand struct {
	eye, dir     int32
	near, passed float64
}

func newWorker(w *Watch) *worker { return &worker{Watch: w} }

func (k *worker) clearPatch() {
	k.rows, k.points, k.at, k.normals, k.taken = k.rows[:0], k.points[:0], k.at[:0], k.normals[:0], false
}

// watchPatch adds some directions to the patch's readings. For each, lit appends the eyes that may
// see the sky, and returns what a lattice has painted, or nil.
func (k *worker) watchPatch(first, end int, lit func(dir int, eyes []int32) ([]int32, *sweep.Shadow)) {
	k.swept.Reset(len(k.rows), len(k.plain))
	k.walked.Reset(len(k.rows), len(k.plain))
	for dir := first; dir < end && k.ctx.Err() == nil; dir++ {
		d := &k.dirs[dir]
		if !d.needed || !d.always && len(k.normals) == 0 && k.normal.Dot(d.Heading) <= 0 {
			continue
		}
		var painted *sweep.Shadow
		k.eyes, painted = lit(dir, k.eyes[:0])
		if !d.always && len(k.normals) > 0 {
			k.eyes = k.facing(k.eyes, d.Heading)
		}
		k.watchDirection(dir, k.eyes, painted)
	}
	k.runErrands()
	for weighting, sums := range k.Readings {
		for eye, row := range k.rows {
			sums[row] += k.swept.Of(eye, weighting) + k.walked.Of(eye, weighting)
		}
	}
}

func (k *worker) facing(eyes []int32, heading frame.Vec) []int32 {
	kept := 0
	for _, eye := range eyes {
		eyes[kept] = eye
		kept += int(^math.Float64bits(k.normals[eye].Dot(heading)) >> 63)
	}
	return eyes[:kept]
}

// fewEyes are not worth aiming a beam for.
const fewEyes = 8

func (k *worker) watchDirection(dir int, eyes []int32, painted *sweep.Shadow) {
	d, clear := &k.dirs[dir], 0.0
	if painted != nil {
		clear = painted.Clear
	}
	switch {
	case len(eyes) == 0:
	case math.IsInf(clear, 1):
		k.add(&k.swept, d, eyes, nil)
	case !d.Sweeps || len(eyes) < fewEyes && !k.SweepOnly:
		k.send(dir, eyes, clear)
	default:
		if k.beam == nil {
			k.beam = new(sweep.Beam)
		}
		if !k.taken {
			k.beam.Take(k.index.Stock, k.at)
			k.taken = true
		}
		r := k.beam.Sweep(k.ctx, &d.Direction, eyes, painted, k.SweepOnly)
		k.Swept, k.beam.Swept = k.Swept+k.beam.Swept, 0
		k.add(&k.swept, d, r.Sky, r.Depth)
		k.send(dir, r.Unsure, 0)
		k.send(dir, r.Lit, r.Clear)
	}
}

// add gives eyes the light of a direction, dimmed by their depths if there are any.
func (k *worker) add(sums *kernel.Sums, d *direction, eyes []int32, depths []uint32) {
	sums.Aim(d.weights, k.plain)
	if len(k.normals) == 0 {
		sums.AddAlike(eyes, depths, max(k.normal.Dot(d.Heading), 0))
	} else {
		sums.AddFacing(eyes, depths, k.normals, d.Heading)
	}
}

// send queues gazes for the walker, which is at its best with thousands.
func (k *worker) send(dir int, eyes []int32, near float64) {
	const plenty = 4096
	k.queue = slices.Grow(k.queue, len(eyes))
	for _, eye := range eyes {
		k.queue = append(k.queue, errand{eye: eye, dir: int32(dir), near: max(near, 0) / k.index.Metric})
	}
	if len(k.queue) >= plenty {
		k.runErrands()
	}
}

func (k *worker) runErrands() {
	if len(k.queue) == 0 {
		return
	}
	k.walker.Run(k.ctx, k.index, walk.Light, k, 0, len(k.queue))
	for _, e := range k.queue {
		if e.passed == 0 {
			continue
		}
		d, normal := &k.dirs[e.dir], k.normal
		if len(k.normals) > 0 {
			normal = k.normals[e.eye]
		}
		k.walked.AddOne(e.eye, d.weights, k.plain, e.passed, max(normal.Dot(d.Heading), 0))
	}
	k.Walked, k.queue = k.Walked+int64(len(k.queue)), k.queue[:0]
}

func (k *worker) Gaze(i int, gaze *walk.Gaze) {
	e := &k.queue[i]
	d := &k.dirs[e.dir]
	*gaze = walk.Gaze{From: k.points[e.eye], Dir: d.Heading, Near: e.near, Range: d.Farther / k.index.Metric, Layers: d.Layers}
}

func (k *worker) End(i int, end *walk.End) {
	if ReachesSky(end.Fate, end.Dir) {
		k.queue[i].passed = end.Transmittance
	} else if end.Fate == frame.Trapped {
		k.Trapped++
	}
}
