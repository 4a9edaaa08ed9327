package traverse_test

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

// A server's tick: move the bodies, make the world, and trace the shots. A runner comes out from behind a pillar.
func Example_hitscan() {
	ctx, level := context.Background(), pillarRoom()
	var person soa.Scene
	person.Capsules.Add(soa.Vec{Z: 0.4}, soa.Vec{Z: 1.4}, 0.4)
	body, err := traverse.Prototype(ctx, &person, traverse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	const shooter, runner = 1, 2
	players := traverse.Placings{Grids: []*traverse.Grid{body}}
	players.SetOwner(players.Add(0, soa.Vec{X: 1, Y: 5}, soa.Rotation{}), shooter)
	players.SetOwner(players.Add(0, soa.Vec{X: 9, Y: 5}, soa.Rotation{}), runner)

	var world, last *traverse.Grid // other goroutines may still be reading the last, but not the one before it
	for tick := range 3 {
		players.At.Y[1] = 5 + 1.5*float64(tick)
		next, err := level.With(ctx, &players, last)
		if err != nil {
			log.Fatal(err)
		}
		world, last = next, world

		shot := traverse.Gaze{From: soa.Vec{X: 1, Y: 5, Z: 1.2}, Dir: soa.Vec{X: 8, Y: players.At.Y[1] - 5}, Ignore: shooter}
		if end := world.First(shot); end.Placed {
			fmt.Printf("tick %d: hits player %d at %.1f m\n", tick, players.Owner[end.Placing], end.Distance)
		} else {
			fmt.Printf("tick %d: hits the pillar at %.1f m\n", tick, end.Distance)
		}
	}
	// Output:
	// tick 0: hits the pillar at 3.0 m
	// tick 1: hits the pillar at 3.3 m
	// tick 2: hits player 2 at 8.1 m
}

// A player picks a block across the seam of a world that wraps, and builds on the face that was hit.
func Example_blockWorld() {
	const side = 16
	blocks := soa.SolidVoxels{Cell: soa.Vec{X: 1, Y: 1, Z: 1}, NX: side, NY: side, NZ: side, Kind: make([]uint8, side*side*side)}
	blocks.Kind[(2*side+8)*side+3] = 1 // at 3, 8, 2
	walls := boundary.Box{X: boundary.Periodic(0, side), Y: boundary.Periodic(0, side), Z: boundary.Absorptive(0, side)}
	world, err := traverse.Build(context.Background(), &soa.Scene{SolidVoxels: []soa.SolidVoxels{blocks}}, walls, traverse.Options{})
	if err != nil {
		log.Fatal(err)
	}

	look := traverse.Gaze{From: soa.Vec{X: 14.5, Y: 8.5, Z: 2.5}, Dir: soa.Vec{X: 1}, Range: 6, Normals: true}
	for range 2 {
		end := world.First(look)
		fmt.Printf("the block at x = %d is %.1f away\n", end.Index%side, end.Distance)
		beside := end.Index + int(end.Normal.X+side*(end.Normal.Y+side*end.Normal.Z))
		if world, err = world.WithBlocks(true, beside); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// the block at x = 3 is 4.5 away
	// the block at x = 2 is 3.5 away
}

// One plant, placed in rows, stands for an endless field. The plant that has outgrown its neighbours shades them.
func Example_plantedField() {
	var plant, field soa.Scene
	for leaf := range 8 {
		out, _, _ := soa.AxisAngle(soa.Vec{Z: 1}, 137.5*float64(leaf)).Axes()
		plant.Discs.Add(soa.Vec{X: 0.2 * out.X, Y: 0.2 * out.Y, Z: 0.3 + 0.1*float64(leaf)}, soa.Vec{X: out.X, Y: out.Y, Z: 2}, 0.1)
	}
	field.Prototypes = []*soa.Scene{&plant}
	for i := range 24 {
		field.Placings.Add(0, soa.Vec{X: 0.75 * float64(i/8), Y: 0.25 * float64(i%8)}, soa.AxisAngle(soa.Vec{Z: 1}, 50*float64(i)))
	}
	field.Placings.SetScale(11, 1.5)

	ctx := context.Background()
	walls := boundary.Box{X: boundary.Periodic(0, 2.25), Y: boundary.Periodic(0, 2), Z: boundary.Absorptive(0, 2)}
	grid, err := traverse.Build(ctx, &field, walls, traverse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	light, err := absorb.Measure(ctx, &field, grid, sky.Hemisphere(256, sky.Overcast), absorb.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range []int{10, 11, 23} {
		fmt.Printf("plant %d catches the light of %.2f m² of open ground\n", row, light.OfPlacing(row, 0).Intercepted)
	}
	// Output:
	// plant 10 catches the light of 0.11 m² of open ground
	// plant 11 catches the light of 0.40 m² of open ground
	// plant 23 catches the light of 0.14 m² of open ground
}
