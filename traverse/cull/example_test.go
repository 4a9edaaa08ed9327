package cull_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/cull"
)

func ExampleWind() {
	p, a, b := cull.Point{X: 0, Y: 0}, cull.Point{X: 4, Y: 0}, cull.Point{X: 0, Y: 3}
	fmt.Println("on a map:", cull.Wind(p, a, b, cull.YUp))
	fmt.Println("in a window:", cull.Wind(p, a, b, cull.YDown))

	// One bit off a line. The formula in plain float64 gives zero.
	p, a, b = cull.Point{X: 0.5 + 0x1p-53, Y: 0.5}, cull.Point{X: 12, Y: 12}, cull.Point{X: 24, Y: 24}
	fmt.Println("by a hair:", cull.Wind(p, a, b, cull.YUp))
	// Output:
	// on a map: counter-clockwise
	// in a window: clockwise
	// by a hair: clockwise
}

func ExampleView_Select() {
	// A guard at the origin looks east, 10 m far and 90 degrees wide.
	view, err := cull.NewView(cull.Point{}, cull.Point{X: 1}, 10, 90)
	if err != nil {
		log.Fatal(err)
	}
	// Ahead, behind, on the rim, too far, and off to the side.
	players := cull.Points{
		X: []float64{5, -5, 8, 11, 2},
		Y: []float64{1, 0, 6, 0, 7},
	}
	var seen []int32 // kept from frame to frame, so that nothing is allocated
	if seen, err = view.Select(seen[:0], players); err != nil {
		log.Fatal(err)
	}
	fmt.Println(seen)
	// Output: [0 2]
}

func ExampleCircle_MeetsTriangle() {
	ramp := cull.Triangle{A: cull.Point{X: 0, Y: 0}, B: cull.Point{X: 4, Y: 0}, C: cull.Point{X: 0, Y: 3}}
	resting := cull.Circle{Centre: cull.Point{X: 5, Y: 5.5}, Radius: 5}
	sunk := cull.Circle{Centre: resting.Centre, Radius: 5.001}
	fmt.Println(resting.MeetsTriangle(ramp), sunk.MeetsTriangle(ramp))
	// Output: false true
}

func ExampleMesh_Outline() {
	// A roof of two faces, counter-clockwise from outside, with its ridge from south to north.
	south, north := soa.Vec{Y: -1, Z: 1}, soa.Vec{Y: 1, Z: 1}
	var roof soa.Triangles
	roof.Add(south, north, soa.Vec{X: -1})
	roof.Add(north, south, soa.Vec{X: 1})
	mesh, err := cull.NewMesh(context.Background(), &roof)
	if err != nil {
		log.Fatal(err)
	}

	var outline cull.Outline
	for _, eye := range []cull.Eye{
		cull.ParallelEye(soa.Vec{Z: -1}, cull.CounterClockwise), // looking down
		cull.PointEye(soa.Vec{X: 5}, cull.CounterClockwise),     // standing to the east
	} {
		if err := mesh.Outline(eye, &outline); err != nil {
			log.Fatal(err)
		}
		fmt.Println("front faces", outline.Fronts, "within", len(outline.Edges), "edges")
	}
	// Output:
	// front faces [0 1] within 4 edges
	// front faces [1] within 3 edges
}

func ExampleFrustum_SelectSpheres() {
	frustum, err := cull.Camera{Ahead: soa.Vec{X: 1}, Angle: 60, Aspect: 16.0 / 9, Near: 0.1, Far: 100}.Frustum()
	if err != nil {
		log.Fatal(err)
	}
	// Ahead, behind, overhead, and overhead but large enough to reach into view.
	centres := soa.Vecs{X: []float64{10, -10, 10, 10}, Y: []float64{0, 0, 0, 0}, Z: []float64{0, 0, 10, 10}}
	fmt.Println(frustum.SelectSpheres(nil, centres, []float64{1, 1, 1, 4}))
	// Output: [0 3] <nil>
}
