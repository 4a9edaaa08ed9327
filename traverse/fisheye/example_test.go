package fisheye_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/fisheye"
)

// The picture from under an endless layer of leaves gives back its leaf area index, which is 2.
func ExampleTake() {
	ctx := context.Background()
	scene := soa.Scene{VoxelBlocks: []soa.VoxelBlock{
		{Low: soa.Vec{Z: 2}, Cell: soa.Vec{X: 100, Y: 100, Z: 4}, NX: 1, NY: 1, NZ: 1, LAD: []float64{0.5}},
	}}
	box := boundary.Box{X: boundary.Periodic(0, 100), Y: boundary.Periodic(0, 100), Z: boundary.Absorptive(0, 6)}
	grid, err := traverse.Build(ctx, &scene, box, traverse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	picture, err := fisheye.Take(ctx, grid, soa.Vec{X: 50, Y: 50, Z: 1}, fisheye.Options{Size: 200})
	if err != nil {
		log.Fatal(err)
	}
	rings, err := picture.Rings(18)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("openness %.3f, leaf area index %.1f\n", picture.Openness(), fisheye.LeafAreaIndex(rings[:15]))
	// Output: openness 0.148, leaf area index 2.0
}
