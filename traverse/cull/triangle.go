package cull

import (
	"fmt"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Triangle is the points strictly between three corners, which may wind either way. Its edges and
// corners are out, so a triangle without area holds nothing.
type Triangle struct{ A, B, C Point }

// Contains reports whether p is inside the triangle, and not on an edge.
func (t Triangle) Contains(p Point) bool {
	// The three areas add up to the triangle's, so if they share a sign it is the triangle's own.
	w := wind(p, t.A, t.B)
	return w != Collinear && wind(p, t.B, t.C) == w && wind(p, t.C, t.A) == w
}

// Select appends the rows of the points that the triangle contains.
func (t Triangle) Select(rows []int32, points Points) ([]int32, error) {
	if err := t.check(); err != nil {
		return rows, err
	}
	culler := kernel.Culler{Test: kernel.CullByTriangle}
	t.load(&culler)
	return selectPoints(rows, &culler, points, t.Contains)
}

func (t Triangle) load(culler *kernel.Culler) {
	t, _ = t.counterClockwise()
	culler.Corners = [3][2]float64{{t.A.X, t.A.Y}, {t.B.X, t.B.Y}, {t.C.X, t.C.Y}}
}

// counterClockwise returns the triangle with its inside to the left of each edge, and whether it
// has an inside.
func (t Triangle) counterClockwise() (Triangle, bool) {
	w := wind(t.A, t.B, t.C)
	if w == Clockwise {
		t.B, t.C = t.C, t.B
	}
	return t, w != Collinear
}

func (t Triangle) check() error {
	if !t.A.finite() || !t.B.finite() || !t.C.finite() {
		return fmt.Errorf("the triangle %v is not finite", t)
	}
	return nil
}
