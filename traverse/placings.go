package traverse

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
)

// Placings are copies of built grids. Their Prototype column counts in Grids.
//
// A grid can be placed if it has no placings, and if its box is level, has absorptive walls and holds all of
// its discs and solids. [Prototype] builds such a grid. What the box cuts off is not placed, and a column
// of a height field reaches down to that box's floor.
type Placings struct {
	Grids []*Grid
	soa.Placings
}

// Prototype builds a scene for placing, in a box that just holds it. Of the options it reads only Workers.
func Prototype(ctx context.Context, scene *soa.Scene, opts Options) (*Grid, error) {
	if scene == nil {
		return nil, errors.New("the scene is nil")
	}
	if scene.Placings.Len() > 0 {
		return nil, errors.New("it has placings of its own")
	}
	box, err := geom.Enclose(scene)
	if err != nil {
		return nil, err
	}
	return build(ctx, scene, box, Options{Workers: opts.Workers}, accel.NoGrids)
}

// With returns a world that has all of this grid, and the placings too. They are numbered on from any that
// this grid has. The world shares this grid and the placed ones, and keeps no reference to the columns.
// An error names the faulty row.
//
// Spent is nil, or a world that With has returned and that nothing uses any more. Its memory is reused, so a
// steady tick allocates nothing. After the call it is void, even if there is an error. Take turns with two
// worlds, and other goroutines can go on with the last while the next is made.
//
// The time is in step with the number of new placings. A world may have 2^24, with their periodic copies.
func (g *Grid) With(ctx context.Context, placings *Placings, spent *Grid) (*Grid, error) {
	switch {
	case placings == nil:
		return nil, errors.New("the placings are nil")
	case spent == nil:
		spent = &Grid{world: new(world)}
	case spent.world == nil:
		return nil, errors.New("the spent grid was not made by With")
	case spent == g || slices.Contains(placings.Grids, spent):
		return nil, errors.New("the spent grid is a part of the new world")
	case spent.world.shared.Load():
		spent.world = new(world)
	}
	w := spent.world
	w.prototypes = w.prototypes[:0]
	for i, grid := range placings.Grids {
		if grid == nil {
			return nil, fmt.Errorf("prototype %d is nil", i)
		}
		w.prototypes = append(w.prototypes, grid.index)
	}
	index, err := w.placer.Place(ctx, g.index, w.prototypes, &placings.Placings)
	if err != nil {
		return nil, err
	}
	spent.index, spent.singles = index, g.singles
	return spent, nil
}

// WithBlocks returns the grid with some cells of its [soa.SolidVoxels] made solid or empty. Cells are numbered
// as in [Hit.Index]. This grid stays as it is, and the new one shares all of it but the cubes of 32 cells a side
// that have changed.
func (g *Grid) WithBlocks(solid bool, cells ...int) (*Grid, error) {
	index, err := g.index.Edited(cells, solid)
	if err != nil {
		return nil, err
	}
	if g.world != nil {
		g.world.shared.Store(true)
	}
	return &Grid{index: index, singles: g.singles}, nil
}

// place returns the grid with a scene's placings.
func (g *Grid) place(ctx context.Context, scene *soa.Scene, opts Options) (*Grid, error) {
	placings := Placings{Placings: scene.Placings}
	for i, prototype := range scene.Prototypes {
		grid, err := Prototype(ctx, prototype, opts)
		if cause := ctx.Err(); cause != nil {
			return nil, cause
		}
		if err != nil {
			return nil, fmt.Errorf("prototype %d: %w", i, err)
		}
		placings.Grids = append(placings.Grids, grid)
	}
	placed, err := g.With(ctx, &placings, nil)
	if err != nil {
		return nil, err
	}
	placed.world = nil
	return placed, nil
}
