package accel

import (
	"context"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

// taskSize returns the most boxes in a task, or zero if there are too few to share. A task should stay
// in the cache, but the top is split by one worker. Tasks shape the tree, so the machine has no say.
func taskSize(boxes int) int32 {
	const small, large, fewestTasks, mostTasks = 1 << 10, 1 << 13, 8, 256
	if boxes <= 2*small {
		return 0
	}
	return int32(max(min(boxes/fewestTasks, large), small, boxes/mostTasks))
}

// grow adds a hierarchy over some boxes, which it reorders, and returns its root.
func (t *Tree) grow(ctx context.Context, boxes []kernel.Bounds, pieces []piece, workers int) (kernel.Ref, error) {
	newBuilder := func() *builder {
		b := &builder{ctx: ctx, boxes: boxes}
		b.setSize(t.Frame)
		return b
	}
	top, crown := newBuilder(), subtree{extent: kernel.NoExtent}
	top.out, top.taskSize = &crown, taskSize(len(boxes))
	var root *binaryNode
	if len(boxes) > 0 {
		crown.extent = top.measure()
		top.binary = make([]binaryNode, 0, min(len(boxes)*2/3, 1<<10))
		i := top.split(span{0, int32(len(boxes))}, &crown.extent, 0)
		root = &top.binary[i]
	}
	builders := pool.Each(workers, newBuilder)
	err := pool.Phase(ctx, "tree", workers, len(top.tasks), func(worker, task int) {
		b, s := builders.Of(worker), &top.tasks[task]
		b.out, b.binary = s, slices.Grow(b.binary[:0], int(s.count)*2/3)
		s.nodes, s.packets[kernel.PacketRef] = make([]kernel.Node, 0, s.count/14), make([]span, 0, s.count/3)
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
	starts[0] = offsets{len(t.Nodes), len(t.Packets), len(t.Quadrics)}
	for i := range parts {
		starts[i+1] = starts[i].after(&parts[i])
	}
	if len(top.tasks) > 0 {
		for i, task := range top.tasks {
			top.binary[task.parent].ref = kernel.NewRef(kernel.NodeRef, starts[i+1][kernel.NodeRef]-len(t.Nodes))
		}
		crown.nodes = crown.nodes[:0]
		top.collapse(root)
		parts[0] = crown
	}
	lengths := starts[len(parts)]
	t.Nodes = extend(t.Nodes, lengths[kernel.NodeRef])
	t.Packets = extend(t.Packets, lengths[kernel.PacketRef])
	t.Quadrics = extend(t.Quadrics, lengths[kernel.QuadricsRef])
	err = pool.Phase(ctx, "tree", workers, len(parts), func(_, i int) { t.store(&parts[i], starts[i], boxes, pieces) })
	return kernel.NewRef(kernel.NodeRef, starts[0][kernel.NodeRef]), err
}

// offsets say where a subtree's nodes and its two kinds of packet go, by the kind of reference.
type offsets [kernel.QuadricsRef + 1]int

func (o offsets) after(s *subtree) offsets {
	o[kernel.NodeRef] += len(s.nodes)
	o[kernel.PacketRef] += len(s.packets[kernel.PacketRef])
	o[kernel.QuadricsRef] += len(s.packets[kernel.QuadricsRef])
	return o
}

func extend[T any](old []T, length int) []T {
	longer := columns.Make[T](length)
	copy(longer, old)
	return longer
}

// store moves a subtree's nodes to their places, and fills its packets.
func (t *Tree) store(s *subtree, at offsets, boxes []kernel.Bounds, pieces []piece) {
	var shifts [1 << kernel.RefKindBits]kernel.Ref
	for kind, offset := range at {
		shifts[kind] = kernel.Ref(offset) << kernel.RefKindBits
	}
	nodes := t.Nodes[at[kernel.NodeRef]:][:len(s.nodes)]
	copy(nodes, s.nodes)
	for i := range nodes {
		for slot, ref := range &nodes[i].Children {
			nodes[i].Children[slot] += shifts[ref.Kind()]
		}
	}
	for i, members := range s.packets[kernel.PacketRef] {
		t.fillPacket(&t.Packets[at[kernel.PacketRef]+i], boxes[members.first:][:members.count])
	}
	for i, members := range s.packets[kernel.QuadricsRef] {
		t.fillQuadrics(&t.Quadrics[at[kernel.QuadricsRef]+i], boxes[members.first:][:members.count], pieces)
	}
}
