package naive

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
)

// terrainCell is the ground under one cell of a smooth field. It is not convex.
type terrainCell struct {
	low, high vec.V
	heights   [3][3]float64 // at its centre and those around it, from the south-west
}

func (w *World) addTerrain(f *soa.HeightField, i int, outline cuboid, o *object) {
	c := terrainCell{low: outline.low, high: outline.high}
	for k := range 9 {
		c.heights[k%3][k/3] = f.Vertex(i%f.Cols+k%3-1, i/f.Cols+1-k/3) - w.room.origin.Z
	}
	first, last := w.room.images(outline.bounds())
	for i := first[0]; i <= last[0]; i++ {
		for j := first[1]; j <= last[1]; j++ {
			image := [3]int{i, j, 0}
			w.terrains = append(w.terrains, placed[terrainCell]{c, w.room.shift(image), image, o})
		}
	}
}

// clearance weighs each centre by a tent.
func (c *terrainCell) clearance(p vec.V) float64 {
	u, v := (p.X-c.low.X)/(c.high.X-c.low.X)+0.5, (p.Y-c.low.Y)/(c.high.Y-c.low.Y)+0.5
	for k := range 9 {
		p.Z -= c.heights[k%3][k/3] * max(1-math.Abs(u-float64(k%3)), 0) * max(1-math.Abs(v-float64(k/3)), 0)
	}
	return p.Z
}

func (c *terrainCell) covers(p vec.V, margin float64) bool {
	return p.X >= c.low.X-margin && p.X < c.high.X+margin && p.Y >= c.low.Y-margin && p.Y < c.high.Y+margin
}

// chord returns the first and the last distance, from one to another, at which a ray is in the ground.
func (c *terrainCell) chord(from, dir vec.V, near, far float64) (in, out float64) {
	at := func(t float64) vec.V { return from.Plus(dir.Times(t)) }
	within := func(cuts []float64) []float64 {
		return slices.Sorted(slices.Values(slices.DeleteFunc(cuts, func(t float64) bool { return !(t >= near && t <= far) })))
	}
	cuts := []float64{near, far}
	for _, p := range []vec.V{c.low, c.low.Plus(c.high).Times(0.5), c.high} {
		cuts = append(cuts, (p.X-from.X)/dir.X, (p.Y-from.Y)/dir.Y)
	}
	cuts = within(cuts)
	for i, end := range cuts[min(1, len(cuts)):] {
		// Between two of those planes the clearance is a parabola, which three points settle.
		middle, half := (cuts[i]+end)/2, (end-cuts[i])/2
		first, second, third := c.clearance(at(cuts[i])), c.clearance(at(middle)), c.clearance(at(end))
		for _, root := range (quadratic{(first+third)/2 - second, (third - first) / 2, second}).equals(quadratic{}) {
			cuts = append(cuts, middle+half*root)
		}
	}
	cuts = within(cuts)
	in, out = math.Inf(1), math.Inf(-1)
	for i := 1; i < len(cuts); i++ {
		if p := at((cuts[i-1] + cuts[i]) / 2); cuts[i-1] < cuts[i] && c.covers(p, 0) && c.clearance(p) < 0 {
			in, out = min(in, cuts[i-1]), cuts[i]
		}
	}
	return in, out
}

// testTerrain lifts an eye that is on terrain to a quarter of the tolerance above it.
func (t *tracer) testTerrain(l *leg) {
	for _, c := range t.terrains {
		eye := l.from.Minus(c.shift)
		if sunk := -c.form.clearance(eye); l.start == 0 && c.form.covers(eye, t.Tolerance) && sunk <= t.Tolerance && c.layers&t.gaze.Layers != 0 {
			t.lift = max(t.lift, sunk+t.Tolerance/4)
		}
	}
	for _, c := range t.terrains {
		from := l.from.Minus(c.shift).Plus(vec.New(0, 0, t.lift))
		in, out := c.form.chord(from, l.dir, max(t.gaze.Near-l.start, 0), l.length)
		end := from.Plus(l.dir.Times(l.length))
		if lands := l.dir.Z < 0 && c.form.covers(end, 0) && math.Abs(c.form.clearance(end)) < t.Tolerance/8; lands && in > out && l.length > t.epsilon {
			in, out = l.length, l.length
		}
		if in <= out && l.start+out >= t.gaze.Near {
			t.add(l, c.object, c.image, l.start+in, l.start+out)
		}
	}
}
