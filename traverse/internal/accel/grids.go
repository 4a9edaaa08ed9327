package accel

import (
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/voxel"
)

// A cluster is a leaf of a set's own tree: a short run of neighbouring primitives.
type cluster struct {
	source int32
	*geom.Node
}

const (
	// fewestForGrids is the size of foliage from which a grid is as fast as a tree, and far quicker to build.
	fewestForGrids = 50_000

	// fewestInGrid is the size below which a piece of such foliage is not worth starting the DDA for.
	fewestInGrid = 512

	// mostInTree bounds the primitives of a set that are left to the tree, which takes more memory.
	mostInTree = 1 << 25
)

// planGrids picks the primitives that go into grids, and returns the others.
func (t *Tree) planGrids(voxels int) (loose []cluster) {
	for i, set := range t.Sets {
		source := int32(i)
		addGrid := func(g *voxel.Grid) {
			t.Leaves = append(t.Leaves, Leaf{GridLeaf, source, uint32(len(t.Grids))})
			t.Grids = append(t.Grids, g)
		}
		if voxels > 0 {
			addGrid(voxel.Whole(t.Frame, set, voxels))
			continue
		}
		for node := int32(0); int(node) < len(set.Tree); {
			n := &set.Tree[node]
			switch {
			case n.Count < fewestForGrids || voxels == NoGrids && n.Count <= mostInTree:
				loose = t.appendClusters(loose, source, node)
			case n.Count > mostInTree || fillsVolume(t.Frame, set.Tree, node) && !tangled(t.Frame, n):
				for _, g := range voxel.Plan(t.Frame, set, node) {
					if set.Tree[g.Node].Count < fewestInGrid {
						loose = t.appendClusters(loose, source, g.Node)
					} else {
						addGrid(g)
					}
				}
			default:
				node++
				continue
			}
			node = n.Skip
		}
	}
	return loose
}

// appendClusters appends those under a node of a set's own tree.
func (t *Tree) appendClusters(clusters []cluster, source, node int32) []cluster {
	tree := t.Sets[source].Tree
	for i := node; i < tree[node].Skip; i++ {
		if tree[i].Leaf() {
			clusters = append(clusters, cluster{source, &tree[i]})
		}
	}
	return clusters
}

// fillsVolume tells foliage from a surface. When boxes around foliage are each cut in eight, their
// area doubles; around a surface it stays the same.
func fillsVolume(f *frame.Frame, tree []geom.Node, node int32) bool {
	area := func(most int32) (sum float64) {
		for i := node; i < tree[node].Skip; {
			n := &tree[i]
			if n.Count > most {
				i++
				continue
			}
			sum += halfArea(f, frame.Double(n.High).Sub(frame.Double(n.Low)))
			i = n.Skip
		}
		return sum
	}
	return area(kernel.LeafSize) > 1.6*area(8*kernel.LeafSize)
}

// tangled reports whether a gaze through a node passes the boxes of very many primitives, as it does among
// long slivers. A grid would test those one by one, and the tree tests them in packets.
func tangled(f *frame.Frame, n *geom.Node) bool {
	const mostBoxes = 200
	return float64(n.Count)*halfArea(f, frame.Double(n.Size)) > mostBoxes*halfArea(f, frame.Double(n.High).Sub(frame.Double(n.Low)))
}

// halfArea takes the sides of a box in units.
func halfArea(f *frame.Frame, sides frame.Vec) float64 {
	metric := sides.Mul(f.Size.Vec())
	return metric.Dot(frame.V(metric.Y, metric.Z, metric.X))
}
