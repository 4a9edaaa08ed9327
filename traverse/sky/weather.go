package sky

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/gazegrid/gazegrid/soa"
)

// Weather is the light of some intervals of time, as columns. The sun stands at the middle of each.
type Weather struct {
	Start []time.Time // rising, and at least a Step apart
	Step  time.Duration

	// The means in W/m²: across the sun's beam, and from the sky on level ground. An interval with a NaN is missing.
	DNI, DHI []float64

	// Typical lays the intervals on every year, by their date and their clock. They must then be within one
	// calendar year. If they have no 29 February, a leap year repeats the 28th.
	Typical bool

	Diffuse Diffuse
}

// Diffuse is how diffuse light is spread over the sky.
type Diffuse uint8

// The skies of diffuse light.
const (
	Perez            Diffuse = iota // the all-weather sky of Perez, Seals and Michalsky, 1993: brighter around the sun
	Isotropic                       // evenly
	StandardOvercast                // as the standard overcast sky, in any weather
)

func (w *Weather) validate() error {
	const brightest = 1e100
	switch n := len(w.Start); {
	case n == 0 || len(w.DNI) != n || len(w.DHI) != n:
		return fmt.Errorf("weather: Start, DNI and DHI have %d, %d and %d rows", n, len(w.DNI), len(w.DHI))
	case w.Step <= 0 || w.Diffuse > StandardOvercast:
		return errors.New("weather: it needs a positive Step, and a Diffuse that is Perez, Isotropic or StandardOvercast")
	case w.Typical && w.Start[0].Year() != w.Start[n-1].Year():
		return errors.New("weather: a typical year must be within one calendar year")
	}
	for row, start := range w.Start {
		if row > 0 && start.Sub(w.Start[row-1]) < w.Step {
			return fmt.Errorf("weather: row %d starts less than a step after the one before", row)
		}
		if direct, diffuse := w.DNI[row], w.DHI[row]; direct < 0 || diffuse < 0 || direct > brightest || diffuse > brightest {
			return fmt.Errorf("weather: row %d: the light is %g and %g; it must be finite and not negative", row, direct, diffuse)
		}
	}
	return nil
}

// span is the period that the weather stands for, unless another is named.
func (w *Weather) span() (from, to time.Time) {
	if w.Typical {
		from = time.Date(usualYear, time.January, 1, 0, 0, 0, 0, w.Start[0].Location())
		return from, from.AddDate(1, 0, 0)
	}
	return w.Start[0], w.Start[len(w.Start)-1].Add(w.Step)
}

// starts yields the rows with their starts, in order: all that are within two times, and some more.
func (w *Weather) starts(from, to time.Time) iter.Seq2[int, time.Time] {
	if !w.Typical {
		return slices.All(w.Start)
	}
	firstOf := func(month time.Month, day int) int {
		date := time.Date(w.Start[0].Year(), month, day, 0, 0, 0, 0, w.Start[0].Location())
		row, _ := slices.BinarySearchFunc(w.Start, date, time.Time.Compare)
		return row
	}
	day28, day29, march := firstOf(time.February, 28), firstOf(time.February, 29), firstOf(time.March, 1)
	leapDay := [2]int{day29, march}
	if day29 == march {
		leapDay = [2]int{day28, day29}
	}
	return func(yield func(int, time.Time) bool) {
		for year := from.Year() - 1; year <= to.Year()+1; year++ {
			runs := [3][2]int{{0, day29}, {}, {march, len(w.Start)}}
			if time.Date(year, time.February, 29, 0, 0, 0, 0, time.UTC).Day() == 29 {
				runs[1] = leapDay
			}
			for i, run := range runs {
				for row := run[0]; row < run[1]; row++ {
					t := w.Start[row]
					_, month, day := t.Date()
					if i == 1 {
						day = 29
					}
					if !yield(row, time.Date(year, month, day, t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), t.Location())) {
						return
					}
				}
			}
		}
	}
}

// interval is the part of a row of weather that is within a period. Its ends are days since the epoch.
type interval struct{ start, end, direct, diffuse float64 }

// intervals leaves out those that are missing.
func (p *Period) intervals(yield func(interval) bool) {
	w, from, to := p.Weather, epochDays(p.From), epochDays(p.To)
	for row, start := range w.starts(p.From, p.To) {
		v := interval{max(epochDays(start), from), min(epochDays(start.Add(w.Step)), to), w.DNI[row], w.DHI[row]}
		if v.end > v.start && !math.IsNaN(v.direct+v.diffuse) && !yield(v) {
			return
		}
	}
}

// MissingHours returns the hours of the period in which the sun is up and the weather has no value.
// They count as dark. It is zero for a period that has no weather, or is not valid.
func (p Period) MissingHours() (hours float64) {
	if p.Weather == nil || p.Validate() != nil {
		return 0
	}
	p.From, p.To = p.Span()
	reached := epochDays(p.From)
	skipTo := func(day float64) {
		const step = 10.0 / 1440
		for _, m := range p.sample(reached, day, step) {
			hours += m.hours
		}
	}
	for v := range p.intervals {
		skipTo(v.start)
		reached = v.end
	}
	skipTo(epochDays(p.To))
	return hours
}

const megajoules = 0.0864 // of a watt in a day

// weigh hands on each interval of the weather, with the sun at its middle, and the weights by which the
// directions of a hemisphere put its diffuse light, as 1, on level ground.
func (p *Period) weigh(ctx context.Context, dirs soa.Vecs, take func(v interval, sun position, weights []float64)) error {
	model := Uniform
	if p.Weather.Diffuse == StandardOvercast {
		model = Overcast
	}
	even, radiances, found := model.spread(1, dirs.Z), make([]float64, dirs.Len()), false
	for v := range p.intervals {
		if found = true; ctx.Err() != nil {
			return ctx.Err()
		}
		middle := (v.start + v.end) / 2
		sun, level := p.Site.locate(middle), 0.0
		if p.Weather.Diffuse == Perez && v.diffuse > 0 {
			model, towards := perezOf(sun.dir.Z, middle, v.direct, v.diffuse), p.Site.turn(sun.dir)
			for i := range radiances {
				radiances[i] = model.radiance(dirs.At(i), towards)
				level += float64(radiances[i] * dirs.Z[i])
			}
		}
		if !(level > 0) {
			take(v, sun, even)
			continue
		}
		for i := range radiances {
			radiances[i] /= level
		}
		take(v, sun, radiances)
	}
	if !found {
		first, last := p.Weather.span()
		return fmt.Errorf("weather: it has no value within the period; it runs from %s to %s", first.Format(time.RFC3339), last.Format(time.RFC3339))
	}
	return nil
}
