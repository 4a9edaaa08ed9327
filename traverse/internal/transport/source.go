package transport

import (
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// A source draws the directions of one weighting: by their flux across the beam, or by that on level ground.
type source struct {
	flux          []float64
	across, level distribution
}

func newSource(dirs []frame.Vec, flux []float64) source {
	level := make([]float64, len(flux))
	for row, dir := range dirs {
		level[row] = float64(flux[row] * dir.Z)
	}
	return source{flux, newDistribution(flux), newDistribution(level)}
}

// A distribution draws rows in proportion to their weights. It keeps their order, so even draws stay even.
type distribution struct {
	total  float64
	rows   []int32   // those with any weight
	shares []float64 // of all up to each
	guide  []int32   // where to start looking, for equal steps of the draw
}

func newDistribution(weights []float64) (d distribution) {
	for row, weight := range weights {
		if weight > 0 {
			d.total += weight
			d.rows, d.shares = append(d.rows, int32(row)), append(d.shares, d.total)
		}
	}
	for i := range d.shares {
		for d.shares[i] /= d.total; float64(len(d.guide)) <= d.shares[i]*float64(len(d.rows)); {
			d.guide = append(d.guide, int32(i))
		}
	}
	return d
}

// draw takes a number from 0 up to 1. The total must be positive.
func (d *distribution) draw(u float64) int {
	i := d.guide[int(u*float64(len(d.rows)))]
	for d.shares[i] < u {
		i++
	}
	return int(d.rows[i])
}
