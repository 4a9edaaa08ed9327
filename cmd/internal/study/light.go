package study

import (
	"slices"

	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/scatter"
)

// LightSink is a [Sink] that is also given the run's columns of light, in the order of [Sky.Names].
type LightSink func(rows Rows, readings [][]float64) error

// eyeLight is the light at some eyes under the parts of a sky.
type eyeLight struct {
	straight  [][]float64   // by part and eye
	scattered [][][]float64 // by band, part and eye
}

// each yields every column by eye.
func (l *eyeLight) each(yield func(*[]float64) bool) {
	for _, columns := range append([][][]float64{l.straight}, l.scattered...) {
		for i := range columns {
			if !yield(&columns[i]) {
				return
			}
		}
	}
}

// watchTogether returns how many eyes may be watched at once, out of those that would be best.
func (s *Sky) watchTogether(best int) int {
	const fewColumns, mostValues = 128, 1 << 24
	columns := len(s.series.Parts.Weightings)
	if s.under != nil {
		columns += len(s.under.Parts.Weightings) * s.allBands()
	}
	if columns <= fewColumns {
		return best
	}
	return max(min(best, mostValues/columns), 1)
}

// watch finds the light at the eyes from first up to end, out of a total.
func (j *Job) watch(s *Sky, first, end, total int,
	straight func(traverse.Watch) (*traverse.Light, error), scattered func(scatter.Options) (*scatter.Light, error),
) (light eyeLight, outside int, err error) {
	defer Stopwatch(&j.Stats.TraceSeconds)()
	middle := 2 * end
	if s.under != nil {
		middle = first + end
	}
	seen, err := straight(traverse.Watch{Job: j.part(2*first, middle, 2*total), Reach: float64(s.reach)})
	if err != nil {
		return light, 0, err
	}
	if j.Stats.Trapped, light.straight = j.Stats.Trapped+seen.Trapped, seen.Readings; s.under == nil {
		return light, seen.Outside, nil
	}
	more, err := scattered(scatter.Options{Watch: traverse.Watch{Job: j.part(middle, 2*end, 2*total), Reach: float64(s.reach)}, Error: s.errorAtEyes()})
	if err != nil {
		return light, 0, err
	}
	j.Stats.Trapped += more.Trapped
	j.noteScattering(StandardError, more.Error)
	light.scattered = make([][][]float64, len(more.Readings[0]))
	for _, bands := range more.Readings {
		for band, readings := range bands {
			light.scattered[band] = append(light.scattered[band], readings)
		}
	}
	return light, seen.Outside, nil
}

// atEyes returns the columns without a band, and those with one, for the eyes from first up to end.
func (m *mixer) atEyes(light eyeLight, first, end int) (straight, inBands []reading) {
	cut := func(columns [][]float64) (some [][]float64) {
		for _, column := range columns {
			some = append(some, column[first:end])
		}
		return some
	}
	m.reset()
	straight = m.mix(m.series, cut(light.straight))
	var ground []reading
	for band, parts := range light.scattered {
		scattered := m.mix(m.under, cut(parts))
		if band == len(m.Bands()) {
			ground = scattered
			continue
		}
		for _, r := range m.inBand(straight, scattered) {
			inBands = append(inBands, reading{name: r.name + "_" + m.Bands()[band], values: r.values})
		}
	}
	return m.straight(straight, ground), inBands
}

// Names returns those of the columns of light at an eye.
func (s Sky) Names() (names []string) {
	light := eyeLight{straight: make([][]float64, len(s.series.Parts.Weightings))}
	for s.under != nil && len(light.scattered) < s.allBands() {
		light.scattered = append(light.scattered, make([][]float64, len(s.under.Parts.Weightings)))
	}
	straight, inBands := (&mixer{Sky: &s}).atEyes(light, 0, 0)
	for _, r := range append(straight, inBands...) {
		names = append(names, r.name)
	}
	return names
}

// mixedTogether returns how many eyes or objects have their intervals mixed at once, so that they stay in the cache.
func (m *mixer) mixedTogether() int { return max(1<<16/m.Intervals(), 8*m.workers) }

// listEyes hands on the light of some eyes, in runs. The functions give an eye's columns before and after its light.
func (j *Job) listEyes(m *mixer, light eyeLight, total int, before, after func(eyeOf func(row int) int) []Column, sink LightSink) error {
	eyes, intervals := len(light.straight[0]), m.Intervals()
	together := max(eyes, 1)
	if m.Starts() != nil {
		together = m.mixedTogether()
	}
	for first := 0; first < max(eyes, 1); first += together {
		end := min(first+together, eyes)
		stop := Stopwatch(&j.Stats.TraceSeconds)
		straight, inBands := m.atEyes(light, first, end)
		stop()
		var readings [][]float64
		columnsOf := func(some []reading) (columns []Column) {
			for _, r := range some {
				columns, readings = append(columns, Numbers(r.name, Share, r.values)), append(readings, r.values)
			}
			return columns
		}
		eyeOf := func(row int) int { return first + row/intervals }
		columns := slices.Concat(before(eyeOf), columnsOf(straight), after(eyeOf), m.timeColumns(), columnsOf(inBands))
		if err := sink(Rows{Columns: columns, Len: (end - first) * intervals, Total: total * intervals}, readings); err != nil {
			return err
		}
	}
	return nil
}
