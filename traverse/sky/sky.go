// Package sky holds the directions that light comes from, and how much comes from each.
//
// A [Sky] is one set of directions with any number of weightings, so that a scene is traced once
// and weighed several ways. By task:
//
//   - Openness, the sky view factor, or an overcast sky? [Hemisphere].
//   - Direct light, hours of sun or MJ/m², over a day, a season or a year? [Period.Sky].
//   - Under measured or typical weather? The same, with [Weather].
//   - Hour by hour, or at some instants? [Period.Series] and [Period.Instants].
//   - Several of these in one watch? [Join].
//   - Where does the sun stand? [Site.Sun], and [Site.Towards] for its direction.
//   - A sky of my own? Fill in a [Sky].
//
// With T the transmittance towards the unit direction d, w its weight and n the eye's normal,
//
//	light = sum(w * max(0, d·n) * T) / sum(w * d.Z)
//
// so an open, level eye reads 1. A [Weighting] may leave out the cosines, or the division.
package sky

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Sky is a set of directions and the ways to weigh them.
type Sky struct {
	Dirs       soa.Vecs // towards the sky, so never downwards; any length but zero
	Weightings []Weighting
}

// Weighting gives one reading per eye.
type Weighting struct {
	Name    string
	Weights []float64 // per direction, the flux across the beam

	// Plain makes the reading sum(w * T) / sum(w), whatever the eye's normal.
	Plain bool

	// Absolute leaves out the division, so the reading has the unit of the weights, such as hours
	// or MJ/m². They may then all be zero. Otherwise only their ratios matter.
	Absolute bool

	// Sided keeps from an eye that lies on a triangle or a disc what would come through that from
	// behind, as it must for the sun. Otherwise a surface never shades an eye on it.
	Sided bool
}

// Join returns one sky with the directions and weightings of all the given valid skies, in order.
// A weighting gives no weight to the directions of the other skies. A direction that an earlier
// sky has, bit for bit, is not listed again, and so is traced once.
func Join(skies ...*Sky) *Sky {
	joined := new(Sky)
	rows := make([][]int, len(skies)) // where each sky's directions went
	earlier := map[soa.Vec]int{}
	for i, s := range skies {
		for row := range s.Dirs.Len() {
			to, known := earlier[s.Dirs.At(row)]
			if !known {
				to = joined.Dirs.Len()
				joined.Dirs.Add(s.Dirs.At(row))
			}
			rows[i] = append(rows[i], to)
		}
		if i < len(skies)-1 {
			for row, to := range rows[i] {
				earlier[s.Dirs.At(row)] = to
			}
		}
	}
	for i, s := range skies {
		for _, w := range s.Weightings {
			weights := make([]float64, joined.Dirs.Len())
			for row, weight := range w.Weights {
				weights[rows[i][row]] += weight
			}
			w.Weights = weights
			joined.Weightings = append(joined.Weightings, w)
		}
	}
	return joined
}

// Fluxes returns the weights of one weighting of a valid sky, which is not Plain, in the unit of its readings.
func (s *Sky) Fluxes(weighting int) []float64 {
	w := s.Weightings[weighting]
	flux := slices.Clone(w.Weights)
	if w.Absolute {
		return flux
	}
	largest, level := slices.Max(flux), 0.0
	for row := range flux {
		dir, _ := frame.Vec(s.Dirs.At(row)).Unit()
		flux[row] /= largest // so that no sum overflows
		level += float64(flux[row] * dir.Z)
	}
	for row := range flux {
		flux[row] /= level
	}
	return flux
}

// Validate reports the first fault of the sky, with its row counted from 0, or nil if it has none.
func (s *Sky) Validate() error {
	n := s.Dirs.Len()
	if n == 0 {
		return errors.New("sky: no directions")
	}
	if len(s.Dirs.Y) != n || len(s.Dirs.Z) != n {
		return fmt.Errorf("sky: the columns of Dirs have %d, %d and %d rows", n, len(s.Dirs.Y), len(s.Dirs.Z))
	}
	for row := range n {
		d := s.Dirs.At(row)
		if longest := max(math.Abs(d.X), math.Abs(d.Y), math.Abs(d.Z)); !(longest > 0 && longest <= math.MaxFloat64) {
			return fmt.Errorf("sky: row %d: %v is no direction", row, d)
		}
		if d.Z < 0 {
			return fmt.Errorf("sky: row %d: %v points down; directions point towards the sky", row, d)
		}
	}
	for _, w := range s.Weightings {
		if err := w.validate(s.Dirs.Z); err != nil {
			return fmt.Errorf("sky: weighting %q: %w", w.Name, err)
		}
	}
	return nil
}

func (w Weighting) validate(rises []float64) error {
	if len(w.Weights) != len(rises) {
		return fmt.Errorf("%d weights for %d directions", len(w.Weights), len(rises))
	}
	lit := w.Absolute
	for row, weight := range w.Weights {
		if !(weight >= 0 && weight <= math.MaxFloat64) {
			return fmt.Errorf("row %d: the weight is %g; it must be finite and not negative", row, weight)
		}
		lit = lit || weight > 0 && (w.Plain || rises[row] > 0)
	}
	if !lit {
		return errors.New("no light reaches level ground")
	}
	return nil
}
