package study

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// scattering is what a sky's light is scattered by. The bands of the optics come first. If the ground's
// light is wanted, that is one more, in which all objects are black.
type scattering struct {
	optics *load.Optics // with no bands if there are none
	albedo float64
	ground bool
	wanted *float64    // the standard error
	under  *sky.Series // nil if nothing scatters
}

func (j *Job) readScattering(ctx context.Context, o *option.Skies) (s scattering, err error) {
	defer Stopwatch(&j.Stats.ReadSeconds)()
	if s.optics, err = load.ReadOptics(ctx, o.Scattering.Optics, j.Source); err != nil {
		return s, err
	}
	j.warnAll(s.optics.Warnings)
	s.albedo, s.ground = o.Ground()
	s.wanted = o.Scattering.Error
	return s, nil
}

// Bands returns the names of those of the optics.
func (s Sky) Bands() []string { return s.optics.Bands }

// allBands counts the ground's too.
func (s *Sky) allBands() int {
	if s.ground {
		return len(s.Bands()) + 1
	}
	return len(s.Bands())
}

// scatteredOf returns the part of a series that paths are needed for.
func (s *Sky) scatteredOf(whole *sky.Series) *sky.Series {
	needed := *whole
	needed.Mixes = slices.DeleteFunc(slices.Clone(whole.Mixes), func(m sky.Mix) bool {
		forGround := s.ground && isEnergy(m.Name, s.unit)
		return m.Plain || isTotal(m.Name) || len(s.Bands()) == 0 && !forGround
	})
	if len(needed.Mixes) == 0 {
		return nil
	}
	return needed.ForScattering()
}

// opticsOf returns those of a world's objects, or nil if nothing scatters.
func (j *Job) opticsOf(w *World, s *Sky) *soa.Optics {
	if s.under == nil {
		return nil
	}
	optics := new(soa.Optics)
	if len(s.Bands()) > 0 {
		var warnings []string
		optics, warnings = s.optics.For(w.Scene, s.albedo)
		j.warnAll(warnings)
	}
	if s.ground {
		optics.Floor = append(optics.Floor, s.albedo)
		for i, m := range optics.Materials {
			optics.Materials[i] = soa.Material{
				Reflectance: append(m.Reflectance, 0), Transmittance: append(m.Transmittance, 0), BackReflectance: append(m.BackReflectance, 0),
			}
		}
	}
	return optics
}

// warnOfHiddenFloor is for a question whose answer would owe much to the ground.
func (j *Job) warnOfHiddenFloor(w *World, s *Sky) {
	hides := func(f soa.HeightField) bool { return f.HasTop() && !f.Smooth }
	if s.ground && s.albedo > 0 && len(s.Bands()) == 0 && slices.ContainsFunc(w.Scene.HeightFields, hides) {
		j.Warn(j.spelled("the albedo is that of the floor and of terrain, so a surface raster reflects nothing; give it a reflectance with --optics"))
	}
}

// errorAtEyes returns the standard error to aim at. By default the intervals of a series share the effort of one period.
func (s *Sky) errorAtEyes() float64 {
	const usual, mostShares = 0.002, 48
	if s.wanted != nil {
		return *s.wanted
	}
	return usual * math.Sqrt(float64(min(s.Intervals(), mostShares)))
}

// StandardError is the key of that of scattered light among [Stats.Scattering].
const StandardError = "standard_error"

func (j *Job) noteScattering(key string, value float64) {
	if j.Stats.Scattering == nil {
		j.Stats.Scattering = map[string]float64{}
	}
	j.Stats.Scattering[key] = max(j.Stats.Scattering[key], value)
}
