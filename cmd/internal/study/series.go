package study

import (
	"slices"
	"time"

	"github.com/gazegrid/gazegrid/traverse/sky"
)

// steady returns a sky as a series of one interval, which has no start.
func steady(s *sky.Sky) *sky.Series {
	series := &sky.Series{Parts: s}
	for part, w := range s.Weightings {
		series.Mixes = append(series.Mixes, sky.Mix{Name: w.Name, Plain: w.Plain, Terms: [][]sky.Term{{{Part: part, Weight: 1}}}})
	}
	return series
}

// joinSeries takes series of which one at most has starts. The others are the same in each of its intervals.
func joinSeries(all []*sky.Series) *sky.Series {
	joined, first := new(sky.Series), 0
	var parts []*sky.Sky
	for _, s := range all {
		joined.Starts, parts = append(joined.Starts, s.Starts...), append(parts, s.Parts)
	}
	for _, s := range all {
		for _, m := range s.Mixes {
			if m = renumbered(m, func(part int) int { return first + part }); s.Starts == nil {
				m.Terms = slices.Repeat(m.Terms, max(len(joined.Starts), 1))
			}
			joined.Mixes = append(joined.Mixes, m)
		}
		first += len(s.Parts.Weightings)
	}
	joined.Parts = sky.Join(parts...)
	return joined
}

func renumbered(m sky.Mix, number func(part int) int) sky.Mix {
	m.Terms = slices.Clone(m.Terms)
	for interval, terms := range m.Terms {
		m.Terms[interval] = make([]sky.Term, len(terms))
		for i, t := range terms {
			m.Terms[interval][i] = sky.Term{Part: number(t.Part), Weight: t.Weight}
		}
	}
	return m
}

// withoutPlain returns the part of a series that is a flux.
func withoutPlain(s *sky.Series) *sky.Series {
	flux := &sky.Series{Starts: s.Starts, Parts: &sky.Sky{Dirs: s.Parts.Dirs}}
	numbers := make([]int, len(s.Parts.Weightings))
	for part, w := range s.Parts.Weightings {
		if numbers[part] = len(flux.Parts.Weightings); !w.Plain {
			flux.Parts.Weightings = append(flux.Parts.Weightings, w)
		}
	}
	if len(flux.Parts.Weightings) == 0 { // the sun has only just risen, and a mix needs some part
		flux.Parts.Weightings = []sky.Weighting{{Weights: make([]float64, s.Parts.Dirs.Len()), Absolute: true}}
	}
	for _, m := range s.Mixes {
		if !m.Plain {
			flux.Mixes = append(flux.Mixes, renumbered(m, func(part int) int { return numbers[part] }))
		}
	}
	return flux
}

// overTime returns the sum over all intervals of a mix, given a value for each part.
func overTime(m sky.Mix, value func(part int) float64) (sum float64) {
	for _, terms := range m.Terms {
		for _, t := range terms {
			sum += float64(t.Weight * value(t.Part))
		}
	}
	return sum
}

// Starts returns those of the intervals, or none if the answer is for the whole period.
func (s Sky) Starts() []time.Time { return s.series.Starts }

// Intervals returns the number of rows that each eye or object has.
func (s Sky) Intervals() int { return max(len(s.series.Starts), 1) }

// timeColumns returns time, if there are intervals. The rows of one eye or object follow each other.
func (s Sky) timeColumns() []Column {
	if len(s.times) == 0 {
		return nil
	}
	return []Column{{Name: "time", Labels: s.times, Int: func(row int) int { return row % len(s.times) }}}
}
