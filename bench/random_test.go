package bench_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

const (
	absorb = boundary.Absorb
	mirror = boundary.Reflect
	wrap   = boundary.Wrap
)

type walls [3]boundary.Kind

func (w walls) String() string { return fmt.Sprintf("%.1s%.1s%.1s", w[0], w[1], w[2]) }

// eachWalls runs a subtest for each combination of walls that has one of the given kinds on z.
// Its seed follows from the walls, so a subtest repeats when it is run alone.
func eachWalls(t *testing.T, zKinds []boundary.Kind, test func(*testing.T, dice, walls)) {
	for _, z := range zKinds {
		for i := range boundary.Kind(9) {
			w := walls{i % 3, i / 3, z}
			t.Run(w.String(), func(t *testing.T) {
				t.Parallel()
				test(t, seeded(uint64(9*z+i)), w)
			})
		}
	}
}

var (
	anyZ    = []boundary.Kind{absorb, mirror, wrap}
	openSky = []boundary.Kind{absorb}
)

// dice draw the inputs of a test.
type dice struct{ *rand.Rand }

func seeded(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0))} }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }
func (d dice) oneIn(n int) bool                  { return d.IntN(n) == 0 }
func (d dice) direction() vec.V                  { return vec.OnSphere(d.Rand) }

// box has sides of 6 to 14, and may lie below zero.
func (d dice) box(w walls) boundary.Box {
	axis := func(kind boundary.Kind) boundary.Axis {
		low := d.between(-20, 20)
		return boundary.Axis{Kind: kind, Min: low, Max: low + d.between(6, 14)}
	}
	return boundary.Box{X: axis(w[0]), Y: axis(w[1]), Z: axis(w[2])}
}

// sloped tilts a box along each axis that allows it.
func (d dice) sloped(box boundary.Box) boundary.Box {
	if box.X.Kind != mirror && box.Z.Kind != mirror {
		box.SlopeX = d.between(-0.6, 0.6)
	}
	if box.Y.Kind != mirror && box.Z.Kind != mirror {
		box.SlopeY = d.between(-0.6, 0.6)
	}
	return box
}

// point is in the box, or beyond each wall by up to margin times that side. A negative margin keeps
// it away from the walls.
func (d dice) point(box boundary.Box, margin float64) vec.V {
	along := func(axis boundary.Axis) float64 { return axis.Length() * d.between(-margin, 1+margin) }
	x, y := box.X.Min+along(box.X), box.Y.Min+along(box.Y)
	return vec.New(x, y, box.Floor(x, y)+along(box.Z))
}

// clutter says what to fill a random scene with.
type clutter struct {
	each   int     // objects of each shape
	radius float64 // no part of an object is further than twice this from its centre
	margin float64 // for the centres, as in [dice.point]
}

// scene has every shape and every kind of matter, on three layers.
func (d dice) scene(box boundary.Box, c clutter) *soa.Scene {
	scene := new(soa.Scene)
	for range c.each {
		for shape := soa.Triangle; shape <= soa.Crown; shape++ {
			d.addObject(scene, shape, d.point(box, c.margin), c.radius)
		}
	}
	return scene
}

func (d dice) addObject(scene *soa.Scene, shape soa.Shape, centre vec.V, radius float64) {
	matter, row := d.addShape(scene, shape, centre, radius)
	switch {
	case d.oneIn(4): // opaque
	case shape >= soa.Ellipsoid && d.oneIn(2):
		matter.SetLAD(row, d.between(0.05, 1))
	default:
		matter.SetTransmit(row, min(d.between(0.3, 1.1), 1))
	}
	if d.oneIn(2) {
		matter.SetLayers(row, d.Uint32N(8))
	}
}

func (d dice) addShape(scene *soa.Scene, shape soa.Shape, centre vec.V, radius float64) (*soa.Matter, int) {
	size := func() float64 { return radius * d.between(0.2, 1) }
	near := func() soa.Vec { return centre.Plus(d.direction().Times(size())).Vec() }
	switch shape {
	case soa.Triangle:
		return &scene.Triangles.Matter, scene.Triangles.Add(near(), near(), near())
	case soa.Disc:
		return &scene.Discs.Matter, scene.Discs.Add(centre.Vec(), d.direction().Times(size()).Vec(), size())
	case soa.Ellipsoid:
		return &scene.Ellipsoids.Matter, scene.Ellipsoids.Add(centre.Vec(), vec.New(size(), size(), size()).Vec())
	case soa.Capsule:
		a := near()
		return &scene.Capsules.Matter, scene.Capsules.Add(a, []soa.Vec{a, near(), near(), near()}[d.IntN(4)], size()/2)
	case soa.Box:
		return &scene.Boxes.Matter, scene.Boxes.Add(centre.Vec(), vec.New(size(), size(), size()).Times(2).Vec(), d.rotation())
	case soa.Cone:
		base, tip, baseRadius := near(), near(), size()
		if d.oneIn(3) {
			tip.X, tip.Y = base.X, base.Y
		}
		tipRadius := []float64{0, baseRadius, size()}[d.IntN(3)]
		return &scene.Cones.Matter, scene.Cones.Add(base, tip, baseRadius, tipRadius)
	}
	crown := soa.CrownRow{
		Profile: soa.Profile(d.IntN(4)), X: centre.X, Y: centre.Y,
		Base: centre.Z - size(), Widest: centre.Z, Top: centre.Z + size(),
		North: size(), East: size(), South: size(), West: size(),
	}
	if d.oneIn(3) {
		crown.East, crown.South, crown.West = crown.North, crown.North, crown.North
	}
	return &scene.Crowns.Matter, scene.Crowns.Add(crown)
}

// gaze may start outside, run along an axis or a wall, and have any of the limits.
func (d dice) gaze(box boundary.Box) traverse.Gaze {
	from, dir := d.point(box, 0), d.direction().Times(d.between(0.1, 10)).Axes()
	if d.oneIn(4) {
		from = d.point(box, 0.6)
	}
	if d.oneIn(4) {
		dir[d.IntN(3)], dir[d.IntN(3)] = 0, 0
	}
	gaze := traverse.Gaze{From: from.Vec(), Dir: vec.Of(dir).Vec()}
	if d.oneIn(3) {
		gaze.Near = d.between(0, 15)
	}
	if d.oneIn(3) {
		gaze.Range = d.between(0, 60)
	}
	if d.oneIn(3) {
		gaze.Layers = d.Uint32N(8)
	}
	return gaze
}

func (d dice) gazes(box boundary.Box, n int) ([]traverse.Gaze, *traverse.Gazes) {
	rows, columns := make([]traverse.Gaze, n), new(traverse.Gazes)
	for i := range rows {
		g := d.gaze(box)
		rows[i] = g
		columns.From.Add(g.From)
		columns.Dir.Add(g.Dir)
		columns.Near, columns.Range = append(columns.Near, g.Near), append(columns.Range, g.Range)
		columns.Layers = append(columns.Layers, g.Layers)
	}
	return rows, columns
}

func (d dice) eyes(box boundary.Box, n int, margin float64) *traverse.Eyes {
	eyes := new(traverse.Eyes)
	for range n {
		eyes.At.Add(d.point(box, margin).Vec())
	}
	return eyes
}
