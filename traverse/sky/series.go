package sky

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gazegrid/gazegrid/soa"
)

// Series is the skies of many intervals, as sums of fewer parts. Watch its Parts once, and apply each
// of its Mixes to the readings: a year of hours then costs a matrix product, and not 8,760 watches.
type Series struct {
	Starts []time.Time // of the intervals
	Parts  *Sky

	// Mixes are sun and sun_hours, and with radiation or weather direct_mj and diffuse_mj, as in [Period.Sky].
	Mixes []Mix
}

// Each is the length of the intervals of a series.
type Each uint8

// The lengths. They go by the clock of the period's From, so the first and the last may be cut short.
const (
	EachHour Each = iota
	EachDay
	EachMonth
)

func (e Each) after(t time.Time) time.Time {
	switch year, month, day := t.Date(); e {
	case EachDay:
		return time.Date(year, month, day+1, 0, 0, 0, 0, t.Location())
	case EachMonth:
		return time.Date(year, month+1, 1, 0, 0, 0, 0, t.Location())
	}
	return t.Add(time.Duration(60-t.Minute())*time.Minute - time.Duration(t.Second())*time.Second - time.Duration(t.Nanosecond()))
}

const (
	mostIntervals = 1 << 17 // fifteen years of hours

	// Up to this many intervals get parts of their own. With more, the parts are the bins
	// of the sun's track, and as many patches of the sky.
	fewIntervals = 145
)

// Series returns the sky of each hour, day or month of the period, of which there may be 131,072. They add up to that of [Period.Sky].
//
// With over 145 intervals, the diffuse light of each is right for each of 145 patches of the sky, and within
// a patch is spread as that of the whole period is. Shade still falls direction by direction.
func (p Period) Series(ctx context.Context, each Each) (*Series, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	} else if each > EachMonth {
		return nil, fmt.Errorf("period: there is no length %d", each)
	}
	p.fillIn()
	var starts []time.Time
	var edges []float64
	for t := p.From; t.Before(p.To); t = each.after(t) {
		if starts, edges = append(starts, t), append(edges, epochDays(t)); len(starts) > mostIntervals {
			return nil, fmt.Errorf("period: it has over %d intervals; take it in parts", mostIntervals)
		}
	}
	edges = append(edges, epochDays(p.To))
	moments, overcast := p.follow(edges)
	d := p.newDiffuse(len(starts))
	for interval := 0; interval < len(starts) && len(p.Radiation) > 0; interval++ {
		d.add(interval, Overcast.spread(1, d.dirs.Z), overcast[interval])
	}
	var measured []moment
	if p.Weather != nil {
		err := p.weigh(ctx, d.dirs, func(v interval, sun position, weights []float64) {
			first, _ := slices.BinarySearch(edges, v.start+tinyTime)
			for i := max(first-1, 0); i < len(starts) && edges[i] < v.end-tinyTime; i++ {
				scale := (min(v.end, edges[i+1]) - max(v.start, edges[i])) * megajoules
				if d.add(i, weights, v.diffuse*scale); sun.dir.Z > 0 && v.direct > 0 {
					measured = append(measured, moment{sun, sunshine{hours: 24 * scale / megajoules, measured: v.direct * scale}, i})
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	bins, moments, places := p.gatherBoth(moments, measured)
	var suns []soa.Vec
	for _, b := range bins {
		suns = append(suns, p.Site.turn(b.direction()))
	}
	return newSeries(starts, suns, moments, places, d, [...]string{"sun", "sun_hours", "direct_mj", "diffuse_mj"}), ctx.Err()
}

// tinyTime, in days, covers the rounding of a time.
const tinyTime = 1e-9

// Instants returns the sky at each of some times, whatever the period's From and To. Its mixes are sun, which is 0 at
// night, and with weather direct_w and diffuse_w: the W/m² of the row that the time is in, with the sun where it then stands.
func (p Period) Instants(ctx context.Context, times []time.Time) (*Series, error) {
	p.From, p.To = time.Time{}, time.Time{}
	switch err := p.Validate(); {
	case err != nil:
		return nil, err
	case len(times) == 0 || len(times) > mostInstants:
		return nil, fmt.Errorf("period: %d times are not from 1 to %d", len(times), mostInstants)
	case len(p.Radiation) > 0:
		return nil, errors.New("period: the radiation of months says nothing of an instant")
	}
	p.fillIn()
	d := p.newDiffuse(len(times))
	var moments []moment
	var suns []soa.Vec
	var places []int
	for i := 0; i < len(times) && ctx.Err() == nil; i++ {
		m := moment{p.Site.locate(epochDays(times[i])), sunshine{beam: 1}, i}
		if p.From, p.To = times[i], times[i].Add(time.Second/10); p.Weather != nil {
			err := p.weigh(ctx, d.dirs, func(v interval, _ position, weights []float64) {
				if v.start < epochDays(p.From)+tinyTime {
					m.measured = v.direct
					d.add(i, weights, v.diffuse)
				}
			})
			if err != nil {
				return nil, fmt.Errorf("at %s: %w", times[i].Format(time.RFC3339), err)
			}
		}
		if m.dir.Z > 0 {
			moments, suns, places = append(moments, m), append(suns, p.Site.turn(m.dir)), append(places, len(suns))
		}
	}
	return newSeries(slices.Clone(times), suns, moments, places, d, [...]string{"sun", "", "direct_w", "diffuse_w"}), ctx.Err()
}

// mostInstants bounds memory, since each is a direction and a part.
const mostInstants = 1 << 13
