package option

import (
	"errors"
	"slices"
)

// usualAlbedo is that of grass and of most soils.
const usualAlbedo = 0.2

// Scattering says what reflects and transmits light.
type Scattering struct {
	Optics []string `sep:"none" placeholder:"FILE" help:"A table with group,band,reflectance,transmittance, or Caribu's .opt. Adds all the light of each band, as in svf_nir. May be repeated."`
	Albedo *float64 `placeholder:"SHARE" help:"The reflectance of the floor and the terrain, with --optics, --weather or --radiation. Default: 0.2 with --weather, and otherwise 0."`
	Error  *float64 `placeholder:"SHARE" help:"The standard error of scattered light to aim at, as a share of the open light. Default: 0.002, and more for a series or many objects."`
}

func (s *Scattering) check(sun *Sun) error {
	energy := sun.Weather+sun.Radiation != ""
	switch {
	case slices.Contains(s.Optics, ""):
		return errors.New("--optics has an empty name")
	case s.Albedo != nil && !(*s.Albedo >= 0 && *s.Albedo <= 1):
		return errors.New("--albedo must be from 0 to 1")
	case s.Albedo != nil && len(s.Optics) == 0 && !energy:
		return errors.New("--albedo goes with --optics, --weather or --radiation")
	case s.Error != nil && !(*s.Error >= 1e-4 && *s.Error <= 1):
		return errors.New("--error must be from 0.0001 to 1")
	case s.Error != nil && len(s.Optics) == 0 && s.Albedo == nil && sun.Weather == "":
		return errors.New("--error goes with --optics, --albedo or --weather")
	}
	return nil
}

// Ground returns the floor's reflectance, and whether its light is added to the sun's energy.
func (s *Skies) Ground() (albedo float64, reflects bool) {
	if s.Scattering.Albedo != nil {
		return *s.Scattering.Albedo, s.Sun.Weather+s.Sun.Radiation != ""
	} else if s.Sun.Weather != "" {
		return usualAlbedo, true
	}
	return 0, false
}
