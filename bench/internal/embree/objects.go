//go:build embree

package embree

import (
	"errors"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
)

// objects are the objects of a scene with their wrapped copies, as peer_load takes them.
type objects struct {
	crowns  bool
	numbers []float32
	rows    []int32 // the row in the scene that each came from

	// unwalled says that all walls absorb and no object crosses one, so that rays can ignore them.
	unwalled bool
}

func flatten(scene *soa.Scene, box boundary.Box) (*objects, error) {
	t, e := &scene.Triangles, &scene.Ellipsoids
	opaqueTriangles := t.Len() == scene.Len() && len(t.Transmit) == 0
	leafyEllipsoids := e.Len() == scene.Len() && len(e.LAD) == e.Len() && !slices.Contains(e.LAD, 0)
	if !opaqueTriangles && !leafyEllipsoids || box.SlopeX != 0 || box.SlopeY != 0 {
		return nil, errors.New("embree: the peer takes opaque triangles or leaf-filled ellipsoids, in a level box")
	}
	o := &objects{crowns: e.Len() > 0, numbers: make([]float32, 0, 10*scene.Len())}
	o.unwalled = box.X.Kind == boundary.Absorb && box.Y.Kind == boundary.Absorb && box.Z.Kind == boundary.Absorb
	for row := range t.Len() {
		a, b, c := vec.V(t.A.At(row)), vec.V(t.B.At(row)), vec.V(t.C.At(row))
		low := vec.New(min(a.X, b.X, c.X), min(a.Y, b.Y, c.Y), min(a.Z, b.Z, c.Z))
		high := vec.New(max(a.X, b.X, c.X), max(a.Y, b.Y, c.Y), max(a.Z, b.Z, c.Z))
		o.unwalled = o.unwalled && holds(box, low, high)
		eachCopy(box, low, high, func(shift vec.V) { o.add(row, a.Plus(shift), b.Plus(shift), c.Plus(shift)) })
	}
	for row := range e.Len() {
		centre, radii := vec.V(e.Centre.At(row)), vec.V(e.Radii.At(row))
		o.unwalled = o.unwalled && holds(box, centre.Minus(radii), centre.Plus(radii))
		eachCopy(box, centre.Minus(radii), centre.Plus(radii), func(shift vec.V) {
			o.add(row, centre.Plus(shift), vec.New(1/radii.X, 1/radii.Y, 1/radii.Z))
			o.numbers = append(o.numbers, float32(0.5*e.LAD[row]))
		})
	}
	return o, nil
}

func (o *objects) add(row int, vectors ...vec.V) {
	o.rows = append(o.rows, int32(row))
	for _, v := range vectors {
		o.numbers = append(o.numbers, float32(v.X), float32(v.Y), float32(v.Z))
	}
}

func holds(box boundary.Box, low, high vec.V) bool {
	for i, axis := range box.Axes() {
		if low.Axes()[i] < axis.Min || high.Axes()[i] > axis.Max {
			return false
		}
	}
	return true
}

// eachCopy gives the shifts by whole periods that leave part of the bounds in the box.
func eachCopy(box boundary.Box, low, high vec.V, use func(shift vec.V)) {
	var first, last [3]float64
	for i, axis := range box.Axes() {
		if axis.Kind == boundary.Wrap {
			first[i] = math.Ceil((axis.Min - high.Axes()[i]) / axis.Length())
			last[i] = math.Floor((axis.Max - low.Axes()[i]) / axis.Length())
		}
	}
	for x := first[0]; x <= last[0]; x++ {
		for y := first[1]; y <= last[1]; y++ {
			for z := first[2]; z <= last[2]; z++ {
				use(vec.New(x*box.X.Length(), y*box.Y.Length(), z*box.Z.Length()))
			}
		}
	}
}
