package cull

import (
	"maps"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
)

// die returns a cube from -1 to 1, counter-clockwise from outside.
func die() *soa.Triangles {
	var t soa.Triangles
	for axis := range 3 {
		for _, end := range []float64{-1, 1} {
			at := func(u, v float64) soa.Vec {
				p := []float64{end, end * u, v, end, end * u}[axis:]
				return soa.Vec{X: p[0], Y: p[1], Z: p[2]}
			}
			t.Add(at(-1, -1), at(1, -1), at(1, 1))
			t.Add(at(-1, -1), at(1, 1), at(-1, 1))
		}
	}
	return &t
}

// globe returns a unit sphere, counter-clockwise from outside. Half of the triangles at its poles
// have two corners at one place.
func globe(rings int) *soa.Triangles {
	at := func(ring, meridian int) soa.Vec {
		z := 2*float64(ring)/float64(rings) - 1
		sin, cos := math.Sincos(2 * math.Pi * float64(meridian%rings) / float64(rings))
		return soa.Vec{X: cos * math.Sqrt(1-z*z), Y: sin * math.Sqrt(1-z*z), Z: z}
	}
	var t soa.Triangles
	for i := range rings {
		for j := range rings {
			t.Add(at(i, j), at(i, j+1), at(i+1, j+1))
			t.Add(at(i, j), at(i+1, j+1), at(i+1, j))
		}
	}
	return &t
}

func newMesh(t testing.TB, triangles *soa.Triangles) *Mesh {
	t.Helper()
	mesh, err := NewMesh(t.Context(), triangles)
	if err != nil {
		t.Fatal(err)
	}
	return mesh
}

func trace(t testing.TB, mesh *Mesh, eye Eye, outline *Outline) *Outline {
	if err := mesh.Outline(eye, outline); err != nil {
		t.Error(err)
	}
	return outline
}

func TestOutlineOfADie(t *testing.T) {
	triangles := die()
	mesh := newMesh(t, triangles)
	clear(triangles.A.X) // the mesh has its own copy
	for name, c := range map[string]struct {
		eye          Eye
		faces, edges int
	}{
		"face on":             {PointEye(soa.Vec{Z: 5}, CounterClockwise), 2, 4},
		"corner on":           {PointEye(soa.Vec{X: 5, Y: 5, Z: 5}, CounterClockwise), 6, 6},
		"one face edge-on":    {PointEye(soa.Vec{X: 1, Z: 5}, CounterClockwise), 2, 4},
		"a hair beyond it":    {PointEye(soa.Vec{X: 1 + 0x1p-52, Z: 5}, CounterClockwise), 4, 6},
		"from within":         {PointEye(soa.Vec{}, CounterClockwise), 0, 0},
		"clockwise":           {PointEye(soa.Vec{Z: 5}, Clockwise), 10, 4},
		"parallel to an axis": {ParallelEye(soa.Vec{Y: 1}, CounterClockwise), 2, 4},
		"a hair off the axis": {ParallelEye(soa.Vec{X: 5e-324, Y: 1}, CounterClockwise), 4, 6},
	} {
		if got := trace(t, mesh, c.eye, &Outline{}); len(got.Fronts) != c.faces || len(got.Edges) != c.edges {
			t.Errorf("%s: %d faces and %d edges, want %d and %d", name, len(got.Fronts), len(got.Edges), c.faces, c.edges)
		}
	}
}

// searchOutline compares every edge with every other.
func searchOutline(t *soa.Triangles, eye Eye) (fronts []int32, outline map[Edge]int) {
	var sides []Edge
	for row := range t.Len() {
		a, b, c := t.A.At(row), t.B.At(row), t.C.At(row)
		if eye.IsFront(a, b, c) {
			fronts = append(fronts, int32(row))
		}
		if a != b && b != c && c != a {
			sides = append(sides, Edge{a, b, row}, Edge{b, c, row}, Edge{c, a, row})
		}
	}
	outline = map[Edge]int{}
	for _, e := range sides {
		sharers := map[bool][]Edge{}
		for _, f := range sides {
			if e.From == f.From && e.To == f.To || e.From == f.To && e.To == f.From {
				isFront := slices.Contains(fronts, int32(f.Face))
				sharers[isFront] = append(sharers[isFront], f)
			}
		}
		if front, back := sharers[true], sharers[false]; len(front) == 1 || len(front) > 1 && len(back) > 0 {
			outline[front[0]] = 1
		}
	}
	return fronts, outline
}

// inGeneralPosition reports whether no three points are near one line. Otherwise they may be welded or
// joined, of which the search knows nothing, and which the tests of seams cover.
func inGeneralPosition(points []soa.Vec) bool {
	largest := 0.0
	for _, p := range points {
		largest = max(largest, math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z))
	}
	from := func(a, b soa.Vec) point {
		return point{b.X/largest - a.X/largest, b.Y/largest - a.Y/largest, b.Z/largest - a.Z/largest}
	}
	for i, a := range points {
		for j, b := range points[:i] {
			for _, c := range points[:j] {
				u, v := from(a, b), from(a, c)
				if !(math.Abs(u[0]*v[1]-u[1]*v[0])+math.Abs(u[1]*v[2]-u[2]*v[1])+math.Abs(u[2]*v[0]-u[0]*v[2]) > 1e-4) {
					return false
				}
			}
		}
	}
	return true
}

// Triangles thrown over a few vertices give borders, fans, repeats, slivers and zeros of both signs.
func TestOutlineEqualsASearch(t *testing.T) {
	var outline Outline
	forHardCases(t, 120, func(t *testing.T, s source) int {
		vertices := []soa.Vec{{}, {X: math.Copysign(0, -1)}, s.vec(), s.vec(), s.vec(), s.vec(), s.vec()}
		pick := func() soa.Vec { return vertices[s.IntN(len(vertices))] }
		var triangles soa.Triangles
		for range s.IntN(30) {
			triangles.Add(pick(), pick(), pick())
		}
		eye, _, _ := s.eye()
		got := map[Edge]int{}
		for _, edge := range trace(t, newMesh(t, &triangles), eye, &outline).Edges {
			got[edge]++
		}
		fronts, want := searchOutline(&triangles, eye)
		if !slices.Equal(outline.Fronts, fronts) || inGeneralPosition(vertices[1:]) && !maps.Equal(got, want) {
			t.Fatalf("%v from %+v: got %v and %v, want %v and %v", triangles, eye, outline.Fronts, got, fronts, want)
		}
		return len(got)
	})
}

func TestOutlineOfAGlobeIsOneLoop(t *testing.T) {
	mesh := newMesh(t, globe(24))
	var eyes sync.WaitGroup
	for _, at := range []soa.Vec{{Z: 3}, {X: 2, Y: 1, Z: -4}, {X: 9, Y: 0.1}} {
		eyes.Go(func() {
			edges := trace(t, mesh, PointEye(at, CounterClockwise), &Outline{}).Edges
			next := map[soa.Vec]soa.Vec{}
			for _, edge := range edges {
				next[edge.From] = edge.To
			}
			steps := 1
			for p := edges[0].To; p != edges[0].From && steps <= len(edges); p = next[p] {
				steps++
			}
			if steps != len(edges) {
				t.Errorf("from %v, %d edges make a loop of %d", at, len(edges), steps)
			}
		})
	}
	eyes.Wait()
}

func TestSteadyOutlineAllocatesNothing(t *testing.T) {
	mesh, eye := newMesh(t, globe(24)), ParallelEye(soa.Vec{X: 1}, Clockwise)
	var outline Outline
	if n := testing.AllocsPerRun(3, func() { trace(t, mesh, eye, &outline) }); n != 0 || len(outline.Edges) == 0 {
		t.Errorf("%v allocations for %d edges", n, len(outline.Edges))
	}
}
