package voxel_test

import (
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/traverse/internal/fixture"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
	"github.com/gazegrid/gazegrid/traverse/internal/voxel"
)

// lists reports whether the cell at a place is marked as occupied, and has a primitive with a filter around the place.
func lists(g *voxel.Grid, at frame.Vec, primitive uint32) bool {
	var cell int32
	var fine [3]uint32
	for a, x := range at.Triple() {
		step := int32(x*g.Scale[a] + g.Shift[a])
		cell, fine[a] = cell+step/kernel.Fine*g.Stride[a], uint32(step%kernel.Fine)
	}
	first, entries := 2*g.Starts[cell], g.Starts[cell+1]-g.Starts[cell]
	i := slices.Index(g.Words[first+entries:][:entries], primitive)
	if i < 0 || g.Occupied[cell/32]<<(cell%32)>>31 == 0 {
		return false
	}
	for a, step := range fine {
		filter := g.Words[int(first)+i] >> (2 * a * kernel.FineBits)
		if step < filter%kernel.Fine || step > filter>>kernel.FineBits%kernel.Fine {
			return false
		}
	}
	return true
}

func TestEveryPointOfAPrimitiveIsInACellThatListsIt(t *testing.T) {
	r := fixture.Seeded(1)
	scene, large := r.Leaves(140_000, 0.05), r.Leaves(600, 2).Triangles
	for i := range large.Len() {
		scene.Triangles.Add(large.A.At(i), large.B.At(i), large.C.At(i))
	}
	geometry := fixture.Geometry(t, scene, fixture.Boxes()["sloping"])
	set := geometry.Sets[0]
	planned := voxel.Plan(geometry.Frame, set, 0)
	if len(planned) < 2 {
		t.Errorf("leaves of two sizes share %d grid", len(planned))
	}
	for name, grids := range map[string][]*voxel.Grid{"planned": planned, "whole": {voxel.Whole(geometry.Frame, set, 37)}} {
		if err := voxel.Fill(t.Context(), geometry.Frame, grids, 3); err != nil {
			t.Fatal(err)
		}
		listed := 0
		for _, g := range grids {
			n := &set.Tree[g.Node]
			listed += int(n.Count)
			for primitive := n.First; primitive < n.First+n.Count; primitive++ {
				c := shape.Corners(&set.Triangles[primitive])
				for _, at := range append(c[:], c[0].Add(c[1]).Add(c[2]).Times(1.0/3)) {
					if !lists(g, at, uint32(primitive)) {
						t.Fatalf("%s: primitive %d is not listed at %v", name, primitive, at)
					}
				}
			}
		}
		if listed != len(set.Triangles) {
			t.Errorf("%s: the grids hold %d of %d primitives", name, listed, len(set.Triangles))
		}
	}
}
