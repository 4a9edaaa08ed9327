package race

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
	"github.com/gazegrid/gazegrid/soa"
)

// peer runs Embree. Its inputs are converted, and its eyes sorted, before the clock starts.
type peer struct {
	*Task
	workers int
	quality embree.Quality
	mode    embree.Mode
	scene   embree.Scene

	order      []int // the eye or gaze behind each row
	from, dirs []embree.Point
	sums       []float32
	ends       []embree.End
}

// newPeer traces at the fastest of the qualities. A race of builds uses the first.
func newPeer(ctx context.Context, t *Task, workers int, qualities ...embree.Quality) (Runner, error) {
	p := &peer{Task: t, workers: workers, quality: qualities[0]}
	if t.Workload == Build {
		return p, nil
	}
	p.convertInputs()
	best, bestTime := *p, time.Duration(math.MaxInt64)
	for _, p.quality = range qualities {
		p.scene = nil
		took, err := p.pickMode(ctx)
		if err != nil {
			p.Close()
			best.Close()
			return nil, err
		}
		if took < bestTime {
			best, *p, bestTime = *p, best, took
		}
		p.Close()
	}
	return &best, nil
}

func (p *peer) convertInputs() {
	point := func(v soa.Vec) embree.Point { return embree.Point{float32(v.X), float32(v.Y), float32(v.Z)} }
	if p.sky == nil {
		p.ends = make([]embree.End, p.Size)
		for i := range p.Size {
			p.from, p.dirs = append(p.from, point(p.origin(i))), append(p.dirs, point(p.gazes.Dir.At(i)))
		}
		return
	}
	p.order, p.sums = p.mortonOrder(), make([]float32, p.Size)
	for _, eye := range p.order {
		p.from = append(p.from, point(p.origin(eye)))
	}
	for dir := range p.sky.Dirs.Len() {
		p.dirs = append(p.dirs, point(p.sky.Dirs.At(dir)))
	}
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

// pickMode builds the tree and tries every mode on the same sample of the task. There are two
// rounds, as the first to run finds the caches cold.
func (p *peer) pickMode(ctx context.Context) (time.Duration, error) {
	if _, err := p.build(); err != nil {
		return 0, err
	}
	const rounds, samples = 2, 32
	best := time.Duration(math.MaxInt64)
	_, pieces := p.pieces()
	for _, mode := range slices.Repeat(embree.Modes(), rounds) {
		took, err := timed(func() error {
			return share(ctx, p.workers, samples, func(i int) {
				piece, dir := i*pieces/samples, i*p.gazesEach()/samples
				p.trace(mode, piece, p.dirs[dir:dir+1])
			})
		})
		if err != nil {
			return 0, err
		}
		if took < best {
			p.mode, best = mode, took
		}
	}
	return best, nil
}

// pieces are whole squares of the Morton curve: large for the cache, yet enough for all workers.
func (p *peer) pieces() (rows, count int) {
	rows = 4096
	for rows > 16 && p.Size < 16*rows*p.workers {
		rows /= 4
	}
	return rows, (p.Size + rows - 1) / rows
}

// trace is one call into C. Unrelated gazes have no use for skyDirs.
func (p *peer) trace(mode embree.Mode, piece int, skyDirs []embree.Point) {
	rows, _ := p.pieces()
	low, high := piece*rows, min((piece+1)*rows, p.Size)
	if p.sky == nil {
		p.scene.Cast(mode, p.Workload == FirstHit, p.from[low:high], p.dirs[low:high], p.ends[low:high])
	} else {
		p.scene.Watch(mode, p.from[low:high], skyDirs, p.sums[low:high])
	}
}

func (p *peer) Run(ctx context.Context) (time.Duration, error) {
	if p.Workload == Build {
		return p.build()
	}
	_, pieces := p.pieces()
	return timed(func() error {
		return share(ctx, p.workers, pieces, func(piece int) { p.trace(p.mode, piece, p.dirs) })
	})
}

func (p *peer) Outcome() Outcome {
	tree, objects := p.scene.Bytes()
	o := Outcome{
		Done: int64(p.Size) * int64(p.gazesEach()), Setting: fmt.Sprintf("%v quality", p.quality),
		Bytes: tree + objects, ObjectBytes: objects, stride: 1,
	}
	if p.Workload == Build {
		return o
	}
	o.Setting += ", " + p.mode.String()
	o.answers = make([]float64, p.Size)
	for row, eye := range p.order {
		o.answers[eye] = float64(p.sums[row])
	}
	for i, end := range p.ends {
		o.answers[i] = p.answer(float64(end.Transmittance), p.scene.Row(end))
	}
	return o
}

func (p *peer) Close() {
	if p.scene != nil {
		p.scene.Close()
		p.scene = nil
	}
}
