package watch

import (
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
	"github.com/gazegrid/gazegrid/traverse/internal/walk"
)

// An errand is a gaze that waits to be walked.
type errand struct {
	eye, dir      int32
	swept, passed float64 // how far the sweeps have come, in the world; what has passed so far
	sweptColumns  bool
}

// send queues gazes for the walker, which is at its best with thousands. They have passed the given
// shares of their light, or if there are none, all. Swept is metric.
func (k *worker) send(dir int, eyes []int32, shares []float64, swept float64, painted *sweep.Shadow) {
	const plenty = 4096
	e := errand{dir: int32(dir), swept: swept / k.index.Metric, passed: 1, sweptColumns: painted != nil && painted.Rasters > 0}
	for i, eye := range eyes {
		if e.eye = eye; len(shares) > 0 {
			e.passed = shares[i]
		}
		if k.queue = append(k.queue, e); len(k.queue) == plenty {
			k.runErrands()
		}
	}
}

func (k *worker) runErrands() {
	if len(k.queue) == 0 {
		return
	}
	k.walker.Run(k.ctx, k.index, walk.Light, k, 0, len(k.queue))
	a := &k.adder
	for queue := k.queue; len(queue) > 0; {
		dir := queue[0].dir
		a.Eyes, a.Passed = k.arrived[:0], a.Passed[:0]
		for ; len(queue) > 0 && queue[0].dir == dir; queue = queue[1:] {
			if queue[0].passed > 0 {
				a.Eyes, a.Passed = append(a.Eyes, queue[0].eye), append(a.Passed, queue[0].passed)
			}
		}
		k.arrived = a.Eyes
		k.add(&k.dirs[dir])
	}
	k.walks, k.queue = k.walks+int64(len(k.queue)), k.queue[:0]
}

func (k *worker) Gaze(i int, gaze *walk.Gaze) {
	e := &k.queue[i]
	d := &k.dirs[e.dir]
	gaze.From, gaze.Dir = k.patch.point(e.eye), d.Heading
	gaze.Range, gaze.Layers, gaze.Swept, gaze.SweptColumns = d.Farther/k.index.Metric, d.Layers, e.swept, e.sweptColumns
}

func (k *worker) End(i int, end *walk.End) {
	if ReachesSky(end.Fate, end.Dir) {
		k.queue[i].passed *= end.Transmittance
	} else if k.queue[i].passed = 0; end.Fate == frame.Trapped {
		k.trapped++
	}
}
