package geom

import (
	"iter"
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// RasterCopy is a raster in one image of the box.
type RasterCopy struct {
	Site      frame.Vec // in units
	Low, High frame.Vec // its bounds, with room for the tolerances with which it is traced
}

// Copies yields a raster in each image of the box that it reaches.
func (r *Raster) Copies(f *frame.Frame) iter.Seq[RasterCopy] {
	tilt := 1 + math.Abs(f.Box.SlopeX) + math.Abs(f.Box.SlopeY)
	room := frame.V(f.TolUnits(0), f.TolUnits(1), tilt*f.TolUnits(2)).Times(2)
	return func(yield func(RasterCopy) bool) {
		for i := range int(r.count.Product()) {
			shift := builder{Frame: f}.shift(r.first, r.count, i)
			if !yield(RasterCopy{r.Site.Sub(shift), r.low.Sub(shift).Sub(room), r.high.Sub(shift).Add(room)}) {
				return
			}
		}
	}
}

// Highest bounds the raster from above, in units, in any image of the box.
func (r *Raster) Highest() float64 { return r.high.Z }

// ReachesCeiling reports whether the ceiling may cut off any cell of a height field.
func (r *Raster) ReachesCeiling(f *frame.Frame) bool {
	r.ceiling.Do(func() {
		field := r.Field
		margin := math.Abs(f.Box.SlopeX*field.Side[0]) + math.Abs(f.Box.SlopeY*field.Side[1])
		for row := 0; row < field.Top.Size[1] && r.high.Z >= f.Half[2] && !r.reachesCeiling; row++ {
			for col, top := range field.Top.Row(row) {
				corner := frame.V(float64(col)*field.Side[0], -float64(row)*field.Side[1], float64(top)+margin)
				r.reachesCeiling = r.reachesCeiling || r.Site.Z+f.ToUnits(corner).Z >= f.Half[2]
			}
		}
	})
	return r.reachesCeiling
}
