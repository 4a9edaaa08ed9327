package frame_test

import (
	"math"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/traverse/internal/fixture"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

func TestWorldUndoesPlace(t *testing.T) {
	r, corner := fixture.Seeded(1), frame.V(5e5, 5e6, 300)
	box := boundary.Box{
		X: boundary.Periodic(corner.X, corner.X+16), Y: boundary.Reflective(corner.Y, corner.Y+17), Z: boundary.Absorptive(corner.Z, corner.Z+19), SlopeX: 0.4,
	}
	f := frame.New(box, 0)
	for range 1000 {
		p := corner.Add(r.Point())
		p.Z += box.Floor(p.X, p.Y) - corner.Z
		if back := f.World(f.Place(p)); back.Sub(p).Len() > 1e-8 {
			t.Fatalf("%v comes back as %v", p, back)
		}
	}
}

// The images of the box and the path both come from the wall table, and must agree.
func TestAPathIsAStraightLineThroughTheTilings(t *testing.T) {
	const reach = 1e4 * fixture.Side
	r := fixture.Seeded(2)
	for kinds := range 8 {
		axis := func(a int) boundary.Axis {
			return boundary.Axis{Kind: [...]boundary.Kind{boundary.Wrap, boundary.Reflect}[kinds>>a&1], Max: fixture.Side}
		}
		f := frame.New(boundary.Box{X: axis(0), Y: axis(1), Z: axis(2)}, math.MaxInt)
		from, heading := r.Point(), r.Heading()
		var path frame.Path
		for more := path.Start(f, from, heading, reach*f.Metric); more; {
			more = path.Next(f)
		}
		got := f.World(path.At(path.Leave)).Triple()
		for a, straight := range from.Add(heading.Times(reach)).Triple() {
			lap := math.Floor(straight / fixture.Side)
			want := fixture.Side/2 + f.Tilings[a].Sign(int(lap))*(straight-(lap+0.5)*fixture.Side)
			if path.Fate != frame.Range || math.Abs(got[a]-want) > 1e-9 {
				t.Errorf("walls %03b: fate %d at %g on axis %d, want %g", kinds, path.Fate, got[a], a, want)
			}
		}
	}
}

func TestPathsEndWithTheirFate(t *testing.T) {
	for _, c := range []struct {
		box       string
		from, dir frame.Vec
		want      frame.Fate
	}{
		{"open", frame.V(1, 1, 1), frame.V(-1, 0, 0), frame.Side},
		{"open", frame.V(1, 1, 1), frame.V(-1, -1, -1), frame.Bottom},
		{"open", frame.V(1, 1, -5), frame.V(0, 0, 1), frame.Top},
		{"open", frame.V(1, 1, -5), frame.V(1, 0, 0), frame.Outside},
		{"endless", frame.V(1, 1, 1), frame.V(3, 2, 1), frame.Top},
		{"closed", frame.V(1, 1, 1), frame.V(3, 2, 1), frame.Trapped},
	} {
		f := frame.New(fixture.Boxes()[c.box], fixture.WallBudget)
		heading, _ := c.dir.Unit()
		var path frame.Path
		for more := path.Start(f, c.from, heading, math.Inf(1)); more; {
			more = path.Next(f)
		}
		if path.Fate != c.want {
			t.Errorf("%+v ends with the fate %d", c, path.Fate)
		}
	}
}
