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
}

// follow returns the sunlit moments of the period, and its diffuse radiation.
func (p *Period) follow() (moments []moment, diffuse float64) {
	const fewestSteps, mostSteps, usualStep = 1 << 13, 1 << 17, 1.0 / 1440 // a minute, in days
	from, to := epochDays(p.From), epochDays(p.To)
	step := (to - from) / min(max((to-from)/usualStep, fewestSteps), mostSteps)
	year, month, _ := p.From.Date()
	for opens := time.Date(year, month, 1, 0, 0, 0, 0, p.From.Location()); opens.Before(p.To); month++ {
		closes := time.Date(year, month+1, 1, 0, 0, 0, 0, p.From.Location())
		first, last := epochDays(opens), epochDays(closes)
		start, end := max(first, from), min(last, to)
		part := p.sample(start, end, step)
		if len(p.Radiation) > 0 {
			whole := part
			if start > first || end < last {
				whole = p.sample(first, last, max(step, 2*usualStep))
			}
			diffuse += p.Radiation[opens.Month()-1].share(part, whole, (end-start)/(last-first))
		}
		moments, opens = append(moments, part...), closes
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
			moments = append(moments, moment{sun, sunshine{hours: 24 * step, beam: 24 * step * sun.dir.Z * p.beam(sun.dir.Z)}})
		}
	}
	return moments
}

// share gives the moments of part of a month their direct radiation, and returns the part's diffuse.
func (m Month) share(part, whole []moment, shareOfTime float64) (diffuse float64) {
	sum := func(moments []moment) (beam, height float64) {
		for _, at := range moments {
			beam, height = beam+at.beam, height+at.hours*at.dir.Z
		}
		return beam, height
	}
	_, partHeight := sum(part)
	beam, height := sum(whole)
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
func gather(moments []moment, most int) (bins []bin) {
	if len(moments) == 0 {
		return nil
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
		bins = t.cut(max(length/count, tinyAngle))
		length *= float64(len(bins)) / count
	}
	return bins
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
	if m.hours == 0 { // one of the weather, which counts only in a bin that has no other
		return 1e-30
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
func (t *track) cut(stride float64) (ordered []bin) {
	bins := map[int64]bin{}
	for _, m := range t.moments {
		key, say := t.nearest(m, stride), t.say(m)
		b := bins[key]
		b.sunshine = sunshine{b.hours + m.hours, b.beam + m.beam, b.direct + m.direct, b.measured + m.measured}
		b.pull = soa.Vec{X: b.pull.X + say*m.dir.X, Y: b.pull.Y + say*m.dir.Y, Z: b.pull.Z + say*m.dir.Z}
		bins[key] = b
	}
	for _, key := range slices.Sorted(maps.Keys(bins)) {
		ordered = append(ordered, bins[key])
	}
	return ordered
}
