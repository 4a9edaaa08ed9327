package sky_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

var lyon = sky.Site{Latitude: 45.7, Longitude: 4.8}

// steadyYear has the same light in every step of a year, by night too.
func steadyYear(year int, step time.Duration, direct, diffuse float64) *sky.Weather {
	w := &sky.Weather{Step: step, Typical: true}
	for t := time.Date(year, 1, 1, 0, 0, 0, 0, time.FixedZone("", 3600)); t.Year() == year; t = t.Add(step) {
		w.Start, w.DNI, w.DHI = append(w.Start, t), append(w.DNI, direct), append(w.DHI, diffuse)
	}
	return w
}

func energyOn(t *testing.T, p sky.Period, name string, normal soa.Vec) (sum float64) {
	t.Helper()
	s, err := p.Sky()
	if err == nil {
		err = s.Validate()
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range s.Weightings {
		for row := 0; w.Name == name && row < s.Dirs.Len(); row++ {
			d := s.Dirs.At(row)
			sum += w.Weights[row] * max(d.X*normal.X+d.Y*normal.Y+d.Z*normal.Z, 0)
		}
	}
	return sum
}

func TestTheWeathersBeamIsTheSumOfItsHours(t *testing.T) {
	w, site := steadyYear(2025, time.Hour, 0, 0), lyon
	site.North = 30
	for row := range w.DNI {
		w.DNI[row] = float64(row % 24 * 30) // so afternoons are brighter
	}
	for _, normal := range []soa.Vec{{Z: 1}, {X: 1}, {X: -1}, {Y: -1}, {Y: -0.6, Z: 0.8}} {
		want := 0.0
		for row, start := range w.Start {
			if d := almanacSun(site, start.Add(30*time.Minute)); d.Z > 0 {
				want += w.DNI[row] * 0.0036 * max(d.X*normal.X+d.Y*normal.Y+d.Z*normal.Z, 0)
			}
		}
		if got := energyOn(t, sky.Period{Site: site, Weather: w}, "direct_mj", normal); math.Abs(got/want-1) > 0.005 {
			t.Errorf("towards %v: got %g MJ, want %g", normal, got, want)
		}
	}
}

func TestEverySpreadKeepsTheDiffuseLightOfLevelGround(t *testing.T) {
	from := time.Date(2025, 6, 1, 6, 20, 0, 0, time.UTC)
	// What a wall gets of that: a half, and (pi/6 + 4/9) / (7 pi/9) under an overcast sky.
	for spread, wall := range map[sky.Diffuse]float64{sky.Perez: 0, sky.Isotropic: 0.5, sky.StandardOvercast: 0.3962} {
		for _, direct := range []float64{0, 10, 30, 60, 120, 250, 450, 900} { // through the classes of clearness
			w := steadyYear(2025, time.Hour, direct, 100)
			w.Diffuse = spread
			p := sky.Period{Site: lyon, From: from, To: from.Add(150 * time.Minute), Weather: w}
			level, east, west := energyOn(t, p, "diffuse_mj", soa.Vec{Z: 1}), energyOn(t, p, "diffuse_mj", soa.Vec{X: 1}), energyOn(t, p, "diffuse_mj", soa.Vec{X: -1})
			switch {
			case math.Abs(level-0.9) > 1e-6:
				t.Errorf("spread %d under %g: level ground gets %g MJ", spread, direct, level)
			case spread == sky.Perez && east <= west, spread != sky.Perez && math.Abs(east/level-wall) > 0.005:
				t.Errorf("spread %d under %g: in the morning, walls get %g from the east and %g from the west", spread, direct, east, west)
			}
		}
	}
}

func TestATypicalYearFitsAnyYear(t *testing.T) {
	for _, own := range []int{1999, 2000} {
		for year, days := range map[int]float64{2023: 366, 2024: 365} { // from July, so across New Year
			w, from := steadyYear(own, 30*time.Minute, 0, 100), time.Date(year, 7, 1, 0, 0, 0, 0, time.FixedZone("", -5*3600))
			w.Diffuse = sky.Isotropic
			p := sky.Period{Site: lyon, From: from, Weather: w}
			if got := energyOn(t, p, "total_mj", soa.Vec{Z: 1}); math.Abs(got-8.64*days) > 1e-4 || p.MissingHours() != 0 {
				t.Errorf("%d from %d: got %g MJ, and %g hours are missing", own, year, got, p.MissingHours())
			}
		}
	}
}

func TestOnlyDaylightCanBeMissing(t *testing.T) {
	w := steadyYear(2025, time.Hour, 0, 100)
	w.DNI[1], w.DNI[11], w.DHI[12] = math.NaN(), math.NaN(), math.NaN()
	if got := (sky.Period{Site: lyon, Weather: w}).MissingHours(); math.Abs(got-2) > 1e-6 {
		t.Errorf("got %g hours", got)
	}
}

func TestFaultyWeatherIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*sky.Weather, *sky.Period){
		"rows":          func(w *sky.Weather, _ *sky.Period) { w.DNI = nil },
		"positive Step": func(w *sky.Weather, _ *sky.Period) { w.Step = 0 },
		"row 1 starts":  func(w *sky.Weather, _ *sky.Period) { w.Step *= 2 },
		"row 7":         func(w *sky.Weather, _ *sky.Period) { w.DHI[7] = -1 },
		"both":          func(_ *sky.Weather, p *sky.Period) { p.Radiation = make([]sky.Month, 12) },
		"no value":      func(w *sky.Weather, p *sky.Period) { w.Typical, p.From = false, w.Start[0].AddDate(3, 0, 0) },
	} {
		p := sky.Period{Site: lyon, Weather: steadyYear(2025, time.Hour, 1, 1)}
		spoil(p.Weather, &p)
		if _, err := p.Sky(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
