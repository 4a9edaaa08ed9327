package sky_test

import (
	"math"
	"testing"
	"time"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// mixed returns the readings of an open plane, by mix and interval.
func mixed(t *testing.T, s *sky.Series, normal soa.Vec) map[string][]float64 {
	t.Helper()
	if err := s.Parts.Validate(); err != nil {
		t.Fatal(err)
	}
	var parts [][]float64
	for _, w := range s.Parts.Weightings {
		reading := 0.0
		for row, weight := range w.Weights {
			if !w.Plain {
				weight *= max(dot(s.Parts.Dirs.At(row), normal), 0)
			}
			reading += weight
		}
		parts = append(parts, []float64{reading})
	}
	all := map[string][]float64{}
	for _, m := range s.Mixes {
		all[m.Name] = make([]float64, len(s.Starts))
		m.Apply(parts, all[m.Name], 0)
	}
	return all
}

func seriesOf(t *testing.T, p sky.Period, each sky.Each) *sky.Series {
	t.Helper()
	s, err := p.Series(t.Context(), each)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

var eastWall, level = soa.Vec{X: 1}, soa.Vec{Z: 1}

func TestIntervalsAddUpToThePeriod(t *testing.T) {
	for _, p := range []sky.Period{
		{Site: sky.Site{Latitude: 46, Longitude: 15}, Weather: steadyYear(2001, time.Hour, 500, 100)},
		{Site: sky.Site{Latitude: -30}, Weather: steadyYear(2001, 3*time.Hour, 500, 100), From: day(2024, 2, 20).Add(100 * time.Minute), To: day(2024, 3, 2)},
		{Site: sky.Site{Latitude: 80}, Radiation: radiation(), From: day(2025, 9, 10), To: day(2025, 12, 20)},
	} {
		p.Directions = 256
		for _, each := range []sky.Each{sky.EachHour, sky.EachDay, sky.EachMonth} {
			got := mixed(t, seriesOf(t, p, each), eastWall)
			for _, name := range []string{"direct_mj", "diffuse_mj"} {
				want := energyOn(t, p, name, eastWall)
				expectNear(t, name, sum(got[name]), want, 0.005*want)
			}
		}
	}
}

func TestAnHourOfAYearIsThatHourAlone(t *testing.T) {
	year := sky.Period{Site: sky.Site{Latitude: 46, Longitude: 15}, Weather: steadyYear(2001, time.Hour, 700, 120)}
	s := seriesOf(t, year, sky.EachHour)
	got, flat, coarse := mixed(t, s, eastWall), mixed(t, s, level), s.ForScattering()
	for hour := 4000; hour < 4024; hour++ {
		year.From, year.To = s.Starts[hour], s.Starts[hour+1]
		expectNear(t, "direct", got["direct_mj"][hour], energyOn(t, year, "direct_mj", eastWall), 0.02)
		expectNear(t, "diffuse", got["diffuse_mj"][hour], energyOn(t, year, "diffuse_mj", eastWall), 0.006)
		if _, zenith := year.Site.Sun(s.Starts[hour].Add(time.Hour / 2)); math.Abs(zenith-90) > 10 {
			up := math.Max(math.Copysign(1, 90-zenith), 0)
			expectNear(t, "hours of sun", got["sun_hours"][hour], up, 1e-6)
			expectNear(t, "an open, level eye", flat["sun"][hour], up, 1e-9)
		}
	}
	if len(s.Starts) != 8760 || len(coarse.Parts.Weightings) > 64 {
		t.Fatalf("there are %d hours, and %d parts for scattering", len(s.Starts), len(coarse.Parts.Weightings))
	}
	for name, readings := range mixed(t, coarse, level) {
		expectNear(t, name+" from patches", readings[4008], flat[name][4008], 1e-9)
	}
}

func TestInstants(t *testing.T) {
	p := sky.Period{Weather: steadyYear(2001, time.Hour, 700, 120)}
	times := []time.Time{day(2025, 3, 20).Add(9 * time.Hour), day(2031, 3, 20)}
	s, err := p.Instants(t.Context(), times)
	if err != nil {
		t.Fatal(err)
	}
	_, zenith := p.Site.Sun(times[0])
	got := mixed(t, s, eastWall)
	expectNear(t, "the sun", got["sun"][0], math.Tan(zenith*math.Pi/180), 1e-3)
	expectNear(t, "its watts", got["direct_w"][0], 700*math.Sin(zenith*math.Pi/180), 0.5)
	expectNear(t, "the sky's", mixed(t, s, level)["diffuse_w"][0], 120, 1e-9)
	expectNear(t, "the night", got["sun"][1]+got["direct_w"][1], 0, 0)
}

func TestAMixKeepsEyesApartAndMarksThoseOutside(t *testing.T) {
	m, into := sky.Mix{Terms: [][]sky.Term{{{Part: 1, Weight: 2}, {Part: 0, Weight: 1}}, nil}}, make([]float64, 2*11)
	m.Apply([][]float64{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, math.NaN()}, {1, 1, 1, 1, 1, 1, 1, 1, 1, 10, math.NaN()}}, into, 2)
	if into[2] != 3 || into[18] != 29 || into[19] != 0 || !math.IsNaN(into[21]) {
		t.Errorf("got %v", into)
	}
}
