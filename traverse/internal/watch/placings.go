package watch

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
)

// withPlacings returns the tree as the sweeps need it. If they cannot cast its placings, or if so many gazes are
// walked sooner than those are made ready, it leaves all to the walk.
func (s *Settings) withPlacings(ctx context.Context, x *accel.Tree, gazes float64) (*accel.Tree, error) {
	if len(x.Placings) == 0 {
		return x, nil
	}
	primitives := x.PlacedPrimitives()
	if s.WalkOnly || math.IsInf(primitives, 1) || x.Tilings[2].Repeats || !s.SweepOnly && !sweep.RepaysPlacings(gazes, primitives) {
		s.WalkOnly, s.SweepOnly = true, false
		return x, nil
	}
	g, err := x.ForSweeps(ctx, s.Workers)
	if g == nil {
		s.WalkOnly, s.SweepOnly = true, false
		return x, err
	}
	swept := *x
	swept.Geometry = g
	return &swept, nil
}
