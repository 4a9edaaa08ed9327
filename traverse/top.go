package traverse

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
)

// OnTop lifts a map that [Map.On] returned onto the highest opaque object over each eye's ground, such as a roof
// or a mesh of the land. There the eye faces along the surface's normal. What lies in a ceiling that wraps or mirrors is missed.
func (m Map) OnTop(ctx context.Context, g *Grid, job Job) (Map, error) {
	const batch = 1 << 16
	if err := m.check(); err != nil {
		return m, err
	}
	box, top := g.Box(), m
	top.Ground, top.Normals = slices.Clone(m.Ground), make([]soa.Vec, m.Len())
	if len(m.Ground) == 0 {
		top.Ground = make([]float64, m.Len())
	}
	drop := box.Z.Length()
	if box.Z == boundary.Absorptive(box.Z.Min, box.Z.Max) { // from outside, since a gaze does not meet a roof that it starts on
		drop += drop/8 + float64(1000*g.Tolerance())
	}
	var ends Ends
	for first := 0; first < m.Len(); first += batch {
		gazes := Gazes{Normals: true}
		for eye := first; eye < min(first+batch, m.Len()); eye++ {
			at := m.Eye(box, eye)
			at.Z = box.Floor(at.X, at.Y)
			if top.Normals[eye] = m.Normal(box, eye); len(m.Ground) == 0 {
				top.Ground[eye] = at.Z
			}
			at.Z += drop
			gazes.From.Add(at)
			gazes.Dir.Add(soa.Vec{Z: -1})
			gazes.Range = append(gazes.Range, drop+g.Tolerance())
		}
		if err := g.Cast(ctx, &gazes, &ends, job); err != nil {
			return m, err
		}
		for row, reason := range ends.Reason {
			eye, shape := first+row, ends.Shape[row]
			if reason == Blocked && shape != soa.Column && shape != soa.Terrain && (ends.At.Z[row] > top.Ground[eye] || math.IsNaN(top.Ground[eye])) {
				top.Ground[eye], top.Normals[eye] = ends.At.Z[row], ends.Normal.At(row)
			}
		}
	}
	return top, nil
}
