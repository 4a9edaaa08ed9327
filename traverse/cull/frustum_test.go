package cull_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/cull"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// A rig is a camera with its axes.
type rig struct {
	cull.Camera
	right, up, ahead frame.Vec
}

func randomRig(rng *rand.Rand, at soa.Vec) (r rig) {
	x, y, z := soa.Rotation{W: rng.NormFloat64(), X: rng.NormFloat64(), Y: rng.NormFloat64(), Z: rng.NormFloat64()}.Axes()
	r.right, r.up, r.ahead = frame.Vec(x), frame.Vec(y), frame.Vec(z).Times(-1)
	r.Camera = cull.Camera{
		At: at, Ahead: soa.Vec(r.ahead.Times(3)), Up: soa.Vec(r.up.Add(r.ahead)),
		Angle: 10 + 160*rng.Float64(), Aspect: 0.5 + 2*rng.Float64(), Near: 0.5, Far: []float64{100, 0}[rng.IntN(2)],
	}
	return r
}

// point is at a depth, and at so many halves of the picture from its middle.
func (r rig) point(x, y, depth float64) frame.Vec {
	half := depth * math.Tan(r.Angle*math.Pi/360)
	return frame.Vec(r.At).Add(r.ahead.Times(depth).Add(r.right.Times(x * half * r.Aspect)).Add(r.up.Times(y * half)))
}

// matrix maps the near plane to one z over w, and the far plane to another.
func (r rig) matrix(near, far float64) (m [16]float64) {
	focal, perFar := 1/math.Tan(r.Angle*math.Pi/360), 0.0
	if r.Far > 0 {
		perFar = 1 / r.Far
	}
	constant := (near - far) / (1/r.Near - perFar)
	for i, row := range [...]frame.Vec{r.right.Times(focal / r.Aspect), r.up.Times(focal), r.ahead.Times(far - constant*perFar), r.ahead} {
		m[i], m[4+i], m[8+i], m[12+i] = row.X, row.Y, row.Z, -row.Dot(frame.Vec(r.At))
	}
	m[14] += constant
	return m
}

func TestAFrustumKeepsWhatTouchesItAndDropsWhatIsClearOfAPlane(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 200 {
		r := randomRig(rng, soa.Vec{X: 5e5 * float64(trial%2), Y: 5e6 * float64(trial%2), Z: 7})
		var centres, low, high soa.Vecs
		var radii []float64
		var want []int32
		for row := range 203 {
			// A point on a face of the frustum, or as far again outside it; and a shape that just holds the point.
			place, outside := [3]float64{2*rng.Float64() - 1, 2*rng.Float64() - 1, 1 + 90*rng.Float64()}, rng.IntN(2)
			face := rng.IntN(5 + int(r.Far)/100)
			place[face/2] = [...][2]float64{{-1, -2}, {1, 2}, {-1, -2}, {1, 2}, {0.5, 0.25}, {100, 200}}[face][outside]
			at, size := r.point(place[0], place[1], place[2]), 0.001*rng.Float64()*float64(row%2)
			reach, _ := frame.V(rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()).Unit()
			centre := at.Add(reach.Times(size))
			centres.Add(soa.Vec(centre))
			low.Add(soa.Vec(at.Min(centre)))
			high.Add(soa.Vec(at.Max(centre)))
			if radii = append(radii, size); outside == 0 {
				want = append(want, int32(row))
			}
		}
		frusta := map[string]func() (cull.Frustum, error){
			"camera":   r.Frustum,
			"OpenGL":   func() (cull.Frustum, error) { return cull.FrustumOf(r.matrix(-1, 1), cull.MinusOneToOne) },
			"Direct3D": func() (cull.Frustum, error) { return cull.FrustumOf(r.matrix(0, 1), cull.ZeroToOne) },
			"reversed": func() (cull.Frustum, error) { return cull.FrustumOf(r.matrix(1, 0), cull.ZeroToOne) },
		}
		for name, create := range frusta {
			f, err := create()
			if err != nil {
				t.Fatal(name, err)
			}
			spheres, _ := f.SelectSpheres(nil, centres, radii)
			boxes, _ := f.SelectBoxes(nil, low, high)
			if !slices.Equal(spheres, want) || !slices.Equal(boxes, want) {
				t.Fatalf("%s, %+v keeps\nspheres %v\n  boxes %v\n   want %v", name, r.Camera, spheres, boxes, want)
			}
			for row, radius := range radii {
				if kept := slices.Contains(want, int32(row)); f.KeepsSphere(centres.At(row), radius) != kept || f.KeepsBox(low.At(row), high.At(row)) != kept {
					t.Fatalf("%s: row %d alone differs from the batch", name, row)
				}
			}
		}
	}
}

func TestAFrustumRefusesBadInput(t *testing.T) {
	good := cull.Camera{Ahead: soa.Vec{X: 1}, Angle: 60}
	for _, spoil := range []func(*cull.Camera){
		func(c *cull.Camera) { c.At.X = math.NaN() }, func(c *cull.Camera) { c.Ahead = soa.Vec{Z: -1} }, func(c *cull.Camera) { c.Angle = 180 },
		func(c *cull.Camera) { c.Aspect = -1 }, func(c *cull.Camera) { c.Near, c.Far = 2, 1 },
	} {
		c := good
		spoil(&c)
		if _, err := c.Frustum(); err == nil {
			t.Errorf("%+v has a frustum", c)
		}
	}
	if _, err := cull.FrustumOf([16]float64{}, cull.ZeroToOne); err == nil {
		t.Error("a matrix of zeros has a frustum")
	}
	f, _ := good.Frustum()
	behind := func() soa.Vecs {
		return soa.Vecs{X: slices.Repeat([]float64{-9}, 20), Y: make([]float64, 20), Z: make([]float64, 20)}
	}
	for _, bad := range []float64{math.NaN(), math.Inf(1), -1} {
		radii, high := make([]float64, 20), behind()
		radii[5], high.Y[5] = bad, bad
		_, spheres := f.SelectSpheres(nil, behind(), radii)
		_, boxes := f.SelectBoxes(nil, behind(), high)
		for _, err := range []error{spheres, boxes} {
			if err == nil || !strings.Contains(err.Error(), "row 5") {
				t.Errorf("%v gives the error %v", bad, err)
			}
		}
	}
	rows, centres, radii := make([]int32, 0, 20), behind(), make([]float64, 20)
	if _, err := new(cull.Frustum).SelectSpheres(rows, centres, radii); err == nil {
		t.Error("the zero frustum selects")
	}
	if n := testing.AllocsPerRun(10, func() { _, _ = f.SelectSpheres(rows, centres, radii) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
