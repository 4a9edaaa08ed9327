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

// skyFlags say where light comes from.
type skyFlags struct {
	Sky        []string `default:"openness,svf,overcast" placeholder:"SKY" help:"Any of openness, svf and overcast (the default is all three), or a table with dx,dy,dz,weight."`
	Directions int      `default:"512" help:"How many directions sample the built-in skies."`
	Reach      float64  `placeholder:"R" help:"Ignore what is further away than this on the level."`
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
	return nil
}

func builtInSky(name string) (sky.Model, bool) {
	for _, model := range builtInSkies {
		if strings.EqualFold(strings.TrimSpace(name), model.String()) {
			return model, true
		}
	}
	return 0, false
}

func (f *skyFlags) files() []string {
	return slices.DeleteFunc(slices.Clone(f.Sky), func(name string) bool {
		_, builtIn := builtInSky(name)
		return builtIn
	})
}

// assemble returns one sky with its weightings in the order asked for. The built-in skies share
// their directions, so that they are traced once.
func (f *skyFlags) assemble(ctx context.Context, j *job) (*sky.Sky, error) {
	defer stopwatch(&j.stats.ReadSeconds)()
	var models []sky.Model
	var parts []*sky.Sky
	var order []string
	for _, name := range f.Sky {
		if model, ok := builtInSky(name); ok {
			if !slices.Contains(models, model) {
				models, order = append(models, model), append(order, model.String())
			}
			continue
		}
		file, err := load.ReadSky(ctx, name)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("--sky %s: it is not openness, svf or overcast, and there is no such file", name)
		} else if err != nil {
			return nil, err
		}
		j.warn(file.Warnings...)
		column := "light"
		if len(parts) > 0 {
			column = fmt.Sprintf("light_%d", len(parts)+1)
		}
		parts = append(parts, &sky.Sky{Dirs: file.Dirs, Weightings: []sky.Weighting{{Name: column, Weights: file.Weights}}})
		order = append(order, column)
	}
	if models != nil {
		parts = append(parts, sky.Hemisphere(f.Directions, models...))
	}
	all := sky.Join(parts...)
	slices.SortFunc(all.Weightings, func(a, b sky.Weighting) int {
		return slices.Index(order, a.Name) - slices.Index(order, b.Name)
	})
	return all, nil
}
