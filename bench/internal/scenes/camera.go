package scenes

import (
	"math"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
)

// A view is where a world's camera stands, and the way that it looks, which is not straight up or down.
type view struct{ from, ahead vec.V }

// Camera is a pinhole camera with a square image.
type Camera struct {
	Eye  soa.Vec
	Side int      // pixels along each edge
	Dirs soa.Vecs // one for each pixel, row by row from the top left
}

// Camera returns the world's camera with about n pixels, and an opening of 60 degrees. Its side is a
// multiple of four, so that a peer can cut the image into whole packets.
func (w *World) Camera(n int) *Camera {
	side := 4 * max(1, int(math.Round(math.Sqrt(float64(n))/4)))
	pixel := 2 * math.Tan(math.Pi/6) / float64(side)
	offset := func(i int) float64 { return (float64(i) + 0.5 - float64(side)/2) * pixel }

	ahead := w.view.ahead.Unit()
	right := ahead.Cross(upward).Unit()
	down := ahead.Cross(right)
	c := &Camera{Eye: single(w.view.from), Side: side, Dirs: columns(side * side)}
	for i := range side * side {
		dir := ahead.Plus(right.Times(offset(i % side))).Plus(down.Times(offset(i / side)))
		c.Dirs.Set(i, single(dir.Unit()))
	}
	return c
}

// viewFromFloor looks up so steeply that every gaze rises, and so ends even between periodic walls.
func (w *World) viewFromFloor() view {
	return view{from: w.within(0.47, 0.41, 0.02), ahead: vec.New(0.4, 0.3, 1)}
}

// viewFromCorner looks down at the middle of the box.
func (w *World) viewFromCorner() view {
	from := w.within(0.02, 0.05, 0.95)
	return view{from: from, ahead: w.within(0.5, 0.5, 0.4).Minus(from)}
}

// within returns the place at the given shares of the box's sides.
func (w *World) within(x, y, z float64) vec.V {
	b := &w.Box
	return vec.New(b.X.Min+x*b.X.Length(), b.Y.Min+y*b.Y.Length(), b.Z.Min+z*b.Z.Length())
}
