package polygon

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gazegrid/gazegrid/soa"
)

// checkCover cuts an anticlockwise ring from every start, both ways round and in each axis plane.
// Triangles that all wind as the ring does, and add up to its area, cover it exactly.
func checkCover(t rapid.TB, ring []point) {
	t.Helper()
	want := 0.0
	for i, p := range ring {
		want += turn(point{}, p, ring[(i+1)%len(ring)])
	}
	var cutter Cutter
	for start := range ring {
		turned, sign := slices.Concat(ring[start:], ring[:start]), 1.0
		if start%2 == 1 {
			slices.Reverse(turned)
			sign = -1
		}
		var vertices []soa.Vec
		back := map[soa.Vec]point{}
		for _, p := range turned {
			v := []soa.Vec{{X: p.u + 684760, Y: p.v + 5017770}, {Y: p.u, Z: p.v}, {X: p.u, Y: p.v / 2, Z: p.v}}[start%3]
			vertices, back[v] = append(vertices, v), p
		}
		count, got := 0, 0.0
		cutter.Cut(vertices, func(a, b, c soa.Vec) {
			area := sign * turn(back[a], back[b], back[c])
			if area < 0 {
				t.Fatalf("from corner %d: %v %v %v winds the wrong way", start, back[a], back[b], back[c])
			}
			count, got = count+1, got+area
		})
		if count != len(ring)-2 || got != want {
			t.Fatalf("from corner %d: %d triangles of area %g, want %d of %g", start, count, got/2, len(ring)-2, want/2)
		}
	}
}

func TestAwkwardPolygonsAreCovered(t *testing.T) {
	for name, ring := range map[string][]point{
		"dart":            {{0, 0}, {2, 1}, {4, 0}, {2, 4}},
		"L":               {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}},
		"corners in line": {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2}, {0, 2}},
		"doubled corner":  {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}},
		"hole":            {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}},
		"no area":         {{0, 0}, {1, 1}, {2, 2}, {3, 3}},
	} {
		t.Run(name, func(t *testing.T) { checkCover(t, ring) })
	}
}

func TestSkylinesAreCovered(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		heights := rapid.SliceOfN(rapid.IntRange(1, 4), 1, 12).Draw(t, "heights")
		ring := []point{{0, 0}, {float64(len(heights)), 0}}
		for i, h := range slices.Backward(heights) {
			ring = append(ring, point{float64(i + 1), float64(h)}, point{float64(i), float64(h)})
		}
		checkCover(t, ring)
	})
}

func TestStarsAreCovered(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		radii := rapid.SliceOfN(rapid.IntRange(100, 1000), 4, 40).Draw(t, "radii")
		var ring []point
		for i, r := range radii {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(radii)))
			ring = append(ring, point{math.Round(float64(r) * cos), math.Round(float64(r) * sin)})
		}
		checkCover(t, ring)
	})
}
