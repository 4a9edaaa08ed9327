package soak

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// Rasters take the mesh's place, around eyes that are within 1.5 of the centre and as far below it.
const (
	rasterCell = 1.0 / 32
	eyeDepth   = 1.5
	projection = 0.5 // of leaves that face every way
)

// courtyard returns a round wall, one cell thick, that stops the gazes which rise by less than 0.25 and
// none that rise by more than 2.
func (t *trial) courtyard(smooth bool) *soa.Scene {
	radius := t.between(3.5, 5) / rasterCell
	half := int(radius) + 3
	side, edge := 2*half+1, (float64(half)+0.5)*rasterCell
	f := soa.HeightField{West: t.centre.X - edge, North: t.centre.Y + edge, CellX: rasterCell, CellY: rasterCell, Cols: side, Rows: side, Smooth: smooth}
	f.Top = slices.Repeat([]float64{t.centre.Z - 2}, f.Len())
	for i := range f.Top {
		x, y := math.Abs(float64(i%side-half)), math.Abs(float64(i/side-half))
		sector := int(40 * (math.Pi + math.Atan2(float64(i/side-half), float64(i%side-half))))
		// The cells that the circle crosses share sides, and not only corners.
		if math.Hypot(max(x-0.5, 0), max(y-0.5, 0)) <= radius && math.Hypot(x+0.5, y+0.5) >= radius && !t.lacks(sector) {
			f.Top[i] = t.centre.Z + eyeDepth
		}
	}
	return &soa.Scene{HeightFields: []soa.HeightField{f}}
}

// slab returns voxels of one density, 1 thick, that are over the eyes for any gaze that rises by 0.5 or more.
func (t *trial) slab() *soa.Scene {
	const side, layers = 48, 4
	block := soa.VoxelBlock{Low: t.centre.Minus(vec.New(6, 6, 1)).Vec(), Cell: soa.Vec{X: 0.25, Y: 0.25, Z: 1.0 / layers}, NX: side, NY: side, NZ: layers}
	for i := range block.Len() {
		if block.LAD = append(block.LAD, 1); t.lacks(i) {
			block.LAD[i] = 0
		}
	}
	return &soa.Scene{VoxelBlocks: []soa.VoxelBlock{block}}
}

// rising draws a direction, which may be along an axis or a diagonal.
func (t *trial) rising(least, most float64) vec.V {
	if t.toss() {
		x, y := float64(t.IntN(3)-1), float64(2*t.IntN(2)-1)
		if t.toss() {
			x, y = y, x
		}
		return vec.New(x, y, math.Hypot(x, y)*t.between(least, most))
	}
	y, x := math.Sincos(t.between(0, 2*math.Pi))
	return vec.New(x, y, t.between(least, most))
}

func inCourtyards(smooth bool) func(context.Context, *trial, *Score) error {
	return func(ctx context.Context, t *trial, score *Score) error {
		dirs := []vec.V{t.rising(0.02, 0.25), t.rising(0.02, 0.25), t.rising(0.02, 0.25), t.rising(2, 5)}
		return t.sweepRaster(ctx, t.courtyard(smooth), dirs, []float64{0, 0, 0, 1}, score)
	}
}

func underVoxels(ctx context.Context, t *trial, score *Score) error {
	var dirs []vec.V
	var wants []float64
	for range 4 {
		dir := t.rising(0.5, 3)
		dirs, wants = append(dirs, dir), append(wants, math.Exp(-projection/dir.Unit().Z))
	}
	return t.sweepRaster(ctx, t.slab(), dirs, wants, score)
}

// sweepRaster looks from a lattice, which may be on the raster's cells, and from scattered eyes.
func (t *trial) sweepRaster(ctx context.Context, scene *soa.Scene, dirs []vec.V, wants []float64, score *Score) error {
	const side = 33
	grid, err := traverse.Build(ctx, scene, t.box, traverse.Options{})
	if err != nil {
		return err
	}
	lattice := t.lattice(side, [...]float64{rasterCell, rasterCell / 2, t.between(0.01, rasterCell)}[t.IntN(3)])
	lattice.Ground = slices.Repeat([]float64{t.centre.Z - eyeDepth}, lattice.Len())
	var eyes traverse.Eyes
	for range lattice.Len() {
		eyes.At.Add(t.centre.Plus(vec.New(t.inward*t.Float64(), t.inward*t.Float64(), -eyeDepth)).Vec())
	}
	mapped, err := grid.SkyMap(ctx, lattice, skyOf(dirs...), score.watch(traverse.SweepOnly))
	if err != nil {
		return err
	}
	watched, err := grid.SkyWatch(ctx, &eyes, skyOf(dirs...), score.watch(traverse.SweepOnly))
	if err != nil {
		return err
	}
	allowed := float64(len(scene.VoxelBlocks)) * projection * grid.Tolerance() // a path through leaves is as exact as any length
	for d, dir := range dirs {
		for i := range lattice.Len() {
			score.checkWithin(allowed, t, traverse.Gaze{From: lattice.Eye(t.box, i), Dir: dir.Vec()}, mapped.Readings[d][i], wants[d])
			score.checkWithin(allowed, t, traverse.Gaze{From: eyes.At.At(i), Dir: dir.Vec()}, watched.Readings[d][i], wants[d])
		}
	}
	return nil
}
