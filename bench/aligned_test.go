package bench_test

import (
	"math"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// Round numbers put gazes in the planes of seams and walls, where random ones never go.
func TestGazesThatLineUpWithSeamsAndWalls(t *testing.T) {
	leafy := func(path float64) float64 { return math.Exp(-0.25 * path) }
	ball := func(y float64) func(*soa.Scene) {
		return func(s *soa.Scene) { s.Ellipsoids.SetLAD(s.Ellipsoids.AddSphere(xyz(5, y, 5), 3), 0.5) }
	}
	crown := func(profile soa.Profile) func(*soa.Scene) {
		row := soa.CrownRow{Profile: profile, X: 5, Y: 5, Base: 2, Widest: 4, Top: 8, North: 2, East: 3, South: 1, West: 2}
		return func(s *soa.Scene) { s.Crowns.SetLAD(s.Crowns.Add(row), 0.5) }
	}
	for _, c := range []struct {
		name     string
		sides    boundary.Kind
		fill     func(*soa.Scene)
		eye, dir soa.Vec
		want     float64
	}{
		{"on the ground beside a trunk", wrap, func(s *soa.Scene) {
			s.Triangles.Add(xyz(0, 0, 0), xyz(10, 0, 0), xyz(10, 10, 0))
			s.Triangles.Add(xyz(0, 0, 0), xyz(10, 10, 0), xyz(0, 10, 0))
			s.Cones.AddCylinder(xyz(5, 5, 0), xyz(5, 5, 2), 0.2)
			ball(5)(s)
		}, xyz(6, 5, 0), up, leafy(2 * math.Sqrt(8))},
		{"up the stem of a cone", absorb, crown(soa.Conical), xyz(5, 5, 0), up, leafy(6)},
		{"up the stem of an ellipsoid", absorb, crown(soa.Ellipsoidal), xyz(5, 5, 0), up, leafy(6)},
		{"up a seam", absorb, crown(soa.Paraboloidal), xyz(5, 6, 0), up, leafy(4.5)},
		{"a little flatter than a cone's side", absorb, func(s *soa.Scene) { s.Cones.Add(xyz(6, 7, 2), xyz(6, 7, 4), 2, 0) },
			xyz(4.5137, 4.4709, 0), xyz(1, 1, 1), 0},
		{"a hedge that ends in a mirror", mirror, func(s *soa.Scene) { s.Cones.SetLAD(s.Cones.AddCylinder(xyz(5, 7, 5), xyz(5, 10, 5), 2), 0.5) },
			xyz(5, 5.1, 0), xyz(0, 1, 1), leafy(4 * math.Sqrt2)},
		{"a pane in a mirror", mirror, func(s *soa.Scene) {
			s.Triangles.SetTransmit(s.Triangles.Add(xyz(0, 10, 0), xyz(10, 10, 0), xyz(5, 10, 10)), 0.5)
		}, xyz(5.3, 5.1, 0), xyz(0, 1, 1), 0.5},
		{"a disc in a mirror", mirror, func(s *soa.Scene) { s.Discs.SetTransmit(s.Discs.Add(xyz(5, 10, 5), xyz(0, 1, 0), 2), 0.5) },
			xyz(5.3, 5.1, 0), xyz(0, 1, 1), 0.5},
		{"along a low wall", absorb, ball(0), xyz(4, 0, 0), up, leafy(2 * math.Sqrt(8))},
		{"along a high wall", absorb, ball(10), xyz(4, 10, 0), up, leafy(2 * math.Sqrt(8))},
		{"along a low mirror", mirror, ball(0), xyz(4, 0, 0), up, leafy(2 * math.Sqrt(8))},
		{"along a high mirror", mirror, ball(10), xyz(4, 10, 0), up, leafy(2 * math.Sqrt(8))},
	} {
		t.Run(c.name, func(t *testing.T) {
			var scene soa.Scene
			c.fill(&scene)
			side := boundary.Axis{Kind: c.sides, Max: 10}
			box := boundary.Box{X: side, Y: side, Z: boundary.Absorptive(0, 10)}
			row := eyesOver(box, traverse.Map{West: c.eye.X - 4.5, North: c.eye.Y + 0.5, Step: 1, Cols: 9, Rows: 1})
			for way, light := range row.everyWay(t, build(t, &scene, box, traverse.Options{}), eachDirection(c.dir), traverse.Watch{}) {
				if got := light.Readings[0][4]; !near(got, c.want, sharePrecision) {
					t.Errorf("%s reads %v, want %v", way, got, c.want)
				}
			}
		})
	}
}

func TestAGazeMeetsClearLeavesOnThousandsOfLaps(t *testing.T) {
	var scene soa.Scene
	scene.Discs.SetTransmit(scene.Discs.Add(xyz(5, 5, 5), xyz(1, 0, 0), 1), 0.999)
	scene.Ellipsoids.SetLAD(scene.Ellipsoids.AddSphere(xyz(0, 5, 5), 1), 0.001)
	side := boundary.Periodic(0, 10)
	grid := build(t, &scene, boundary.Box{X: side, Y: side, Z: side}, traverse.Options{})
	end := grid.First(traverse.Gaze{From: xyz(2, 5, 5), Dir: xyz(1, 0, 0), Range: 20_000})
	if want := math.Pow(0.999, 2000) * math.Exp(-2); !near(end.Transmittance, want, 1e-9) {
		t.Errorf("got %v, want %v", end.Transmittance, want)
	}
}
