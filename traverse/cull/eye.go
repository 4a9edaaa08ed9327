package cull

import (
	"errors"
	"fmt"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/cull/internal/exact"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Eye tells the front faces of a mesh from the back. A face is a front face when its corners, seen
// from the eye, wind the way that the eye was given: [CounterClockwise] or [Clockwise]. A face seen
// edge-on, or without area, is a back face. Only the side matters, not what the eye is turned to.
//
// Axes are right-handed, as in package soa: corners a, b and c are counter-clockwise from the side
// that (b - a) × (c - a) points to. With left-handed axes, give the opposite winding.
//
// The zero Eye is invalid.
type Eye struct {
	at     soa.Vec
	weight float64 // the homogeneous coordinate: 0 puts the eye at infinity, in the direction at
	front  Winding
}

// PointEye returns an eye at a point, as for a perspective view or a lamp.
func PointEye(at soa.Vec, front Winding) Eye { return Eye{at, 1, front} }

// ParallelEye returns an eye infinitely far away that looks along dir, as for an orthographic view
// or the sun. The direction may have any length but zero.
func ParallelEye(dir soa.Vec, front Winding) Eye {
	return Eye{soa.Vec{X: -dir.X, Y: -dir.Y, Z: -dir.Z}, 0, front}
}

// IsFront reports whether the triangle with these corners is a front face.
func (e Eye) IsFront(a, b, c soa.Vec) bool {
	if e.front == Clockwise {
		b, c = c, b
	} else if e.front != CounterClockwise {
		return false
	}
	volume := kernel.EstimateVolume(
		b.X-a.X, b.Y-a.Y, b.Z-a.Z,
		c.X-a.X, c.Y-a.Y, c.Z-a.Z,
		e.at.X-float64(e.weight*a.X), e.at.Y-float64(e.weight*a.Y), e.at.Z-float64(e.weight*a.Z),
	)
	return volume.Positive() || !volume.Negative() && e.exactlyCounterClockwise(a, b, c)
}

func (e Eye) exactlyCounterClockwise(a, b, c soa.Vec) bool {
	// Boxes and voxels often have faces square to an axis and edge-on, so that case is kept cheap.
	base := soa.Vec{X: e.weight * a.X, Y: e.weight * a.Y, Z: e.weight * a.Z}
	if a.X == b.X && a.X == c.X && base.X == e.at.X ||
		a.Y == b.Y && a.Y == c.Y && base.Y == e.at.Y ||
		a.Z == b.Z && a.Z == c.Z && base.Z == e.at.Z {
		return false
	}
	if !finiteVec(e.at) || !finiteVec(a) || !finiteVec(b) || !finiteVec(c) {
		return false
	}
	u, v, w := exactOffset(b, a), exactOffset(c, a), exactOffset(e.at, base)
	var sum exact.Sum
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		sum.Add(w[i], u[j], v[k])
		sum.Sub(w[i], u[k], v[j])
	}
	return sum.Sign() > 0
}

func exactOffset(to, from soa.Vec) [3]exact.Factor {
	return [3]exact.Factor{exact.Diff(to.X, from.X), exact.Diff(to.Y, from.Y), exact.Diff(to.Z, from.Z)}
}

// Select appends the rows of the front faces. It reads only the corners.
func (e Eye) Select(rows []int32, triangles *soa.Triangles) ([]int32, error) {
	if err := e.check(); err != nil {
		return rows, err
	}
	if triangles == nil {
		return rows, errNilTriangles
	}
	a, b, c := &triangles.A, &triangles.B, &triangles.C
	columns := cornerColumns(a, b, c)
	if e.front == Clockwise {
		columns = cornerColumns(a, c, b)
	}
	culler := kernel.Culler{Test: kernel.CullByFacing, Eye: [3]float64{e.at.X, e.at.Y, e.at.Z}, Weight: e.weight}
	passes := func(row int) (bool, error) {
		return e.IsFront(a.At(row), b.At(row), c.At(row)), checkCorners(triangles, row)
	}
	return selectRows(rows, &culler, passes, columns[:]...)
}

func (e Eye) check() error {
	switch {
	case e.front != Clockwise && e.front != CounterClockwise:
		return fmt.Errorf("the eye's front faces must be clockwise or counter-clockwise, not %v", e.front)
	case !finiteVec(e.at):
		return errors.New("the eye is not finite")
	case e.weight == 0 && e.at == soa.Vec{}:
		return errors.New("the eye's direction is zero")
	}
	return nil
}

var errNilTriangles = errors.New("the triangles are nil")

func cornerColumns(a, b, c *soa.Vecs) [9][]float64 {
	return [9][]float64{a.X, a.Y, a.Z, b.X, b.Y, b.Z, c.X, c.Y, c.Z}
}

func checkCorners(t *soa.Triangles, row int) error {
	if a, b, c := t.A.At(row), t.B.At(row), t.C.At(row); !finiteVec(a) || !finiteVec(b) || !finiteVec(c) {
		return fmt.Errorf("row %d: the triangle %v %v %v is not finite", row, a, b, c)
	}
	return nil
}
