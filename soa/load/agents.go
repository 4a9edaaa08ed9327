package load

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

const allRound = 360

// Agents is a table of those who see and are seen. Its columns are as package sight takes them.
type Agents struct {
	At     soa.Vecs  // Z is empty if the file has none
	Facing soa.Vecs  // empty if the file has none, and so is Z; zero if a row has none
	Range  []float64 // how far each sees
	Angle  []float64 // the full opening of each cone, in degrees
	Radius []float64 // empty if the file has none
	Owner  []string  // likewise; for [Scene.Owner]

	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string
}

// AgentOptions fill in for the cells and columns that a table of agents leaves out.
type AgentOptions struct {
	Range float64 // zero makes it an error to leave one out
	Angle float64 // zero is 360

	Source
}

// ReadAgents reads a table with x,y, and optionally z, range, angle, radius, owner, and either dx,dy[,dz]
// or a heading in degrees from +X towards +Y. Only an agent that looks all round may face no way.
func ReadAgents(ctx context.Context, path string, opts AgentOptions) (*Agents, error) {
	if !(opts.Range >= 0 && opts.Angle >= 0 && opts.Angle <= allRound) {
		return nil, fmt.Errorf("the range is %g and the angle %g; neither may be negative, nor the angle over 360", opts.Range, opts.Angle)
	}
	a := new(Agents)
	var err error
	if a.Warnings, err = opts.read(ctx, path, a.form(opts).parse); err != nil {
		return nil, err
	}
	return a, nil
}

func (a *Agents) form(opts AgentOptions) tableForm {
	optional := slices.Concat(position[2:], direction, columns{heading, agentRange, opening, radius, owner})
	return tableForm{required: position[:2], optional: optional, unless: ambiguous, fill: func(t *table.Table, rows *table.Rows) error {
		if err := a.fillBodies(rows); err != nil {
			return err
		}
		if err := a.fillCones(t, rows, opts); err != nil {
			return err
		}
		warnOfRadians(t, rows, heading, opening)
		warnOfDegrees(t, rows, min(slices.Max(a.Range), 0.1))
		return a.fillFacing(t, rows)
	}}
}

func (a *Agents) fillBodies(rows *table.Rows) error {
	a.At, a.Radius, a.Owner = vectors(rows, position), rows.Numbers(radius), rows.Labels(owner)
	if row := slices.IndexFunc(a.At.Z, math.IsNaN); row >= 0 {
		return rows.Errorf(row, "z has no value; for a flat world, leave the column out")
	}
	for row := range a.Radius {
		a.Radius[row], _ = given(a.Radius, row)
	}
	return refuseNegative(rows, radius)
}

func (a *Agents) fillCones(t *table.Table, rows *table.Rows, opts AgentOptions) error {
	if opts.Range == 0 && !t.Has(agentRange) {
		return t.Errorf("the header lacks range; add the column, or give one range for all agents%s", t.Hint(agentRange))
	}
	ranges, angles := rows.Numbers(agentRange), rows.Numbers(opening)
	a.Range = slices.Repeat([]float64{opts.Range}, rows.Len())
	a.Angle = slices.Repeat([]float64{cmp.Or(opts.Angle, allRound)}, rows.Len())
	for row := range rows.Len() {
		if reach, ok := given(ranges, row); ok {
			a.Range[row] = reach
		} else if opts.Range == 0 {
			return rows.Errorf(row, "range has no value; fill it in, or give one range for all agents")
		}
		if angle, ok := given(angles, row); ok {
			a.Angle[row] = angle
		}
		if a.Angle[row] > allRound {
			return rows.Errorf(row, "angle is %g; it is the full opening, at most 360 degrees", a.Angle[row])
		}
	}
	return refuseNegative(rows, agentRange, opening)
}

func (a *Agents) fillFacing(t *table.Table, rows *table.Rows) error {
	switch {
	case t.Has(heading) && t.Has(direction...):
		return t.Errorf("both heading and dx,dy say which way an agent faces; remove one")
	case t.Has(heading):
		a.Facing = facingOf(rows.Numbers(heading))
	case t.Has(direction...):
		if err := t.Require(direction[:2]...); err != nil {
			return err
		}
		a.Facing = vectors(rows, direction)
	}
	for row, angle := range a.Angle {
		cells, filled, faces := 0, 0, false
		for _, column := range [...][]float64{a.Facing.X, a.Facing.Y, a.Facing.Z} {
			value, ok := given(column, row)
			if column != nil {
				column[row], cells = value, cells+1
			}
			if ok {
				filled, faces = filled+1, faces || value != 0
			}
		}
		if filled != 0 && filled != cells {
			return rows.Errorf(row, "the direction is partly empty; fill all of dx, dy and any dz, or none")
		}
		if !faces && angle < allRound {
			return rows.Errorf(row, "a cone of %g degrees needs a heading, or dx and dy that are not both zero%s", angle, t.Hint(heading))
		}
	}
	return nil
}

func facingOf(headings []float64) soa.Vecs {
	facing := soa.Vecs{X: make([]float64, len(headings)), Y: make([]float64, len(headings))}
	for row, degrees := range headings {
		facing.Y[row], facing.X[row] = math.Sincos(math.Remainder(degrees, allRound) * (math.Pi / 180))
	}
	return facing
}

// warnOfRadians speaks up when a column of angles is all within 2π of zero, and not all whole.
func warnOfRadians(t *table.Table, rows *table.Rows, angles ...*table.Column) {
	large := func(value float64) bool { return math.Abs(value) > 6.3 }
	fractional := func(value float64) bool { return math.Abs(value-math.Round(value)) > 0 }
	for _, c := range angles {
		if values := rows.Numbers(c); !slices.ContainsFunc(values, large) && slices.ContainsFunc(values, fractional) {
			t.Warnf(
				`%[1]s is read as degrees, but looks like radians; if it is, name the column "%[1]s (rad)"`, c.Name)
		}
	}
}
