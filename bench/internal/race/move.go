package race

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// In a race of moves, each run gives all placings the places of the next tick and makes the index ready.
// The ticks come round, and the answers are the first hits of some gazes in the first of them.

const ticks, gazesAfterMoves = 16, 20_000

// ticksOf lets each placing walk in a small circle, and turn.
func ticksOf(p soa.Placings) (all []soa.Placings) {
	for tick := range ticks {
		moved := p
		moved.At, moved.Rotation = soa.Vecs{}, slices.Clone(p.Rotation)
		for row := range p.Len() {
			turn := soa.AxisAngle(soa.Vec{Z: 1}, 360*float64(tick)/ticks+float64(row))
			ahead, _, _ := turn.Axes()
			moved.At.Add(vec.V(p.At.At(row)).Plus(vec.V(ahead).Times(0.5)).Vec())
			moved.Rotation[row] = p.Rotation[row].Then(turn)
		}
		all = append(all, moved)
	}
	return all
}

type mover struct {
	*Task
	setting string
	tick    int
	move    func(tick int) error
	hits    func() []int // the index of each gaze's first hit, or -1
	close   func()
}

func (m *mover) Run(context.Context) (time.Duration, error) {
	m.tick = (m.tick + 1) % ticks
	return timed(func() error { return m.move(m.tick) })
}

func (m *mover) Outcome() Outcome {
	o := Outcome{Done: m.work(), Setting: m.setting, stride: 1}
	if err := m.move(0); err != nil {
		o.Setting = err.Error()
	}
	for _, index := range m.hits() {
		o.answers = append(o.answers, float64(index))
	}
	return o
}

func (m *mover) Close() { m.close() }

func newEngineMover(ctx context.Context, t *Task) (Runner, error) {
	standing, placings := t.world.Scene, new(traverse.Placings)
	standing.Placings = soa.Placings{}
	level, err := traverse.Build(ctx, &standing, t.world.Box, traverse.Options{})
	for _, prototype := range standing.Prototypes {
		grid, fault := traverse.Prototype(ctx, prototype, traverse.Options{})
		placings.Grids, err = append(placings.Grids, grid), errors.Join(err, fault)
	}
	var world, spent *traverse.Grid
	return &mover{
		Task: t, setting: traverse.Kernel(), close: func() {},
		move: func(tick int) error {
			placings.Placings = t.ticks[tick]
			next, err := level.With(ctx, placings, spent)
			world, spent = next, world
			return err
		},
		hits: func() (indices []int) {
			for i := range t.gazes.Dir.Len() {
				indices = append(indices, world.First(traverse.Gaze{From: t.gazes.From.At(i), Dir: t.gazes.Dir.At(i)}).Index)
			}
			return indices
		},
	}, err
}

// newPeerMover returns the quickest of Embree's ways to update instances. Their matrices are made beforehand.
func newPeerMover(ctx context.Context, t *Task, workers int) (Runner, error) {
	var matrices [][]float32
	for i := range t.ticks {
		matrices = append(matrices, embree.Matrices(&t.ticks[i]))
	}
	var best *mover
	var least time.Duration
	for i := range 32 {
		how := embree.Instancing{Quality: embree.Quality(i & 1), Array: i&2 != 0, Dynamic: i&4 != 0, LevelToo: i&8 != 0}
		threads := []int{workers, 1}[i/16]
		scene, err := embree.LoadPlaced(&t.world.Scene, t.world.Box, how, threads)
		if err != nil {
			return nil, err
		}
		m := &mover{
			Task: t, setting: fmt.Sprintf("%v, threads: %d", how, threads), close: scene.Close,
			move: func(tick int) error {
				scene.Move(matrices[tick])
				return scene.Build()
			},
			hits: func() []int { return peerHits(scene, t.gazes) },
		}
		took, err := meanTime(ctx, m.Run)
		if err == nil {
			took, err = meanTime(ctx, m.Run) // the first time built the level
		}
		if err == nil && (best == nil || took < least) {
			best, least, m = m, took, best
		}
		if m != nil {
			m.Close()
		}
		if err != nil {
			return nil, err
		}
	}
	return best, nil
}

func peerHits(scene embree.Scene, gazes *traverse.Gazes) (indices []int) {
	point := func(v soa.Vec) []embree.Point { return []embree.Point{{float32(v.X), float32(v.Y), float32(v.Z)}} }
	for i := range gazes.Dir.Len() {
		var end [1]embree.End
		scene.Cast(embree.Mode{Width: 1}, true, point(gazes.From.At(i)), point(gazes.Dir.At(i)), end[:])
		indices = append(indices, scene.Row(end[0]))
	}
	return indices
}
