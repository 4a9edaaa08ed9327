package load

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
)

const mostPatches = 1 << 26

// Patched returns the scene with its triangles cut until no side is longer than a size, also in placings.
// Patches keep their labels, matter and order, and a watertight mesh stays so. All else is shared with
// the scene. It is an error to make more than 2²⁶.
func (s *Scene) Patched(ctx context.Context, size float64) (*Scene, error) {
	if !(size > 0) {
		return nil, fmt.Errorf("the size of a patch is %g; it must be positive", size)
	}
	scales := make([]float64, len(s.prototypes))
	for row := range s.Placings.Len() {
		number := s.Placings.Prototype[row]
		scales[number] = max(scales[number], s.scaleOf(row))
	}
	c := cutter{size: size}
	patched, err := c.cutScene(ctx, s, 1)
	if err != nil {
		return nil, err
	}
	patched.prototypes, patched.Prototypes = nil, nil
	for number, prototype := range s.prototypes {
		if prototype, err = c.cutScene(ctx, prototype, scales[number]); err != nil {
			return nil, err
		}
		patched.prototypes, patched.Prototypes = append(patched.prototypes, prototype), append(patched.Prototypes, &prototype.Scene)
	}
	return patched, nil
}

// CutFrom returns the row that a triangle of a [Scene.Patched] was cut from. In any other scene that is its own.
func (s *Scene) CutFrom(row int) int {
	if s.firstPatch == nil {
		return row
	}
	after, _ := slices.BinarySearch(s.firstPatch, row+1)
	return after - 1
}

type cutter struct {
	size    float64
	patches int // in all parts so far
}

func (c *cutter) cutScene(ctx context.Context, s *Scene, scale float64) (*Scene, error) {
	patched, t := *s, &s.Triangles
	longest := c.size / scale
	first, err := c.count(ctx, t, longest)
	if err != nil {
		return nil, err
	}
	patched.Triangles, patched.firstPatch = soa.Triangles{}, first
	for row := range t.Len() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		bisect(t.A.At(row), t.B.At(row), t.C.At(row), longest, func(a, b, c soa.Vec) bool { return patched.Triangles.Add(a, b, c) >= 0 })
	}
	patched.Triangles.Matter = soa.Matter{Transmit: repeated(t.Transmit, first), Layers: repeated(t.Layers, first)}
	for _, l := range []*labels{&patched.groups, &patched.ids, &patched.materials, &patched.organs, &patched.semantics} {
		*l = maps.Clone(*l)
		if runs := slices.Clone((*l)[soa.Triangle]); runs != nil {
			for i := range runs {
				runs[i].first = first[runs[i].first]
			}
			(*l)[soa.Triangle] = runs
		}
	}
	patched.order = slices.Clone(s.order)
	for i, run := range s.order {
		if run.shape == soa.Triangle {
			patched.order[i].first, patched.order[i].end = first[run.first], first[run.end]
		}
	}
	return &patched, nil
}

// count returns the first patch of each triangle, and then their number. It holds none, so too many cost no memory.
func (c *cutter) count(ctx context.Context, t *soa.Triangles, longest float64) ([]int, error) {
	first, before := make([]int, t.Len()+1), c.patches
	for row := range t.Len() {
		fits := bisect(t.A.At(row), t.B.At(row), t.C.At(row), longest, func(_, _, _ soa.Vec) bool {
			c.patches++
			return c.patches <= mostPatches
		})
		if !fits {
			return nil, fmt.Errorf("patches of %g would be more than %d; make them larger", c.size, mostPatches)
		} else if err := ctx.Err(); err != nil {
			return nil, err
		}
		first[row+1] = c.patches - before
	}
	return first, nil
}

// bisect halves the longest side until none is too long, and reports whether take accepted every patch.
// Whether a side is halved depends on that side alone, so neighbours cut theirs alike.
func bisect(a, b, c soa.Vec, longest float64, take func(a, b, c soa.Vec) bool) bool {
	ab, bc, ca := squaredDistance(a, b), squaredDistance(b, c), squaredDistance(c, a)
	switch side := max(ab, bc, ca); {
	case side <= longest*longest:
		return take(a, b, c)
	case side > math.Ldexp(longest*longest, 52): // that side alone makes too many
		return false
	case side == bc:
		a, b, c = b, c, a
	case side == ca:
		a, b, c = c, a, b
	}
	middle := soa.Vec{X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2, Z: (a.Z + b.Z) / 2}
	return middle != a && middle != b && bisect(a, middle, c, longest, take) && bisect(middle, b, c, longest, take)
}

func squaredDistance(a, b soa.Vec) float64 {
	x, y, z := a.X-b.X, a.Y-b.Y, a.Z-b.Z
	return float64(x*x) + float64(y*y) + float64(z*z)
}

// repeated gives each patch the value of its triangle.
func repeated[T any](column []T, first []int) (patches []T) {
	for row, value := range column {
		for range first[row+1] - first[row] {
			patches = append(patches, value)
		}
	}
	return patches
}
