// Package tick races the ways to find who sees whom in a flat crowd on a torus, rebuilt each tick.
package tick

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/sight"
)

// Crowd is the input of every entrant.
type Crowd struct {
	Side, Range, Angle     float64
	X, Y, FacingX, FacingY []float64 // facings have length 1
}

// Shape is how a crowd is spread over its torus.
type Shape string

// The shapes. In both, the torus has 10 square units for each agent.
const (
	Even  Shape = "even"
	Tight Shape = "tight" // a bell curve about the centre, with 0.04 of the side as its deviation
)

// NewCrowd returns seeded agents that see 10 units far and 120 degrees wide.
func NewCrowd(shape Shape, agents int, seed uint64) (*Crowd, error) {
	// Under this, the side is less than three ranges, and a plain cell list would see double.
	const fewest = 100
	if agents < fewest || shape != Even && shape != Tight {
		return nil, fmt.Errorf("a crowd is %s or %s and has %d agents or more, not %s with %d", Even, Tight, fewest, shape, agents)
	}
	c, rng := &Crowd{Side: math.Sqrt(10 * float64(agents)), Range: 10, Angle: 120}, rand.New(rand.NewPCG(seed, 0))
	coordinate := func() float64 {
		if shape == Tight {
			return c.Side * (0.5 + 0.04*min(max(rng.NormFloat64(), -12), 12))
		}
		return c.Side * rng.Float64()
	}
	for range agents {
		sin, cos := math.Sincos(2 * math.Pi * rng.Float64())
		c.X, c.Y = append(c.X, coordinate()), append(c.Y, coordinate())
		c.FacingX, c.FacingY = append(c.FacingX, cos), append(c.FacingY, sin)
	}
	return c, nil
}

// Search is one tick. Its result is good until the next.
type Search func(context.Context) (*sight.Views, error)

// Engine returns gazegrid's search. The options give only the workers and the columns wanted.
func (c *Crowd) Engine(opts sight.Options) Search {
	opts.Box = boundary.Box{X: boundary.Periodic(0, c.Side), Y: boundary.Periodic(0, c.Side)}
	opts.Range, opts.Angle = c.Range, c.Angle
	agents := &sight.Agents{At: soa.Vecs{X: c.X, Y: c.Y}, Facing: soa.Vecs{X: c.FacingX, Y: c.FacingY}}
	finder, views := new(sight.Finder), new(sight.Views)
	return func(ctx context.Context) (*sight.Views, error) { return views, finder.Find(ctx, agents, views, opts) }
}
