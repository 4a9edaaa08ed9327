package sky_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

func TestAHemisphereIsAGoldenSpiral(t *testing.T) {
	const n = 1000
	s := sky.Hemisphere(n, sky.Openness, sky.Uniform, sky.Overcast)
	if err := s.Validate(); err != nil {
		t.Fatal(err)
	}
	for i := range n {
		d := s.Dirs.At(i)
		sin, cos := math.Sincos((float64(i) + 0.5) * math.Pi * (3 - math.Sqrt(5)))
		level := math.Sqrt(1 - d.Z*d.Z)
		if math.Abs(d.Z-(1-(float64(i)+0.5)/n)) > 1e-15 || math.Hypot(d.X-level*cos, d.Y-level*sin) > 1e-11 {
			t.Fatalf("direction %d is %v", i, d)
		}
		if w := s.Weightings; w[0].Weights[i] != 1 || w[1].Weights[i] != 1 || math.Abs(w[2].Weights[i]-1-2*d.Z) > 1e-15 {
			t.Fatalf("direction %d has the wrong weights", i)
		}
	}
}

func TestJoinedSkiesKeepTheirOwnDirections(t *testing.T) {
	joined := sky.Join(sky.Hemisphere(2, sky.Openness), sky.Hemisphere(1, sky.Overcast))
	first, second := joined.Weightings[0], joined.Weightings[1]
	if joined.Dirs.Len() != 3 || !first.Plain || !slices.Equal(first.Weights, []float64{1, 1, 0}) ||
		second.Name != "overcast" || !slices.Equal(second.Weights, []float64{0, 0, 2}) {
		t.Errorf("got %+v", joined)
	}
}

func TestFaultySkiesAreRefusedWithTheCause(t *testing.T) {
	for cause, spoil := range map[string]func(*sky.Sky){
		"no directions":           func(s *sky.Sky) { s.Dirs = soa.Vecs{} },
		"have 2, 1 and 2 rows":    func(s *sky.Sky) { s.Dirs.Y = s.Dirs.Y[:1] },
		"row 1: {0 0 0} is no":    func(s *sky.Sky) { s.Dirs.Set(1, soa.Vec{}) },
		"points down":             func(s *sky.Sky) { s.Dirs.Z[0] = -1 },
		"1 weights for 2":         func(s *sky.Sky) { s.Weightings[0].Weights = []float64{1} },
		"row 1: the weight is -1": func(s *sky.Sky) { s.Weightings[0].Weights[1] = -1 },
		"no light":                func(s *sky.Sky) { s.Dirs.Z = []float64{0, 0} },
	} {
		s := sky.Hemisphere(2, sky.Uniform)
		spoil(s)
		if err := s.Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
