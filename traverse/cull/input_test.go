package cull

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

var notFinite = []float64{math.NaN(), math.Inf(1), math.Inf(-1)}

func (b batch) checkRefuses(t *testing.T, row int) {
	t.Helper()
	rows, err := b.selected([]int32{-7})
	if err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("row %d:", row)) || !slices.Equal(rows, []int32{-7}) {
		t.Fatalf("got %v and %v, want no new rows and an error at row %d", rows, err, row)
	}
}

func TestBadRowsAreNamed(t *testing.T) {
	const rows = kernel.CullBlock + kernel.Width + 3
	for name, makeBatch := range batches {
		t.Run(name, func(t *testing.T) {
			b := makeBatch(seededSource(0), rows)
			for i, column := range b.columns {
				bad := notFinite
				if name == "circles" && i == 2 {
					bad = append([]float64{-1e-300, -100}, bad...)
				}
				for _, row := range []int{0, 5, kernel.CullBlock + 2, rows - 1} {
					good := (*column)[row]
					for _, (*column)[row] = range bad {
						b.checkRefuses(t, row)
						if b.plain(row) {
							t.Errorf("a row passes with %v in column %d", (*column)[row], i)
						}
					}
					(*column)[row] = good
				}
				*column = (*column)[:20]
				b.checkRefuses(t, 20)
				*column = (*column)[:rows]
			}
		})
	}
}

func TestInvalidShapesHoldNothing(t *testing.T) {
	circle, triangle := Circle{Point{}, 9}, Triangle{Point{-1, -1}, Point{1, -1}, Point{0, 1}}
	regions := []region{Circle{Point{}, -1}}
	for _, x := range notFinite {
		bad := Triangle{triangle.A, triangle.B, Point{0, x}}
		regions = append(regions, Circle{Point{}, x}, Circle{Point{x, 0}, 9}, bad, View{circle, bad}, View{Circle{Point{}, x}, triangle})
		if w := Wind(bad.A, bad.B, bad.C, YUp); w != Collinear {
			t.Errorf("%v winds %v", bad, w)
		}
	}
	for _, r := range regions {
		if _, err := r.Select(nil, Points{}); err == nil || r.Contains(Point{}) {
			t.Errorf("%v is taken as valid", r)
		}
		switch r := r.(type) {
		case Circle:
			if _, err := r.SelectCircles(nil, Points{}, nil); err == nil || r.MeetsCircle(circle) || circle.MeetsCircle(r) || r.MeetsTriangle(triangle) {
				t.Errorf("%v collides", r)
			}
		case Triangle:
			if circle.MeetsTriangle(r) || triangle.MeetsTriangle(r) || r.MeetsTriangle(triangle) {
				t.Errorf("%v collides", r)
			}
		}
	}
}

func TestBadViewsAreRefused(t *testing.T) {
	east, nan := Point{1, 0}, math.NaN()
	for _, c := range []struct {
		eye, heading  Point
		radius, angle float64
		want          string
	}{
		{Point{}, Point{}, 1, 90, "heading"},
		{Point{}, Point{nan, 1}, 1, 90, "heading"},
		{Point{}, east, 0, 90, "radius"},
		{Point{}, east, nan, 90, "radius"},
		{Point{}, east, math.Inf(1), 90, "not finite"},
		{Point{}, east, 1, 0, "angle"},
		{Point{}, east, 1, 180, "angle"},
		{Point{}, east, 1, nan, "angle"},
		{Point{nan, 0}, east, 1, 90, "not finite"},
		{Point{1e30, 1e30}, east, 1, 90, "too small"},
		{Point{}, east, math.MaxFloat64, 90, "too large"},
	} {
		if _, err := NewView(c.eye, c.heading, c.radius, c.angle); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v", c, err)
		}
	}
}

func TestInvalidEyesSeeNothing(t *testing.T) {
	mesh, up := newMesh(t, die()), soa.Vec{Z: 5}
	a, b, c := soa.Vec{}, soa.Vec{X: 1}, soa.Vec{Y: 1}
	for _, eye := range []Eye{
		{}, PointEye(up, Collinear), PointEye(up, 2), ParallelEye(soa.Vec{}, Clockwise),
		PointEye(soa.Vec{Z: math.Inf(1)}, Clockwise), ParallelEye(soa.Vec{X: math.NaN(), Z: 1}, Clockwise),
	} {
		if mesh.Outline(eye, &Outline{}) == nil || eye.IsFront(a, b, c) || eye.IsFront(a, c, b) {
			t.Errorf("%+v is taken as valid", eye)
		}
	}
	if _, err := PointEye(up, Clockwise).Select(nil, nil); err == nil || mesh.Outline(PointEye(up, Clockwise), nil) == nil {
		t.Error("nil is accepted")
	}
}

func TestBadMeshesAreRefused(t *testing.T) {
	ragged, broken := die(), die()
	ragged.C.Z, broken.B.Y[7] = ragged.C.Z[:4], math.NaN()
	for want, triangles := range map[string]*soa.Triangles{"row 4:": ragged, "row 7:": broken, "nil": nil} {
		if _, err := NewMesh(t.Context(), triangles); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewMesh(ctx, die()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after the context ended", err)
	}
}
