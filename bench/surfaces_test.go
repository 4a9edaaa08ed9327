package bench_test

import (
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

func TestWhatIsAtAnEye(t *testing.T) {
	const side = 100
	centre := vec.New(50, 50, 10)
	sheet := func(s *soa.Scene, lift float64) {
		addQuad(s, centre.Plus(vec.New(-20, -20, lift)), vec.V{X: 40}, vec.V{Y: 40})
	}
	for _, c := range []struct {
		name string
		add  func(*soa.Scene)
		want float64
	}{
		{"on triangles", func(s *soa.Scene) { sheet(s, 0) }, 1},
		{"under triangles within the tolerance", func(s *soa.Scene) { sheet(s, side*traverse.Tolerance/4) }, 1},
		{"under triangles by 1e-5", func(s *soa.Scene) { sheet(s, side*1e-5) }, 0},
		{"on a disc", func(s *soa.Scene) { s.Discs.Add(centre.Vec(), up, 20) }, 1},
		{"under a disc by 1e-5", func(s *soa.Scene) { s.Discs.Add(xyz(50, 50, 10+side*1e-5), up, 20) }, 0},
		{"on a cylinder", func(s *soa.Scene) { s.Cones.AddCylinder(xyz(50, 50, 2), centre.Vec(), 20) }, 1},
		{"in a cylinder", func(s *soa.Scene) { s.Cones.AddCylinder(xyz(50, 50, 2), xyz(50, 50, 11), 20) }, 0},
		{"in a sphere", func(s *soa.Scene) { s.Ellipsoids.AddSphere(centre.Vec(), 8) }, 0},
		{"in a half-clear sphere", func(s *soa.Scene) { s.Ellipsoids.SetTransmit(s.Ellipsoids.AddSphere(centre.Vec(), 8), 0.5) }, 0.5},
		{"in a crown", func(s *soa.Scene) {
			s.Crowns.Add(soa.CrownRow{Profile: soa.Conical, X: 50, Y: 50, Base: 5, Top: 30, North: 9, East: 8, South: 7, West: 9})
		}, 0},
		{"under objects without area or volume", func(s *soa.Scene) {
			above := xyz(50, 50, 20)
			s.Triangles.Add(above, above, above)
			s.Triangles.Add(xyz(40, 50, 20), above, xyz(60, 50, 20))
			s.Ellipsoids.Add(above, xyz(9, 9, 0))
			s.Cones.AddCylinder(above, above, 9)
			s.Cones.AddCylinder(above, xyz(50, 50, 30), 0)
		}, 1},
	} {
		for place, corner := range map[string]vec.V{"at zero": {}, "on a map": mapCorner} {
			t.Run(c.name+" "+place, func(t *testing.T) {
				var scene soa.Scene
				c.add(&scene)
				box := cube(walls{}, corner, side)
				grid := build(t, shiftBy(corner).addCopy(new(soa.Scene), &scene), box, traverse.Options{})
				lattice := traverse.Map{West: corner.X + 47.5, North: corner.Y + 52.5, Step: 1, Cols: 5, Rows: 5, Height: centre.Z}
				eyesOver(box, lattice).expect(t, grid, sky.Join(sky.Hemisphere(64, sky.Openness), eachDirection(up)), c.want)
			})
		}
	}
}

func TestAnEyeOnATiltedLeafIsNotBlockedByIt(t *testing.T) {
	d := seeded(5)
	box := cube(walls{}, mapCorner, 100)
	for range 40 {
		centre, u, v := d.point(box, -0.1), d.direction().Times(0.1), d.direction().Times(0.1)
		var triangle, disc soa.Scene
		triangle.Triangles.Add(centre.Plus(u).Vec(), centre.Plus(v).Vec(), centre.Minus(u).Minus(v).Vec())
		disc.Discs.Add(centre.Vec(), u.Cross(v).Vec(), 0.2)
		onLeaf := eyesAt(centre.Vec(), centre.Plus(u.Times(0.4)).Vec())
		for _, scene := range []*soa.Scene{&triangle, &disc} {
			onLeaf.expect(t, build(t, scene, box, traverse.Options{}), sky.Hemisphere(32, sky.Openness), 1)
		}
	}
}

func TestOfTwoSurfacesAtOnePlaceTheLowerIndexCatchesTheLight(t *testing.T) {
	d := seeded(6)
	a, b, c := xyz(1, 1, 3), xyz(7, 1.5, 4), xyz(4, 7, 5.5)
	var scene soa.Scene
	scene.Triangles.Add(xyz(0, 0, 0), xyz(0.1, 0, 0), xyz(0, 0.1, 0))
	scene.Triangles.Add(c, b, a)
	scene.Triangles.Add(a, b, c)
	scene.Triangles.Add(b, c, a)
	box := cube(walls{}, vec.V{}, 8)
	for name, grid := range buildAll(t, &scene, box, 0) {
		for range 200 {
			from := d.point(box, -0.1)
			target := vec.V(a).Times(0.5).Plus(vec.V(b).Times(0.25)).Plus(vec.V(c).Times(0.25))
			gaze := traverse.Gaze{From: from.Vec(), Dir: target.Minus(from).Vec()}
			hits, _ := allHits(grid, gaze)
			if end := grid.First(gaze); end.Index != 1 || len(hits) != 3 || hits[0].Index != 1 || hits[1].Index != 2 {
				t.Fatalf("%s, gaze %+v: First names %d, and Walk meets %v; want 1, 2, 3", name, gaze, end.Index, hits)
			}
		}
	}
}

func TestGroundOnTheFloorBlocks(t *testing.T) {
	d := seeded(7)
	box := cube(walls{wrap, mirror, absorb}, vec.New(0, 0, -3), 8)
	var scene soa.Scene
	addQuad(&scene, vec.New(0, 0, -3), vec.V{X: 8}, vec.V{Y: 8})
	for name, grid := range buildAll(t, &scene, box, 0) {
		for range 200 {
			gaze := traverse.Gaze{From: d.point(box, -0.1).Vec(), Dir: xyz(d.between(-3, 3), d.between(-3, 3), -1)}
			if end := grid.First(gaze); end.Reason != traverse.Blocked {
				t.Fatalf("%s, gaze %+v: ended %+v", name, gaze, end)
			}
		}
	}
}
