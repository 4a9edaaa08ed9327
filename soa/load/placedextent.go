package load

import (
	"cmp"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
)

// measurePlacings takes in the objects of all placings. It looks at those of a placing only if the box around
// them sticks out of the stretch so far.
func (b *builder) measurePlacings(s *span, r ruler) {
	type view struct {
		prototype int32
		along     soa.Vec
	}
	p, boxes, known := &b.Placings, b.prototypeBoxes(), map[view]span{}
	viewOf := func(row int) view {
		x, y, z := p.Rotation[row].Axes()
		return view{p.Prototype[row], soa.Vec{X: dot(r.along, x), Y: dot(r.along, y), Z: dot(r.along, z)}}
	}
	placed := func(row int, own span) span {
		at, size := r.at(p.At.At(row)), b.scaleOf(row)
		return span{at + float64(own.low*size), at + float64(own.high*size)}
	}
	bounds, rows := make([]span, p.Len()), make([]int, p.Len())
	for row := range bounds {
		v, own := viewOf(row), span{math.Inf(1), math.Inf(-1)}
		own.takeBox(ruler{along: v.along}, boxes[v.prototype][0], boxes[v.prototype][1])
		bounds[row], rows[row] = placed(row, own), row
	}
	if len(rows) > 0 { // the outermost go first, and spare most others
		lowest := slices.MinFunc(rows, func(i, j int) int { return cmp.Compare(bounds[i].low, bounds[j].low) })
		highest := slices.MaxFunc(rows, func(i, j int) int { return cmp.Compare(bounds[i].high, bounds[j].high) })
		rows = slices.Insert(rows, 0, lowest, highest)
	}
	for _, row := range rows {
		if bounds[row].low >= s.low && bounds[row].high <= s.high {
			continue
		}
		v := viewOf(row)
		if _, ok := known[v]; !ok {
			known[v] = b.measurePrototype(int(v.prototype), v.along)
		}
		own := placed(row, known[v])
		s.low, s.high = min(s.low, own.low), max(s.high, own.high)
	}
}

func (s *Scene) scaleOf(row int) float64 {
	if row < len(s.Placings.Scale) {
		return cmp.Or(s.Placings.Scale[row], 1)
	}
	return 1
}

func (b *builder) measurePrototype(number int, along soa.Vec) span {
	return (&builder{Scene: b.prototypes[number], isPrototype: true}).measure(ruler{along: along})
}

// prototypeBoxes returns the low and the high corner of each.
func (b *builder) prototypeBoxes() [][2]soa.Vec {
	for i := len(b.boxes); i < len(b.prototypes); i++ {
		x, y, z := b.measurePrototype(i, soa.Vec{X: 1}), b.measurePrototype(i, soa.Vec{Y: 1}), b.measurePrototype(i, soa.Vec{Z: 1})
		b.boxes = append(b.boxes, [2]soa.Vec{{X: x.low, Y: y.low, Z: z.low}, {X: x.high, Y: y.high, Z: z.high}})
	}
	return b.boxes
}

// placedBall returns one that holds a placing.
func (b *builder) placedBall(row int) (centre soa.Vec, radius float64) {
	box, size := b.prototypeBoxes()[b.Placings.Prototype[row]], b.scaleOf(row)/2
	x, y, z := b.Placings.Rotation[row].Axes()
	middle := soa.Vec{X: (box[0].X + box[1].X) * size, Y: (box[0].Y + box[1].Y) * size, Z: (box[0].Z + box[1].Z) * size}
	centre = b.Placings.At.At(row)
	centre.X += dot(middle, soa.Vec{X: x.X, Y: y.X, Z: z.X})
	centre.Y += dot(middle, soa.Vec{X: x.Y, Y: y.Y, Z: z.Y})
	centre.Z += dot(middle, soa.Vec{X: x.Z, Y: y.Z, Z: z.Z})
	return centre, size * math.Hypot(math.Hypot(box[1].X-box[0].X, box[1].Y-box[0].Y), box[1].Z-box[0].Z)
}
