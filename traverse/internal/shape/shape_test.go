package shape_test

import (
	"math"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/fixture"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

func lineIn(f *frame.Frame, from, dir frame.Vec) *frame.Line {
	var path frame.Path
	heading, _ := dir.Unit()
	path.Start(f, from, heading, math.Inf(1))
	return &path.Line
}

func TestALineThroughAFanOfTrianglesCrossesJustOne(t *testing.T) {
	const unit = 1 << 25 // a length of 1 in the box
	f := frame.New(fixture.Boxes()["open"], 0)
	rim := [][3]int32{{unit, 0, 0}, {unit, unit, 0}, {0, unit, 0}, {-unit, 0, 0}, {0, -unit, 0}}
	hub := f.World(frame.Vec{})
	for _, target := range []frame.Vec{{}, {X: 0.25}, {X: 0.25, Y: 0.25}, {Y: -0.25}} {
		for i := range 5 * 5 * 2 {
			dir := frame.V(float64(i%5-2), float64(i/5%5-2), float64(i/25*2-1))
			var shear shape.Shear
			shear.Aim(lineIn(f, hub.Add(target).Sub(dir), dir))
			hits := 0
			for k, corner := range rim {
				if distance, ok := shear.Intersect(&shape.Triangle{{}, corner, rim[(k+1)%len(rim)]}); ok && math.Abs(distance/f.Metric-dir.Len()) < 1e-9 {
					hits++
				}
			}
			if hits != 1 {
				t.Errorf("a line along %v through %v crosses %d triangles", dir, target, hits)
			}
		}
	}
}

func solids() map[string]struct {
	pieces []shape.Piece
	volume float64
} {
	back, forth := frame.Triple{10, 20, 5}, frame.Triple{30, 20, 25}
	cylinder := math.Pi * 20 * 20 * 30
	upright := func(p soa.Profile) []shape.Piece { return shape.Upright(nil, p, back, forth) }
	return map[string]struct {
		pieces []shape.Piece
		volume float64
	}{
		"ellipsoidal": {upright(soa.Ellipsoidal), cylinder * 2 / 3},
		"cylindrical": {upright(soa.Cylindrical), cylinder},
		"frustum":     {shape.Cone(nil, frame.V(20, 10, -20), 20, 10), cylinder * 7 / 12},
	}
}

func TestChordsAddUpToTheVolumeAndLieWithinTheBounds(t *testing.T) {
	const steps, width = 300, 120.0
	f, r := frame.New(fixture.Boxes()["open"], 0), fixture.Seeded(1)
	for name, c := range solids() {
		solid, heading, volume := shape.NewSolid(frame.Vec{}, c.pieces), r.Heading(), 0.0
		u, v := heading.Across()
		low, high := solid.Span(heading)
		for i := range steps * steps {
			offset := u.Times(float64(i%steps)/steps - 0.5).Add(v.Times(float64(i/steps)/steps - 0.5)).Times(width)
			enter, leave, ok := solid.Chord(f, &frame.Line{From: f.ToUnits(offset).Triple(), Heading: heading.Triple()})
			if !ok {
				continue
			}
			volume += (leave - enter) * width * width / (steps * steps)
			if enter < low-1e-9 || leave > high+1e-9 {
				t.Fatalf("%s: a chord from %g to %g is outside the span from %g to %g", name, enter, leave, low, high)
			}
		}
		if math.Abs(volume/c.volume-1) > 1e-3 {
			t.Errorf("%s: the volume is %g, want %g", name, volume, c.volume)
		}
	}
}

func TestABoundHoldsItsPiece(t *testing.T) {
	r := fixture.Seeded(2)
	for name, c := range solids() {
		for _, piece := range c.pieces {
			bound := piece.Bound(0.01)
			for range 2000 {
				offset, heading := r.Heading().Times(30*r.Float64()), r.Heading()
				enter, leave := piece.Chord(offset, heading)
				if in, out := bound.Chord(offset, heading); enter < leave && !(in < enter && out > leave) {
					t.Fatalf("%s: the piece has a chord from %g to %g, and its bound from %g to %g", name, enter, leave, in, out)
				}
			}
		}
	}
}
