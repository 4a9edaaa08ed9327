package study

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Sky is where light comes from, and how far away shade can.
type Sky struct {
	*sky.Sky
	reach option.Reach

	// What it takes to turn the sun, once the world's north is known.
	track  option.Track
	north  float64
	parts  []*sky.Sky
	sun    int // among the parts, or -1
	period sky.Period
	kWh    bool
}

// Names returns those of the weightings.
func (s Sky) Names() (names []string) {
	for _, weighting := range s.Weightings {
		names = append(names, weighting.Name)
	}
	return names
}

// ReadSky returns one sky with its weightings in the order asked for. The first file's is named
// light, and the next light_2.
func (j *Job) ReadSky(ctx context.Context, s *option.Skies) (_ Sky, err error) {
	whole := Sky{reach: s.Reach, track: s.Sun.Track, sun: -1, kWh: s.Sun.InKWh()}
	var models []sky.Model
	files := 0
	for i, name := range s.Sky {
		var part *sky.Sky
		switch model, standard := option.Model(name); {
		case standard && slices.Contains(models, model), option.IsSun(name) && slices.ContainsFunc(s.Sky[:i], option.IsSun):
			continue
		case standard:
			part, models = sky.Hemisphere(s.Directions, model), append(models, model)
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
	whole.Sky = sky.Join(whole.parts...)
	return whole, nil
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
func (j *Job) orient(w *World, s Sky, compass bool) (_ Sky, err error) {
	if s.north = j.North(w, s.track); compass && s.sun < 0 && s.track.North == nil {
		j.checks(w, nil).UnknownNorth()
	}
	if s.sun < 0 || s.north == s.period.Site.North {
		return s, nil
	}
	defer Stopwatch(&j.Stats.ReadSeconds)()
	s.period.Site.North, s.parts = s.north, slices.Clone(s.parts)
	if s.parts[s.sun], err = s.sunPart(); err == nil {
		s.Sky = sky.Join(s.parts...)
	}
	return s, err
}

func (j *Job) skyOfFile(ctx context.Context, path string, place int) (*sky.Sky, error) {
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
	return &sky.Sky{Dirs: file.Dirs, Weightings: []sky.Weighting{{Name: name, Weights: file.Weights}}}, nil
}
