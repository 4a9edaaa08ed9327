package load

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
)

// liftSurfaces turns the heights of rasters that count from the ground into z. A cell of height 0 or less
// holds nothing, so that the ground shows there.
func (b *builder) liftSurfaces() error {
	if !b.SurfacesAboveGround {
		return nil
	}
	if len(b.surfaces) < 2 || len(b.surfaces) == len(b.Terrain) {
		return errors.New("surfaces above the ground need a raster of their own, and terrain or a first raster to stand on")
	}
	ground, above := b.HeightFields[:1], b.HeightFields[1:]
	if split := len(b.surfaces) - len(b.Terrain); len(b.Terrain) > 0 {
		ground, above = b.HeightFields[split:], b.HeightFields[:split]
	}
	under, groundless := soa.Scene{HeightFields: ground}, 0
	for _, f := range above {
		for i, height := range f.Top {
			if f.Top[i] = math.NaN(); height > 0 {
				f.Top[i] = height + under.Ground(centreOf(&f, i))
				if math.IsNaN(f.Top[i]) {
					groundless++
				}
			}
		}
	}
	if groundless > 0 {
		b.warnf("%d cells of surfaces are left out: there is no ground under them", groundless)
	}
	return nil
}

func centreOf(f *soa.HeightField, cell int) (x, y float64) {
	return f.West + float64((float64(cell%f.Cols)+0.5)*f.CellX), f.North - float64((float64(cell/f.Cols)+0.5)*f.CellY)
}

// liftVoxels stands each column of voxels on the ground under its middle. Buildings are no ground, if
// there is terrain.
func (b *builder) liftVoxels() error {
	switch {
	case !b.VoxelsAboveGround && b.underground > 0 && b.surfaces == nil && !b.hasMesh:
		b.warnf("by their ground_distance %d voxels lie under the ground, which is not in the scene and casts no shade; add it as terrain", b.underground)
		return nil
	case !b.VoxelsAboveGround:
		return nil
	case b.VoxelBlocks == nil || b.surfaces == nil:
		return errors.New("voxels above the ground need a .vox file or a table of voxels, and terrain or a surface raster to stand on")
	}
	under := soa.Scene{HeightFields: b.HeightFields}
	if len(b.Terrain) > 0 {
		under.HeightFields = b.HeightFields[len(b.surfaces)-len(b.Terrain):]
	}
	for i := range b.VoxelBlocks {
		if err := lift(&b.VoxelBlocks[i], &under); err != nil {
			return err
		}
	}
	return nil
}

func lift(v *soa.VoxelBlock, under *soa.Scene) error {
	v.Lift = make([]float64, v.NX*v.NY)
	for column := range v.Lift {
		x, y := v.Low.X+float64((float64(column%v.NX)+0.5)*v.Cell.X), v.Low.Y+float64((float64(column/v.NX)+0.5)*v.Cell.Y)
		v.Lift[column] = under.Ground(x, y)
		for cell := column; math.IsNaN(v.Lift[column]) && cell < len(v.LAD); cell += len(v.Lift) {
			if v.LAD[cell] > 0 {
				return fmt.Errorf("the ground has no height under the voxels at %.13g, %.13g; give a raster that covers them", x, y)
			}
		}
	}
	usual := 0.0 // for empty columns without ground, so that they do not stretch the box
	if i := slices.IndexFunc(v.Lift, isNumber); i >= 0 {
		usual = v.Lift[i]
	}
	for column, height := range v.Lift {
		if math.IsNaN(height) {
			v.Lift[column] = usual
		}
	}
	return nil
}
