package cull

import (
	"fmt"

	"github.com/gazegrid/gazegrid/traverse/cull/internal/exact"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Circle is the points no farther than Radius from Centre. The rim is in, so a circle of radius zero
// holds its centre.
type Circle struct {
	Centre Point
	Radius float64
}

// Contains reports whether p is in the circle or on its rim.
func (c Circle) Contains(p Point) bool { return c.MeetsCircle(Circle{Centre: p}) }

// Select appends the rows of the points that the circle contains.
func (c Circle) Select(rows []int32, points Points) ([]int32, error) {
	if err := c.check(); err != nil {
		return rows, err
	}
	culler := kernel.Culler{Test: kernel.CullByCircle}
	c.load(&culler)
	return selectPoints(rows, &culler, points, c.Contains)
}

func (c Circle) load(culler *kernel.Culler) {
	culler.Centre, culler.Radius = [2]float64{c.Centre.X, c.Centre.Y}, c.Radius
}

func (c Circle) valid() bool { return c.Centre.finite() && finite(c.Radius) && c.Radius >= 0 }

func (c Circle) check() error {
	if !c.valid() {
		return fmt.Errorf("the circle %v is not finite, or has a negative radius", c)
	}
	return nil
}

// overlapSign returns 1 if two circles overlap, 0 if they touch, and -1 if they are apart or invalid.
func overlapSign(c, d Circle) int {
	switch e := kernel.EstimateReach(c.Radius+d.Radius, c.Centre.X-d.Centre.X, c.Centre.Y-d.Centre.Y); {
	case e.Negative() || c.Radius < 0 || d.Radius < 0:
		return -1
	case e.Positive():
		return 1
	}
	return exactOverlapSign(c, d)
}

func exactOverlapSign(c, d Circle) int {
	if !c.valid() || !d.valid() {
		return -1
	}
	reach := exact.Diff(c.Radius, -d.Radius)
	x, y := exact.Diff(c.Centre.X, d.Centre.X), exact.Diff(c.Centre.Y, d.Centre.Y)
	var sum exact.Sum
	sum.Add(reach, reach)
	sum.Sub(x, x)
	sum.Sub(y, y)
	return sum.Sign()
}
