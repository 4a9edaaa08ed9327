package study

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/soa/load"
)

// tableOf takes rows of numbers.
func tableOf(names []string, rows ...[]float64) (table load.Table) {
	for i, name := range names {
		table = append(table, load.Column{Name: name})
		for _, row := range rows {
			table[i].Numbers = append(table[i].Numbers, row[i])
		}
	}
	return table
}

const east, north = 512_000, 5_412_000

// eachPlot runs a test on floating balls at map coordinates, under walls of each kind.
func eachPlot(t *testing.T, test func(random *rand.Rand, plot load.Plot, balls load.Table)) {
	t.Helper()
	sides := []float64{east, north, east + 10, north + 10}
	for seed, plot := range []load.Plot{
		{},
		{Bounds: sides, Walls: [3]boundary.Kind{boundary.Wrap, boundary.Wrap}},
		{Bounds: sides, Walls: [3]boundary.Kind{boundary.Reflect, boundary.Reflect}},
		{Bounds: sides, Walls: [3]boundary.Kind{boundary.Wrap, boundary.Reflect}, SlopeX: 0.2},
	} {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		var balls [][]float64
		for range 20 {
			balls = append(balls, []float64{east + 1 + 8*random.Float64(), north + 1 + 8*random.Float64(), 20 + 3*random.Float64(), 0.7})
		}
		test(random, plot, tableOf([]string{"x", "y", "z", "r"}, balls...))
	}
}

// answer returns the cells of a question about some rows, with labels as their codes.
func answer(t *testing.T, plot load.Plot, scene, rows load.Table, ask func(*Job, *World, Sink) error) (cells [][]float64) {
	t.Helper()
	j := quietJob()
	j.Tables = map[string]load.Table{"scene": scene, "rows": rows}
	world, err := j.ReadWorld(t.Context(), []string{"scene"}, load.Options{Plot: plot}, nil)
	if err == nil {
		err = ask(j, world, func(run Rows) error {
			for row := range run.Len {
				var line []float64
				for _, c := range run.Columns {
					if c.Number != nil {
						line = append(line, c.Number(row))
					} else if c.Int != nil {
						line = append(line, float64(c.Int(row)))
					}
				}
				cells = append(cells, line)
			}
			return nil
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return cells
}

func same(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(a, b float64) bool { return math.Abs(a-b) < 1e-4 || math.IsNaN(a) && math.IsNaN(b) })
}

func TestNoEyeChangesTheReadingOfAnother(t *testing.T) {
	watch := func(j *Job, w *World, sink Sink) error {
		s, err := j.ReadSky(t.Context(), &option.Skies{Sky: []string{"svf"}, Directions: 64})
		if err != nil {
			return err
		}
		return j.SkyWatch(t.Context(), w, "rows", nil, s, func(rows Rows, _ [][]float64) error { return sink(rows) })
	}
	eachPlot(t, func(random *rand.Rand, plot load.Plot, balls load.Table) {
		eyes := [][]float64{{0, 0, 0}}
		for _, z := range []float64{-90, 0, 18, 21, 26, 900} {
			eyes = append(eyes, []float64{east + 10*random.Float64(), north + 10*random.Float64(), z})
		}
		names, shaded := []string{"x", "y", "z"}, 0
		for i, got := range answer(t, plot, balls, tableOf(names, eyes...), watch) {
			if alone := answer(t, plot, balls, tableOf(names, eyes[i]), watch)[0]; !same(got, alone) {
				t.Errorf("%+v: among others %v, and alone %v", plot, got, alone)
			} else if got[3] < 0.9 {
				shaded++
			}
		}
		if shaded == 0 {
			t.Errorf("%+v: no eye is shaded", plot)
		}
	})
}

func TestAGazeEndsAsInABoxThatIsFittedToItsStart(t *testing.T) {
	cast := func(j *Job, w *World, sink Sink) error {
		_, err := j.Cast(t.Context(), w, "rows", option.Cast{}, sink)
		return err
	}
	eachPlot(t, func(random *rand.Rand, plot load.Plot, balls load.Table) {
		var gazes [][]float64
		for range 150 {
			spread := 10.0
			if plot.Bounds == nil {
				spread = 30
			}
			x, y := east+5+spread*(random.Float64()-0.5), north+5+spread*(random.Float64()-0.5)
			gazes = append(gazes, []float64{x, y, 60 * random.Float64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), 40 * float64(random.IntN(2))})
		}
		names := []string{"x", "y", "z", "dx", "dy", "dz", "range"}
		for i, got := range answer(t, plot, balls, tableOf(names, append(gazes, []float64{0, 0, 0, 0, 0, 1, 0})...), cast)[:len(gazes)] {
			own := plot
			own.Eyes.X, own.Eyes.Y, own.Eyes.Z = gazes[i][:1], gazes[i][1:2], gazes[i][2:3]
			if want := answer(t, own, balls, tableOf(names, gazes[i]), cast)[0]; !same(got, want) {
				t.Errorf("%+v: the gaze %v ends with %v, want %v", plot, gazes[i], got, want)
			}
		}
	})
}

func TestAStrayAgentOpensNoWall(t *testing.T) {
	ball := tableOf([]string{"x", "y", "z", "r"}, []float64{east, north, 0, 1})
	agents := tableOf([]string{"x", "y"}, []float64{east - 2, north}, []float64{east + 2, north}, []float64{east + 2, north + 50}, []float64{0, 0})
	pairs := answer(t, load.Plot{}, ball, agents, func(j *Job, w *World, sink Sink) error {
		crowd, err := j.ReadAgents(t.Context(), "rows", option.Sight{Range: new(99.0), Angle: 360})
		if err != nil {
			return err
		}
		return j.See(t.Context(), w, "rows", crowd, sink)
	})
	if len(pairs) != 4 || slices.ContainsFunc(pairs, func(p []float64) bool { return p[0] != 2 && p[1] != 2 }) {
		t.Errorf("got %v, want only the third to see and be seen", pairs)
	}
}
