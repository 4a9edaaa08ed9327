package watch

import (
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
)

// deferred holds the gazes that the sweeps could not finish, until there are enough to walk.
type deferred struct {
	batch trace.Batch
	ends  trace.Ends
	eyes  []int32
	runs  []deferredRun

	// transmittances has what the sweeps left of each gaze, up to the last that they dimmed.
	transmittances []float64
}

// A deferredRun is consecutive gazes with one direction.
type deferredRun struct {
	dir, count   int
	swept        float64 // the world distance that the sweeps have covered
	sweptColumns bool    // whether they have covered the height field's columns
}

// deferGazes queues gazes for the walker, which is fastest with thousands at once. Transmittances has
// one for each eye, or is empty if all are 1. Swept is metric.
func (k *worker) deferGazes(dir int, eyes []int32, transmittances []float64, swept float64, shadow *sweep.Shadow) {
	const batchSize = 2048
	q := &k.deferred
	for len(eyes) > 0 {
		n := min(len(eyes), batchSize-len(q.eyes))
		q.runs = append(q.runs, deferredRun{dir, n, swept / k.index.Metric, shadow.HasColumns()})
		if len(transmittances) > 0 {
			q.transmittances = append(appendCopies(q.transmittances, 1, len(q.eyes)-len(q.transmittances)), transmittances[:n]...)
			transmittances = transmittances[n:]
		}
		q.eyes, eyes = append(q.eyes, eyes[:n]...), eyes[n:]
		if len(q.eyes) == batchSize {
			k.walkDeferred()
		}
	}
}

func appendCopies[T any](column []T, value T, count int) []T {
	column = slices.Grow(column, count)[:len(column)+count]
	columns.Fill(column[len(column)-count:], value)
	return column
}

// walkDeferred walks the queued gazes, and adds the light of those that reach the sky.
func (k *worker) walkDeferred() {
	q, a := &k.deferred, &k.adder
	if len(q.eyes) == 0 {
		return
	}
	k.fillBatch()
	passed := k.walk(&q.batch, &q.ends)
	for i, transmittance := range q.transmittances {
		passed[i] *= transmittance
	}
	first := 0
	for _, run := range q.runs {
		a.Eyes, a.Passed = q.eyes[first:][:run.count], passed[first:][:run.count]
		k.add(&k.dirs[run.dir])
		first += run.count
	}
	a.Passed = nil
	q.eyes, q.runs, q.transmittances = q.eyes[:0], q.runs[:0], q.transmittances[:0]
}

// fillBatch makes columns of the queued gazes, and leaves out those that would be all zero.
func (k *worker) fillBatch() {
	q, b := &k.deferred, &k.deferred.batch
	for _, column := range [...]*[]float64{&b.Dir.X, &b.Dir.Y, &b.Dir.Z, &b.Range, &b.Swept} {
		*column = (*column)[:0]
	}
	b.SweptColumns = b.SweptColumns[:0]
	for _, column := range [...]*[]float64{&b.From.X, &b.From.Y, &b.From.Z} {
		*column = columns.Reuse(*column, len(q.eyes))
	}
	k.patch.locate(q.eyes, b.From)
	swept := slices.ContainsFunc(q.runs, func(run deferredRun) bool { return run.swept > 0 || run.sweptColumns })
	for _, run := range q.runs {
		d := &k.dirs[run.dir]
		b.Dir.X = appendCopies(b.Dir.X, d.Heading.X, run.count)
		b.Dir.Y = appendCopies(b.Dir.Y, d.Heading.Y, run.count)
		b.Dir.Z = appendCopies(b.Dir.Z, d.Heading.Z, run.count)
		if k.Reach > 0 {
			b.Range = appendCopies(b.Range, d.Range/k.index.Metric, run.count)
		}
		if swept {
			b.Swept = appendCopies(b.Swept, run.swept, run.count)
			b.SweptColumns = appendCopies(b.SweptColumns, run.sweptColumns, run.count)
		}
	}
	b.Coherent = len(q.eyes) >= trace.FewestCoherent*len(q.runs)
}

// walk returns the share of the sky's light that each gaze of a batch gets.
func (k *worker) walk(b *trace.Batch, ends *trace.Ends) []float64 {
	n := b.Dir.Len()
	b.Goal, b.AllLayers = trace.Sky, k.Layers
	ends.Transmittance = columns.Reuse(ends.Transmittance, n)
	work, trapped := trace.Run(k.ctx, k.index, b, ends, 0, n)
	k.work.Add(work)
	k.trapped += trapped
	k.walks += int64(n)
	return ends.Transmittance
}
