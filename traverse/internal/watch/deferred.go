package watch

import (
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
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
	k.traceDeferred()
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

// traceDeferred multiplies the transmittance of each queued gaze by that of the rest of its way.
func (k *worker) traceDeferred() {
	b, n := &k.batch, len(k.deferred)
	for _, column := range [...]*[]float64{&b.From.X, &b.From.Y, &b.From.Z, &b.Dir.X, &b.Dir.Y, &b.Dir.Z, &b.Range, &b.Swept, &k.ends.Transmittance} {
		*column = columns.Reuse(*column, n)
	}
	b.Layers, b.SweptColumns = columns.Reuse(b.Layers, n), columns.Reuse(b.SweptColumns, n)
	b.Goal = trace.Sky
	for i := range k.deferred {
		e := &k.deferred[i]
		d := &k.dirs[e.dir]
		b.From.Set(i, soa.Vec(k.patch.point(e.eye)))
		b.Dir.Set(i, soa.Vec(d.Heading))
		b.Range[i], b.Layers[i] = d.Range/k.index.Metric, d.Layers
		b.Swept[i], b.SweptColumns[i] = e.swept, e.sweptColumns
	}
	work, trapped := trace.Run(k.ctx, k.index, b, &k.ends, 0, n)
	k.work.Add(work)
	k.trapped += trapped
	for i, passed := range k.ends.Transmittance {
		k.deferred[i].transmittance *= passed
	}
}
