package transport

import (
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// A wall is an open one, as the parallelogram where photons start.
type wall struct {
	origin, u, v, inward frame.Vec
	area                 float64
}

// An emitter is light that enters by a wall: from one direction of the sky, or from the open ground outside.
type emitter struct {
	wall       *wall
	heading    frame.Vec
	fromGround bool
}

// emitters draws among those of one weighting, by their light in the brightest band.
type emitters struct {
	distribution
	list            []emitter
	ofSky, ofGround float64 // the second as if the ground were white
}

// openWalls returns the top and the sides that are absorptive.
func (t *Transport) openWalls() (walls []*wall) {
	b := &t.box
	edges := [3]frame.Vec{frame.V(1, 0, b.SlopeX).Times(b.X.Length()), frame.V(0, 1, b.SlopeY).Times(b.Y.Length()), {Z: b.Z.Length()}}
	low := frame.V(b.X.Min, b.Y.Min, b.Z.Min)
	for a, axis := range b.Axes() {
		u, v := edges[(a+1)%3], edges[(a+2)%3]
		inward, _ := u.Cross(v).Unit()
		// A gaze ignores a surface that it starts on, so photons start outside if one may lie in the wall.
		// Inside, they are quicker.
		outset := 4 * t.tolerance
		if a == 2 && !t.nearTop(2*outset) {
			outset = -t.tolerance / 4
		}
		if axis.Kind == boundary.Absorb {
			walls = append(walls, &wall{low.Add(edges[a]).Add(inward.Times(outset)), u, v, inward.Times(-1), u.Cross(v).Len()})
			if a < 2 {
				walls = append(walls, &wall{low.Sub(inward.Times(outset)), u, v, inward, u.Cross(v).Len()})
			}
		}
	}
	return walls
}

// nearTop reports whether a whole surface may be within a distance of the top.
func (t *Transport) nearTop(distance float64) bool {
	scene := t.parts[0].Scene
	near := func(points *soa.Vecs, row int) bool {
		return points.Z[row] >= t.box.Floor(points.X[row], points.Y[row])+t.box.Z.Length()-distance
	}
	for row, s := 0, &scene.Triangles; row < s.Len(); row++ {
		if near(&s.A, row) && near(&s.B, row) && near(&s.C, row) {
			return true
		}
	}
	for row := range scene.Discs.Len() {
		if near(&scene.Discs.Centre, row) {
			return true
		}
	}
	return scene.Placings.Len() > 0
}

func (t *Transport) newEmitters(weighting int) (in emitters) {
	s := &t.sources[weighting]
	var light []float64
	for _, w := range t.walls() {
		for _, row := range s.across.rows {
			heading := t.dirs[row].Times(-1)
			in.list, light = append(in.list, emitter{wall: w, heading: heading}), append(light, s.flux[row]*w.area*max(heading.Dot(w.inward), 0))
			in.ofSky += light[len(light)-1]
		}
		fromBelow := s.level.total * w.area * (1 + w.inward.Z) / 2
		in.list, light = append(in.list, emitter{wall: w, fromGround: true}), append(light, fromBelow*t.groundAlbedo)
		in.ofGround += fromBelow
	}
	in.distribution = newDistribution(light)
	return in
}

// Incoming returns the light of one band that enters the box by all its open walls.
func (t *Transport) Incoming(counted *Accumulator, band int) float64 {
	return counted.emitters.ofSky + float64(counted.emitters.ofGround*t.ground()[band].Reflected)
}

// CanShoot reports whether photons find all that paths from eyes would. They know of no reach, and of no mirror floor.
func (t *Transport) CanShoot() bool { return t.watch.Reach == 0 && t.box.Z.Kind == boundary.Absorb }
