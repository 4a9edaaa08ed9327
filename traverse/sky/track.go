package sky

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/gazegrid/gazegrid/soa"
)

// sunshine is what some moments of sun add up to. The light is that on level ground.
type sunshine struct{ hours, beam, direct float64 }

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
		return (m.Direct + m.Diffuse) * shareOfTime
	}
	for i := range part {
		part[i].direct = m.Direct * (part[i].beam / beam)
	}
	return m.Diffuse * partHeight / height
}

// bin is the moments in one patch of the sun's track.
type bin struct {
	sunshine
	pull soa.Vec // the sum of their directions, each times its hours
}

func (b bin) direction() soa.Vec {
	length := math.Hypot(math.Hypot(b.pull.X, b.pull.Y), b.pull.Z)
	return soa.Vec{X: b.pull.X / length, Y: b.pull.Y / length, Z: b.pull.Z / length}
}

// gather cuts the track into bands of declination, and those by hour angle into about the given
// number of near-square bins. The bands are staggered, since rows of directions misjudge trunks.
func gather(moments []moment, count int) []bin {
	low, high, hours := math.Inf(1), math.Inf(-1), 0.0
	for _, m := range moments {
		low, high, hours = min(low, m.declination), max(high, m.declination), hours+m.hours
	}
	depth := high - low + 1e-9
	length := min(trackLength(moments, low, depth), hours*math.Pi/12)
	bands := min(max(math.Round(math.Sqrt(float64(count)*depth/length)), 1), float64(count))
	width := length * bands / float64(count)

	bins := map[int64]bin{}
	for _, m := range moments {
		band := math.Floor(bands * (m.declination - low) / depth)
		_, stagger := math.Modf(band * goldenTurn)
		key := int64(band)<<40 + int64((m.hourAngle+math.Pi)/max(width, 1e-9)+stagger)
		b := bins[key]
		b.sunshine = sunshine{b.hours + m.hours, b.beam + m.beam, b.direct + m.direct}
		b.pull = soa.Vec{X: b.pull.X + m.hours*m.dir.X, Y: b.pull.Y + m.hours*m.dir.Y, Z: b.pull.Z + m.hours*m.dir.Z}
		bins[key] = b
	}
	var ordered []bin
	for _, key := range slices.Sorted(maps.Keys(bins)) {
		ordered = append(ordered, bins[key])
	}
	return ordered
}

// trackLength returns the span of hour angles with sun, as a mean over the declinations that have any.
func trackLength(moments []moment, low, depth float64) float64 {
	var halfDays [16]float64
	for _, m := range moments {
		band := &halfDays[int(float64(len(halfDays))*(m.declination-low)/depth)]
		*band = max(*band, math.Abs(m.hourAngle))
	}
	sum, lit := 0.0, 0.0
	for _, halfDay := range halfDays {
		if halfDay > 0 {
			sum, lit = sum+2*halfDay, lit+1
		}
	}
	return max(sum/max(lit, 1), 1e-9)
}
