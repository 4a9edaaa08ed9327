package study

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// readSun returns the sun's part of a sky, and fills in the whole's period.
func (j *Job) readSun(ctx context.Context, s *option.Skies, whole *Sky) (_ *sky.Series, err error) {
	sun := s.Sun
	var weather *sky.Weather
	if sun.Weather != "" {
		if weather, err = j.readWeather(ctx, &sun); err != nil {
			return nil, err
		}
	}
	whole.asked, whole.period = sun, sun.Period()
	period := &whole.period
	period.Directions, period.Weather = s.Directions, weather
	if sun.Radiation != "" {
		file, err := read(ctx, j, load.ReadRadiation, sun.Radiation)
		if err != nil {
			return nil, err
		}
		j.warnAll(file.Warnings)
		for month, total := range file.Total {
			period.Radiation = append(period.Radiation, sky.Month{Total: total, DiffuseShare: file.DiffuseShare[month]})
		}
	}
	defer Stopwatch(&j.Stats.ReadSeconds)()
	track, err := whole.sunPart(ctx)
	if err != nil {
		return nil, err
	}
	if sun.Time != nil {
		return track, nil
	}
	if overTime(track.Mixes[0], func(part int) float64 { return slices.Max(track.Parts.Weightings[part].Weights) }) == 0 {
		j.Warn("no direct light reaches the ground in this period, so sun is 0 everywhere")
	}
	if hours := period.MissingHours(); hours > 0 {
		j.Warn(fmt.Sprintf("the weather has no value for %s of daylight in the period, which count as dark", Counted(int(math.Ceil(hours-1e-3)), "hour")))
	}
	return track, nil
}

// readWeather gives the options the file's site, unless they have one.
func (j *Job) readWeather(ctx context.Context, sun *option.Sun) (*sky.Weather, error) {
	file, err := read(ctx, j, load.ReadWeather, sun.Weather)
	if err != nil {
		return nil, err
	}
	j.warnAll(file.Warnings)
	const far = 3 // degrees, which shift the sun by 12 minutes
	switch given, own := sun.Track.Site, file.Site; {
	case given == nil && own == nil:
		return nil, fmt.Errorf("%s: a table of weather does not say where it is from; give the site, as a latitude and a longitude", sun.Weather)
	case given == nil:
		sun.Track.Site = []float64{own.Latitude, own.Longitude}
	case own != nil && math.Hypot(given[0]-own.Latitude, math.Remainder(given[1]-own.Longitude, 360)) > far:
		j.Warn(fmt.Sprintf("--site is %g,%g, but the weather is from %g,%g, so its hours do not follow this sun", given[0], given[1], own.Latitude, own.Longitude))
	}
	return &sky.Weather{Start: file.Start, Step: file.Step, DNI: file.DNI, DHI: file.DHI, Typical: file.Typical, Diffuse: sun.Spread()}, nil
}

// energyUnit returns the end of the names of such columns.
func energyUnit(sun *option.Sun) string {
	if sun.Time != nil {
		return "_w"
	} else if sun.InKWh() {
		return "_kwh"
	}
	return "_mj"
}

// sunPart returns the sky of the period or of its instants, in the unit that was asked for.
func (s *Sky) sunPart(ctx context.Context) (*sky.Series, error) {
	if s.asked.Time != nil {
		var times []time.Time
		for _, t := range s.asked.Time {
			times = append(times, t.Time)
		}
		return s.period.Instants(ctx, times)
	}
	series, err := s.overPeriod(ctx)
	for i := 0; err == nil && s.asked.InKWh() && i < len(series.Mixes); i++ {
		m := &series.Mixes[i]
		name, energy := strings.CutSuffix(m.Name, "_mj")
		if !energy {
			continue
		}
		const perKWh = 3.6
		if m.Name = name + s.unit; series.Starts == nil { // its terms are not applied
			for dir := range series.Parts.Weightings[i].Weights {
				series.Parts.Weightings[i].Weights[dir] /= perKWh
			}
			continue
		}
		for _, terms := range m.Terms {
			for k := range terms {
				terms[k].Weight /= perKWh
			}
		}
	}
	return series, err
}

func (s *Sky) overPeriod(ctx context.Context) (*sky.Series, error) {
	if each, timed := s.asked.Length(); timed {
		return s.period.Series(ctx, each)
	}
	whole, err := s.period.Sky()
	if err != nil {
		return nil, err
	}
	return steady(whole), nil
}
