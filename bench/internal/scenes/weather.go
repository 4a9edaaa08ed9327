package scenes

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// WeatherSite is where [World.SaveYear] has its weather.
var WeatherSite = sky.Site{Latitude: 46.5, Longitude: 6}

// SaveYear is [World.Save] with weather.csv, a year of hours under passing clouds, and eyes that face any way.
func (w *World) SaveYear(dir string, n int) error {
	if err := w.Save(dir, 1); err != nil {
		return err
	}
	rng, weather := rand.New(rand.NewPCG(1, 1)), []byte("time,dni,dhi\n")
	for hour := range 8760 {
		start := time.Date(2025, time.January, 1, hour, 0, 0, 0, time.UTC)
		_, zenith := WeatherSite.Sun(start.Add(time.Hour / 2))
		height, cloud := math.Sqrt(max(math.Cos(zenith*math.Pi/180), 0)), rng.Float64()
		weather = fmt.Appendf(weather, "%s,%.0f,%.0f\n", start.Format(time.RFC3339), 900*height*(1-cloud), height*(80+220*cloud))
	}
	if err := os.WriteFile(filepath.Join(dir, "weather.csv"), weather, 0o666); err != nil {
		return err
	}
	var normals soa.Vecs
	for range n {
		normals.Add(vec.OnSphere(rng).Vec())
	}
	return writeCSV(filepath.Join(dir, "eyes.csv"), "x,y,z,nx,ny,nz", flatten(w.Eyes(n).At, normals))
}
