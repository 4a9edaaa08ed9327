package soak

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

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

// A setting says how a mesh stands among the walls.
type setting struct {
	name   string
	walls  [3]boundary.Kind
	across [3]bool // its centre is in a wall; a mirror then closes it with its own image
	beside bool    // it stands just clear of an x wall
	sloped bool
}

var settings = []setting{
	{name: "in the open"},
	{name: "across periodic sides", walls: [3]boundary.Kind{wrap, wrap}, across: [3]bool{true, true}},
	{name: "across all periodic walls", walls: [3]boundary.Kind{wrap, wrap, wrap}, across: [3]bool{true, true, true}},
	{name: "across periodic sides on a slope", walls: [3]boundary.Kind{wrap, wrap}, across: [3]bool{true, true}, sloped: true},
	{name: "across a mirror and a periodic side", walls: [3]boundary.Kind{mirror, wrap}, across: [3]bool{true, true}},
	{name: "across two mirrors", walls: [3]boundary.Kind{mirror, mirror}, across: [3]bool{true, true}},
	{name: "beside a mirror", walls: [3]boundary.Kind{mirror, mirror}, beside: true},
}

// clearance is how far outside the mesh a gaze may start or end. No other image of it is so near.
const clearance = 0.25

// A trial is one mesh in one box.
type trial struct {
	setting
	*rand.Rand
	mesh   mesh
	seams  [][2]vec.V
	centre vec.V
	axes   [3]vec.V // where the mesh's own go; at right angles
	inward float64  // the way from its walls into the box: 1 or -1
	share  float64  // of the light that a triangle passes
	holes  int      // one triangle or cell in so many is left out, or none
	box    boundary.Box
	grid   *traverse.Grid
}

func newTrial(ctx context.Context, seed uint64, number, holes int) (t *trial, err error) {
	t = &trial{setting: settings[number%len(settings)], holes: holes, Rand: rand.New(rand.NewPCG(seed, uint64(number)))}
	t.mesh, t.inward = newMesh([...]int{4, 6, 16, 50}[t.IntN(4)], t.toss()), float64(2*t.IntN(2)-1)
	t.share = float64(number/len(settings)%2) / 2
	t.axes = [3]vec.V{{X: 1}, {Y: 1}, {Z: 1}}
	if t.toss() { // otherwise round numbers put gazes exactly through vertices and edges
		t.turn()
	}
	t.stand()

	var scene soa.Scene
	for i, corners := range t.mesh {
		if !t.lacks(i) {
			scene.Triangles.Add(t.place(corners[0]).Vec(), t.place(corners[1]).Vec(), t.place(corners[2]).Vec())
		}
	}
	scene.Triangles.Transmit = slices.Repeat([]float64{t.share}, scene.Triangles.Len())
	t.grid, err = traverse.Build(ctx, &scene, t.box, traverse.Options{})
	return t, err
}

func (t *trial) String() string {
	return fmt.Sprintf("%d triangles that pass %g, %s", len(t.mesh), t.share, t.name)
}

func (t *trial) lacks(i int) bool                  { return t.holes > 0 && i%t.holes == 0 }
func (t *trial) toss() bool                        { return t.IntN(2) == 0 }
func (t *trial) between(low, high float64) float64 { return low + (high-low)*t.Float64() }
func (t *trial) cutBy(axis int) bool               { return t.across[axis] && t.walls[axis] == mirror }

// turn also stretches the mesh. It keeps it its own image in any mirror that cuts it.
func (t *trial) turn() {
	if !t.cutBy(0) {
		t.axes[0] = vec.OnSphere(t.Rand)
	}
	if !t.cutBy(1) {
		t.axes[1] = t.axes[0].Cross(vec.OnSphere(t.Rand)).Unit()
	}
	t.axes[2] = t.axes[0].Cross(t.axes[1])
	for a := range t.axes {
		t.axes[a] = t.axes[a].Times(t.between(0.8, 1.25))
	}
}

// stand lays the box, near zero or at map coordinates, and puts the mesh in it.
func (t *trial) stand() {
	low, sides := [3]float64{}, [3]float64{32, 32, 8}
	if t.toss() {
		low = [3]float64{5e5, 5e6, 1000}
	}
	if t.toss() {
		sides = [3]float64{t.between(30, 300), t.between(30, 300), t.between(8, 9)}
	}
	var centre [3]float64
	for a, axis := range [...]*boundary.Axis{&t.box.X, &t.box.Y, &t.box.Z} {
		*axis = boundary.Axis{Kind: t.walls[a], Min: low[a], Max: low[a] + sides[a]}
		if centre[a] = low[a] + sides[a]/2; t.across[a] || t.beside && a == 0 {
			centre[a] = map[float64]float64{1: axis.Min, -1: axis.Max}[t.inward]
		}
		if t.across[a] {
			t.seams = append(t.seams, t.mesh.seams(vec.New(t.axes[0].Axes()[a], t.axes[1].Axes()[a], t.axes[2].Axes()[a]))...)
		}
	}
	if t.beside {
		reach := 0.0
		for _, corners := range t.mesh {
			for _, corner := range corners {
				reach = max(reach, math.Abs(t.offset(corner).X))
			}
		}
		centre[0] += t.inward * (reach + 0.6*clearance)
	}
	if t.sloped {
		t.box.SlopeX, t.box.SlopeY = t.between(-0.3, 0.3), t.between(-0.3, 0.3)
		centre[2] += t.box.Floor(centre[0], centre[1]) - low[2]
	}
	t.centre = vec.Of(centre)
}

// offset converts a direction of the mesh's own to the world's, and own converts it back.
func (t *trial) offset(v vec.V) vec.V {
	return t.axes[0].Times(v.X).Plus(t.axes[1].Times(v.Y)).Plus(t.axes[2].Times(v.Z))
}

func (t *trial) own(v vec.V) vec.V {
	along := func(axis vec.V) float64 { return v.Dot(axis) / axis.Dot(axis) }
	return vec.New(along(t.axes[0]), along(t.axes[1]), along(t.axes[2]))
}

func (t *trial) place(p vec.V) vec.V { return t.centre.Plus(t.offset(p)) }

// reflect brings a gaze that starts behind a mirror into the box.
func (t *trial) reflect(from, dir vec.V) (_, _ vec.V) {
	at, way := from.Axes(), dir.Axes()
	for a, axis := range t.box.Axes() {
		if wall := min(max(at[a], axis.Min), axis.Max); axis.Kind == mirror && wall != at[a] {
			at[a], way[a] = 2*wall-at[a], -way[a]
		}
	}
	return vec.Of(at), vec.Of(way)
}
