package sky

import (
	"slices"
	"time"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// diffuse holds that light of each interval, on level ground, by the patch of the sky that it comes from.
type diffuse struct {
	dirs    soa.Vecs
	patches []int       // by direction
	whole   []float64   // the weights of all intervals together
	levels  [][]float64 // by interval and patch; nil while it is dark
}

// newDiffuse makes each direction a patch if the intervals are few. It has none without radiation or weather.
func (p *Period) newDiffuse(intervals int) *diffuse {
	d := &diffuse{dirs: p.hemisphere(), levels: make([][]float64, intervals)}
	d.whole, d.patches = make([]float64, d.dirs.Len()), make([]int, d.dirs.Len())
	for row := range d.patches {
		d.patches[row] = row
	}
	if intervals > fewIntervals && d.dirs.Len() > fewIntervals {
		d.patches = patchesOf(d.dirs, fewIntervals)
	}
	return d
}

// patchesOf returns, for each direction, the nearest of so many that are evenly spread.
func patchesOf(dirs soa.Vecs, count int) []int {
	centres, patches := Hemisphere(count).Dirs, make([]int, dirs.Len())
	for row := range patches {
		dir := frame.Vec(dirs.At(row))
		for i := range count {
			if dir.Dot(frame.Vec(centres.At(i))) > dir.Dot(frame.Vec(centres.At(patches[row]))) {
				patches[row] = i
			}
		}
	}
	return patches
}

// add takes weights that put 1 on level ground, and the amount that there is.
func (d *diffuse) add(interval int, weights []float64, amount float64) {
	if amount == 0 {
		return
	}
	if d.levels[interval] == nil {
		d.levels[interval] = make([]float64, slices.Max(d.patches)+1)
	}
	for row, weight := range weights {
		d.whole[row] += float64(weight * amount)
		d.levels[interval][d.patches[row]] += float64(weight * amount * d.dirs.Z[row])
	}
}

// A part is a weighting that lists only the directions which it has.
type part struct {
	rows    []int
	weights []float64
	plain   bool
}

// newSeries takes the direction that each moment has among the suns, and the names of the four mixes. One without is left out.
func newSeries(starts []time.Time, suns []soa.Vec, moments []moment, places []int, d *diffuse, names [4]string) *Series {
	s := &Series{Starts: starts, Parts: new(Sky)}
	var parts []part
	for row, dir := range suns {
		s.Parts.Dirs.Add(dir)
		parts = append(parts, part{[]int{row}, []float64{1}, false}, part{[]int{row}, []float64{1}, true})
	}
	if s.Parts.addDirections(d.dirs); s.Parts.Dirs.Len() == 0 {
		s.Parts.Dirs.Add(soa.Vec{Z: 1})
	}
	var mixes [len(names)]Mix
	for i, name := range names {
		mixes[i] = Mix{Name: name, Terms: make([][]Term, len(starts))}
	}
	sun, hours, direct, fromSky := &mixes[0], &mixes[1], &mixes[2], &mixes[3]
	hours.Plain = true
	beams := make([]float64, len(starts))
	for _, m := range moments {
		beams[m.interval] += m.beam
	}
	for i, m := range moments {
		if rise := suns[places[i]].Z; m.beam > 0 {
			sun.add(m.interval, 2*places[i], m.beam/beams[m.interval]/rise)
		}
		hours.add(m.interval, 2*places[i]+1, m.hours)
		direct.add(m.interval, 2*places[i], m.direct/suns[places[i]].Z+m.measured)
	}
	patches := inPatches(d.whole, d.patches, s.Parts.Dirs.Z, len(suns))
	for interval, levels := range d.levels {
		for patch, level := range levels {
			if level > 0 {
				fromSky.Terms[interval] = append(fromSky.Terms[interval], Term{len(parts) + patch, level})
			}
		}
	}
	s.Mixes = slices.DeleteFunc(mixes[:2+2*min(d.dirs.Len(), 1)], func(m Mix) bool { return m.Name == "" })
	if parts = append(parts, patches...); len(starts) <= fewIntervals {
		parts = s.ownParts(parts)
	}
	s.setParts(parts)
	return s
}

// inPatches cuts the weights of the directions from a first on into parts, each of which puts 1 on level ground.
func inPatches(weights []float64, patches []int, rises []float64, first int) []part {
	parts := make([]part, slices.Max(append([]int{-1}, patches...))+1)
	levels := make([]float64, len(parts))
	for i, weight := range weights {
		levels[patches[i]] += float64(weight * rises[first+i])
	}
	for i, weight := range weights {
		if p := &parts[patches[i]]; levels[patches[i]] > 0 {
			p.rows, p.weights = append(p.rows, first+i), append(p.weights, weight/levels[patches[i]])
		}
	}
	return parts
}

// ownParts makes one part of all the terms of each mix and interval. Its weights add up to 1.
func (s *Series) ownParts(parts []part) (own []part) {
	for _, m := range s.Mixes {
		for interval, terms := range m.Terms {
			var merged part
			sum := 0.0
			for _, t := range terms {
				merged.rows, merged.plain = append(merged.rows, parts[t.Part].rows...), parts[t.Part].plain
				for _, weight := range parts[t.Part].weights {
					merged.weights, sum = append(merged.weights, weight*t.Weight), sum+float64(weight*t.Weight)
				}
			}
			if m.Terms[interval] = nil; sum > 0 {
				for i := range merged.weights {
					merged.weights[i] /= sum
				}
				own, m.Terms[interval] = append(own, merged), []Term{{len(own), sum}}
			}
		}
	}
	return own
}

// setParts writes out those that any term names. There is always one, so that a watch marks the eyes outside.
func (s *Series) setParts(parts []part) {
	places := map[int]int{}
	for _, m := range s.Mixes {
		for _, terms := range m.Terms {
			for i, t := range terms {
				if _, known := places[t.Part]; !known {
					places[t.Part] = len(s.Parts.Weightings)
					s.Parts.addPart(parts[t.Part])
				}
				terms[i].Part = places[t.Part]
			}
		}
	}
	if len(places) == 0 {
		s.Parts.addPart(part{})
	}
}

func (s *Sky) addPart(p part) {
	w := Weighting{Weights: make([]float64, s.Dirs.Len()), Plain: p.plain, Absolute: true, Sided: true}
	for i, row := range p.rows {
		w.Weights[row] += p.weights[i]
	}
	s.Weightings = append(s.Weightings, w)
}
