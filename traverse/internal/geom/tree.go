package geom

import (
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// BoundsEpsilon bounds, in units, what float32 arithmetic does to a coordinate in the box.
const BoundsEpsilon = 64

// Node is a node of a binary BVH, over a run of primitives. Its first child follows it, and its second
// is at the first's Skip.
type Node struct {
	Low, High     [3]float32 // the bounds, in units
	Size          [3]float32 // the mean sides of the primitives' own bounds
	First, Count  int32
	Skip          int32  // the first node that is not under this one
	OpaqueLayers  uint32 // layers on which all of a leaf's primitives are opaque surfaces or cones, uncut by walls
	WholeSurfaces bool   // whether they are uncut surfaces, and none that passes light lies in a mirror
}

// Leaf reports whether the node has no children.
func (n *Node) Leaf() bool { return n.Count <= kernel.LeafSize }

type leafReader struct {
	Reader
	Writer
	boxes kernel.Boxes
}

// boundTree fills in the nodes of a set's BVH, from the leaves up.
func (b builder) boundTree(s *Set) error {
	const nodes = 2 * chunk / kernel.LeafSize
	readers := pool.Each(b.workers, func() *leafReader { return new(leafReader) })
	err := pool.Phase(b.ctx, "geometry", b.workers, pool.Chunks(len(s.Tree), nodes), func(worker, task int) {
		m := readers.Of(worker)
		for i, end := pool.Chunk(len(s.Tree), nodes, task); i < end; i++ {
			if n := &s.Tree[i]; n.Leaf() {
				set, own := m.Leaf(s, n)
				m.Boxes(b.Frame, set, own, &m.boxes)
				n.Low, n.High, n.Size = m.boxes.Survey()
				n.OpaqueLayers = set.opaqueLayers(own)
				n.WholeSurfaces = IsSurface(s.Shape) && !set.anyCut(own) && (n.OpaqueLayers != 0 || !b.anyInMirror(set, own))
			}
		}
	})
	for i := range slices.Backward(s.Tree) {
		if n := &s.Tree[i]; !n.Leaf() {
			p, q := &s.Tree[i+1], &s.Tree[s.Tree[i+1].Skip]
			for a := range 3 {
				n.Low[a], n.High[a] = min(p.Low[a], q.Low[a]), max(p.High[a], q.High[a])
				n.Size[a] = (float32(p.Size[a]*float32(p.Count)) + float32(q.Size[a]*float32(q.Count))) / float32(n.Count)
			}
		}
	}
	return err
}

func (s *Set) anyCut(n *Node) bool {
	for i := n.First; i < n.First+n.Count && s.Shape != soa.Triangle; i++ {
		if s.Shape == soa.Disc && s.Discs[i].Cut || s.Shape != soa.Disc && s.Solids[i].Cut {
			return true
		}
	}
	return false
}

// anyInMirror reports whether a triangle of a leaf coincides with its own mirror image.
func (b builder) anyInMirror(s *Set, n *Node) bool {
	for a, tiling := range b.Tilings {
		wall := int32(b.Half[a])
		if tiling.Mirrors && s.Shape == soa.Triangle && slices.ContainsFunc(s.Triangles[n.First:n.First+n.Count], func(t shape.Triangle) bool {
			return t[0][a] == t[1][a] && t[0][a] == t[2][a] && max(t[0][a], -t[0][a]) == wall
		}) {
			return true
		}
	}
	return false
}

func (s *Set) opaqueLayers(n *Node) uint32 {
	first, end := n.First, n.First+n.Count
	if !IsSurface(s.Shape) && s.Shape != soa.Cone || s.anyCut(n) || s.Depth != nil && slices.Min(s.Depth[first:end]) < kernel.Dark {
		return 0
	}
	if s.Layers == nil {
		return 1
	}
	layers := ^uint32(0)
	for _, on := range s.Layers[first:end] {
		layers &= on
	}
	return layers
}
