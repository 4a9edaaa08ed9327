package soa

import (
	"fmt"
	"math"
	"sync"
)

// LeafAngles says how leaves are tilted. They face all points of the compass alike.
type LeafAngles uint8

// The distributions. The last five are de Wit's, with their density over the tilt a from level.
const (
	Spherical    LeafAngles = iota // facing all ways
	Horizontal                     // all level
	Vertical                       // all upright
	Uniform                        // 1
	Planophile                     // 1 + cos 2a: mostly level
	Erectophile                    // 1 - cos 2a: mostly upright
	Plagiophile                    // 1 - cos 4a: mostly slanting
	Extremophile                   // 1 + cos 4a: mostly level or upright
)

var leafAngleNames = [...]string{"spherical", "horizontal", "vertical", "uniform", "planophile", "erectophile", "plagiophile", "extremophile"}

func (l LeafAngles) known() bool { return int(l) < len(leafAngleNames) }

// String returns the name in lower case.
func (l LeafAngles) String() string {
	if !l.known() {
		return fmt.Sprintf("LeafAngles(%d)", l)
	}
	return leafAngleNames[l]
}

// Shadow returns G: the leaves' mean shadow across a beam, per unit of their area, to about 1e-5.
// It takes the cosine of the beam's zenith angle, of either sign. It is NaN for an unknown distribution.
func (l LeafAngles) Shadow(cosine float64) float64 {
	cosine = min(math.Abs(cosine), 1)
	sine := math.Sqrt(1 - float64(cosine*cosine))
	switch {
	case !l.known() || cosine != cosine:
		return math.NaN()
	case l == Spherical:
		return 0.5
	case l == Horizontal:
		return cosine
	case l == Vertical:
		return 2 / math.Pi * sine
	}
	at := float64(cosine / (cosine + sine) * shadowSteps)
	i := min(int(at), shadowSteps-1)
	table := &shadows()[l-Uniform]
	return table[i] + float64((table[i+1]-table[i])*(at-float64(i)))
}

const shadowSteps = 256

// shadows tabulates de Wit's distributions over cosine/(cosine+sine), in which they are smooth.
var shadows = sync.OnceValue(func() *[5][shadowSteps + 1]float64 {
	const tilts = 256
	tables := new([5][shadowSteps + 1]float64)
	for k := range tilts {
		tilt := (float64(k) + 0.5) / tilts * math.Pi / 2
		sin, cos := math.Sincos(tilt)
		twice, fourfold := math.Cos(2*tilt), math.Cos(4*tilt)
		for i := range shadowSteps + 1 {
			up, level := float64(i), float64(shadowSteps-i)
			shadow := tiltedShadow(up*cos, level*sin) / math.Hypot(up, level)
			for l, density := range [...]float64{1, 1 + twice, 1 - twice, 1 - fourfold, 1 + fourfold} {
				tables[l][i] += float64(density * shadow / tilts)
			}
		}
	}
	return tables
})

// tiltedShadow returns the mean of |a + b cos(azimuth)| over all azimuths.
func tiltedShadow(a, b float64) float64 {
	if a >= b {
		return a
	}
	return 2 / math.Pi * (float64(a*math.Asin(a/b)) + math.Sqrt((b-a)*(b+a)))
}
