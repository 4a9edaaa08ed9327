package cull

import (
	"fmt"

	"github.com/gazegrid/gazegrid/traverse/cull/internal/exact"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Winding is the way that three points turn, as someone looking at them sees it.
type Winding int8

// The windings. Negating one reverses it.
const (
	Clockwise        Winding = -1
	Collinear        Winding = 0 // on one line, which includes two at one place
	CounterClockwise Winding = 1
)

// String returns "clockwise", "collinear" or "counter-clockwise".
func (w Winding) String() string {
	switch w {
	case Clockwise:
		return "clockwise"
	case Collinear:
		return "collinear"
	case CounterClockwise:
		return "counter-clockwise"
	}
	return fmt.Sprintf("Winding(%d)", int8(w))
}

// YAxis says which way Y points when X points right.
type YAxis bool

// The two conventions.
const (
	YUp   YAxis = false // as on a map or a graph
	YDown YAxis = true  // as in an image or a window
)

// Wind returns the way that a path from p through a to b turns. With [YUp] its value is the sign of
//
//	(a.X-p.X)*(b.Y-p.Y) - (b.X-p.X)*(a.Y-p.Y)
//
// taken without rounding, and with [YDown] the opposite.
func Wind(p, a, b Point, y YAxis) Winding {
	if y == YDown {
		return -wind(p, a, b)
	}
	return wind(p, a, b)
}

func wind(p, a, b Point) Winding { return Winding(crossSign(p, a, p, b)) }

// crossSign returns the sign of the cross product of b - a and d - c.
func crossSign(a, b, c, d Point) int {
	switch e := kernel.EstimateCross(b.X-a.X, b.Y-a.Y, d.X-c.X, d.Y-c.Y); {
	case e.Positive():
		return 1
	case e.Negative():
		return -1
	}
	return exactCrossSign(a, b, c, d)
}

func exactCrossSign(a, b, c, d Point) int {
	if !a.finite() || !b.finite() || !c.finite() || !d.finite() {
		return 0
	}
	var sum exact.Sum
	sum.Add(exact.Diff(b.X, a.X), exact.Diff(d.Y, c.Y))
	sum.Sub(exact.Diff(b.Y, a.Y), exact.Diff(d.X, c.X))
	return sum.Sign()
}
