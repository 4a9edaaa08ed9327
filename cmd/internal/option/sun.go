package option

import (
	"cmp"
	"errors"
	"strings"

	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Track says where on Earth a scene is, and when.
type Track struct {
	Site  Numbers  `placeholder:"LAT,LON" help:"Where the scene is, in degrees north and east."`
	From  Instant  `placeholder:"TIME" help:"The start of the sun's period, with its offset: 2025-05-01T00:00+02:00. Default: a year."`
	To    Instant  `placeholder:"TIME" help:"Its end. Default: a year after the start."`
	North *float64 `placeholder:"DEG" help:"The compass bearing of +Y. Default: that of the rasters' coordinate system, or 0."`
}

func (t *Track) north() float64 { return *cmp.Or(t.North, new(0.0)) }

func (t *Track) dated() bool { return t.From.Given || t.To.Given }

// Check reports what is wrong with the options.
func (t *Track) Check() error {
	switch {
	case t.Site == nil && t.dated():
		return errors.New("--from and --to need --site LAT,LON")
	case t.Site == nil:
		return sky.Site{North: t.north()}.Validate()
	case t.From.Given && t.To.Given && !t.To.After(t.From.Time):
		return errors.New("--to must be after --from; a season across New Year ends in the next year")
	}
	if err := CheckSite(t.Site); err != nil {
		return err
	}
	return t.Period().Validate()
}

// CheckSite reports why numbers are no latitude and longitude.
func CheckSite(site Numbers) error {
	if len(site) != 2 {
		return errors.New("--site takes a latitude and a longitude, as in --site 46.5,5.8")
	}
	return sky.Site{Latitude: site[0], Longitude: site[1]}.Validate()
}

// Period returns the site and the time.
func (t *Track) Period() sky.Period {
	p := sky.Period{From: t.From.Time, To: t.To.Time}
	if t.Site != nil {
		p.Site = sky.Site{Latitude: t.Site[0], Longitude: t.Site[1], North: t.north()}
	}
	return p
}

// Sun makes a sky of the sun's track.
type Sun struct {
	Track     Track     `embed:""`
	Clearness *float64  `placeholder:"SHARE" help:"The share of the sun's beam that passes the air straight down. Default: 0.65."`
	Radiation string    `placeholder:"FILE" help:"A table with month,Hrad,DGratio. Adds direct_mj, diffuse_mj, total_mj and global."`
	Weather   string    `placeholder:"FILE" help:"In place of --radiation: an EPW file, which also gives the site, or a table with time,dni,dhi."`
	Diffuse   string    `placeholder:"SKY" help:"How the weather's diffuse light is spread: perez, isotropic or overcast. Default: perez."`
	Units     string    `placeholder:"UNIT" help:"mj, or kwh for columns in kWh/m² that end in _kwh. Default: mj."`
	Each      string    `placeholder:"INTERVAL" help:"hour, day or month: a row for each, with its start as time. A GeoTIFF gets layers for each."`
	Time      []Instant `placeholder:"TIME" help:"In place of a period: the sun at this instant, with its offset. May be repeated."`
}

var spreads = map[string]sky.Diffuse{"": sky.Perez, "perez": sky.Perez, "isotropic": sky.Isotropic, "overcast": sky.StandardOvercast}

var lengths = map[string]sky.Each{"hour": sky.EachHour, "day": sky.EachDay, "month": sky.EachMonth}

// Length returns that of the intervals, if any are asked for.
func (s *Sun) Length() (each sky.Each, ok bool) {
	each, ok = lengths[strings.ToLower(s.Each)]
	return each, ok
}

// Spread returns that of the weather's diffuse light.
func (s *Sun) Spread() sky.Diffuse { return spreads[strings.ToLower(s.Diffuse)] }

// InKWh reports whether energy is asked for in that unit.
func (s *Sun) InKWh() bool { return strings.EqualFold(s.Units, "kwh") }

func (s *Sun) check(wanted bool) error {
	_, known := spreads[strings.ToLower(s.Diffuse)]
	switch _, timed := s.Length(); {
	case !wanted && (s.Each != "" || s.Time != nil):
		return errors.New("--each and --time go with --sky sun")
	case s.Each != "" && !timed:
		return errors.New("--each is hour, day or month")
	case s.Time != nil && (timed || s.Track.dated() || s.Radiation+s.Units != ""):
		return errors.New("--time is an instant, and goes with none of --each, --from, --to, --radiation and --units")
	case !wanted && (s.Track.Site != nil || s.Track.dated() || s.Track.north() != 0 || s.Clearness != nil || s.Radiation != ""):
		return errors.New("--site, --from, --to, --north, --clearness and --radiation go with --sky sun")
	case !wanted && s.Weather != "":
		return errors.New("--weather goes with --sky sun")
	case s.Weather != "" && s.Radiation != "":
		return errors.New("give --weather or --radiation, not both")
	case s.Diffuse != "" && (s.Weather == "" || !known):
		return errors.New("--diffuse is perez, isotropic or overcast, and goes with --weather")
	case s.Units != "" && (s.Weather+s.Radiation == "" || !s.InKWh() && !strings.EqualFold(s.Units, "mj")):
		return errors.New("--units is mj or kwh, and goes with --weather or --radiation")
	case wanted && s.Track.Site == nil && s.Weather == "":
		return errors.New("--sky sun needs --site LAT,LON")
	case s.Clearness != nil && !(*s.Clearness > 0 && *s.Clearness <= 1):
		return errors.New("--clearness must be above 0 and at most 1")
	}
	track := s.Track
	if track.Site == nil && s.Weather != "" { // which is yet to be read
		track.Site = Numbers{0, 0}
	}
	return track.Check()
}

// Period returns all but the radiation and the weather, which are yet to be read.
func (s *Sun) Period() sky.Period {
	p := s.Track.Period()
	if s.Clearness != nil {
		p.Clearness = *s.Clearness
	}
	return p
}
