package absorb

import (
	"cmp"
	"math"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

func (b *body) capsule(c *soa.Capsules, row int) {
	from, to, r := frame.Vec(c.A.At(row)), frame.Vec(c.B.At(row)), c.Radius[row]
	axis := cmp.Or(unit(to.Sub(from)), up)
	u, v := across(axis)
	p := piece{origin: from, u: u, v: v, axis: axis, height: length(to.Sub(from)), radii: [4]float64{r, r, r, r}, profile: profiles[soa.Cylindrical]}
	b.quadric(p)
	p.origin, p.height, p.profile = to, r, profiles[soa.Ellipsoidal]
	b.quadric(p)
	p.origin, p.axis = from, axis.Times(-1)
	b.quadric(p)
}

func (b *body) box(boxes *soa.Boxes, row int) {
	x, y, z := columns.At(boxes.Rotation, row).Axes()
	size := boxes.Size.At(row)
	sides := [3]frame.Vec{frame.Vec(x).Times(size.X), frame.Vec(y).Times(size.Y), frame.Vec(z).Times(size.Z)}
	low := frame.Vec(boxes.Centre.At(row)).Sub(sides[0].Add(sides[1]).Add(sides[2]).Times(0.5))
	switch {
	case frame.Vec(size).Least() == 0:
	case b.lad > 0:
		b.add(piece{form: block, origin: low, u: sides[0], v: sides[1], axis: frame.Vec(z), height: size.Z})
	default:
		for face := range 6 {
			b.add(faceOf(low, &sides, face))
		}
	}
}

// faceOf returns the low and then the high face across each of a box's sides.
func faceOf(low frame.Vec, sides *[3]frame.Vec, face int) piece {
	a, high := face/2, float64(face%2)
	return piece{form: parallelogram, origin: low.Add(sides[a].Times(high)), u: sides[(a+1)%3], v: sides[(a+2)%3], axis: unit(sides[a]).Times(2*high - 1)}
}

// solidVoxels yields each block that has a face in the open, and reports whether to go on.
func (b *body) solidVoxels(all []soa.SolidVoxels, box boundary.Box, yield func(*body) bool) bool {
	first := 0
	for i := range all {
		v := &all[i]
		sides := [3]frame.Vec{east.Times(v.Cell.X), north.Times(v.Cell.Y), up.Times(v.Cell.Z)}
		for at, kind := range v.Kind {
			if kind == 0 {
				continue
			}
			b.reset(soa.Block, first+at, v.Layers)
			cell, counts, strides := [3]int{at % v.NX, at / v.NX % v.NY, at / v.NX / v.NY}, [3]int{v.NX, v.NY, v.NZ}, [3]int{1, v.NX, v.NX * v.NY}
			for face := range 6 {
				a, step := face/2, face%2*2-1
				inner := uint(cell[a]+step) < uint(counts[a])
				if inner && v.Kind[at+step*strides[a]] != 0 {
					continue
				}
				p := faceOf(frame.Vec(v.Low).Add(frame.V(float64(cell[0]), float64(cell[1]), float64(cell[2])).Mul(frame.Vec(v.Cell))), &sides, face)
				if inner || !isCovered(all, box, p.origin.Add(p.u.Add(p.v).Times(0.5)).Add(sides[a].Times(float64(step)/16))) {
					b.add(p)
				}
			}
			if !b.offer(yield) {
				return false
			}
		}
		first += v.Len()
	}
	return true
}

// isCovered reports whether a place, which may be in an image of the box, is under the floor or in a block.
func isCovered(all []soa.SolidVoxels, box boundary.Box, place frame.Vec) bool {
	place = intoBox(box, place)
	for i := range all {
		v := &all[i]
		x, y, z := math.Floor((place.X-v.Low.X)/v.Cell.X), math.Floor((place.Y-v.Low.Y)/v.Cell.Y), math.Floor((place.Z-v.Low.Z)/v.Cell.Z)
		if min(x, y, z) >= 0 && x < float64(v.NX) && y < float64(v.NY) && z < float64(v.NZ) && v.Kind[(int(z)*v.NY+int(y))*v.NX+int(x)] != 0 {
			return true
		}
	}
	return place.Z < box.Floor(place.X, place.Y)
}
