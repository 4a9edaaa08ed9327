package load

import (
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// stand is where a run of trees came from.
type stand struct {
	name  string
	rows  *table.Rows
	first int // among the crowns
}

// plant raises the trees and placings whose files gave no z onto the surface raster, or without one onto a plane.
func (b *builder) plant(ground func(x, y float64) float64) error {
	if b.surfaces != nil {
		ground = b.Ground
	}
	for row := range b.trees {
		t, crowns := &b.trees[row], &b.Crowns
		if !t.onGround {
			continue
		}
		if t.foot = ground(crowns.X[row], crowns.Y[row]); math.IsNaN(t.foot) && b.surfaces != nil {
			return b.groundless(row)
		}
		crowns.Base[row] += t.foot
		crowns.Widest[row] += t.foot
		crowns.Top[row] += t.foot
		if t.trunk >= 0 {
			b.Cones.Base.Z[t.trunk], b.Cones.Tip.Z[t.trunk] = t.foot, crowns.Base[row]
		}
	}
	return b.standPlacings(ground)
}

// groundless returns the error for a tree that has nothing to stand on.
func (b *builder) groundless(crown int) error {
	var from stand
	for _, s := range b.stands {
		if s.first <= crown {
			from = s
		}
	}
	return fmt.Errorf("%s: %w", from.name, from.rows.Errorf(crown-from.first,
		"the surface raster has no height for the tree at %.13g, %.13g; give it a z, or leave it out", b.Crowns.X[crown], b.Crowns.Y[crown]))
}
