package cull

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// A batch is a filter with its columns, in all its forms.
type batch struct {
	columns      []*[]float64
	selected     func(rows []int32) ([]int32, error)
	plain, truth func(row int) bool
}

// batches make each filter over rows that are hard for it.
var batches = map[string]func(s source, rows int) batch{
	"circle": func(s source, rows int) batch {
		c := s.circleThrough(s.point())
		return pointBatch(rows, c, func() Point { return []Point{s.nearRim(c), s.point()}[s.IntN(2)] },
			func(p Point) bool { return trueCirclesMeet(c, Circle{Centre: p}) })
	},
	"triangle": func(s source, rows int) batch {
		t := s.triangle()
		return pointBatch(rows, t, func() Point { return s.nearEdge(t) }, func(p Point) bool { return trueInTriangle(t, p) })
	},
	"view": func(s source, rows int) batch {
		t := s.triangle()
		c := s.circleThrough(t.B)
		draw := func() Point {
			return []Point{s.nearRim(c), s.nearEdge(t), s.nearLine(t.A, s.nearLine(t.B, t.C))}[s.IntN(3)]
		}
		return pointBatch(rows, View{c, t}, draw,
			func(p Point) bool { return trueCirclesMeet(c, Circle{Centre: p}) && trueInTriangle(t, p) })
	},
	"circles": func(s source, rows int) batch {
		c := s.circleThrough(s.point())
		var centres Points
		var radii []float64
		for range rows {
			other := s.circleTouching(c)
			centres.Add(other.Centre)
			radii = append(radii, other.Radius)
		}
		return batch{
			[]*[]float64{&centres.X, &centres.Y, &radii},
			func(rows []int32) ([]int32, error) { return c.SelectCircles(rows, centres, radii) },
			func(row int) bool { return c.MeetsCircle(Circle{centres.At(row), radii[row]}) },
			func(row int) bool { return trueCirclesMeet(c, Circle{centres.At(row), radii[row]}) },
		}
	},
	"faces": func(s source, rows int) batch {
		eye, from, parallel := s.eye()
		var t soa.Triangles
		for range rows {
			t.Add(s.edgeOn(from, parallel))
		}
		return batch{
			[]*[]float64{&t.A.X, &t.A.Y, &t.A.Z, &t.B.X, &t.B.Y, &t.B.Z, &t.C.X, &t.C.Y, &t.C.Z},
			func(rows []int32) ([]int32, error) { return eye.Select(rows, &t) },
			func(row int) bool { return eye.IsFront(t.A.At(row), t.B.At(row), t.C.At(row)) },
			func(row int) bool {
				return trueWindFrom(from, parallel, t.A.At(row), t.B.At(row), t.C.At(row)) == eye.front
			},
		}
	},
}

type region interface {
	Contains(Point) bool
	Select([]int32, Points) ([]int32, error)
}

func pointBatch(rows int, r region, draw func() Point, truth func(Point) bool) batch {
	var points Points
	for range rows {
		points.Add(draw())
	}
	return batch{
		[]*[]float64{&points.X, &points.Y},
		func(rows []int32) ([]int32, error) { return r.Select(rows, points) },
		func(row int) bool { return r.Contains(points.At(row)) },
		func(row int) bool { return truth(points.At(row)) },
	}
}

// check compares a batch with a test of each row, and returns how many pass.
func (b batch) check(t *testing.T, passes func(row int) bool) int {
	t.Helper()
	want := []int32{-7}
	for row := range *b.columns[0] {
		if passes(row) {
			want = append(want, int32(row))
		}
	}
	if got, err := b.selected([]int32{-7}); err != nil || !slices.Equal(got, want) {
		t.Fatalf("of %d rows, got %v (%v), want %v", len(*b.columns[0]), got, err, want)
	}
	return len(want) - 1
}

func TestBatchesAreExact(t *testing.T) {
	for name, makeBatch := range batches {
		t.Run(name, func(t *testing.T) {
			forHardCases(t, 48, func(t *testing.T, s source) int {
				b := makeBatch(s, 2*kernel.Width+1)
				return b.check(t, b.truth)
			})
		})
	}
}

func TestBatchesEqualPlainFormsAtAwkwardLengths(t *testing.T) {
	const block = kernel.CullBlock
	lengths := []int{0, 1, 7, 8, 9, 15, 16, 17, block - 1, block, block + 1, block + 8, 2*block + 13}
	for name, makeBatch := range batches {
		t.Run(name, func(t *testing.T) {
			for regime := range regimes {
				s := seededSource(regime)
				for _, rows := range lengths {
					b := makeBatch(s, rows)
					b.check(t, b.plain)
				}
			}
		})
	}
}

func seededSource(regime int) source {
	rng := rand.New(rand.NewPCG(5, 6))
	return source{rng, regimes[regime].number(rng)}
}

func TestNothingIsAllocated(t *testing.T) {
	for regime := range regimes {
		s := seededSource(regime)
		for name, makeBatch := range batches {
			b, rows := makeBatch(s, 99), make([]int32, 99)
			if n := testing.AllocsPerRun(2, func() { rows, _ = b.selected(rows[:0]); b.plain(0) }); n != 0 {
				t.Errorf("%s, %s: %v allocations", name, regimes[regime].name, n)
			}
		}
	}
	ramp, resting := Triangle{Point{0, 0}, Point{4, 0}, Point{0, 3}}, Circle{Point{5, 5.5}, 5}
	if n := testing.AllocsPerRun(2, func() { resting.MeetsTriangle(ramp); ramp.MeetsTriangle(ramp) }); n != 0 {
		t.Errorf("collisions: %v allocations", n)
	}
}
