package sky

import (
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// ForScattering returns the series without what is Plain, in 64 parts at most: each costs its own paths. If it had
// more, they become 48 patches of the sky, each of which keeps the light that it puts on level ground in each interval.
func (s *Series) ForScattering() *Series {
	const mostParts, patchCount = 64, 48
	coarse := &Series{Starts: s.Starts, Parts: &Sky{Dirs: s.Parts.Dirs}}
	parts, used := make([]part, len(s.Parts.Weightings)), map[int]bool{}
	for i := range parts {
		for row, weight := range s.Parts.Fluxes(i) {
			if weight > 0 {
				parts[i].rows, parts[i].weights = append(parts[i].rows, row), append(parts[i].weights, weight)
			}
		}
	}
	for _, m := range s.Mixes {
		if m.Plain {
			continue
		}
		m.Terms = slices.Clone(m.Terms)
		for interval, terms := range m.Terms {
			m.Terms[interval] = slices.Clone(terms)
			for _, t := range terms {
				used[t.Part] = true
			}
		}
		coarse.Mixes = append(coarse.Mixes, m)
	}
	if len(used) > mostParts && len(s.Starts) > 1 {
		parts = coarse.patchParts(parts, patchesOf(s.Parts.Dirs, patchCount))
	}
	coarse.setParts(parts)
	return coarse
}

// patchParts turns the terms from some parts to patches, and returns those.
func (s *Series) patchParts(parts []part, patches []int) []part {
	rises, whole := make([]float64, len(patches)), make([]float64, len(patches))
	for row := range rises {
		dir, _ := frame.Vec(s.Parts.Dirs.At(row)).Unit()
		rises[row] = dir.Z
	}
	levels := make([]float64, slices.Max(patches)+1)
	for _, m := range s.Mixes {
		weights, sum := make([]float64, len(patches)), 0.0
		for interval, terms := range m.Terms {
			for _, t := range terms {
				for i, row := range parts[t.Part].rows {
					weight := float64(t.Weight * parts[t.Part].weights[i])
					level := float64(weight * rises[row])
					weights[row] += weight
					levels[patches[row]] += level
					sum += level
				}
			}
			m.Terms[interval] = terms[:0]
			for patch, level := range levels {
				m.add(interval, patch, level)
			}
			clear(levels)
		}
		for row := 0; row < len(whole) && sum > 0; row++ {
			whole[row] += weights[row] / sum // mixes have different units, so each gets an equal say
		}
	}
	return inPatches(whole, patches, rises, 0)
}
