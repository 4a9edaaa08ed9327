package study

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sight"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

func TestBandsHoldEveryEyeOnceInOrder(t *testing.T) {
	whole := traverse.Map{West: -3, North: 40, Step: 0.5, Cols: 7, Rows: 23}
	for _, eyes := range []int{1, 7, 30, 161, 1000} {
		next := 0
		for first, band := range bandsOf(eyes, whole) {
			for i := range band.Len() {
				if got, want := band.Eye(boundary.Box{}, i), whole.Eye(boundary.Box{}, next); got != want || first+i != next {
					t.Fatalf("bands of %d: eye %d is number %d at %v, want %v", eyes, next, first+i, got, want)
				}
				next++
			}
		}
		if next != whole.Len() {
			t.Errorf("bands of %d hold %d eyes, want %d", eyes, next, whole.Len())
		}
	}
}

// floatingBall is a ball of radius 1 at height 5.
func floatingBall(t *testing.T, plot load.Plot) *World {
	t.Helper()
	var ball load.Table
	for name, value := range map[string]float64{"x": 0, "y": 0, "z": 5, "r": 1} {
		ball = append(ball, load.Column{Name: name, Numbers: []float64{value}})
	}
	j := quietJob()
	j.Tables = map[string]load.Table{"ball": ball}
	world, err := j.ReadWorld(t.Context(), []string{"ball"}, load.Options{Plot: plot}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func quietJob() *Job { return NewJob(0, func(float64) {}, func(string) {}) }

func TestFittedWallsMoveOutForEyes(t *testing.T) {
	eyes := traverse.Eyes{Anywhere: true, At: soa.Vecs{X: []float64{0, -9}, Y: []float64{0, 7}, Z: []float64{0, 30}}}
	for _, plot := range []load.Plot{{}, {SlopeX: 0.3, SlopeY: -0.2}, {Bounds: []float64{-10, -10, 10, 10}}} {
		world := floatingBall(t, plot)
		grid, err := quietJob().gridIn(t.Context(), world, world.around(eyes.At))
		if err != nil {
			t.Fatal(err)
		}
		zenith := &sky.Sky{Dirs: soa.Vecs{X: []float64{0}, Y: []float64{0}, Z: []float64{1}}, Weightings: []sky.Weighting{{Weights: []float64{1}}}}
		light, err := grid.SkyWatch(t.Context(), &eyes, zenith, traverse.Watch{})
		if err != nil || light.Readings[0][0] != 0 || light.Readings[0][1] != 1 {
			t.Errorf("%+v: got %+v, %v; want shade and then sun", plot, light, err)
		}
	}
}

func TestGivenAndRepeatingWallsStay(t *testing.T) {
	far := soa.Vecs{X: []float64{50, math.NaN()}, Y: []float64{50, 0}, Z: []float64{5, math.Inf(1)}}
	for _, plot := range []load.Plot{{Bounds: []float64{-2, -2, 2, 2}}, {Walls: [3]boundary.Kind{boundary.Wrap, boundary.Reflect}}} {
		world := floatingBall(t, plot)
		first, err := quietJob().Grid(t.Context(), world)
		if again, _ := quietJob().gridIn(t.Context(), world, world.around(far)); err != nil || again != first {
			t.Errorf("%+v: the grid was built again, or failed: %v", plot, err)
		}
	}
}

func TestManyPairsComeInTurnsAndAreTheSame(t *testing.T) {
	var agents sight.Agents
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 400 {
		spread := []float64{100, 3}[i/100%2]
		agents.At.X, agents.At.Y = append(agents.At.X, spread*random.Float64()), append(agents.At.Y, spread*random.Float64())
	}
	listed := func(limit int) (pairs [][3]float64, most int) {
		opts := sight.Options{Box: boundary.Box{X: boundary.Periodic(0, 100)}, Range: 9, Distances: true, MaxPairs: limit}
		err := quietJob().findInTurns(t.Context(), "crowd", &agents, opts, func(rows Rows) error {
			for row := range rows.Len {
				c := rows.Columns
				pairs = append(pairs, [3]float64{float64(c[0].Int(row)), float64(c[1].Int(row)), c[2].Number(row)})
			}
			most = max(most, rows.Len)
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		return pairs, most
	}
	want, _ := listed(0)
	if got, most := listed(1000); !slices.Equal(got, want) || most > 1000 || len(want) < 30000 {
		t.Errorf("%d pairs were held at once, and the tables have %d and %d", most, len(got), len(want))
	}
}

func TestWorkersAreCapped(t *testing.T) {
	if got := NewJob(65535, nil, nil).Stats.Workers; got != 16*runtime.NumCPU() {
		t.Errorf("got %d", got)
	}
}
