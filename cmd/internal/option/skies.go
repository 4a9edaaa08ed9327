package option

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/traverse/sky"
)

// The defaults of [Skies].
const (
	EyeSkies   = "openness,svf,overcast"
	FluxSkies  = "overcast" // for light that objects catch
	Directions = 512
)

// mostDirections takes about half a gigabyte to trace.
const mostDirections = 1 << 20

// Skies says where light comes from.
type Skies struct {
	Sky        []string   `default:"${skies}" placeholder:"SKY" help:"Any of openness, svf, overcast and sun, a table with dx,dy,dz,weight, or a .light file. Default: ${skies}."`
	Directions int        `default:"${directions}" help:"How many directions sample the built-in skies. The sun's track gets up to twice as many."`
	Reach      Reach      `placeholder:"R" help:"Ignore what is further away than this, measured horizontally."`
	Sun        Sun        `embed:"" group:"Sun"`
	Scattering Scattering `embed:"" group:"Scattering"`
}

// Check reports what is wrong with the options.
func (s *Skies) Check() error {
	switch {
	case len(s.Sky) == 0 || slices.Contains(s.Sky, ""):
		return errors.New("--sky has an empty name")
	case s.Directions < 1 || s.Directions > mostDirections:
		return fmt.Errorf("--directions must be from 1 to %d", mostDirections)
	case len(s.Scattering.Optics) > 0 && !slices.ContainsFunc(s.Sky, func(name string) bool { return !isOpenness(name) }):
		return errors.New("--sky openness is no light that can be scattered; svf is the uniform sky")
	}
	return errors.Join(s.Reach.Check(), s.Sun.check(slices.ContainsFunc(s.Sky, IsSun)), s.Scattering.check(&s.Sun))
}

// CheckForEyes is [Skies.Check] for a table of eyes, whose azimuths need north even without the sun.
func (s Skies) CheckForEyes() error {
	bearing := Track{North: s.Sun.Track.North}
	s.Sun.Track.North = nil
	return errors.Join(s.Check(), bearing.Check())
}

// Files returns the names of the tables that the skies are made from.
func (s *Skies) Files() []string {
	files := slices.DeleteFunc(append(slices.Clone(s.Sky), s.Sun.Radiation, s.Sun.Weather), func(name string) bool {
		_, standard := Model(name)
		return standard || IsSun(name) || name == ""
	})
	return append(files, s.Scattering.Optics...)
}

// IsSun reports whether a name asks for the sun's track.
func IsSun(name string) bool { return strings.EqualFold(strings.TrimSpace(name), "sun") }

func isOpenness(name string) bool {
	model, standard := Model(name)
	return standard && model == sky.Openness
}

// Model returns the standard sky of a name, if there is one.
func Model(name string) (sky.Model, bool) {
	for _, model := range []sky.Model{sky.Openness, sky.Uniform, sky.Overcast} {
		if strings.EqualFold(strings.TrimSpace(name), model.String()) {
			return model, true
		}
	}
	return 0, false
}

// Reach is a level distance, or zero for no limit.
type Reach float64

// Check reports what is wrong with it.
func (r Reach) Check() error {
	if r != 0 && !isPositive(float64(r)) {
		return errors.New("--reach must be positive")
	}
	return nil
}
