package sight

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// describe checks the views of some rows, and fills in their viewers. It goes column by column,
// which keeps each loop short.
func (c *crowd) describe(first, end int) error {
	viewers := c.viewers[first:end]
	var shared opening
	shared.set(c.angle(first))
	usual := kernel.Viewer{Reach: c.capped(first), Cos: float32(shared.cos)}
	xs, ys := c.compacted.at[0][first:end], c.compacted.at[1][first:end]
	for i := range viewers {
		v := &viewers[i]
		*v = usual
		v.At[0], v.At[1] = float32(c.local(0, xs[i])), float32(c.local(1, ys[i]))
	}
	for i, z := range part(c.compacted.at[2], first, end) {
		viewers[i].At[2] = float32(c.local(2, z))
	}
	for i, reach := range part(c.agents.Range, first, end) {
		if !(reach >= 0) {
			return rowError(first+i, "Range is %g; it must be 0 or more", reach)
		}
		viewers[i].Reach = c.capped(first + i)
	}
	for i, angle := range part(c.agents.Angle, first, end) {
		if !(angle >= 0 && angle <= allRound) {
			return rowError(first+i, "Angle is %g; it must be from 0 to 360 degrees", angle)
		}
		shared.set(angle)
		viewers[i].Cos = float32(shared.cos)
	}
	if c.detail == kernel.Full {
		for row := first; row < end; row++ {
			c.sees[row] = columns.AtOr(c.agents.Sees, row, math.MaxUint32)
		}
	}
	return c.face(first, end)
}

func (c *crowd) capped(row int) float32 { return float32(min(c.reach(row)*c.scale, c.horizon)) }

func (c *crowd) face(first, end int) error {
	if len(c.agents.Angle) == 0 && c.angle(first) == allRound {
		return nil
	}
	facings, angles, viewers := &c.agents.Facing, part(c.agents.Angle, first, end), c.viewers[first:end]
	xs, ys, zs := part(facings.X, first, end), part(facings.Y, first, end), part(facings.Z, first, end)
	for i := range viewers {
		if columns.At(angles, i) == allRound {
			continue
		}
		facing := frame.V(columns.At(xs, i), columns.At(ys, i), columns.At(zs, i))
		// Most callers give a length of 1, at least as nearly as float32 can tell.
		if square := facing.Dot(facing); !(square > 1-1e-7 && square < 1+1e-7) {
			var ok bool
			if facing, ok = facing.Unit(); !ok {
				return rowError(first+i, "Facing is %v; a cone needs a finite direction", vectorAt(facings, first+i).Triple())
			}
		}
		v := &viewers[i]
		v.Facing[0], v.Facing[1], v.Facing[2] = float32(facing.X), float32(facing.Y), float32(facing.Z)
	}
	return nil
}

// part returns some rows of a column that may be empty.
func part(column []float64, first, end int) []float64 {
	return column[min(first, len(column)):min(end, len(column))]
}

// aim sets a cone to the view of one agent.
func (c *crowd) aim(view *cone, row int) {
	view.set(c.angle(row))
	view.apex, view.axis, view.reach = vectorAt(&c.agents.At, row), frame.Vec{}, c.reach(row)
	if view.degrees < allRound {
		view.axis, _ = vectorAt(&c.agents.Facing, row).Unit()
	}
}
