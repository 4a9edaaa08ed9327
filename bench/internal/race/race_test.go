package race

import (
	"math"
	"testing"
)

func TestAnswersAreCompared(t *testing.T) {
	full := Standing{Outcome: Outcome{answers: []float64{64, 10, 20, 30, 40}, stride: 1}}
	for _, c := range []struct {
		name      string
		answers   []float64
		stride    int
		differing float64
		fails     bool
	}{
		{"the same", full.answers, 1, 0, false},
		{"the same on a sample", []float64{64, 30}, 3, 0, false},
		{"one gaze", []float64{64, 31}, 3, 1.0 / 128, false},
		{"both ways", []float64{62, 32}, 3, 4.0 / 128, true},
		{"NaN", []float64{64, math.NaN()}, 3, math.NaN(), true},
	} {
		result := Result{Standings: []Standing{full, {Outcome: Outcome{answers: c.answers, stride: c.stride}}}}
		err := result.compare(64)
		got := result.Standings[1].Differing
		if (err != nil) != c.fails || got != c.differing && !math.IsNaN(c.differing) {
			t.Errorf("%s: %g differ, error %v; want %g, failing %t", c.name, got, err, c.differing, c.fails)
		}
	}
}

func TestALeadIsTakenRunForRun(t *testing.T) {
	engine, rival := Standing{Rates: []float64{10, 4000, 90}}, Standing{Rates: []float64{5, 1, 30}}
	if got, want := engine.Over(&rival).Format(Times), "3x (2x to 4000x)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
