package exchange

import (
	"math"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Leaves are kept in strips from south to north, and within a strip from the floor up. A line then meets them
// nearly in the order that they are drawn in, and neighbouring lines stay in the cache.
const strips, layers = 64, 256

// New copies n triangles. It returns nil if they are such slivers that drawing them would be slow.
func New(box boundary.Box, n int, corners func(row int) [3]frame.Vec) *Leaves {
	const thinnest = 50 // the square of the longest side, over the area
	l := &Leaves{box: box, Rows: make([]int32, n), Areas: make([]float32, n), leaves: make([]leaf, n)}
	unsorted, areas, keys, starts := make([]leaf, n), make([]float32, n), make([]uint16, n), make([]int, strips*layers+1)
	squares := 0.0
	for row := range n {
		c := corners(row)
		u, v := c[1].Sub(c[0]), c[2].Sub(c[0])
		area := u.Cross(v).Len() / 2
		squares, l.meanArea = squares+max(u.Dot(u), v.Dot(v), u.Sub(v).Dot(u.Sub(v))), l.meanArea+area
		corner := l.shear(c[0].Sub(frame.V(box.X.Min, box.Y.Min, box.Z.Min)))
		if u, v = l.shear(u), l.shear(v); box.X.Kind == boundary.Wrap {
			corner.X -= math.Floor(corner.X/box.X.Length()) * box.X.Length()
		}
		if box.Y.Kind == boundary.Wrap {
			corner.Y -= math.Floor(corner.Y/box.Y.Length()) * box.Y.Length()
		}
		within := l.shareWithin(corner, u, v)
		unsorted[row], areas[row] = leaf{corner.Single(), u.Single(), v.Single(), within < 1}, float32(area*within)
		l.top = max(l.top, min(corner.Z+max(0, u.Z, v.Z), box.Z.Length()))
		keys[row] = uint16(partOf(corner.Y/box.Y.Length(), strips)*layers + partOf((corner.Z+(u.Z+v.Z)/3)/box.Z.Length(), layers))
		starts[keys[row]+1]++
	}
	if !(squares <= thinnest*l.meanArea && l.meanArea > 0) {
		return nil
	}
	l.meanArea /= float64(n)
	for key := range starts {
		if key > 0 {
			starts[key] += starts[key-1]
		}
		if key%layers == 0 {
			l.strips = append(l.strips, starts[key])
		}
	}
	for row, key := range keys {
		l.leaves[starts[key]], l.Areas[starts[key]], l.Rows[starts[key]] = unsorted[row], areas[row], int32(row)
		starts[key]++
	}
	const leavesAPatch = 8
	side := math.Sqrt(box.X.Length() * box.Y.Length() * leavesAPatch / float64(n))
	l.Patches = [2]int{min(int(box.X.Length()/side), n) + 1, min(int(box.Y.Length()/side), n) + 1}
	return l
}

// partOf returns which of so many equal parts of 0 to 1 a share is in, or is nearest to.
func partOf(share float64, parts int) int {
	return int(min(max(share*float64(parts), 0), float64(parts-1)))
}

// Patch returns the one of the floor that a point of the world is on.
func (l *Leaves) Patch(at frame.Vec) int { return l.patch(at.X-l.box.X.Min, at.Y-l.box.Y.Min) }

func (l *Leaves) patch(x, y float64) int {
	return partOf(y/l.box.Y.Length(), l.Patches[1])*l.Patches[0] + partOf(x/l.box.X.Length(), l.Patches[0])
}

func (l *Leaves) shear(v frame.Vec) frame.Vec {
	return frame.V(v.X, v.Y, v.Z-float64(l.box.SlopeX*v.X)-float64(l.box.SlopeY*v.Y))
}

func (l *Leaves) holds(p frame.Vec) bool {
	within := func(x float64, axis boundary.Axis) bool {
		return axis.Kind == boundary.Wrap || x >= 0 && x <= axis.Length()
	}
	return within(p.X, l.box.X) && within(p.Y, l.box.Y) && within(p.Z, l.box.Z)
}

// shareWithin returns that of a triangle which no wall cuts off. It is below 1 if any does.
func (l *Leaves) shareWithin(corner, u, v frame.Vec) float64 {
	if l.holds(corner) && l.holds(corner.Add(u)) && l.holds(corner.Add(v)) {
		return 1
	}
	const points = 256
	held := 0.0
	for i := range points {
		out := math.Sqrt((float64(i) + 0.5) / points)
		if _, across := math.Modf(float64(i) * math.Phi); l.holds(corner.Add(u.Times(out * across)).Add(v.Times(out * (1 - across)))) {
			held++
		}
	}
	return min(held, points-0.5) / points
}
