package absorb_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/absorb"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// A small leaf shades a quarter of a larger one from the sun overhead.
func ExampleMeasure() {
	ctx := context.Background()
	var scene soa.Scene
	scene.Discs.Add(soa.Vec{X: 5, Y: 5, Z: 2}, soa.Vec{Z: 1}, 1)
	scene.Discs.Add(soa.Vec{X: 5, Y: 5, Z: 1}, soa.Vec{Z: 1}, 2)
	box := boundary.Box{X: boundary.Periodic(0, 10), Y: boundary.Periodic(0, 10), Z: boundary.Absorptive(0, 3)}
	grid, err := traverse.Build(ctx, &scene, box, traverse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	overhead := sky.Sky{Weightings: []sky.Weighting{{Weights: []float64{1}}}}
	overhead.Dirs.Add(soa.Vec{Z: 1})

	light, err := absorb.Measure(ctx, &scene, grid, &overhead, absorb.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for leaf := range scene.Discs.Len() {
		fmt.Printf("%.2f\n", light.Of(soa.Disc, leaf, 0))
	}
	fmt.Printf("%.0f\n", light.Balances[0])
	// Output:
	// {3.14 1.00 0.00 3.14}
	// {12.57 0.75 0.00 9.42}
	// {100 13 87}
}
