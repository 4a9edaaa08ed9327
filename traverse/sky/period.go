package sky

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gazegrid/gazegrid/soa"
)

// Period is a stretch of time at a site: an hour, a day, a season or some years.
type Period struct {
	Site Site

	// From and To are at most 100 years apart. Months begin and end by the clock of From. If either
	// is zero the period is a year: see [Period.Span].
	From, To time.Time

	// Clearness is the share of the sun's beam that passes the air straight down, up to 1. At a
	// zenith cosine mu the beam is Clearness^(1/mu). Zero is 0.65.
	Clearness float64

	// Directions is how many stand for diffuse light. The sun's track, whose light is less even,
	// gets up to about twice as many, and a short one fewer; the weather's sun gets as many as that again. Zero is 512.
	Directions int

	// Radiation is empty, or has the twelve months from January.
	Radiation []Month

	// Weather, if set, takes the place of Radiation.
	Weather *Weather
}

const usualYear = 2025

// Month is the radiation of a whole calendar month on open, level ground.
type Month struct {
	Total        float64 // in MJ/m²
	DiffuseShare float64 // 0 to 1
}

// Span returns when the period begins and ends. If one end is zero, it is a year from the other.
// If both are, it is 2025 by the clock of the site's meridian; the sun's track hardly changes from
// year to year. With weather it is then all of that, or for a typical year 2025 by its clock.
func (p Period) Span() (from, to time.Time) {
	switch from, to = p.From, p.To; {
	case from.IsZero() && to.IsZero() && p.Weather != nil && len(p.Weather.Start) > 0:
		return p.Weather.span()
	case from.IsZero() && to.IsZero():
		hoursAhead := int(math.Round(math.Remainder(p.Site.Longitude, 360) / 15))
		from = time.Date(usualYear, time.January, 1, 0, 0, 0, 0, time.FixedZone("", 3600*hoursAhead))
	case from.IsZero():
		from = to.AddDate(-1, 0, 0)
	}
	if to.IsZero() {
		to = from.AddDate(1, 0, 0)
	}
	return from, to
}

// Sky returns the sky of the period, with the weightings
//
//	sun         the direct site factor: the sun's beam as a share of that on open, level ground
//	sun_hours   hours of sun, each moment counted by its transmittance, whatever the eye's normal
//
// With radiation or weather there follow:
//
//	direct_mj   MJ/m² from the sun's track
//	diffuse_mj  MJ/m² from a standard overcast sky, or as the weather's Diffuse says
//	total_mj    their sum
//	global      the global site factor: total_mj as a share of that on open, level ground
//
// Where there is no such light, as in the polar night, every eye reads 0.
//
// The moments when the sun's centre is above the horizon are gathered into bins of near-equal size.
// Each bin is one direction, which keeps the hours and the light on level ground of its moments.
//
// A month's direct radiation is spread over its moments as the beam is. Part of a month gets its
// share of the month's beam, and diffuse radiation by its share of the sum of mu. In a month
// without sun, all radiation is diffuse and spread evenly in time.
//
// The result follows from the period alone, but its last bits may differ between processors.
func (p Period) Sky() (*Sky, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	p.fillIn()
	moments, overcast := p.follow([]float64{epochDays(p.From), epochDays(p.To)})
	hemisphere := p.hemisphere()
	diffuse := Overcast.spread(overcast[0], hemisphere.Z)
	var measured []moment
	if p.Weather != nil {
		err := p.weigh(context.Background(), hemisphere, func(v interval, sun position, weights []float64) {
			scale := (v.end - v.start) * megajoules
			if sun.dir.Z > 0 && v.direct > 0 {
				measured = append(measured, moment{position: sun, sunshine: sunshine{hours: 24 * (v.end - v.start), measured: v.direct * scale}})
			}
			for i, weight := range weights {
				diffuse[i] += float64(weight * v.diffuse * scale)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	bins, _, _ := p.gatherBoth(moments, measured)

	s := new(Sky)
	var beam, hours, direct []float64
	for _, b := range bins {
		dir := p.Site.turn(b.direction())
		s.Dirs.Add(dir)
		beam, hours, direct = append(beam, b.beam/dir.Z), append(hours, b.hours), append(direct, b.direct/dir.Z+b.measured)
	}
	s.addDirections(hemisphere)
	if s.Dirs.Len() == 0 {
		s.Dirs.Add(soa.Vec{Z: 1})
	}
	s.add(Weighting{Name: "sun", Weights: beam})
	s.add(Weighting{Name: "sun_hours", Weights: hours, Absolute: true, Plain: true})
	if hemisphere.Len() > 0 {
		total := slices.Concat(direct, diffuse)
		s.add(Weighting{Name: "direct_mj", Weights: direct, Absolute: true})
		s.add(Weighting{Name: "diffuse_mj", Weights: append(make([]float64, len(bins)), diffuse...), Absolute: true})
		s.add(Weighting{Name: "total_mj", Weights: total, Absolute: true})
		s.add(Weighting{Name: "global", Weights: total})
	}
	return s, nil
}

// fillIn replaces the zeros that stand for defaults.
func (p *Period) fillIn() {
	p.From, p.To = p.Span()
	p.Clearness, p.Directions = cmp.Or(p.Clearness, 0.65), cmp.Or(p.Directions, 512)
}

// hemisphere returns the directions of diffuse light, if the period has any.
func (p *Period) hemisphere() soa.Vecs {
	if len(p.Radiation) == 0 && p.Weather == nil {
		return soa.Vecs{}
	}
	return Hemisphere(p.Directions).Dirs
}

// Validate reports the first fault of the period, or nil if it has none.
func (p Period) Validate() error {
	const mostDirections, mostRadiation = 1 << 22, 1e100
	if p.Weather != nil {
		if err := p.Weather.validate(); err != nil {
			return err
		}
	}
	p.From, p.To = p.Span()
	switch {
	case p.Weather != nil && len(p.Radiation) > 0:
		return errors.New("period: it has both weather and radiation")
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
		if !(m.Total >= 0 && m.Total <= mostRadiation && m.DiffuseShare >= 0 && m.DiffuseShare <= 1) {
			return fmt.Errorf("period: the radiation of %v is %+v; the total must be finite and not negative, and the share from 0 to 1", time.Month(i+1), m)
		}
	}
	return p.Site.Validate()
}

// spread returns the weights of the model's sky that put an amount on level ground.
func (m Model) spread(amount float64, rises []float64) []float64 {
	level := 0.0
	for _, mu := range rises {
		level += float64(m.weight(mu) * mu)
	}
	weights := make([]float64, len(rises))
	for i, mu := range rises {
		weights[i] = m.weight(mu) * amount / level
	}
	return weights
}

func (s *Sky) addDirections(dirs soa.Vecs) {
	for row := range dirs.Len() {
		s.Dirs.Add(dirs.At(row))
	}
}

// add takes weights for the first directions. A share of no light is made to read 0.
func (s *Sky) add(w Weighting) {
	w.Weights = append(make([]float64, 0, s.Dirs.Len()), w.Weights...)[:s.Dirs.Len()]
	w.Sided = true
	w.Absolute = w.Absolute || slices.Max(w.Weights) == 0
	s.Weightings = append(s.Weightings, w)
}

// beam is the flux across the sun's beam at a zenith cosine.
func (p *Period) beam(mu float64) float64 { return math.Pow(p.Clearness, 1/mu) }
