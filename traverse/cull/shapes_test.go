package cull

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

func TestTriangleContainsIsExact(t *testing.T) {
	forHardCases(t, 600, func(t *testing.T, s source) bool {
		triangle := s.triangle()
		p := s.nearEdge(triangle)
		want := trueInTriangle(triangle, p)
		if triangle.Contains(p) != want {
			t.Fatalf("%x contains %x: want %v", triangle, p, want)
		}
		return want
	})
}

func TestCirclesAreExact(t *testing.T) {
	forHardCases(t, 600, func(t *testing.T, s source) [2]bool {
		p := s.point()
		c := s.circleThrough(p)
		d := s.circleTouching(c)
		want := [2]bool{trueCirclesMeet(c, Circle{Centre: p}), trueCirclesMeet(c, d)}
		if got := [2]bool{c.Contains(p), c.MeetsCircle(d)}; got != want {
			t.Fatalf("%x contains %x, and meets %x: %v, want %v", c, p, d, got, want)
		}
		return want
	})
}

func TestCircleMeetsTriangleIsExact(t *testing.T) {
	forHardCases(t, 300, func(t *testing.T, s source) bool {
		triangle := s.triangle()
		c := s.circleThrough(triangle.A)
		switch a, b := triangle.A, triangle.B; s.IntN(4) {
		case 0:
			c = Circle{s.nearEdge(triangle), s.radius(0)}
		case 1, 2:
			length := math.Hypot(b.X-a.X, b.Y-a.Y)
			c.Radius = s.radius((b.X-a.X)/length*(c.Centre.Y-a.Y) - (b.Y-a.Y)/length*(c.Centre.X-a.X))
		}
		want := trueCircleMeetsTriangle(c, triangle)
		if c.MeetsTriangle(triangle) != want {
			t.Fatalf("%x meets %x: want %v", c, triangle, want)
		}
		return want
	})
}

func TestTrianglesMeetIsExact(t *testing.T) {
	forHardCases(t, 120, func(t *testing.T, s source) bool {
		one := s.triangle()
		other := Triangle{s.nearEdge(one), s.nearEdge(one), s.point()}
		want := trueTrianglesMeet(one, other)
		if one.MeetsTriangle(other) != want || other.MeetsTriangle(one) != want {
			t.Fatalf("%x meets %x: want %v", one, other, want)
		}
		return want
	})
}

func TestIsFrontIsExact(t *testing.T) {
	forHardCases(t, 600, func(t *testing.T, s source) Winding {
		eye, from, parallel := s.eye()
		a, b, c := s.edgeOn(from, parallel)
		want := trueWindFrom(from, parallel, a, b, c)
		if eye.IsFront(a, b, c) != (want == eye.front) {
			t.Fatalf("%x %x %x is %v from %+v", a, b, c, want, eye)
		}
		return want
	})
}

// In each case a product underflows to zero, and a huge factor then makes it the one that decides.
func TestUnderflowIsNotMagnified(t *testing.T) {
	speck, sliver := Circle{Point{1, 0x1p-601}, 0x1p-600}, Triangle{Point{}, Point{0x1p500, 0}, Point{0, -1}}
	if !speck.MeetsTriangle(sliver) {
		t.Errorf("%x misses %x", speck, sliver)
	}
	var faces soa.Triangles
	for range kernel.Width + 1 {
		faces.Add(soa.Vec{}, soa.Vec{Y: 0x1p-600}, soa.Vec{X: 1, Z: 0x1p-600})
	}
	eye := PointEye(soa.Vec{X: 0x1p1000, Z: 0x1p300}, CounterClockwise)
	if rows, err := eye.Select(nil, &faces); err != nil || len(rows) != faces.Len() {
		t.Errorf("only rows %v are front faces (%v)", rows, err)
	}
}

func TestRimsAreInAndEdgesOut(t *testing.T) {
	circle, triangle := Circle{Point{}, 5}, Triangle{Point{0, 0}, Point{4, 0}, Point{0, 4}}
	flat := Triangle{Point{-1, -1}, Point{1, 1}, Point{2, 2}}
	for name, c := range map[string]struct{ got, want bool }{
		"point on a rim":              {circle.Contains(Point{3, 4}), true},
		"centre of a circle of zero":  {Circle{}.Contains(Point{}), true},
		"point on an edge":            {triangle.Contains(Point{2, 2}), false},
		"point on a corner":           {triangle.Contains(Point{4, 0}), false},
		"point in a flat triangle":    {flat.Contains(Point{}), false},
		"circles that touch":          {circle.MeetsCircle(Circle{Point{6, 8}, 5}), true},
		"circle on an edge":           {Circle{Point{2, -1}, 1}.MeetsTriangle(triangle), false},
		"circle on a corner":          {Circle{Point{-3, -4}, 5}.MeetsTriangle(triangle), false},
		"circle within a triangle":    {Circle{Point{1, 1}, 0.1}.MeetsTriangle(triangle), true},
		"triangle within a circle":    {circle.MeetsTriangle(triangle), true},
		"flat triangle in a circle":   {circle.MeetsTriangle(flat), false},
		"triangle and itself":         {triangle.MeetsTriangle(triangle), true},
		"neighbours":                  {triangle.MeetsTriangle(Triangle{triangle.B, triangle.C, Point{4, 4}}), false},
		"star, with no corner inside": {triangle.MeetsTriangle(Triangle{Point{3, 3}, Point{-1, 3}, Point{3, -1}}), true},
	} {
		if c.got != c.want {
			t.Errorf("%s: %v, want %v", name, c.got, c.want)
		}
	}
}

func TestViewIsASector(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		eye, radius := Point{5e6 * rng.Float64(), rng.Float64()}, 1+100*rng.Float64()
		heading, angle := 360*rng.Float64(), 1+178*rng.Float64()
		polar := func(from Point, length, degrees float64) Point {
			sin, cos := math.Sincos((heading + degrees) * math.Pi / 180)
			return Point{from.X + length*cos, from.Y + length*sin}
		}
		view, err := NewView(eye, polar(Point{}, math.Ldexp(1, rng.IntN(2000)-1000), 0), radius, angle)
		if err != nil {
			t.Fatal(err)
		}
		for _, reach := range []float64{0, 0.1, 0.9999, 1.0001} {
			for _, turn := range []float64{-1.0001, -0.9999, 0, 0.9999, 1.0001, 360 / angle} {
				want := reach > 0 && reach < 1 && math.Abs(turn) < 1
				if view.Contains(polar(eye, reach*radius, turn*angle/2)) != want {
					t.Fatalf("%v at %v of its radius and %v of its half angle: want %v", view, reach, turn, want)
				}
			}
		}
	}
}

func TestViewHoldsTheRimStraightAhead(t *testing.T) {
	view, err := NewView(Point{1, 1}, Point{0, -3}, 2, 60)
	if err != nil || !view.Contains(Point{1, -1}) {
		t.Errorf("%v lacks the rim (%v)", view, err)
	}
}
