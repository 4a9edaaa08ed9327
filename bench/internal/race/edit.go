package race

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/bench/internal/scenes"
	"github.com/gazegrid/gazegrid/traverse"
)

// Edits races the change of one block, each time in another place, against a new build on all threads.
// It changes the world, and fails unless the two grids then give the same first hits.
func Edits(ctx context.Context, world *scenes.World, runs int) (*Duel, error) {
	gazes, rng := world.Gazes(20_000), rand.New(rand.NewPCG(1, 0))
	kinds := world.Scene.SolidVoxels[0].Kind
	var rebuilt *traverse.Grid
	rebuild := func() (err error) {
		rebuilt, err = traverse.Build(ctx, &world.Scene, world.Box, traverse.Options{})
		return err
	}
	if err := rebuild(); err != nil {
		return nil, err
	}
	edited := rebuilt
	d, err := duel(ctx, runs, func() (err error) {
		cell := rng.IntN(len(kinds))
		kinds[cell] = 1 - min(kinds[cell], 1)
		edited, err = edited.WithBlocks(kinds[cell] != 0, cell)
		return err
	}, rebuild)
	for i := 0; err == nil && i < gazes.Dir.Len(); i++ {
		if gaze := (traverse.Gaze{From: gazes.From.At(i), Dir: gazes.Dir.At(i)}); edited.First(gaze) != rebuilt.First(gaze) {
			err = errors.New("the edited blocks and the rebuilt ones disagree")
		}
	}
	return d, err
}
