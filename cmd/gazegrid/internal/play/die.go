package play

import (
	"context"
	"time"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/cull"
)

// vec is x, y and z.
type vec [3]float64

func (v vec) inSpace() soa.Vec { return soa.Vec{X: v[0], Y: v[1], Z: v[2]} }

// die is the mesh of the third view: a cube from -1 to 1 with bevelled edges and corners.
type die struct {
	Triangles [][3]vec `json:"triangles"`
	Pips      []pip    `json:"pips"`

	mesh    *cull.Mesh
	outline cull.Outline
}

// pip is a circle with two radii at right angles. It shows when its triangle does.
type pip struct {
	Centre   vec `json:"centre"`
	Across   vec `json:"across"`
	Along    vec `json:"along"`
	Triangle int `json:"triangle"`
}

func newDie(ctx context.Context) (*die, error) {
	const flat = 0.84 // how far a side reaches before its bevel
	d, signs := new(die), []float64{1, -1}
	for axis := range 3 {
		// at takes coordinates with this axis first, and keeps them right-handed.
		at := func(a, b, c float64) (v vec) {
			v[axis], v[(axis+1)%3], v[(axis+2)%3] = a, b, c
			return v
		}
		for i, s := range signs {
			const apart, radius = 0.46, 0.16
			for _, p := range pipsOf([]int{1 + axis, 6 - axis}[i]) {
				d.Pips = append(d.Pips, pip{at(s, apart*p[0], apart*p[1]), at(0, radius, 0), at(0, 0, radius), len(d.Triangles)})
			}
			d.addFace(s, at(s, -flat, -flat), at(s, flat, -flat), at(s, flat, flat), at(s, -flat, flat))
			for _, t := range signs {
				d.addFace(s*t, at(s, t*flat, -flat), at(s*flat, t, -flat), at(s*flat, t, flat), at(s, t*flat, flat))
			}
		}
	}
	for corner := range 8 {
		x, y, z := signs[corner&1], signs[corner>>1&1], signs[corner>>2]
		d.addFace(x*y*z, vec{x, y * flat, z * flat}, vec{x * flat, y, z * flat}, vec{x * flat, y * flat, z})
	}

	var triangles soa.Triangles
	for _, t := range d.Triangles {
		triangles.Add(t[0].inSpace(), t[1].inSpace(), t[2].inSpace())
	}
	var err error
	d.mesh, err = cull.NewMesh(ctx, &triangles)
	return d, err
}

// addFace adds a convex polygon. A mirrored one has a negative handedness, and is wound back.
func (d *die) addFace(handedness float64, corners ...vec) {
	for i := 2; i < len(corners); i++ {
		b, c := corners[i-1], corners[i]
		if handedness < 0 {
			b, c = c, b
		}
		d.Triangles = append(d.Triangles, [3]vec{corners[0], b, c})
	}
}

func pipsOf(number int) []point {
	pairs := []point{{-1, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, 0}, {1, 0}}
	return append(pairs[:number-number%2], make([]point, number%2)...)
}

type dieQuestion struct{ Eye vec }

type dieAnswer struct {
	Front   []int32 `json:"front"`
	Outline []edge  `json:"outline"`
	Seconds float64 `json:"seconds"`
}

type edge struct {
	Ends     [2]vec `json:"ends"`
	Triangle int    `json:"triangle"`
}

func (d *die) face(_ context.Context, q dieQuestion) (*dieAnswer, error) {
	start := time.Now()
	if err := d.mesh.Outline(cull.PointEye(q.Eye.inSpace(), cull.CounterClockwise), &d.outline); err != nil {
		return nil, err
	}
	a := &dieAnswer{Seconds: time.Since(start).Seconds(), Front: append([]int32{}, d.outline.Fronts...), Outline: []edge{}}
	for _, e := range d.outline.Edges {
		a.Outline = append(a.Outline, edge{[2]vec{{e.From.X, e.From.Y, e.From.Z}, {e.To.X, e.To.Y, e.To.Z}}, e.Face})
	}
	return a, nil
}
