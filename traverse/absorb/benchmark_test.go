package absorb_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/absorb"
	"github.com/gazegrid/gazegrid/traverse/internal/fixture"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// BenchmarkScattering has a million leaves in a layer with an area index of 3, under the sun.
func BenchmarkScattering(b *testing.B) {
	const leaves, side = 1e6, 20
	random, scene := fixture.Seeded(1), new(soa.Scene)
	for range int(leaves) {
		corner, u := frame.V(side*random.Float64(), side*random.Float64(), 0.1+2*random.Float64()), random.Heading()
		v, _ := u.Cross(random.Heading()).Unit()
		edge := math.Sqrt(2 * 3 * side * side / leaves)
		scene.Triangles.Add(soa.Vec(corner), soa.Vec(corner.Add(u.Times(edge))), soa.Vec(corner.Add(v.Times(edge))))
	}
	box := boundary.Box{X: boundary.Periodic(0, side), Y: boundary.Periodic(0, side), Z: boundary.Absorptive(0, 2.2)}
	grid, err := traverse.Build(b.Context(), scene, box, traverse.Options{})
	if err != nil {
		b.Fatal(err)
	}
	for _, bands := range []int{1, 8} {
		all := func(share float64) []float64 { return slices.Repeat([]float64{share}, bands) }
		optics := &soa.Optics{Floor: all(0.2), Materials: []soa.Material{{Reflectance: all(0.45), Transmittance: all(0.4)}}}
		b.Run(fmt.Sprint(bands, " bands"), func(b *testing.B) {
			for b.Loop() {
				light, err := absorb.Measure(b.Context(), scene, grid, beams(xyz(0.5, 0.4, 0.766)), absorb.Options{Optics: optics})
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(light.Error, "error")
				b.Log(light.Band(0).Balances, light.Band(0).Leaving)
			}
		})
	}
}
