package cull

import (
	"fmt"

	"github.com/gazegrid/gazegrid/soa"
)

// Point is a point or a direction in the plane.
type Point struct{ X, Y float64 }

// Points holds points as two columns of equal length.
type Points struct{ X, Y []float64 }

// Len returns the number of rows.
func (c *Points) Len() int { return len(c.X) }

// At returns one row.
func (c *Points) At(row int) Point { return Point{c.X[row], c.Y[row]} }

// Add appends a row.
func (c *Points) Add(p Point) { c.X, c.Y = append(c.X, p.X), append(c.Y, p.Y) }

func (c *Points) check(row int) error {
	if p := c.At(row); !p.finite() {
		return fmt.Errorf("row %d: the point %v is not finite", row, p)
	}
	return nil
}

func (p Point) finite() bool { return finite(p.X) && finite(p.Y) }

func finiteVec(v soa.Vec) bool { return finite(v.X) && finite(v.Y) && finite(v.Z) }

func finite(x float64) bool { return x*0 == 0 }
