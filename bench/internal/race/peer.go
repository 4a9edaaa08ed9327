package race

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
)

// peer runs Embree. Its inputs are converted and sorted before the clock starts.
type peer struct {
	*Task
	setting
	workers int
	scene   embree.Scene

	sums []float32
	ends []embree.End
}

// A setting is one way to run Embree.
type setting struct {
	quality embree.Quality
	mode    embree.Mode
	layout  *layout
}

// newPeer traces at the fastest of the qualities. A race of builds uses the first.
func newPeer(ctx context.Context, t *Task, workers int, qualities ...embree.Quality) (Runner, error) {
	p := &peer{Task: t, workers: workers, setting: setting{quality: qualities[0]}}
	switch {
	case t.Workload == Build:
		return p, nil
	case t.sky != nil:
		p.sums = make([]float32, t.Size)
	default:
		p.ends = make([]embree.End, t.Size)
	}
	if err := p.tune(ctx, qualities); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *peer) build() (time.Duration, error) {
	p.Close()
	scene, err := embree.Load(cmp.Or(p.world.Mesh, &p.world.Scene), p.world.Box, p.quality, p.workers)
	if err != nil {
		return 0, err
	}
	p.scene = scene
	return timed(scene.Build)
}

// trace is one call into C.
func (p *peer) trace(piece int) {
	l := p.layout
	low, high := l.piece(piece)
	switch {
	case l.byEye:
		p.scene.WatchByEye(p.mode, l.from[low:high], l.dirs, p.sums[low:high])
	case p.sky != nil:
		p.scene.Watch(p.mode, l.from[low:high], l.dirs, p.sums[low:high])
	case p.camera != nil:
		p.scene.CastFrom(p.mode, l.from[0], l.dirs[low:high], p.ends[low:high])
	default:
		p.scene.Cast(p.mode, p.Workload.firstHit(), l.from[low:high], l.dirs[low:high], p.ends[low:high])
	}
}

func (p *peer) Run(ctx context.Context) (time.Duration, error) {
	if p.Workload == Build {
		return p.build()
	}
	return timed(func() error { return share(ctx, p.workers, p.layout.pieces(), p.trace) })
}

func (p *peer) Outcome() Outcome {
	tree, objects := p.scene.Bytes()
	o := Outcome{
		Done: p.work(), Setting: fmt.Sprintf("%v quality", p.quality),
		Bytes: tree + objects, ObjectBytes: objects, stride: 1,
	}
	if p.Workload == Build {
		return o
	}
	o.Setting += ", " + p.mode.String()
	if p.layout.name != "" {
		o.Setting += ", " + p.layout.name
	}
	o.answers = make([]float64, p.Size)
	for row, sum := range p.sums {
		o.answers[p.layout.order[row]] = float64(sum)
	}
	for row, end := range p.ends {
		o.answers[p.layout.order[row]] = p.answer(float64(end.Transmittance), p.scene.Row(end))
	}
	return o
}

func (p *peer) Close() {
	if p.scene != nil {
		p.scene.Close()
		p.scene = nil
	}
}
