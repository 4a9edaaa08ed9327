package naive

import (
	"math"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
)

// room is the box with its low corner moved to zero. A point p is between the walls of an axis
// when p·across is between 0 and length. On a slope, across is not a unit vector.
type room struct {
	origin vec.V
	axes   [3]walls
}

type walls struct {
	kind   boundary.Kind
	length float64
	across vec.V
	period vec.V // from the low wall to the same place on the high one
}

func newRoom(box boundary.Box) room {
	x, y, z := box.X.Length(), box.Y.Length(), box.Z.Length()
	return room{
		origin: vec.New(box.X.Min, box.Y.Min, box.Z.Min),
		axes: [3]walls{
			{box.X.Kind, x, vec.New(1, 0, 0), vec.New(x, 0, x*box.SlopeX)},
			{box.Y.Kind, y, vec.New(0, 1, 0), vec.New(0, y, y*box.SlopeY)},
			{box.Z.Kind, z, vec.New(-box.SlopeX, -box.SlopeY, 1), vec.New(0, 0, z)},
		},
	}
}

func (r *room) longestSide() float64 {
	return max(r.axes[0].length, r.axes[1].length, r.axes[2].length)
}

// images returns the span of shifts, in periods, that may bring a ball into the room.
func (r *room) images(b ball) (first, last [3]int) {
	for i, axis := range r.axes {
		if axis.kind == boundary.Wrap {
			centre, reach := b.centre.Dot(axis.across), b.radius*axis.across.Length()
			first[i] = int(math.Ceil(-(centre + reach) / axis.length))
			last[i] = int(math.Floor(1 - (centre-reach)/axis.length))
		}
	}
	return first, last
}

func (r *room) shift(periods [3]int) (sum vec.V) {
	for i, axis := range r.axes {
		sum = sum.Plus(axis.period.Times(float64(periods[i])))
	}
	return sum
}

func (r *room) fold(p vec.V) vec.V {
	for _, axis := range r.axes {
		if axis.kind == boundary.Wrap {
			p = p.Minus(axis.period.Times(math.Floor(p.Dot(axis.across) / axis.length)))
		}
	}
	return p
}

func (r *room) holds(p vec.V, tolerance float64) bool {
	for _, axis := range r.axes {
		at := p.Dot(axis.across)
		if axis.kind != boundary.Wrap && (at < -tolerance || at > axis.length+tolerance) {
			return false
		}
	}
	return true
}

// entry returns how far a ray from outside runs before it is in the room.
func (r *room) entry(from, dir vec.V) (distance float64, enters bool) {
	exit := math.Inf(1)
	for _, axis := range r.axes {
		at, rate := from.Dot(axis.across), dir.Dot(axis.across)
		switch {
		case axis.kind == boundary.Wrap:
		case rate != 0:
			low, high := -at/rate, (axis.length-at)/rate
			distance, exit = max(distance, min(low, high)), min(exit, max(low, high))
		case at < 0 || at > axis.length:
			return 0, false
		}
	}
	return distance, distance <= exit
}

// ahead returns the distance to the wall that a ray is heading for.
func (w *walls) ahead(from, dir vec.V) float64 {
	at, rate := from.Dot(w.across), dir.Dot(w.across)
	switch {
	case rate > 0:
		return max(0, (w.length-at)/rate)
	case rate < 0:
		return max(0, -at/rate)
	}
	return math.Inf(1)
}
