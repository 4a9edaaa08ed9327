package cull

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// checkWinding tries one case in every order and convention, and as a face in a batch.
func checkWinding(t *testing.T, p, a, b Point, want Winding) {
	t.Helper()
	got := [...]Winding{Wind(p, a, b, YUp), Wind(a, b, p, YUp), Wind(b, p, a, YUp), -Wind(p, b, a, YUp), -Wind(p, a, b, YDown)}
	if got != [...]Winding{want, want, want, want, want} {
		t.Fatalf("%x %x %x wind %v, want %v", p, a, b, got, want)
	}
	var faces soa.Triangles
	for range kernel.Width + 1 {
		faces.Add(soa.Vec{X: p.X, Y: p.Y}, soa.Vec{X: a.X, Y: a.Y}, soa.Vec{X: b.X, Y: b.Y})
	}
	for _, front := range []Winding{Clockwise, CounterClockwise} {
		fronts := 0
		if front == want {
			fronts = faces.Len()
		}
		if rows, err := ParallelEye(soa.Vec{Z: -1}, front).Select(nil, &faces); err != nil || len(rows) != fronts {
			t.Fatalf("%x %x %x wind %v, but from above rows %v are %v (%v)", p, a, b, want, rows, front, err)
		}
	}
}

func TestWindIsExact(t *testing.T) {
	forHardCases(t, 1000, func(t *testing.T, s source) Winding {
		a, b := s.point(), s.point()
		p := s.nearLine(a, b)
		want := trueWind(p, a, b)
		checkWinding(t, p, a, b, want)
		return want
	})
}

// Plain float64 gets about a third of these wrong.
func TestWindBesideADiagonal(t *testing.T) {
	for i := range 128 {
		for j := range 128 {
			p := Point{0.5 + float64(i)*0x1p-53, 0.5 + float64(j)*0x1p-53}
			checkWinding(t, p, Point{12, 12}, Point{24, 24}, Winding(max(-1, min(j-i, 1))))
		}
	}
}

// A fused multiply and add leaves the rounding error of one product, in place of zero.
func TestEqualPointsAreCollinear(t *testing.T) {
	checkWinding(t, Point{0.1, 0.7}, Point{1.3, 2.9}, Point{1.3, 2.9}, Collinear)
}

// GAZEGRID_ORIENT2D names a file with a case on each line: a number, three points and the sign.
func TestWindOnPublishedCases(t *testing.T) {
	path := os.Getenv("GAZEGRID_ORIENT2D")
	if path == "" {
		t.Skip("GAZEGRID_ORIENT2D is not set")
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	for _, line := range lines {
		var id, sign int
		var p, a, b Point
		if _, err := fmt.Sscan(line, &id, &p.X, &p.Y, &a.X, &a.Y, &b.X, &b.Y, &sign); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		checkWinding(t, p, a, b, Winding(sign))
	}
	t.Logf("%d signs are right", len(lines))
}
