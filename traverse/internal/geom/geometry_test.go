package geom_test

import (
	"math"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/fixture"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

func TestWrappingKeepsEachTrianglesArea(t *testing.T) {
	wrap := boundary.Periodic(0, fixture.Side)
	scene := fixture.Seeded(1).Leaves(300, 20)
	g := fixture.Geometry(t, scene, boundary.Box{X: wrap, Y: wrap, Z: wrap, SlopeX: 0.3})
	areas := make([]float64, scene.Triangles.Len())
	for primitive, row := range g.Sets[0].Rows {
		c := shape.Corners(&g.Sets[0].Triangles[primitive])
		areas[row] += g.ToMetric(c[1].Sub(c[0])).Cross(g.ToMetric(c[2].Sub(c[0]))).Len() / (g.Metric * g.Metric)
	}
	for row, area := range areas {
		a, b, c := frame.Vec(scene.Triangles.A.At(row)), frame.Vec(scene.Triangles.B.At(row)), frame.Vec(scene.Triangles.C.At(row))
		if want := b.Sub(a).Cross(c.Sub(a)).Len(); math.Abs(area-want) > 1e-5 {
			t.Errorf("the pieces of row %d have twice an area of %g, want %g", row, area, want)
		}
	}
}

func TestASetsTreeCoversAndBoundsItsPrimitives(t *testing.T) {
	fixture.EachWorld(t, func(t *testing.T, scene *soa.Scene, box boundary.Box) {
		g := fixture.Geometry(t, scene, box)
		for _, set := range g.Sets {
			var reader geom.Reader
			var boxes kernel.Boxes
			next, root := int32(0), &set.Tree[0]
			for i := range set.Tree {
				n := &set.Tree[i]
				if n.First != next {
					t.Fatalf("node %d starts at %d, and the leaves before it end at %d", i, n.First, next)
				}
				if !n.Leaf() {
					continue
				}
				next += n.Count
				reader.Boxes(g.Frame, set, n, &boxes)
				for a := range 3 {
					low, high := slices.Min(boxes.Low[a][:n.Count]), slices.Max(boxes.High[a][:n.Count])
					if low < max(n.Low[a], root.Low[a]) || high > min(n.High[a], root.High[a]) {
						t.Fatalf("node %d has primitives from %g to %g on axis %d: %+v", i, low, high, a, *n)
					}
				}
			}
			if int(next) != len(set.Rows) {
				t.Errorf("the leaves hold %d of %d primitives", next, len(set.Rows))
			}
		}
	})
}

func TestClustersHoldEachPointOnceAndAreCompact(t *testing.T) {
	const most = 200
	f, r := frame.New(fixture.Boxes()["open"], 0), fixture.Seeded(1)
	places := make([]frame.Vec, 20_000)
	for i := range places {
		places[i] = f.Place(r.Point())
	}
	clusters, rows, err := geom.Cluster(t.Context(), f, 2, len(places), most, func(row int) (frame.Vec, bool) { return places[row], row%10 != 0 })
	if err != nil || len(rows) != len(places)/10 {
		t.Fatalf("%d points are left out; the error is %v", len(rows), err)
	}
	for _, cluster := range clusters {
		low, high := places[cluster[0]], places[cluster[0]]
		for _, row := range cluster {
			low, high = low.Min(places[row]), high.Max(places[row])
		}
		if len(cluster) > most || high.Sub(low).Most() > f.Half[0]*1.01 {
			t.Errorf("a cluster of %d reaches from %v to %v", len(cluster), low, high)
		}
		rows = append(rows, cluster...)
	}
	if slices.Sort(rows); len(rows) != len(places) || len(slices.Compact(rows)) != len(places) {
		t.Errorf("%d rows are listed for %d points", len(rows), len(places))
	}
}
