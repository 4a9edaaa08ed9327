package accel

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// The tag of a triangle's box is its primitive, and that of a piece's is its index plus firstPieceTag.
// That of a leaf's box is its index, inverted.
const firstPieceTag = geom.MostPrimitives

// kindOf returns the kind of child that a box goes into.
func kindOf(b *kernel.Bounds) kernel.RefKind {
	switch tag := b[kernel.Tag]; {
	case tag < 0:
		return kernel.LeafRef
	case tag < firstPieceTag:
		return kernel.PacketRef
	}
	return kernel.QuadricsRef
}

// A piece is a disc, or one of the pieces of a solid.
type piece struct {
	primitive     uint32
	source, index uint8
}

// boundLeaves returns the boxes of the grids, of the loose primitives, and last of the rasters.
func (t *Tree) boundLeaves(ctx context.Context, loose []cluster, workers int) ([]kernel.Bounds, []piece, error) {
	type place struct{ box, piece int }
	var pieces []piece
	places, count := make([]place, len(loose)+1), len(t.Grids)
	for i, c := range loose {
		places[i] = place{count, len(pieces)}
		if t.Sources[c.source].Shape == soa.Triangle {
			count += int(c.Count)
			continue
		}
		pieces = t.appendPieces(pieces, c)
		count += len(pieces) - places[i].piece
	}
	places[len(loose)].box = count
	boxes := columns.MakeRoomy[kernel.Bounds](count, len(t.Rasters))
	for i, g := range t.Grids {
		boxes[i] = t.bound(g.Sides[0].Vec(), g.Sides[1].Vec(), ^i)
	}
	const clustersPerTask = 32
	err := pool.Phase(ctx, "tree", workers, pool.Chunks(len(loose), clustersPerTask), func(_, task int) {
		for i, end := pool.Chunk(len(loose), clustersPerTask, task); i < end; i++ {
			into, set := boxes[places[i].box:places[i+1].box], t.Sources[loose[i].source]
			if set.Shape == soa.Triangle {
				boundTriangles(into, set.Triangles, loose[i].First)
				continue
			}
			for k := range into {
				into[k] = t.boundPiece(pieces, places[i].piece+k)
			}
		}
	})
	for i, r := range t.Rasters {
		for c := range r.Copies(t.Frame) {
			boxes = append(boxes, t.bound(c.Low, c.High, ^len(t.Leaves)))
			t.Leaves = append(t.Leaves, Leaf{t.rasterKind(r, c.Site), int32(len(t.Sets) + i), uint32(len(t.Sites))})
			t.Sites = append(t.Sites, c.Site)
		}
	}
	return boxes, pieces, err
}

func (t *Tree) appendPieces(pieces []piece, c cluster) []piece {
	set := t.Sources[c.source]
	for primitive := c.First; primitive < c.First+c.Count; primitive++ {
		count := 1
		if set.Shape != soa.Disc {
			count = len(set.Solids[primitive].Pieces)
		}
		for index := range count {
			pieces = append(pieces, piece{uint32(primitive), uint8(c.source), uint8(index)})
		}
	}
	return pieces
}

// bound cuts a box off at the walls, and leaves room around it.
func (t *Tree) bound(low, high frame.Vec, tag int) (b kernel.Bounds) {
	side := func(at, half float64) int32 {
		if math.Abs(at) > half {
			at = math.Copysign(half, at)
		}
		return int32(at) - kernel.NodeEpsilon - geom.BoundsEpsilon
	}
	b[0], b[1], b[2] = side(low.X, t.Half[0]), side(low.Y, t.Half[1]), side(low.Z, t.Half[2])
	b[4], b[5], b[6] = side(-high.X, t.Half[0]), side(-high.Y, t.Half[1]), side(-high.Z, t.Half[2])
	b[kernel.Tag] = int32(tag)
	return b
}

func (t *Tree) boundPiece(pieces []piece, i int) kernel.Bounds {
	p := pieces[i]
	var site frame.Vec
	var low, high frame.Triple
	for a, gradient := range t.Gradients {
		if set := t.Sources[p.source]; set.Shape == soa.Disc {
			site = set.Discs[p.primitive].At
			low[a], high[a] = set.Discs[p.primitive].Span(gradient)
		} else {
			site = set.Solids[p.primitive].At
			low[a], high[a] = set.Solids[p.primitive].Pieces[p.index].Span(gradient)
		}
	}
	return t.bound(site.Add(low.Vec()), site.Add(high.Vec()), firstPieceTag+i)
}

func boundTriangles(boxes []kernel.Bounds, triangles []shape.Triangle, first int32) {
	for i := range boxes {
		b, t := &boxes[i], &triangles[int(first)+i]
		b[kernel.Tag] = first + int32(i) // first, as in fillPacket
		for a := range 3 {
			b[a] = min(t[0][a], t[1][a], t[2][a]) - kernel.NodeEpsilon
			b[a+kernel.Width/2] = -max(t[0][a], t[1][a], t[2][a]) - kernel.NodeEpsilon
		}
	}
}
