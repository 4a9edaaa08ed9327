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
