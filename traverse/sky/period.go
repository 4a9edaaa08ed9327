package sky

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/gazegrid/gazegrid/soa"
)

// Period is a stretch of time at a site: an hour, a day, a season or some years.
type Period struct {
	Site     Site
	From, To time.Time // at most 100 years apart; months begin and end by the clock of From

	// Clearness is the share of the sun's beam that passes the air straight down, up to 1. At a
	// zenith cosine mu the beam is Clearness^(1/mu). Zero is 0.65.
	Clearness float64

	// Directions is how many stand for diffuse light. The sun's track, whose light is less even,
	// gets about twice as many. Zero is 512.
	Directions int

	// Radiation is empty, or has the twelve months from January.
	Radiation []Month
}

// Month is the radiation of a whole calendar month on open, level ground, in MJ/m².
type Month struct{ Direct, Diffuse float64 }

// Daylight is the sky of a period. A reading times its Scale is what the weighting's name says:
//
//	sun         the direct site factor: the sun's beam as a share of that on open, level ground
//	sun_hours   hours of sun, each moment counted by its transmittance, whatever the eye's normal
//
// With radiation there follow:
//
//	direct_mj   MJ/m² from the sun's track
//	diffuse_mj  MJ/m² from a standard overcast sky
//	total_mj    their sum
//	global      the global site factor: total_mj as a share of that on open, level ground
type Daylight struct {
	Sky

	// Scale has, for each weighting, what an open, level eye gets. Where there is no such light,
	// as in the polar night, it is 0, and the weights only serve to keep the sky valid.
	Scale []float64
}

// Daylight follows the sun through the period, and gathers the moments when its centre is above
// the horizon into bins of near-equal size. Each bin is one direction, which keeps the hours and
// the light on level ground of its moments.
//
// A month's direct radiation is spread over its moments as the beam is. Part of a month gets its
// share of the month's beam, and diffuse radiation by its share of the sum of mu. In a month
// without sun, all radiation is diffuse and spread evenly in time.
//
// The result follows from the period alone, but its last bits may differ between processors.
func (p Period) Daylight() (*Daylight, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	p.Clearness, p.Directions = cmp.Or(p.Clearness, 0.65), cmp.Or(p.Directions, 512)
	moments, diffuse := p.follow()
	bins := gather(moments, 2*p.Directions)

	d := new(Daylight)
	var beam, hours, direct []float64
	for _, b := range bins {
		dir := p.Site.turn(b.direction())
		d.Dirs.Add(dir)
		beam, hours, direct = append(beam, b.beam/dir.Z), append(hours, b.hours), append(direct, b.direct/dir.Z)
	}
	if len(p.Radiation) > 0 {
		d.addDirections(Hemisphere(p.Directions).Dirs)
	} else if len(bins) == 0 {
		d.Dirs.Add(soa.Vec{Z: 1})
	}
	d.addFactor(Weighting{Name: "sun", Weights: beam})
	d.addAmount(Weighting{Name: "sun_hours", Weights: hours, Plain: true})
	if len(p.Radiation) > 0 {
		overcast := spread(diffuse, d.Dirs.Z[len(bins):])
		total := append(direct[:len(bins):len(bins)], overcast...)
		d.addAmount(Weighting{Name: "direct_mj", Weights: direct})
		d.addAmount(Weighting{Name: "diffuse_mj", Weights: append(make([]float64, len(bins)), overcast...)})
		d.addAmount(Weighting{Name: "total_mj", Weights: total})
		d.addFactor(Weighting{Name: "global", Weights: total})
	}
	return d, nil
}

// Validate reports the first fault of the period, or nil if it has none.
func (p Period) Validate() error {
	const mostDirections, mostRadiation = 1 << 22, 1e100
	switch {
	case !p.To.After(p.From):
		return fmt.Errorf("period: it ends at %s, which is not after its start, %s", p.To.Format(time.RFC3339), p.From.Format(time.RFC3339))
	case p.To.After(p.From.AddDate(100, 0, 0)):
		return errors.New("period: it is longer than 100 years")
	case !(p.Clearness >= 0 && p.Clearness <= 1):
		return fmt.Errorf("period: the clearness is %g; it must be from 0 to 1", p.Clearness)
	case p.Directions < 0 || p.Directions > mostDirections:
		return fmt.Errorf("period: %d directions are not from 0 to %d", p.Directions, mostDirections)
	case len(p.Radiation) != 0 && len(p.Radiation) != 12:
		return fmt.Errorf("period: the radiation has %d months, not 12", len(p.Radiation))
	}
	for i, m := range p.Radiation {
		if !(min(m.Direct, m.Diffuse) >= 0 && max(m.Direct, m.Diffuse) <= mostRadiation) {
			return fmt.Errorf("period: the radiation of %v is %+v; it must be finite and not negative", time.Month(i+1), m)
		}
	}
	return p.Site.Validate()
}

// spread returns the weights of an overcast sky that puts an amount on level ground.
func spread(amount float64, rises []float64) []float64 {
	level := 0.0
	for _, mu := range rises {
		level += Overcast.weight(mu) * mu
	}
	weights := make([]float64, len(rises))
	for i, mu := range rises {
		weights[i] = Overcast.weight(mu) * amount / level
	}
	return weights
}

func (d *Daylight) addDirections(dirs soa.Vecs) {
	for row := range dirs.Len() {
		d.Dirs.Add(dirs.At(row))
	}
}

// addAmount takes weights in the reading's own unit, for the first directions.
func (d *Daylight) addAmount(w Weighting) {
	w.Weights = append(make([]float64, 0, d.Dirs.Len()), w.Weights...)[:d.Dirs.Len()]
	open := 0.0
	for i, weight := range w.Weights {
		if !w.Plain {
			weight *= d.Dirs.Z[i]
		}
		open += weight
	}
	if open == 0 {
		w.Weights[0] = 1
	}
	d.Weightings, d.Scale = append(d.Weightings, w), append(d.Scale, open)
}

func (d *Daylight) addFactor(w Weighting) {
	d.addAmount(w)
	if scale := &d.Scale[len(d.Scale)-1]; *scale > 0 {
		*scale = 1
	}
}

// beam is the flux across the sun's beam at a zenith cosine.
func (p *Period) beam(mu float64) float64 { return math.Pow(p.Clearness, 1/mu) }
