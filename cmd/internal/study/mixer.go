package study

import (
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/traverse/sky"
)

// A reading is one column of light. It has a value for each interval of the first eye, then of the next, and so on.
type reading struct {
	name   string
	values []float64
	plain  bool
}

// A mixer turns the light under the parts of a sky into the columns of an answer. Those last until it is reset.
type mixer struct {
	*Sky
	workers int

	columns [][]float64
	taken   int
}

func (m *mixer) reset() { m.taken = 0 }

func (m *mixer) column(rows int) []float64 {
	if m.taken++; m.taken > len(m.columns) {
		m.columns = append(m.columns, nil)
	}
	m.columns[m.taken-1] = slices.Grow(m.columns[m.taken-1][:0], rows)[:rows]
	return m.columns[m.taken-1]
}

// mix takes the light by part and eye.
func (m *mixer) mix(s *sky.Series, parts [][]float64) (readings []reading) {
	for i := range s.Mixes {
		mix := &s.Mixes[i]
		r := reading{name: mix.Name, plain: mix.Plain}
		if s.Starts == nil {
			r.values = parts[mix.Terms[0][0].Part]
		} else {
			r.values = m.column(len(parts[0]) * len(s.Starts))
			mix.Apply(parts, r.values, m.workers)
		}
		readings = append(readings, r)
	}
	return readings
}

func (m *mixer) sum(a, b []float64) []float64 {
	sum := m.column(len(a))
	for row := range sum {
		sum[row] = a[row] + b[row]
	}
	return sum
}

func find(readings []reading, name string) int {
	return slices.IndexFunc(readings, func(r reading) bool { return r.name == name })
}

func isEnergy(name, unit string) bool { return name == "direct"+unit || name == "diffuse"+unit }

// isTotal tells the columns that follow from the direct and the diffuse light.
func isTotal(name string) bool { return name == "global" || strings.HasPrefix(name, "total_") }

// straight returns the columns that have no band. Ground is the light that the floor alone scatters, if that is wanted.
func (m *mixer) straight(first, ground []reading) []reading {
	if ground == nil && m.series.Starts == nil {
		return first // a watch has given the totals too
	}
	if ground == nil {
		return m.withTotals(first)
	}
	reflected := m.sum(ground[find(ground, "direct"+m.unit)].values, ground[find(ground, "diffuse"+m.unit)].values)
	return m.withTotals(first, reading{name: "reflected" + m.unit, values: reflected})
}

// inBand adds the scattered light to that which comes straight.
func (m *mixer) inBand(first, scattered []reading) (all []reading) {
	for _, more := range scattered {
		all = append(all, reading{name: more.name, values: m.sum(first[find(first, more.name)].values, more.values)})
	}
	return m.withTotals(all)
}

// withTotals puts any more light, the total and global after the diffuse light, if there is such.
func (m *mixer) withTotals(readings []reading, more ...reading) []reading {
	readings = slices.DeleteFunc(slices.Clone(readings), func(r reading) bool { return isTotal(r.name) })
	diffuse := find(readings, "diffuse"+m.unit)
	if diffuse < 0 {
		return readings
	}
	total := m.sum(readings[diffuse-1].values, readings[diffuse].values)
	for _, r := range more {
		total = m.sum(total, r.values)
	}
	global := m.column(len(total))
	for first := 0; first < len(total); first += len(m.perOpen) {
		for interval, share := range m.perOpen {
			global[first+interval] = total[first+interval] * share
		}
	}
	return slices.Insert(readings, diffuse+1, append(more, reading{name: "total" + m.unit, values: total}, reading{name: "global", values: global})...)
}

// perOpenLight returns, for each interval, one over the energy on open, level ground, or 0 if there is none.
func perOpenLight(s *sky.Series, unit string) []float64 {
	levels := make([]float64, len(s.Parts.Weightings))
	for part, w := range s.Parts.Weightings {
		for row, weight := range w.Weights {
			levels[part] += float64(weight * s.Parts.Dirs.Z[row]) // the sun's directions are of unit length
		}
	}
	open := make([]float64, max(len(s.Starts), 1))
	for _, m := range s.Mixes {
		for interval := 0; interval < len(open) && isEnergy(m.Name, unit); interval++ {
			for _, t := range m.Terms[interval] {
				open[interval] += float64(t.Weight * levels[t.Part])
			}
		}
	}
	for interval, energy := range open {
		if energy > 0 {
			open[interval] = 1 / energy
		}
	}
	return open
}
