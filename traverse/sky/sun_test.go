package sky_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

const degree = math.Pi / 180

// almanacSun is the naive twin: the short formulas of the Astronomical Almanac, as in Michalsky
// (1988), which are good to about 0.01 degrees from 1950 to 2050.
func almanacSun(site sky.Site, t time.Time) soa.Vec {
	n := t.Sub(time.Date(2000, 1, 1, 12, 0, 0, 0, time.UTC)).Hours() / 24
	anomaly := (357.528 + 0.9856003*n) * degree
	longitude := (280.460 + 0.9856474*n + 1.915*math.Sin(anomaly) + 0.020*math.Sin(2*anomaly)) * degree
	tilt := (23.439 - 4e-7*n) * degree
	ascension, declination := math.Atan2(math.Cos(tilt)*math.Sin(longitude), math.Cos(longitude)), math.Asin(math.Sin(tilt)*math.Sin(longitude))
	hour := (15*(6.697375+0.0657098242*n+24*math.Mod(n+0.5, 1))+site.Longitude)*degree - ascension
	latitude := site.Latitude * degree
	up := math.Sin(declination)*math.Sin(latitude) + math.Cos(declination)*math.Cos(latitude)*math.Cos(hour)
	bearing := math.Pi + math.Atan2(math.Sin(hour), math.Cos(hour)*math.Sin(latitude)-math.Tan(declination)*math.Cos(latitude)) - site.North*degree
	level := math.Sqrt(1 - up*up)
	return soa.Vec{X: level * math.Sin(bearing), Y: level * math.Cos(bearing), Z: up}
}

func dot(a, b soa.Vec) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

func day(year int, month time.Month, date int) time.Time {
	return time.Date(year, month, date, 0, 0, 0, 0, time.UTC)
}

func TestTheSunAgreesWithTheAlmanac(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		site := sky.Site{Latitude: 180*random.Float64() - 90, Longitude: 540*random.Float64() - 180, North: 360 * random.Float64()}
		at := day(1950, 1, 1).Add(time.Duration(random.Int64N(100*365*86400)) * time.Second).In(time.FixedZone("", 1800*(random.IntN(48)-24)))
		if off := math.Acos(min(1, dot(site.Towards(site.Sun(at)), almanacSun(site, at)))) / degree; !(off <= 0.02) {
			t.Fatalf("%+v at %v: off by %.4f degrees", site, at, off)
		}
	}
}

// readings returns what an eye gets under each weighting, in its unit.
func readings(t *testing.T, p sky.Period, normal soa.Vec, passes func(soa.Vec) float64) map[string]float64 {
	t.Helper()
	d, err := p.Sky()
	if err == nil {
		err = d.Validate()
	}
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]float64{"directions": float64(d.Dirs.Len())}
	for _, w := range d.Weightings {
		sum, open := 0.0, 0.0
		for row, weight := range w.Weights {
			if dir := d.Dirs.At(row); w.Plain {
				sum, open = sum+weight*passes(dir), open+weight
			} else {
				sum, open = sum+weight*passes(dir)*max(0, dot(dir, normal)), open+weight*dir.Z
			}
		}
		if w.Absolute {
			open = 1
		}
		got[w.Name] = sum / open
	}
	return got
}

var up = soa.Vec{Z: 1}

func open(soa.Vec) float64 { return 1 }

// courtyard has a wall on the side of +X, and a half-clear crown towards -Y.
func courtyard(d soa.Vec) float64 {
	switch {
	case d.X > d.Z:
		return 0
	case dot(d, soa.Vec{X: -0.36, Y: -0.8, Z: 0.48}) > 0.9:
		return 0.5
	}
	return 1
}

func expectNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: got %.6g, want %.6g within %.3g", what, got, want, tolerance)
	}
}

func TestBinsReadAsTheSunDoesMinuteByMinute(t *testing.T) {
	tilted := soa.Vec{X: -0.48, Y: -0.36, Z: 0.8}
	for name, p := range map[string]sky.Period{
		"an hour":         {Site: sky.Site{Latitude: 10}, From: day(2025, 4, 1).Add(8*time.Hour + 30*time.Minute), To: day(2025, 4, 1).Add(9*time.Hour + 30*time.Minute)},
		"a day":           {Site: sky.Site{Latitude: 46, Longitude: 6}, From: day(2025, 3, 20), To: day(2025, 3, 21)},
		"across New Year": {Site: sky.Site{Latitude: -35, Longitude: 149, North: 130}, From: day(2024, 11, 10), To: day(2025, 2, 20), Clearness: 0.8},
		"a year":          {Site: sky.Site{Latitude: 46, Longitude: 6, North: -20}, From: day(2025, 1, 1), To: day(2026, 1, 1)},
		"midnight sun":    {Site: sky.Site{Latitude: 78, Longitude: 15}, From: day(2025, 1, 1), To: day(2025, 7, 1)},
	} {
		step, clearness := p.To.Sub(p.From)/100003, max(p.Clearness, 0.65)
		var hours, openHours, beam, openBeam float64
		for at := p.From.Add(step / 2); at.Before(p.To); at = at.Add(step) {
			if d := almanacSun(p.Site, at); d.Z > 0 {
				flux := math.Pow(clearness, 1/d.Z)
				hours, openHours = hours+step.Hours()*courtyard(d), openHours+step.Hours()
				beam, openBeam = beam+flux*courtyard(d)*max(0, dot(d, tilted)), openBeam+flux*d.Z
			}
		}
		got := readings(t, p, tilted, courtyard)
		expectNear(t, name+": hours in the open", readings(t, p, up, open)["sun_hours"], openHours, 1e-3*openHours)
		expectNear(t, name+": hours", got["sun_hours"], hours, 5e-3*openHours)
		expectNear(t, name+": direct site factor", got["sun"], beam/openBeam, 5e-3)
		// No bin is much smaller than the sun, which moves on by its own width in two minutes.
		want := map[string]float64{"an hour": 28, "a day": 464}[name]
		expectNear(t, name+": directions", got["directions"], cmp.Or(want, 1024), cmp.Or(want, 1024)/16)
	}
}

func radiation() (months []sky.Month) {
	for m := range 12 {
		direct, diffuse := float64(10*(m+1)), float64(100+m)
		months = append(months, sky.Month{Total: direct + diffuse, DiffuseShare: diffuse / (direct + diffuse)})
	}
	return months
}

func TestASeasonGetsTheRadiationOfItsMonths(t *testing.T) {
	zone := time.FixedZone("", 10*3600)
	p := sky.Period{
		Site: sky.Site{Latitude: -35, Longitude: 149}, Radiation: radiation(),
		From: time.Date(2024, 12, 1, 0, 0, 0, 0, zone), To: time.Date(2025, 3, 1, 0, 0, 0, 0, zone),
	}
	got := readings(t, p, up, open)
	for name, want := range map[string]float64{"sun": 1, "direct_mj": 150, "diffuse_mj": 312, "total_mj": 462, "global": 1} {
		expectNear(t, name, got[name], want, 1e-9)
	}
	// Within 30 degrees of the zenith an overcast sky has 1 - (3 cos² + 4 cos³)/7 of its light.
	got = readings(t, p, up, func(d soa.Vec) float64 { return max(0, math.Copysign(1, math.Sqrt(0.75)-d.Z)) })
	expectNear(t, "diffuse under a ball", got["diffuse_mj"], 312*0.692582, 1)
	expectNear(t, "the sum of the parts", got["total_mj"], got["direct_mj"]+got["diffuse_mj"], 1e-9)
	expectNear(t, "global", got["global"], got["total_mj"]/462, 1e-9)

	early, late, night := p, p, p
	early.To = time.Date(2025, 1, 12, 9, 0, 0, 0, zone)
	late.From, night.To = early.To, p.From.Add(3*time.Hour)
	expectNear(t, "two parts of the season", readings(t, early, up, open)["total_mj"]+readings(t, late, up, open)["total_mj"], 462, 0.05)
	expectNear(t, "a night", readings(t, night, up, open)["total_mj"], 0, 0)
}

func TestAPeriodWithAnOpenEndIsAYear(t *testing.T) {
	may, east := day(2030, 5, 1), time.FixedZone("", 10*3600)
	for _, c := range []struct {
		period sky.Period
		from   time.Time
	}{
		{sky.Period{From: may}, may},
		{sky.Period{To: may}, day(2029, 5, 1)},
		{sky.Period{Site: sky.Site{Longitude: 149}}, time.Date(2025, 1, 1, 0, 0, 0, 0, east)},
	} {
		if from, to := c.period.Span(); !from.Equal(c.from) || !to.Equal(c.from.AddDate(1, 0, 0)) {
			t.Errorf("%+v runs from %v to %v", c.period, from, to)
		}
	}
}

func TestThePolarNightHasOnlyDiffuseLight(t *testing.T) {
	p := sky.Period{Site: sky.Site{Latitude: 80}, From: day(2024, 12, 1), To: day(2025, 1, 1)}
	if got := readings(t, p, up, open); got["sun"] != 0 || got["sun_hours"] != 0 {
		t.Errorf("got %v", got)
	}
	p.Radiation = radiation()
	got := readings(t, p, up, open)
	expectNear(t, "direct", got["direct_mj"], 0, 0)
	expectNear(t, "diffuse", got["diffuse_mj"], 231, 1e-9)
}

func TestDiffuseLightSharesTheDirectionsOfAHemisphere(t *testing.T) {
	d, err := sky.Period{From: day(2025, 1, 1), To: day(2025, 1, 2), Directions: 20, Radiation: radiation()}.Sky()
	if err != nil {
		t.Fatal(err)
	}
	overcast := sky.Hemisphere(20, sky.Overcast)
	joined := sky.Join(d, overcast)
	weights := joined.Weightings[len(d.Weightings)].Weights
	if joined.Dirs.Len() != d.Dirs.Len() || !slices.Equal(weights[len(weights)-20:], overcast.Weightings[0].Weights) {
		t.Errorf("got %d directions for %d, with the weights %v", joined.Dirs.Len(), d.Dirs.Len(), weights)
	}
}

func TestFaultyPeriodsAreRefusedWithTheCause(t *testing.T) {
	for cause, spoil := range map[string]func(*sky.Period){
		"not after its start":   func(p *sky.Period) { p.To = p.From },
		"longer than 100 years": func(p *sky.Period) { p.From = day(1900, 1, 1) },
		"latitude is 91":        func(p *sky.Period) { p.Site.Latitude = 91 },
		"longitude is NaN":      func(p *sky.Period) { p.Site.Longitude = math.NaN() },
		"+Y is +Inf":            func(p *sky.Period) { p.Site.North = math.Inf(1) },
		"clearness is 65":       func(p *sky.Period) { p.Clearness = 65 },
		"-1 directions":         func(p *sky.Period) { p.Directions = -1 },
		"has 11 months":         func(p *sky.Period) { p.Radiation = p.Radiation[1:] },
		"radiation of March":    func(p *sky.Period) { p.Radiation[2].DiffuseShare = math.NaN() },
	} {
		p := sky.Period{From: day(2025, 1, 1), To: day(2025, 1, 2), Radiation: radiation()}
		spoil(&p)
		if _, err := p.Sky(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
