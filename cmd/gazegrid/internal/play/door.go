package play

import (
	"context"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

const widestOpening = 90 // degrees

// door is a box that is built once, and placed in the garden anew for each question.
type door struct {
	Hinge     point   `json:"hinge"`
	Width     float64 `json:"width"`
	Thickness float64 `json:"thickness"`
	Shut      float64 `json:"shut"` // where it points when shut, in degrees from +x; it opens clockwise

	grid *traverse.Grid // built when first asked for
}

// in returns the garden with the door open by so many degrees.
func (d *door) in(ctx context.Context, garden *traverse.Grid, open float64) (*traverse.Grid, error) {
	if err := within("door", open, 0, widestOpening); err != nil {
		return nil, err
	}
	if d.grid == nil {
		var scene soa.Scene
		scene.Boxes.Add(soa.Vec{X: d.Width / 2}, soa.Vec{X: d.Width, Y: d.Thickness, Z: level}, soa.Rotation{})
		var err error
		if d.grid, err = traverse.Prototype(ctx, &scene, traverse.Options{}); err != nil {
			return nil, err
		}
	}
	placings := traverse.Placings{Grids: []*traverse.Grid{d.grid}}
	placings.Add(0, d.Hinge.raised(), soa.AxisAngle(soa.Vec{Z: 1}, d.Shut-open))
	return garden.With(ctx, &placings, nil)
}
