package study

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Sky is where light comes from, how far away shade can, and what scatters it.
type Sky struct {
	series *sky.Series // with no starts unless intervals or instants are asked for
	reach  option.Reach
	scattering

	unit    string    // the end of the names of the columns of energy
	perOpen []float64 // see [perOpenLight]
	times   []string  // the starts, written out

	// What it takes to turn the sun, once the world's north is known.
	asked  option.Sun
	north  float64
	parts  []*sky.Series
	sun    int // among the parts, or -1
	period sky.Period
}

// join makes the whole of the parts.
func (s *Sky) join() error {
	s.series = joinSeries(s.parts)
	s.under, s.perOpen, s.times = s.scatteredOf(s.series), perOpenLight(s.series, s.unit), nil
	for _, start := range s.series.Starts {
		s.times = append(s.times, start.Format(time.RFC3339Nano))
	}
	return checkUnique(s.Names())
}

// ReadSky returns one sky with its weightings in the order asked for. The first file's is named
// light, and the next light_2.
func (j *Job) ReadSky(ctx context.Context, s *option.Skies) (_ Sky, err error) {
	whole := Sky{reach: s.Reach, asked: s.Sun, sun: -1, unit: energyUnit(&s.Sun)}
	if whole.scattering, err = j.readScattering(ctx, s); err != nil {
		return Sky{}, err
	}
	var models []sky.Model
	files := 0
	for i, name := range s.Sky {
		var part *sky.Series
		switch model, standard := option.Model(name); {
		case standard && slices.Contains(models, model), option.IsSun(name) && slices.ContainsFunc(s.Sky[:i], option.IsSun):
			continue
		case standard:
			part, models = steady(sky.Hemisphere(s.Directions, model)), append(models, model)
		case option.IsSun(name):
			whole.sun = len(whole.parts)
			part, err = j.readSun(ctx, s, &whole)
		default:
			files++
			part, err = j.skyOfFile(ctx, name, files)
		}
		if err != nil {
			return Sky{}, err
		}
		whole.parts = append(whole.parts, part)
	}
	defer Stopwatch(&j.Stats.ReadSeconds)()
	err = whole.join()
	return whole, err
}

// North returns the bearing of +Y: the one that was given, or else that of the world's coordinate system.
// It checks a track that has a site against the world.
func (j *Job) North(w *World, track option.Track) (north float64) {
	checks := j.checks(w, nil)
	switch {
	case track.North != nil:
		north = *track.North
	case w.Scene.Site != nil:
		north = w.Scene.Site.North
	case track.Site != nil:
		checks.UnknownNorth()
	}
	if track.Site != nil {
		checks.Site(track.Site[0], track.Site[1])
		checks.Radii(north)
	}
	return north
}

// orient turns the sun by the world's north. Eyes that face by the compass need that north too.
func (j *Job) orient(ctx context.Context, w *World, s Sky, compass bool) (_ Sky, err error) {
	if s.north = j.North(w, s.asked.Track); compass && s.sun < 0 && s.asked.Track.North == nil {
		j.checks(w, nil).UnknownNorth()
	}
	if s.sun < 0 || s.north == s.period.Site.North {
		return s, nil
	}
	defer Stopwatch(&j.Stats.ReadSeconds)()
	s.period.Site.North, s.parts = s.north, slices.Clone(s.parts)
	if s.parts[s.sun], err = s.sunPart(ctx); err == nil {
		err = s.join()
	}
	return s, err
}

func (j *Job) skyOfFile(ctx context.Context, path string, place int) (*sky.Series, error) {
	file, err := read(ctx, j, load.ReadSky, path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the sky %s is not openness, svf, overcast or sun, and there is no such file", path)
	} else if err != nil {
		return nil, err
	}
	j.warnAll(file.Warnings)
	name := "light"
	if place > 1 {
		name = fmt.Sprintf("light_%d", place)
	}
	return steady(&sky.Sky{Dirs: file.Dirs, Weightings: []sky.Weighting{{Name: name, Weights: file.Weights}}}), nil
}
