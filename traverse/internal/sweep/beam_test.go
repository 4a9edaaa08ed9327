package sweep_test

import (
	"math"
	"testing"

	"github.com/gazegrid/gazegrid/traverse/internal/fixture"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
)

func TestABeamSortsEyesAsWalksWould(t *testing.T) {
	const eyes = 2000
	scenes, r := fixture.Scenes(), fixture.Seeded(1)
	for _, name := range []string{"leaves", "tiles", "stand"} {
		tree := fixture.Tree(t, scenes[name], fixture.Boxes()["endless"])
		single, beam := trace.NewSingle(tree), sweep.NewBeam()
		points, places, listed := make([]frame.Vec, eyes), make([]frame.Vec, eyes), make([]int32, eyes)
		for eye := range points {
			points[eye] = r.Point()
			places[eye], listed[eye] = tree.Place(points[eye]), int32(eye)
		}
		beam.SetEyes(tree.Geometry, places)
		heading, _ := frame.V(0.5, -0.3, 1).Unit()
		direction := sweep.NewDirection(tree.Frame, heading, 0, 0)
		result := beam.Sweep(t.Context(), &direction, listed, nil, true)

		light := make([]float64, eyes)
		for i, eye := range result.Sky {
			if light[eye] = 1; result.Depth != nil {
				light[eye] = math.Exp(-float64(result.Depth[i]) / kernel.DepthUnit)
			}
		}
		for _, eye := range result.Unsure {
			light[eye] = math.NaN()
		}
		if len(result.Lit) > 0 || len(result.Unsure) > eyes/50 {
			t.Errorf("%s: %d eyes are left lit and %d unsure", name, len(result.Lit), len(result.Unsure))
		}
		for eye, got := range light {
			single.Gaze = trace.Gaze{From: points[eye], Dir: heading}
			if want := single.Trace(trace.First).Transmittance; math.Abs(got-want) > 1e-4 {
				t.Errorf("%s: the eye at %v gets %g, and by a walk %g", name, points[eye], got, want)
			}
		}
		beam.Release()
	}
}

func TestOnlyDirectionsThatSurelyReachTheSkyAreSwept(t *testing.T) {
	for _, c := range []struct {
		box    string
		dir    frame.Vec
		sweeps bool
	}{
		{"open", frame.V(1, 0, 0.01), true},
		{"open", frame.V(1, 0, 0), false},
		{"endless", frame.V(1, 1, 1), true},
		{"endless", frame.V(1, 0, 0.01), false},
		{"closed", frame.V(0, 0, 1), false},
	} {
		heading, _ := c.dir.Unit()
		if d := sweep.NewDirection(frame.New(fixture.Boxes()[c.box], fixture.WallBudget), heading, 0, 0); d.Sweeps != c.sweeps {
			t.Errorf("%+v: Sweeps is %v", c, d.Sweeps)
		}
	}
}
