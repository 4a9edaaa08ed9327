package sight_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/sight"
)

// A server tick. A guard looks east, and a thief steps in and out near the rim of its view.
func ExampleTracker() {
	names := []string{"guard", "thief"}
	agents := sight.Agents{
		At:     soa.Vecs{X: []float64{0, 0}, Y: []float64{0, 0}},
		Facing: soa.Vecs{X: []float64{1, 1}, Y: []float64{0, 0}},
	}
	tracker := sight.Tracker{Margin: 2}
	var views sight.Views
	var events sight.Events

	for tick, x := range []float64{11, 9.5, 10.5, 9.5, 11.5, 12.5} {
		agents.At.X[1] = x
		if err := tracker.Tick(context.Background(), &agents, &views, &events, sight.Options{Range: 10, Angle: 90}); err != nil {
			log.Fatal(err)
		}
		for _, e := range events.Entered {
			fmt.Printf("tick %d: the %s spots the %s\n", tick, names[e.Viewer], names[e.Seen])
		}
		for _, e := range events.Left {
			fmt.Printf("tick %d: the %s loses the %s\n", tick, names[e.Viewer], names[e.Seen])
		}
	}
	// Output:
	// tick 1: the guard spots the thief
	// tick 5: the guard loses the thief
}

// A flock on a torus. Each bird turns the way of those it sees, and a little towards them.
func ExampleFinder_flock() {
	const birds, side = 500, 50
	random := rand.New(rand.NewPCG(1, 2))
	var flock sight.Agents
	at, facing := &flock.At, &flock.Facing
	for range birds {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		at.X, at.Y = append(at.X, side*random.Float64()), append(at.Y, side*random.Float64())
		facing.X, facing.Y = append(facing.X, cos), append(facing.Y, sin)
	}
	aligned := func() bool {
		var x, y float64
		for i := range birds {
			x, y = x+facing.X[i], y+facing.Y[i]
		}
		return math.Hypot(x, y) > 0.9*birds
	}
	fmt.Println("flying one way at first:", aligned())

	torus := boundary.Box{X: boundary.Periodic(0, side), Y: boundary.Periodic(0, side)}
	opts := sight.Options{Box: torus, Range: 8, Angle: 270, Offsets: true}
	var finder sight.Finder
	var views sight.Views
	for range 100 {
		if err := finder.Find(context.Background(), &flock, &views, opts); err != nil {
			log.Fatal(err)
		}
		for i := range birds {
			x, y := facing.X[i], facing.Y[i]
			for k := views.Starts[i]; k < views.Starts[i+1]; k++ {
				// An offset takes the short way across the seam.
				x += facing.X[views.Seen[k]] + 0.01*views.Offset.X[k]
				y += facing.Y[views.Seen[k]] + 0.01*views.Offset.Y[k]
			}
			speed := math.Hypot(x, y)
			facing.X[i], facing.Y[i] = x/speed, y/speed
			at.X[i], at.Y[i] = at.X[i]+x/speed, at.Y[i]+y/speed // Find folds them into the box
		}
	}
	fmt.Println("flying one way at last:", aligned())
	// Output:
	// flying one way at first: false
	// flying one way at last: true
}
