package sky

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/gazegrid/gazegrid/soa"
)

// sunshine is what some moments of sun add up to. The light is that on level ground.
type sunshine struct {
	hours, beam, direct float64
	measured            float64 // by the weather; this alone is across the beam
}

// moment is one step of the sun above the horizon.
type moment struct {
	position
	sunshine
	interval int
}

// follow returns the sunlit moments of the period, and its diffuse radiation between each edge and the next.
// The edges are days since the epoch, from its start to its end.
func (p *Period) follow(edges []float64) (moments []moment, diffuse []float64) {
	const fewestSteps, mostSteps, usualStep = 1 << 13, 1 << 17, 1.0 / 1440 // a minute, in days
	from, to := epochDays(p.From), epochDays(p.To)
	step := (to - from) / min(max((to-from)/usualStep, fewestSteps), mostSteps)
	diffuse = make([]float64, len(edges)-1)
	year, month, _ := p.From.Date()
	for opens, interval := time.Date(year, month, 1, 0, 0, 0, 0, p.From.Location()), 0; opens.Before(p.To); month++ {
		closes := time.Date(year, month+1, 1, 0, 0, 0, 0, p.From.Location())
		first, last := epochDays(opens), epochDays(closes)
		earliest, cuts := interval, []int{len(moments)}
		for i := earliest; i < len(diffuse) && edges[i] < last; i++ {
			for _, m := range p.sample(max(first, edges[i]), min(last, edges[i+1]), step) {
				moments = append(moments, moment{m.position, m.sunshine, i})
			}
			interval, cuts = i, append(cuts, len(moments))
		}
		whole := moments[cuts[0]:]
		if len(p.Radiation) > 0 && (from > first || to < last) {
			whole = p.sample(first, last, max(step, 2*usualStep))
		}
		beam, height := sumBeams(whole)
		for k := 0; k < len(cuts)-1 && len(p.Radiation) > 0; k++ {
			i := earliest + k
			shareOfTime := (min(last, edges[i+1]) - max(first, edges[i])) / (last - first)
			diffuse[i] += p.Radiation[opens.Month()-1].share(moments[cuts[k]:cuts[k+1]], beam, height, shareOfTime)
		}
		opens = closes
	}
	return moments, diffuse
}

// sample takes a moment from each step between two days. Its place in the step moves on by the
// golden ratio, so that the steps of one day do not line up with those of the next.
func (p *Period) sample(start, end, step float64) (moments []moment) {
	if !(end > start) {
		return nil
	}
	steps := math.Ceil((end - start) / step)
	step = (end - start) / steps
	for i := 0.0; i < steps; i++ {
		_, place := math.Modf(0.5 + i*goldenTurn)
		if sun := p.Site.locate(start + (i+place)*step); sun.dir.Z > 0 {
			moments = append(moments, moment{position: sun, sunshine: sunshine{hours: 24 * step, beam: 24 * step * sun.dir.Z * p.beam(sun.dir.Z)}})
		}
	}
	return moments
}

// sumBeams returns the beam on level ground, and the sum of mu over time.
func sumBeams(moments []moment) (beam, height float64) {
	for _, at := range moments {
		beam, height = beam+at.beam, height+at.hours*at.dir.Z
	}
	return beam, height
}

// share gives the moments of part of a month their direct radiation, and returns the part's diffuse. It takes the sums of the whole month.
func (m Month) share(part []moment, beam, height, shareOfTime float64) (diffuse float64) {
	_, partHeight := sumBeams(part)
	if beam == 0 {
		return m.Total * shareOfTime
	}
	for i := range part {
		part[i].direct = m.Total * (1 - m.DiffuseShare) * (part[i].beam / beam)
	}
	return m.Total * m.DiffuseShare * partHeight / height
}

// bin is the moments in one patch of the sun's track.
type bin struct {
	sunshine
	pull soa.Vec // a weighted sum of their directions
}

func (b bin) direction() soa.Vec {
	length := math.Hypot(math.Hypot(b.pull.X, b.pull.Y), b.pull.Z)
	return soa.Vec{X: b.pull.X / length, Y: b.pull.Y / length, Z: b.pull.Z / length}
}

// gather returns about the given number of bins, or fewer if the moments lie close together. The length
// of the track is not known beforehand, so it is guessed, and put right by how many bins come out.
// It also returns the bin of each moment.
func gather(moments []moment, most int) (bins []bin, places []int) {
	if len(moments) == 0 {
		return nil, nil
	}
	t := track{moments: moments, low: math.Inf(1), high: math.Inf(-1)}
	earliest, latest := math.Inf(1), math.Inf(-1)
	for _, m := range moments {
		t.low, t.high = min(t.low, m.declination), max(t.high, m.declination+tinyAngle)
		t.hours, t.flux = t.hours+m.hours, t.flux+m.beam/m.dir.Z
		earliest, latest = min(earliest, m.hourAngle), max(latest, m.hourAngle)
	}
	// Of the usual 1,024 bins, none is smaller than the sun's disc.
	length, smallest := min(latest-earliest, t.hours*math.Pi/12), 1024*sunWidth/float64(most)
	count := min(float64(min(most, len(moments))), math.Ceil(length/smallest*(1+(t.high-t.low)/smallest)))
	if count <= 1 {
		return t.cut(wholeTrack)
	}
	for range 3 {
		bins, places = t.cut(max(length/count, tinyAngle))
		length *= float64(len(bins)) / count
	}
	return bins, places
}

// gatherBoth puts the bins of the weather's moments after those of the track's. An hourly sun stands on only
// a few curves of the track, so bins of its own follow it more closely.
func (p *Period) gatherBoth(track, measured []moment) (bins []bin, moments []moment, places []int) {
	bins, places = gather(track, 2*p.Directions)
	more, theirs := gather(measured, 2*p.Directions)
	for i := range measured {
		measured[i].hours, places = 0, append(places, len(bins)+theirs[i])
	}
	for _, b := range more {
		b.hours = 0
		bins = append(bins, b)
	}
	return bins, append(track, measured...), places
}

// In radians: the sun's disc, and a stride so long that all moments share a point.
const sunWidth, wholeTrack = 0.0093, 1e3

const tinyAngle = 1e-9

// track is all the moments of a period.
type track struct {
	moments     []moment
	low, high   float64 // its declinations
	hours, flux float64 // the flux is across the beam
}

// say is how much a moment counts. One direction serves both the hours and the beam, so each has
// half of the whole.
func (t *track) say(m moment) float64 {
	if m.measured > 0 {
		return m.measured
	} else if t.flux == 0 {
		return m.hours / t.hours
	}
	return (m.hours/t.hours + m.beam/m.dir.Z/t.flux) / 2
}

// nearest returns the number of the point nearest to a moment, on a lattice whose points follow
// each other by a stride in hour angle and by the golden ratio in declination. As on the spiral of a
// [Hemisphere] no two share either angle, so walls and trunks seldom line up with them.
func (t *track) nearest(m moment, stride float64) int64 {
	abreast := math.Round((m.hourAngle + math.Pi) / stride)
	best, least := abreast, math.Inf(1)
	for away := 0.0; away < 1 || (away-0.5)*(away-0.5)*stride*stride < least; away++ {
		for _, point := range [...]float64{abreast - away, abreast + away} {
			turns := point * goldenTurn
			along, across := point*stride-math.Pi-m.hourAngle, t.low+(turns-math.Floor(turns))*(t.high-t.low)-m.declination
			if squared := along*along + across*across; squared < least {
				best, least = point, squared
			}
		}
	}
	return int64(best)
}

// cut returns a bin for each point of the lattice that is nearest to any moment.
func (t *track) cut(stride float64) (ordered []bin, places []int) {
	bins := map[int64]bin{}
	keys := make([]int64, len(t.moments))
	for i, m := range t.moments {
		key, say := t.nearest(m, stride), t.say(m)
		b := bins[key]
		b.sunshine = sunshine{b.hours + m.hours, b.beam + m.beam, b.direct + m.direct, b.measured + m.measured}
		b.pull = soa.Vec{X: b.pull.X + say*m.dir.X, Y: b.pull.Y + say*m.dir.Y, Z: b.pull.Z + say*m.dir.Z}
		bins[key], keys[i] = b, key
	}
	placeOf := map[int64]int{}
	for _, key := range slices.Sorted(maps.Keys(bins)) {
		ordered, placeOf[key] = append(ordered, bins[key]), len(ordered)
	}
	for _, key := range keys {
		places = append(places, placeOf[key])
	}
	return ordered, places
}
