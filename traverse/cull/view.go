package cull

import (
	"errors"
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// View is the classic field of view: the points in both a circle about the eye and a triangle with
// its apex at the eye. The rim is in. The triangle's sides are out, and so is the eye itself.
type View struct {
	Circle   Circle
	Triangle Triangle
}

// viewDepth is the height of a view's triangle, in radii. It puts the far edge, which is out, well
// clear of the rim, which is in.
const viewDepth = 1.125

// NewView returns the view from an eye along a heading, which may have any length but zero. The
// radius is positive. The angle is the full opening in degrees, above 0 and below 180.
//
// Corner A of the triangle is the eye. B and C lie beyond the circle, so only the circle limits the
// range. They are rounded, and their last bits may differ between processors.
func NewView(eye, heading Point, radius, angle float64) (View, error) {
	switch {
	case !heading.finite() || heading == Point{}:
		return View{}, fmt.Errorf("the heading %v is zero or not finite", heading)
	case !(radius > 0):
		return View{}, fmt.Errorf("the radius %v is not positive", radius)
	case !(angle > 0 && angle < 180):
		return View{}, fmt.Errorf("the angle %v is not above 0 and below 180 degrees", angle)
	}
	longer := max(math.Abs(heading.X), math.Abs(heading.Y))
	x, y := heading.X/longer, heading.Y/longer
	depth, spread := viewDepth*radius/math.Hypot(x, y), math.Tan(angle*math.Pi/360)
	corner := func(side float64) Point {
		return Point{eye.X + float64(depth*(x-side*y)), eye.Y + float64(depth*(y+side*x))}
	}
	view := View{Circle{eye, radius}, Triangle{eye, corner(-spread), corner(spread)}}
	if err := view.Circle.check(); err != nil {
		return View{}, err
	}
	if _, hasArea := view.Triangle.counterClockwise(); !hasArea {
		return View{}, errors.New("the view is too small or too large for float64 at the place of its eye")
	}
	return view, nil
}

// Contains reports whether p is in view. It tries the circle first, which is the cheaper.
func (v View) Contains(p Point) bool { return v.Circle.Contains(p) && v.Triangle.Contains(p) }

// Select appends the rows of the points in view.
func (v View) Select(rows []int32, points Points) ([]int32, error) {
	if err := errors.Join(v.Circle.check(), v.Triangle.check()); err != nil {
		return rows, err
	}
	culler := kernel.Culler{Test: kernel.CullByView}
	v.Circle.load(&culler)
	v.Triangle.load(&culler)
	return selectPoints(rows, &culler, points, v.Contains)
}
