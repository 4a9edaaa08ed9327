package geom

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// Raster is a height field's columns or canopy, a block of voxels or solid voxels, with its places in the box.
type Raster struct {
	raster.Raster
	Field  *raster.Field // the same raster, or nil if it is voxels
	Set    Set           // names its cells, which are its primitives
	Layers uint32
	Site   frame.Vec // in units, before any wrapping

	extent

	ceiling        sync.Once
	reachesCeiling bool
}

// An extent says where a raster lies.
type extent struct {
	low, high    frame.Vec    // its bounds in units, before any wrapping
	first, count frame.Triple // the images of the box that it reaches
	corner       frame.Vec    // its site in the world
}

// mostSites bounds the images of the box that one raster reaches. A gaze may have to try each.
const mostSites = 1 << 10

// buildRasters puts the opaque ones first, since they shorten a gaze.
func (b builder) buildRasters(s *Geometry, scene *soa.Scene) error {
	var opaque, leafy []*Raster
	first := 0
	for i := range scene.HeightFields {
		from := &scene.HeightFields[i]
		columns, canopy, err := b.buildField(from, first)
		if err != nil {
			return fmt.Errorf("height field %d: %w", i, err)
		}
		opaque = append(opaque, columns...)
		leafy = append(leafy, canopy...)
		first += from.Len()
	}
	first = 0
	for i := range scene.VoxelBlocks {
		from := &scene.VoxelBlocks[i]
		block, err := b.buildBlock(from, first)
		if err != nil {
			return fmt.Errorf("voxel block %d: %w", i, err)
		}
		leafy = append(leafy, block...)
		first += from.Len()
	}
	for i := range scene.SolidVoxels {
		from := &scene.SolidVoxels[i]
		blocks, err := b.buildOccupancy(from, s.blockRows)
		if err != nil {
			return fmt.Errorf("solid voxels %d: %w", i, err)
		}
		opaque = append(opaque, blocks...)
		s.blockRows += from.Len()
	}
	s.Rasters = append(opaque, leafy...)
	copies := 0.0
	for _, r := range s.Rasters {
		copies += max(r.count.Product()-freeCopies, 0)
	}
	if copies > MostCopies {
		return fmt.Errorf("the rasters wrap around the periodic walls more than %d times; make the box larger", MostCopies)
	}
	return nil
}

// checkLattice finds faults in what all rasters have.
func checkLattice(corner, cell frame.Vec, counts ...int) error {
	cells := 1.0
	for _, n := range counts {
		cells *= float64(n)
		if n < 0 || cells > MostPrimitives {
			return fmt.Errorf("its size, %v, is not from 0 to %d cells", counts, MostPrimitives)
		}
	}
	if !corner.Finite() {
		return errors.New("its corner is not finite")
	}
	if !cell.Finite() || cell.Least() <= 0 {
		return errors.New("the sides of a cell must be positive and finite")
	}
	return nil
}

func (b builder) buildField(from *soa.HeightField, first int) (columns, canopy []*Raster, err error) {
	corner := frame.V(from.West, from.North, b.Box.Z.Min)
	if err := checkLattice(corner, frame.V(from.CellX, from.CellY, 1), from.Cols, from.Rows); err != nil {
		return nil, nil, err
	}
	if !(from.LAD >= 0 && from.LAD <= math.MaxFloat64) {
		return nil, nil, fmt.Errorf("LAD is %g; it must be finite and not negative", from.LAD)
	}
	if len(from.CrownBase) != len(from.CrownTop) {
		return nil, nil, fmt.Errorf("CrownBase has %d rows, but CrownTop has %d", len(from.CrownBase), len(from.CrownTop))
	}
	var maps [3]*raster.HeightMap
	for i, c := range []column{{name: "Top", values: from.Top}, {name: "CrownBase", values: from.CrownBase}, {name: "CrownTop", values: from.CrownTop}} {
		if i == 0 && len(from.Top) == 0 {
			maps[i], err = heightMap(b, "Top32", from.Top32, from.Cols, from.Rows)
		} else {
			maps[i], err = heightMap(b, c.name, c.values, from.Cols, from.Rows)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	side := [2]float64{from.CellX * b.Metric, from.CellY * b.Metric}
	if maps[0] != nil {
		field, set := &raster.Field{Side: side, Top: maps[0]}, Set{Shape: soa.Column, FirstRow: first}
		if from.Smooth {
			set.Shape = soa.Terrain
			if err := b.smooth(field, from); err != nil {
				return nil, nil, err
			}
		}
		field.Summarise()
		columns, err = b.site(field, corner, set, from.Layers)
		if err != nil {
			return nil, nil, err
		}
	}
	if maps[1] == nil || from.LAD == 0 {
		return columns, nil, nil
	}
	field := &raster.Field{Side: side, Base: maps[1], Top: maps[2], Extinction: projection * from.LAD / b.Metric, Lowest: -raster.Empty}
	for i, base := range field.Base.Heights {
		if base == raster.Empty || field.Top.Heights[i] <= base {
			field.Top.Heights[i] = raster.Empty
		} else {
			field.Lowest = min(field.Lowest, base)
		}
	}
	field.Summarise()
	canopy, err = b.site(field, corner, Set{Shape: soa.Canopy, FirstRow: first}, from.Layers)
	return columns, canopy, err
}

// smooth turns a field of columns into terrain.
func (b builder) smooth(field *raster.Field, from *soa.HeightField) error {
	vertices := raster.NewHeightMap(from.Cols+2, from.Rows+2)
	err := pool.Phase(b.ctx, "geometry", b.workers, from.Rows+2, func(_, row int) {
		for col := range from.Cols + 2 {
			if height := from.Vertex(col-1, row-1); !math.IsNaN(height) {
				vertices.Row(row)[col] = float32((height - b.Box.Z.Min) * b.Metric)
			}
		}
	})
	if field.Vertices = vertices; err != nil {
		return err
	}
	field.Pierce()
	return pool.Phase(b.ctx, "geometry", b.workers, from.Rows, func(_, row int) { field.BoundTerrain(row) })
}

// heightMap converts a column to metric heights above the floor. It returns nil for an empty column.
func heightMap[T float32 | float64](b builder, name string, values []T, cols, rows int) (*raster.HeightMap, error) {
	if len(values) == 0 {
		return nil, nil
	}
	if len(values) != cols*rows {
		return nil, fmt.Errorf("%s has %d rows, but there are %d by %d cells", name, len(values), cols, rows)
	}
	heights, faults := raster.NewTop(cols, rows), make([]error, rows)
	err := pool.Phase(b.ctx, "geometry", b.workers, rows, func(_, row int) {
		into := heights.Row(row)
		for col, height := range values[row*cols:][:cols] {
			if metric := (float64(height) - b.Box.Z.Min) * b.Metric; math.Abs(metric) <= Farthest*b.Longest {
				into[col] = float32(metric)
			} else if height == height && faults[row] == nil {
				faults[row] = fmt.Errorf("row %d: %s is %g, too far from the box; use NaN for a cell without one", row*cols+col, name, height)
			}
		}
	})
	return heights, cmp.Or(err, cmp.Or(faults...))
}

func (b builder) buildBlock(from *soa.VoxelBlock, first int) ([]*Raster, error) {
	if err := checkLattice(frame.Vec(from.Low), frame.Vec(from.Cell), from.NX, from.NY, from.NZ); err != nil {
		return nil, err
	}
	switch {
	case len(from.LAD) != from.Len():
		return nil, fmt.Errorf("LAD has %d rows, but there are %d by %d by %d cells", len(from.LAD), from.NX, from.NY, from.NZ)
	case len(from.Lift) != 0 && len(from.Lift) != from.NX*from.NY:
		return nil, fmt.Errorf("there are %d by %d columns of cells, but Lift has %d rows", from.NX, from.NY, len(from.Lift))
	case math.IsNaN(from.Leaves.Shadow(1)):
		return nil, fmt.Errorf("there are no leaf angles %d", from.Leaves)
	case from.Len() == 0:
		return nil, nil
	}
	block := &raster.Block{
		Cell: frame.Vec(from.Cell).Times(b.Metric), Size: [3]int{from.NX, from.NY, from.NZ},
		Density: columns.Make[float32](from.Len()), Leaves: from.Leaves,
	}
	corner := frame.Vec(from.Low)
	for row, lift := range from.Lift {
		if !(math.Abs(lift*b.Metric) <= Farthest*b.Longest && math.Abs(lift/from.Cell.Z) < 1e30) {
			return nil, fmt.Errorf("row %d: Lift is %g; it must be finite, and not far beyond the box", row, lift)
		}
		// From the first, so that float32 keeps the digits that differ.
		block.Lift, corner.Z = append(block.Lift, float32((lift-from.Lift[0])/from.Cell.Z)), from.Low.Z+from.Lift[0]
		own := float64(block.Lift[row]) * block.Cell.Z
		block.LeastLift, block.MostLift = min(block.LeastLift, own), max(block.MostLift, own)
	}
	for row, density := range from.LAD {
		if !(density >= 0 && density <= math.MaxFloat64) {
			return nil, fmt.Errorf("row %d: LAD is %g; it must be finite and not negative", row, density)
		}
		block.Density[row] = float32(min(density/b.Metric, math.MaxFloat32))
		if row%chunk == 0 && b.ctx.Err() != nil {
			return nil, b.ctx.Err()
		}
	}
	return b.site(block, corner, Set{Shape: soa.Voxel, FirstRow: first}, from.Layers)
}

// site places a raster in each image of the box that it reaches. If that is none, it returns none.
func (b builder) site(r raster.Raster, corner frame.Vec, set Set, layers uint32) ([]*Raster, error) {
	near, far := r.Bounds()
	if far.Z == float64(raster.Empty) {
		return nil, nil
	}
	at := b.Place(corner)
	low, high := at.Add(b.ToUnits(near)), at.Add(b.ToUnits(near))
	for _, x := range []float64{near.X, far.X} {
		for _, y := range []float64{near.Y, far.Y} {
			low = low.Min(at.Add(b.ToUnits(frame.V(x, y, near.Z))))
			high = high.Max(at.Add(b.ToUnits(frame.V(x, y, far.Z))))
		}
	}
	placed := &Raster{Raster: r, Set: set, Layers: max(layers, 1), Site: at, extent: extent{low: low, high: high, corner: corner}}
	placed.Field, _ = r.(*raster.Field)
	if IsGround(set.Shape) { // it stands on the floor, and is cut off at the ceiling
		placed.low.Z = min(-b.Half[2], high.Z)
		low.Z, high.Z = 0, 0
	}
	if b.misses(low, high) {
		return nil, nil
	}
	if b.remote(low, high) {
		return nil, fmt.Errorf("it reaches more than %g box lengths away, too far to be placed", Farthest)
	}
	placed.first, placed.count = b.images(low, high, -1)
	if placed.count.Product() > mostSites {
		return nil, fmt.Errorf("it wraps around the periodic walls more than %d times; make the box larger", mostSites)
	}
	return []*Raster{placed}, nil
}
