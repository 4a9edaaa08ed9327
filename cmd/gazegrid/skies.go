package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

const mostDirections = 1 << 22

var builtInSkies = []sky.Model{sky.Openness, sky.Uniform, sky.Overcast}

// skyFlags say where light comes from. A command sets the variable "skies" to its default.
type skyFlags struct {
	Sky        []string `default:"${skies}" placeholder:"SKY" help:"Any of openness, svf, overcast and sun, a table with dx,dy,dz,weight, or a .light file. Default: ${skies}."`
	Directions int      `default:"512" help:"How many directions sample the built-in skies. The sun's track gets about twice as many."`
	Reach      float64  `placeholder:"R" help:"Ignore what is further away than this on the level."`
	Sun        sunFlags `embed:"" group:"Sun"`
}

func (f *skyFlags) check() error {
	switch {
	case len(f.Sky) == 0 || slices.Contains(f.Sky, ""):
		return errors.New("--sky has an empty name")
	case f.Directions < 1 || f.Directions > mostDirections:
		return fmt.Errorf("--directions must be from 1 to %d", mostDirections)
	case f.Reach != 0 && !isPositive(f.Reach):
		return errors.New("--reach must be positive")
	}
	return f.Sun.check(slices.ContainsFunc(f.Sky, isSun))
}

func isSun(name string) bool { return strings.EqualFold(strings.TrimSpace(name), "sun") }

func builtInSky(name string) (sky.Model, bool) {
	for _, model := range builtInSkies {
		if strings.EqualFold(strings.TrimSpace(name), model.String()) {
			return model, true
		}
	}
	return 0, false
}

func (f *skyFlags) files() []string {
	return slices.DeleteFunc(append(slices.Clone(f.Sky), f.Sun.Radiation), func(name string) bool {
		_, builtIn := builtInSky(name)
		return builtIn || isSun(name) || name == ""
	})
}

// scales turn readings into hours and MJ/m², by the names of their weightings.
type scales map[string]float64

func (s scales) of(name string) float64 {
	if scale, ok := s[name]; ok {
		return scale
	}
	return 1
}

// assemble returns one sky with its weightings in the order asked for.
func (f *skyFlags) assemble(ctx context.Context, j *job) (*sky.Sky, scales, error) {
	defer stopwatch(&j.stats.ReadSeconds)()
	var parts []*sky.Sky
	var models []sky.Model
	var units scales
	files := 0
	for _, name := range f.Sky {
		switch model, builtIn := builtInSky(name); {
		case builtIn && slices.Contains(models, model), isSun(name) && units != nil:
		case builtIn:
			parts, models = append(parts, sky.Hemisphere(f.Directions, model)), append(models, model)
		case isSun(name):
			daylight, err := f.Sun.daylight(ctx, j, f.Directions)
			if err != nil {
				return nil, nil, err
			}
			parts, units = append(parts, &daylight.Sky), scales{}
			for i, w := range daylight.Weightings {
				units[w.Name] = daylight.Scale[i]
			}
		default:
			files++
			part, err := readSky(ctx, j, name, files)
			if err != nil {
				return nil, nil, err
			}
			parts = append(parts, part)
		}
	}
	return sky.Join(parts...), units, nil
}

// readSky names the weighting after the file's place among the files, counted from 1.
func readSky(ctx context.Context, j *job, path string, place int) (*sky.Sky, error) {
	file, err := load.ReadSky(ctx, path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("--sky %s: it is not openness, svf, overcast or sun, and there is no such file", path)
	} else if err != nil {
		return nil, err
	}
	j.warn(file.Warnings...)
	column := "light"
	if place > 1 {
		column = fmt.Sprintf("light_%d", place)
	}
	return &sky.Sky{Dirs: file.Dirs, Weightings: []sky.Weighting{{Name: column, Weights: file.Weights}}}, nil
}
