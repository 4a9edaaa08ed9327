package scatter_test

import (
	"context"
	"fmt"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/scatter"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Red and far-red light on the floor of an endless crop with a leaf area index of 3.
func ExampleWatch() {
	ctx := context.Background()
	scene := &soa.Scene{VoxelBlocks: []soa.VoxelBlock{{Low: soa.Vec{Z: 0.5}, Cell: soa.Vec{X: 1, Y: 1, Z: 1}, NX: 1, NY: 1, NZ: 1, LAD: []float64{3}}}}
	box := boundary.Box{X: boundary.Periodic(0, 1), Y: boundary.Periodic(0, 1), Z: boundary.Absorptive(0, 2)}
	grid, err := traverse.Build(ctx, scene, box, traverse.Options{})
	if err != nil {
		panic(err)
	}
	var eyes traverse.Eyes
	eyes.At.Add(soa.Vec{X: 0.5, Y: 0.5})
	overcast := sky.Hemisphere(512, sky.Overcast)
	optics := &soa.Optics{
		Floor:     []float64{0.1, 0.2},
		Materials: []soa.Material{{Reflectance: []float64{0.06, 0.42}, Transmittance: []float64{0.03, 0.44}}},
	}

	straight, err := grid.SkyWatch(ctx, &eyes, overcast, traverse.Watch{})
	if err != nil {
		panic(err)
	}
	scattered, err := scatter.Watch(ctx, scene, grid, &eyes, overcast, optics, scatter.Options{})
	if err != nil {
		panic(err)
	}
	red, farRed := straight.Readings[0][0]+scattered.Readings[0][0][0], straight.Readings[0][0]+scattered.Readings[0][1][0]
	fmt.Printf("red %.1f, far-red %.1f\n", red, farRed)
	// Output: red 0.1, far-red 0.4
}
