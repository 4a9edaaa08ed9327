package accel_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/accel"
	"github.com/gazegrid/gazegrid/traverse/internal/fixture"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
)

// census goes down a whole tree, checks each node, and counts what it finds.
type census struct {
	*testing.T
	tree              *accel.Tree
	triangles, leaves map[uint32]int
	depth             int
}

func takeCensus(t *testing.T, tree *accel.Tree) *census {
	c := &census{T: t, tree: tree, triangles: map[uint32]int{}, leaves: map[uint32]int{}}
	everywhere := frame.V(1, 1, 1).Times(math.Inf(1))
	c.visit(tree.LevelRoot, everywhere.Times(-1), everywhere, 0)
	return c
}

func (c *census) visit(ref kernel.Ref, low, high frame.Vec, depth int) {
	holds := func(p frame.Vec) bool { return p.Sub(low).Least() >= 0 && high.Sub(p).Least() >= 0 }
	switch c.depth = max(c.depth, depth); ref.Kind() {
	case kernel.NodeRef:
		n := &c.tree.Nodes[ref.Index()]
		c.checkOrder(n)
		for slot, child := range n.Children {
			side := func(k int) frame.Vec {
				return frame.Double([3]float32{n.Sides[k][slot], n.Sides[2+k][slot], n.Sides[4+k][slot]})
			}
			if child.Kind() == kernel.EndRef {
				continue
			}
			if !holds(side(0)) || !holds(side(1)) {
				c.Fatalf("node %d has a child outside its own box", ref.Index())
			}
			c.visit(child, side(0), side(1), depth+1)
		}
	case kernel.PacketRef:
		p := &c.tree.Packets[ref.Index()]
		for slot, primitive := range p.Primitives {
			if primitive &^= kernel.Translucent; p.Layers[slot] != 0 {
				c.triangles[primitive]++
			}
			if corners := shape.Corners(&c.tree.Sets[0].Triangles[primitive]); !holds(corners[0]) || !holds(corners[1]) || !holds(corners[2]) {
				c.Fatalf("triangle %d is outside its packet's box", primitive)
			}
		}
	case kernel.LeafRef:
		c.leaves[uint32(ref.Index())]++
	}
}

func (c *census) checkOrder(n *kernel.Node) {
	for octant := range 8 {
		seen := 0
		for _, order := range n.Order {
			seen |= 1 << (order >> (4 * octant) % kernel.Width)
		}
		if seen != 1<<kernel.Width-1 {
			c.Fatalf("octant %d visits only the slots %08b", octant, seen)
		}
	}
}

func (c *census) expectOnce(what string, counts map[uint32]int, n int) {
	for i := range uint32(n) {
		if counts[i] != 1 {
			c.Fatalf("%s %d is in the tree %d times", what, i, counts[i])
		}
	}
}

func TestEverythingIsInTheTreeOnceAndWithinItsBoxes(t *testing.T) {
	fixture.EachWorld(t, func(t *testing.T, scene *soa.Scene, box boundary.Box) {
		c := takeCensus(t, fixture.Tree(t, scene, box))
		c.expectOnce("leaf", c.leaves, len(c.tree.Leaves))
		if scene.Triangles.Len() > 0 {
			c.expectOnce("triangle", c.triangles, len(c.tree.Sets[0].Triangles))
		}
	})
}

func TestNoSceneOverflowsARaysStack(t *testing.T) {
	alike, nested := new(soa.Scene), new(soa.Scene)
	for i := range 20_000 {
		alike.Triangles.Add(soa.Vec{X: 1}, soa.Vec{Y: 1}, soa.Vec{Z: 1})
		size := fixture.Side * math.Pow(0.999, float64(i))
		nested.Triangles.Add(soa.Vec{X: size}, soa.Vec{Y: size}, soa.Vec{Z: size})
	}
	for name, scene := range map[string]*soa.Scene{"alike": alike, "nested": nested} {
		c := takeCensus(t, fixture.Tree(t, scene, fixture.Boxes()["open"]))
		c.expectOnce(name+" triangle", c.triangles, len(c.tree.Sets[0].Triangles))
		if c.depth > kernel.MaxDepth {
			t.Errorf("%s: the tree is %d deep", name, c.depth)
		}
	}
}

func TestWorkersDoNotShapeTheTree(t *testing.T) {
	geometry := fixture.Geometry(t, fixture.Seeded(1).Leaves(30_000, 0.2), fixture.Boxes()["endless"])
	one, err := accel.Build(t.Context(), geometry, 0, 1)
	if err != nil {
		t.Fatal(err)
	}
	if many, err := accel.Build(t.Context(), geometry, 0, 5); err != nil || !slices.Equal(one.Nodes, many.Nodes) || !slices.Equal(one.Packets, many.Packets) {
		t.Errorf("five workers build another tree; the error is %v", err)
	}
}

func TestFoliageGetsGridsAndASurfaceDoesNot(t *testing.T) {
	const triangles = 80_000
	foliage, surface := fixture.Seeded(1).Leaves(triangles, 0.1), fixture.Seeded(1).Leaves(triangles, 0.1)
	for _, column := range [][]float64{surface.Triangles.A.Z, surface.Triangles.B.Z, surface.Triangles.C.Z} {
		clear(column)
	}
	box := fixture.Boxes()["open"]
	if tree := fixture.Tree(t, surface, box); len(tree.Grids) > 0 {
		t.Errorf("a surface has %d grids", len(tree.Grids))
	}
	tree := fixture.Tree(t, foliage, box)
	if few, _ := tree.ForCoherent(t.Context(), 100, 0); len(tree.Grids) == 0 || few != tree {
		t.Fatalf("foliage has %d grids; a few gazes get a tree of their own: %v", len(tree.Grids), few != tree)
	}
	gridless, err := tree.ForCoherent(t.Context(), triangles, 0)
	if err != nil || len(gridless.Grids) > 0 {
		t.Fatalf("many coherent gazes still get grids; the error is %v", err)
	}
	for name, batch := range fixture.Batches() {
		want, _ := fixture.Run(t, tree, *batch, trace.First)
		if got, _ := fixture.Run(t, gridless, *batch, trace.First); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the tree without grids gives other ends", name)
		}
	}
}
