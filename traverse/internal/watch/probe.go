package watch

import (
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
)

// probe walks a sample of the watch's gazes, and from the work that they take, tells the sweeps what
// a walk costs. Eye returns a place by its number.
func (w *watch) probe(eye func(int) frame.Vec) (cost float64) {
	const mostSamples, gazesPerSample, golden = 256, 64, 0.618033988749895
	var sweeping []*direction
	for i := range w.dirs {
		if d := &w.dirs[i]; d.Sweeps && d.needed {
			sweeping = append(sweeping, d)
		}
	}
	if len(sweeping) == 0 || len(w.index.Sets) == 0 || w.eyes < sweep.MinBeamEyes && !w.SweepOnly {
		return 0
	}
	n := min(w.eyes*len(sweeping)/gazesPerSample+1, mostSamples)
	batch := trace.Batch{Goal: trace.Sky, AllLayers: w.Layers}
	for i := range n {
		d, spread := sweeping[(2*i+1)*len(sweeping)/(2*n)], float64(golden*float64(i))
		from := eye(int(float64(w.eyes) * (spread - float64(int(spread)))))
		if _, inside := w.index.Inside(from); inside {
			batch.From.Add(soa.Vec(from))
			batch.Dir.Add(soa.Vec(d.Heading))
			batch.Range = append(batch.Range, d.Range/w.index.Metric)
		}
	}
	n = batch.Dir.Len()
	work, _ := trace.Run(w.ctx, w.index, &batch, &trace.Ends{Transmittance: make([]float64, n)}, 0, n)
	cost = sweep.WalkCost(w.index.Geometry, n, work.Steps, work.Tests, work.Lanes)
	mean := 0.0
	for _, d := range sweeping {
		mean += d.Longest / float64(len(sweeping))
	}
	for _, d := range sweeping {
		if d.WalkCost = cost; !w.index.Opaque() { // nothing cuts a low gaze short
			d.WalkCost *= max(d.Longest/mean, 1)
		}
	}
	return cost
}
