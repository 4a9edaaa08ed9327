package accel

import (
	"context"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// The tag of a triangle's box is its primitive. That of a leaf's box is its index, inverted.

// boundLeaves returns the boxes of the grids, of the loose primitives, and last of the rasters.
func (t *Tree) boundLeaves(ctx context.Context, loose []cluster, workers int) ([]kernel.Bounds, error) {
	type place struct{ box, leaf int }
	places, next := make([]place, len(loose)), place{len(t.Grids), len(t.Grids)}
	for i, c := range loose {
		places[i] = next
		next.box += int(c.Count)
		if t.Sources[c.source].Shape != soa.Triangle {
			next.leaf += int(c.Count)
		}
	}
	columns.Resize(&t.Leaves, next.leaf)
	boxes := columns.MakeRoomy[kernel.Bounds](next.box, len(t.Rasters))
	for i, g := range t.Grids {
		boxes[i] = t.bound(g.Sides[0].Vec(), g.Sides[1].Vec(), ^i)
	}
	const clustersPerTask = 128
	bounders := pool.Each(workers, func() *bounder { return &bounder{Tree: t} })
	err := pool.Phase(ctx, "tree", workers, pool.Chunks(len(loose), clustersPerTask), func(worker, task int) {
		for i, end := pool.Chunk(len(loose), clustersPerTask, task); i < end; i++ {
			bounders.Of(worker).boundCluster(loose[i], boxes[places[i].box:][:loose[i].Count], places[i].leaf)
		}
	})
	for i, r := range t.Rasters {
		for c := range r.Copies(t.Frame) {
			boxes = append(boxes, t.bound(c.Low, c.High, ^len(t.Leaves)))
			t.Leaves = append(t.Leaves, Leaf{RasterLeaf, int32(len(t.Sets) + i), uint32(len(t.Sites))})
			t.Sites = append(t.Sites, c.Site)
		}
	}
	return boxes, err
}

// bound cuts a box off at the walls, and leaves room around it.
func (t *Tree) bound(low, high frame.Vec, tag int) (b kernel.Bounds) {
	lows, highs := low.Triple(), high.Triple()
	for a, half := range &t.Half {
		b[a] = int32(min(max(lows[a], -half), half)) - kernel.NodeEpsilon - geom.BoundsEpsilon
		b[a+kernel.Width/2] = int32(min(max(-highs[a], -half), half)) - kernel.NodeEpsilon - geom.BoundsEpsilon
	}
	b[kernel.Tag] = int32(tag)
	return b
}

// A bounder is one worker's scratch space.
type bounder struct {
	*Tree
	reader geom.Reader
	boxes  kernel.Boxes
}

// boundCluster sets the boxes of a cluster, and unless it is of triangles, its leaves from a first.
func (b *bounder) boundCluster(c cluster, boxes []kernel.Bounds, leaf int) {
	set := b.Sources[c.source]
	if set.Shape == soa.Triangle {
		for i := range boxes {
			primitive := c.First + int32(i)
			boundTriangle(&boxes[i], &set.Triangles[primitive], primitive)
		}
		return
	}
	b.reader.Boxes(b.Frame, set, c.Node, &b.boxes)
	corner := func(sides *[3]kernel.Column, i int) frame.Vec {
		return frame.Double([3]float32{sides[0][i], sides[1][i], sides[2][i]})
	}
	for i := range boxes {
		boxes[i] = b.bound(corner(&b.boxes.Low, i), corner(&b.boxes.High, i), ^(leaf + i))
		b.Leaves[leaf+i] = Leaf{PrimitiveLeaf, c.source, uint32(c.First) + uint32(i)}
	}
}

func boundTriangle(b *kernel.Bounds, t *shape.Triangle, primitive int32) {
	for a := range 3 {
		b[a] = min(t[0][a], t[1][a], t[2][a]) - kernel.NodeEpsilon
		b[a+kernel.Width/2] = -max(t[0][a], t[1][a], t[2][a]) - kernel.NodeEpsilon
	}
	b[kernel.Tag] = primitive
}
