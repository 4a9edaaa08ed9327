package cull

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
)

const benchmarkRows = 100_000

// race times a loop of plain tests and a batch, which have to select the same rows.
func race(b *testing.B, count int, plain func([]int32) []int32, batch func([]int32) ([]int32, error)) {
	want, rows := plain(nil), make([]int32, count)
	for _, form := range []struct {
		name string
		run  func([]int32) ([]int32, error)
	}{{"plain", func(rows []int32) ([]int32, error) { return plain(rows), nil }}, {"batch", batch}} {
		b.Run(form.name, func(b *testing.B) {
			var err error
			for b.Loop() {
				rows, err = form.run(rows[:0])
			}
			if err != nil || !slices.Equal(rows, want) {
				b.Fatalf("%d rows (%v) are not the %d wanted", len(rows), err, len(want))
			}
			reportPerRow(b, count)
			b.ReportMetric(100*float64(len(want))/float64(count), "%kept")
		})
	}
}

func reportPerRow(b *testing.B, rows int) {
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(rows), "ns/row")
}

func where(rows []int32, count int, passes func(row int) bool) []int32 {
	for row := range count {
		if passes(row) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// scatter returns circles in a square of side 1000.
func scatter() (centres Points, radii []float64) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range benchmarkRows {
		centres.Add(Point{1000 * rng.Float64(), 1000 * rng.Float64()})
		radii = append(radii, 10*rng.Float64())
	}
	return centres, radii
}

func BenchmarkSelect(b *testing.B) {
	points, radii := scatter()
	view, err := NewView(Point{500, 500}, Point{2, 1}, 200, 90)
	if err != nil {
		b.Fatal(err)
	}
	circle, triangle, n := view.Circle, view.Triangle, points.Len()
	b.Run("circle", func(b *testing.B) {
		race(b, n, func(rows []int32) []int32 {
			return where(rows, n, func(i int) bool { return circle.Contains(points.At(i)) })
		}, func(rows []int32) ([]int32, error) { return circle.Select(rows, points) })
	})
	b.Run("triangle", func(b *testing.B) {
		race(b, n, func(rows []int32) []int32 {
			return where(rows, n, func(i int) bool { return triangle.Contains(points.At(i)) })
		}, func(rows []int32) ([]int32, error) { return triangle.Select(rows, points) })
	})
	b.Run("view", func(b *testing.B) {
		race(b, n, func(rows []int32) []int32 {
			return where(rows, n, func(i int) bool { return view.Contains(points.At(i)) })
		}, func(rows []int32) ([]int32, error) { return view.Select(rows, points) })
	})
	b.Run("circles", func(b *testing.B) {
		race(b, n, func(rows []int32) []int32 {
			return where(rows, n, func(i int) bool { return circle.MeetsCircle(Circle{points.At(i), radii[i]}) })
		}, func(rows []int32) ([]int32, error) { return circle.SelectCircles(rows, points, radii) })
	})

	ball, level, slanted := globe(224), globe(224), globe(224)
	for _, corners := range []*soa.Vecs{&level.A, &level.B, &level.C} {
		clear(corners.Z)
	}
	for _, corners := range []*soa.Vecs{&slanted.A, &slanted.B, &slanted.C} {
		copy(corners.Z, corners.Y)
	}
	eye := PointEye(soa.Vec{X: 3}, CounterClockwise)
	b.Run("faces", func(b *testing.B) { raceFaces(b, eye, ball) })
	b.Run("edge-on-level", func(b *testing.B) { raceFaces(b, eye, level) })
	b.Run("edge-on-slanted", func(b *testing.B) { raceFaces(b, eye, slanted) })
}

func raceFaces(b *testing.B, eye Eye, t *soa.Triangles) {
	race(b, t.Len(), func(rows []int32) []int32 {
		return where(rows, t.Len(), func(i int) bool { return eye.IsFront(t.A.At(i), t.B.At(i), t.C.At(i)) })
	}, func(rows []int32) ([]int32, error) { return eye.Select(rows, t) })
}

// BenchmarkUnguarded is the rounded test of a circle as one would write it in place, for scale.
func BenchmarkUnguarded(b *testing.B) {
	points, _ := scatter()
	circle := Circle{Point{500, 500}, 200}
	rows := make([]int32, points.Len())
	for b.Loop() {
		rows = roundedSelect(rows[:0], circle, points)
	}
	if want, err := circle.Select(nil, points); err != nil || !slices.Equal(rows, want) {
		b.Fatalf("%d rows are not the %d wanted (%v)", len(rows), len(want), err)
	}
	reportPerRow(b, points.Len())
}

func roundedSelect(rows []int32, c Circle, points Points) []int32 {
	for row, x := range points.X {
		if dx, dy := x-c.Centre.X, points.Y[row]-c.Centre.Y; dx*dx+dy*dy <= c.Radius*c.Radius {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

func BenchmarkWind(b *testing.B) {
	for _, c := range []struct {
		name    string
		p, a, b Point
	}{
		{"clear", Point{0.5, 0.25}, Point{12, 12}, Point{24, 24}},
		{"collinear", Point{0.5, 0.5}, Point{12, 12}, Point{24, 24}},
		{"one-bit-off", Point{0.5 + 0x1p-53, 0.5 + 0x1p-52}, Point{12, 12}, Point{24, 24}},
	} {
		b.Run(c.name, func(b *testing.B) {
			var got Winding
			for b.Loop() {
				got = Wind(c.p, c.a, c.b, YUp)
			}
			if want := trueWind(c.p, c.a, c.b); got != want {
				b.Fatalf("got %v, want %v", got, want)
			}
		})
	}
}

func BenchmarkMesh(b *testing.B) {
	ball := globe(224)
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			newMesh(b, ball)
		}
		reportPerRow(b, ball.Len())
	})
	b.Run("outline", func(b *testing.B) {
		mesh, eye := newMesh(b, ball), PointEye(soa.Vec{X: 3, Y: 1}, CounterClockwise)
		outline := trace(b, mesh, eye, &Outline{})
		for b.Loop() {
			trace(b, mesh, eye, outline)
		}
		reportPerRow(b, ball.Len())
	})
}
