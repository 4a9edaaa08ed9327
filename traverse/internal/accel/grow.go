package accel

import (
	"context"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

// A task's boxes should stay in the cache, but the top is split by one worker. The tasks shape the
// tree, so they must not follow from the machine.
const usualTask, mostTasks = 1 << 13, 256

// grow adds a hierarchy over some boxes, which it reorders, and returns its root.
func (t *Tree) grow(ctx context.Context, boxes []kernel.Bounds, workers int) (kernel.Ref, error) {
	newBuilder := func() *builder {
		b := &builder{boxes: boxes}
		for a, size := range t.Size {
			b.splitter.Size[a] = float32(size)
		}
		return b
	}
	top, crown := newBuilder(), subtree{extent: kernel.NoExtent}
	top.out = &crown
	if len(boxes) > usualTask {
		top.taskSize = int32(max(len(boxes)/mostTasks, usualTask))
	}
	var root *binaryNode
	if len(boxes) > 0 {
		top.splitter.Boxes = boxes
		top.splitter.Partition() // with no plane, this only measures them
		crown.extent = top.splitter.Sides[1]
		top.binary = make([]binaryNode, 0, min(len(boxes), usualTask)*2/3)
		i := top.split(span{0, int32(len(boxes))}, &crown.extent, 0)
		root = &top.binary[i]
	}
	builders := pool.Each(workers, newBuilder)
	err := pool.Phase(ctx, "tree", workers, len(top.tasks), func(worker, task int) {
		b, s := builders.Of(worker), &top.tasks[task]
		b.out, b.binary = s, slices.Grow(b.binary[:0], int(s.count)*2/3)
		s.nodes, s.packets = make([]kernel.Node, 0, s.count/14), make([]span, 0, s.count/3)
		i := b.split(s.span, &s.extent, s.depth)
		b.collapse(&b.binary[i])
	})
	if err != nil {
		return 0, err
	}

	// The top comes first, with references that need no moving. Only its size must be known beforehand.
	top.collapse(root)
	parts := append([]subtree{crown}, top.tasks...)
	starts := make([]offsets, len(parts)+1)
	starts[0] = offsets{len(t.Nodes), len(t.Packets)}
	for i := range parts {
		starts[i+1] = offsets{starts[i].node + len(parts[i].nodes), starts[i].packet + len(parts[i].packets)}
	}
	if len(top.tasks) > 0 {
		for i, task := range top.tasks {
			top.binary[task.parent].ref = kernel.NewRef(kernel.NodeRef, starts[i+1].node-starts[0].node)
		}
		crown.nodes = crown.nodes[:0]
		top.collapse(root)
		parts[0] = crown
	}
	t.Nodes, t.Packets = extend(t.Nodes, starts[len(parts)].node), extend(t.Packets, starts[len(parts)].packet)
	err = pool.Phase(ctx, "tree", workers, len(parts), func(_, i int) { t.store(&parts[i], starts[i], boxes) })
	return kernel.NewRef(kernel.NodeRef, starts[0].node), err
}

// offsets say where a subtree's nodes and packets go.
type offsets struct{ node, packet int }

func extend[T any](old []T, length int) []T {
	longer := columns.Make[T](length)
	copy(longer, old)
	return longer
}

// store moves a subtree's nodes to their places, and fills its packets.
func (t *Tree) store(s *subtree, at offsets, boxes []kernel.Bounds) {
	var shifts [1 << kernel.RefKindBits]kernel.Ref
	shifts[kernel.NodeRef] = kernel.Ref(at.node) << kernel.RefKindBits
	shifts[kernel.PacketRef] = kernel.Ref(at.packet) << kernel.RefKindBits
	nodes := t.Nodes[at.node:][:len(s.nodes)]
	copy(nodes, s.nodes)
	for i := range nodes {
		for slot, ref := range &nodes[i].Children {
			nodes[i].Children[slot] += shifts[ref.Kind()]
		}
	}
	for i, members := range s.packets {
		fillPacket(&t.Packets[at.packet+i], t.Sources[0], boxes[members.first:][:members.count])
	}
}

func fillPacket(p *kernel.Packet, set *geom.Set, members []kernel.Bounds) {
	for slot := range kernel.PacketSize {
		primitive := uint32(members[min(slot, len(members)-1)][kernel.Tag])
		t := &set.Triangles[primitive]
		p.Corners[0][slot], p.Corners[1][slot], p.Corners[2][slot] = t[0][0], t[1][0], t[2][0]
		p.Corners[3][slot], p.Corners[4][slot], p.Corners[5][slot] = t[0][1], t[1][1], t[2][1]
		p.Corners[6][slot], p.Corners[7][slot], p.Corners[8][slot] = t[0][2], t[1][2], t[2][2]
		p.Primitives[slot], p.Rows[slot] = primitive, set.Rows[primitive]
		if share, _ := set.Passes(primitive); share > 0 {
			p.Primitives[slot] |= kernel.Translucent
		}
		if slot < len(members) {
			p.Layers[slot] = columns.AtOr(set.Layers, int(primitive), 1)
		}
	}
}
