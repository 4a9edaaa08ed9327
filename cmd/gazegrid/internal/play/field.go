package play

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/cull"
	"github.com/gazegrid/gazegrid/traverse/sight"
)

const mostObjects = 100_000

// field is the scattered objects of the first view. A question is about the first so many.
type field struct {
	Side float64   `json:"side"`
	X    []float64 `json:"x"`
	Y    []float64 `json:"y"`

	finder sight.Finder
	views  sight.Views
}

// newField shakes the R2 sequence, so that any first part of it is even, yet shows no pattern.
func newField() *field {
	const plastic = 1.324717957244746
	f, random := &field{Side: side}, rand.New(rand.NewPCG(1, 2))
	for i := range mostObjects {
		place := func(stride float64) float64 {
			_, share := math.Modf(float64(i)*stride + 0.7*random.Float64()/math.Sqrt(float64(i+100)))
			return math.Round(share*side*1000) / 1000 // short as JSON
		}
		f.X, f.Y = append(f.X, place(1/plastic)), append(f.Y, place(1/(plastic*plastic)))
	}
	return f
}

type fieldQuestion struct {
	Count          int
	Eye            point
	Heading, Angle float64 // degrees
	Range          float64
	Walls          *walls // with walls the view is a cone, and without them a circle and a triangle
}

type fieldAnswer struct {
	Seen     []int32 `json:"seen"`
	InCircle []int32 `json:"inCircle,omitzero"`
	Triangle []point `json:"triangle,omitzero"`
	Seconds  float64 `json:"seconds"`
}

func (f *field) look(ctx context.Context, q fieldQuestion) (*fieldAnswer, error) {
	err := errors.Join(within("count", q.Count, 1, mostObjects), q.Eye.inWorld("eye"), within("range", q.Range, 1, side),
		within("heading", q.Heading, 0, 360), within("angle", q.Angle, 1, 360))
	if err != nil {
		return nil, err
	}
	var heading cull.Point
	heading.Y, heading.X = math.Sincos(q.Heading * math.Pi / 180)
	if q.Walls != nil {
		return f.lookThroughCone(ctx, q, heading)
	}
	return f.lookThroughTriangle(q, heading)
}

func (f *field) lookThroughTriangle(q fieldQuestion, heading cull.Point) (*fieldAnswer, error) {
	view, err := cull.NewView(cull.Point{X: q.Eye[0], Y: q.Eye[1]}, heading, q.Range, q.Angle)
	if err != nil {
		return nil, err
	}
	objects, t := cull.Points{X: f.X[:q.Count], Y: f.Y[:q.Count]}, view.Triangle
	a := &fieldAnswer{Seen: make([]int32, 0, q.Count), Triangle: []point{{t.A.X, t.A.Y}, {t.B.X, t.B.Y}, {t.C.X, t.C.Y}}}
	if a.InCircle, err = view.Circle.Select([]int32{}, objects); err != nil {
		return nil, err
	}
	start := time.Now()
	a.Seen, err = view.Select(a.Seen, objects)
	a.Seconds = time.Since(start).Seconds()
	return a, err
}

func (f *field) lookThroughCone(ctx context.Context, q fieldQuestion, heading cull.Point) (*fieldAnswer, error) {
	// The eye is one more agent, and the only one that looks.
	eye, n := q.Count, q.Count+1
	agents := sight.Agents{
		At:     soa.Vecs{X: slices.Concat(f.X[:eye], q.Eye[:1]), Y: slices.Concat(f.Y[:eye], q.Eye[1:])},
		Facing: soa.Vecs{X: slices.Repeat([]float64{heading.X}, n), Y: slices.Repeat([]float64{heading.Y}, n)},
		Range:  append(make([]float64, eye, n), q.Range),
		Sees:   append(make([]uint32, eye, n), 1),
	}
	start := time.Now()
	if err := f.finder.Find(ctx, &agents, &f.views, sight.Options{Box: q.Walls.box(), Angle: q.Angle}); err != nil {
		return nil, err
	}
	return &fieldAnswer{Seconds: time.Since(start).Seconds(), Seen: append([]int32{}, f.views.Of(eye)...)}, nil
}
