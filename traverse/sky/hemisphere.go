package sky

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
)

// Model is a standard way to weigh the hemisphere.
type Model uint8

// The models. mu is the cosine of a direction's zenith angle.
const (
	Openness Model = iota // the plain mean over the hemisphere, named "openness"
	Uniform               // weight 1: the sky view factor, named "svf"
	Overcast              // weight 1 + 2 mu: the standard overcast sky, named "overcast"
)

var modelNames = [...]string{Openness: "openness", Uniform: "svf", Overcast: "overcast"}

// String returns the name of the model's weighting.
func (m Model) String() string {
	if int(m) >= len(modelNames) {
		return "unknown"
	}
	return modelNames[m]
}

// Hemisphere returns n directions, evenly spread on a golden-angle spiral from the zenith down,
// with one weighting per model. If n is not positive the sky is empty, and so not valid.
func Hemisphere(n int, models ...Model) *Sky {
	s := new(Sky)
	for i := range n {
		mu := 1 - (float64(i)+0.5)/float64(n)
		level := math.Sqrt(1 - float64(mu*mu))
		sin, cos := sincosTurns(float64((float64(i) + 0.5) * goldenTurn))
		s.Dirs.Add(soa.Vec{X: level * cos, Y: level * sin, Z: mu})
	}
	for _, model := range models {
		w := Weighting{Name: model.String(), Plain: model == Openness}
		for _, mu := range s.Dirs.Z {
			w.Weights = append(w.Weights, model.weight(mu))
		}
		s.Weightings = append(s.Weightings, w)
	}
	return s
}

func (m Model) weight(mu float64) float64 {
	switch m {
	case Openness, Uniform:
		return 1
	case Overcast:
		return 1 + mu + mu
	}
	return math.NaN()
}

// goldenTurn is the golden angle as a share of a full turn.
const goldenTurn = 2 - math.Phi

// sincosTurns stands in for math.Sincos, whose last bit differs between processors.
func sincosTurns(turns float64) (sin, cos float64) {
	quarters := math.Round(4 * turns)
	x := float64((turns - float64(quarters/4)) * 2 * math.Pi)
	sin, cos = 1, 1
	for k := 18.0; k > 0; k -= 2 {
		sin = 1 - x*x*sin/(k*(k+1))
		cos = 1 - x*x*cos/(k*(k-1))
	}
	sin *= x
	for range int(quarters) % 4 {
		sin, cos = cos, -sin
	}
	return sin, cos
}
