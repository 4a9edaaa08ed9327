package watch

import (
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
	"github.com/gazegrid/gazegrid/traverse/internal/walk"
)

// A deferredGaze is one that the sweeps could not finish, and that waits to be walked.
type deferredGaze struct {
	eye, dir      int32
	swept         float64 // the world distance that the sweeps have covered
	transmittance float64 // so far
	sweptColumns  bool    // whether they have covered the height field's columns
}

// deferGazes queues gazes for the walker, which is fastest with thousands at once. Transmittances has
// one for each eye, or is empty if all are 1. Swept is metric.
func (k *worker) deferGazes(dir int, eyes []int32, transmittances []float64, swept float64, shadow *sweep.Shadow) {
	const batchSize = 4096
	e := deferredGaze{dir: int32(dir), swept: swept / k.index.Metric, transmittance: 1, sweptColumns: shadow != nil && shadow.Rasters > 0}
	for i, eye := range eyes {
		e.eye = eye
		if len(transmittances) > 0 {
			e.transmittance = transmittances[i]
		}
		k.deferred = append(k.deferred, e)
		if len(k.deferred) == batchSize {
			k.walkDeferred()
		}
	}
}

// walkDeferred walks the queued gazes, and adds the light of those that reach the sky.
func (k *worker) walkDeferred() {
	if len(k.deferred) == 0 {
		return
	}
	k.walker.Run(k.ctx, k.index, walk.Light, k, 0, len(k.deferred))
	a := &k.adder
	for queue := k.deferred; len(queue) > 0; {
		dir := queue[0].dir
		a.Eyes, a.Passed = k.arrived[:0], a.Passed[:0]
		for ; len(queue) > 0 && queue[0].dir == dir; queue = queue[1:] {
			if queue[0].transmittance > 0 {
				a.Eyes = append(a.Eyes, queue[0].eye)
				a.Passed = append(a.Passed, queue[0].transmittance)
			}
		}
		k.arrived = a.Eyes
		k.add(&k.dirs[dir])
	}
	k.walks += int64(len(k.deferred))
	k.deferred = k.deferred[:0]
}

// Gaze hands the walker a deferred gaze.
func (k *worker) Gaze(i int, gaze *walk.Gaze) {
	e := &k.deferred[i]
	d := &k.dirs[e.dir]
	gaze.From, gaze.Dir = k.patch.point(e.eye), d.Heading
	gaze.Range = d.Range / k.index.Metric
	gaze.Layers = d.Layers
	gaze.Swept = e.swept
	gaze.SweptColumns = e.sweptColumns
}

// End takes the walker's answer for a deferred gaze.
func (k *worker) End(i int, end *walk.End) {
	if ReachesSky(end.Fate, end.Dir) {
		k.deferred[i].transmittance *= end.Transmittance
		return
	}
	k.deferred[i].transmittance = 0
	if end.Fate == frame.Trapped {
		k.trapped++
	}
}
