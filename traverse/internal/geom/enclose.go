package geom

import (
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Enclose returns a level box with absorptive walls around a scene's objects. The outermost corners of
// triangles and of voxels are in its walls, where rounding does not move them.
func Enclose(scene *soa.Scene) (boundary.Box, error) {
	e := enclosure{frame.V(math.Inf(1), math.Inf(1), math.Inf(1)), frame.V(math.Inf(-1), math.Inf(-1), math.Inf(-1))}
	for _, t := range tables(scene) {
		err := t.check()
		for row := 0; err == nil && row < t.rows(); row++ {
			if err = t.checkRow(row); err == nil {
				e.addObject(scene, t.shape, row)
			}
		}
		if err != nil {
			return boundary.Box{}, fmt.Errorf("scene: %s: %w", t.name(), err)
		}
	}
	e.addRasters(scene)
	longest := e.high.Sub(e.low).Most()
	if !(longest > 0) {
		e, longest = enclosure{high: frame.V(1, 1, 1)}, 1
	}
	var axes [3]boundary.Axis
	for a, low := range e.low.Triple() {
		const thinnest = 0x1p-16
		if axes[a] = boundary.Absorptive(low, e.high.Triple()[a]); axes[a].Length() < thinnest*longest {
			axes[a] = boundary.Absorptive(low-float64(thinnest*longest), low+float64(thinnest*longest))
		}
	}
	return boundary.Box{X: axes[0], Y: axes[1], Z: axes[2]}, nil
}

type enclosure struct{ low, high frame.Vec }

// add leaves out what is not finite, for the build to name.
func (e *enclosure) add(centre soa.Vec, reach frame.Vec) {
	if low, high := frame.Vec(centre).Sub(reach), frame.Vec(centre).Add(reach); low.Finite() && high.Finite() {
		e.low, e.high = e.low.Min(low), e.high.Max(high)
	}
}

// addBall leaves room for the rounding of a round object's bounds.
func (e *enclosure) addBall(centre soa.Vec, radius float64) {
	e.add(centre, frame.V(radius, radius, radius).Times(1+0x1p-10))
}

func (e *enclosure) addObject(s *soa.Scene, kind soa.Shape, row int) {
	switch kind {
	case soa.Triangle:
		for _, corners := range [...]*soa.Vecs{&s.Triangles.A, &s.Triangles.B, &s.Triangles.C} {
			e.add(corners.At(row), frame.Vec{})
		}
	case soa.Disc:
		e.addBall(s.Discs.Centre.At(row), s.Discs.Radius[row])
	case soa.Ellipsoid:
		e.addBall(s.Ellipsoids.Centre.At(row), frame.Vec(s.Ellipsoids.Radii.At(row)).Most())
	case soa.Cone:
		radius := max(s.Cones.BaseRadius[row], s.Cones.TipRadius[row])
		e.addBall(s.Cones.Base.At(row), radius)
		e.addBall(s.Cones.Tip.At(row), radius)
	case soa.Crown:
		c := s.Crowns.At(row)
		radius := max(c.North, c.East, c.South, c.West)
		e.addBall(soa.Vec{X: c.X, Y: c.Y, Z: c.Base}, radius)
		e.addBall(soa.Vec{X: c.X, Y: c.Y, Z: c.Top}, radius)
	case soa.Capsule:
		e.addBall(s.Capsules.A.At(row), s.Capsules.Radius[row])
		e.addBall(s.Capsules.B.At(row), s.Capsules.Radius[row])
	default:
		e.addBall(s.Boxes.Centre.At(row), frame.Vec(s.Boxes.Size.At(row)).Len()/2)
	}
}

func (e *enclosure) addRasters(s *soa.Scene) {
	addCells := func(low, cell soa.Vec, nx, ny, nz int, lift float64) {
		low.Z += lift
		e.add(low, frame.Vec{})
		e.add(soa.Vec(frame.Vec(low).Add(frame.Vec(cell).Mul(frame.V(float64(nx), float64(ny), float64(nz))))), frame.Vec{})
	}
	for _, v := range s.SolidVoxels {
		addCells(v.Low, v.Cell, v.NX, v.NY, v.NZ, 0)
	}
	for _, v := range s.VoxelBlocks {
		for column := range max(len(v.Lift), 1) {
			addCells(v.Low, v.Cell, v.NX, v.NY, v.NZ, columns.At(v.Lift, column))
		}
	}
	for i := range s.HeightFields {
		f := &s.HeightFields[i]
		heights := slices.Concat(f.CrownBase, f.CrownTop)
		for cell := 0; f.HasTop() && cell < f.Len(); cell++ {
			heights = append(heights, f.TopOf(cell))
		}
		for cell := 0; f.HasTop() && f.Smooth && cell < (f.Cols+2)*(f.Rows+2); cell++ {
			heights = append(heights, f.Vertex(cell%(f.Cols+2)-1, cell/(f.Cols+2)-1))
		}
		for _, z := range heights { // with room for the lowest column to have a body
			e.add(soa.Vec{X: f.West, Y: f.North, Z: z}, frame.Vec{Z: max(f.CellX, f.CellY)})
			e.add(soa.Vec{X: f.East(), Y: f.South(), Z: z}, frame.Vec{})
		}
	}
}
