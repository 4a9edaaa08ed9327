package accel

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// The binary tree is collapsed into the wide one that has the least area of nodes, by dynamic
// programming. See Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through
// Compressed Wide BVHs", HPG 2017.

// areaScale makes whole numbers of metric areas, which are below 2^22.
const areaScale = 1 << 20

// price sets a node's slots and costs from its children's.
func (b *builder) price(n *binaryNode) {
	left, right := &b.binary[n.left], &b.binary[n.right]
	n.slots = min(left.slots+right.slots, kernel.Width)
	area := int64(b.splitter.Area(&n.box) * areaScale)
	for k := range n.cost {
		n.cost[k] = math.MaxInt64
	}
	for l, first := range left.cost[:left.slots] {
		for r, second := range right.cost[:min(int(right.slots), kernel.Width-1-l)] {
			cost := &n.cost[(l+r+1)%kernel.Width]
			*cost = min(*cost, first+second)
		}
	}
	n.cost[0] = area + n.cost[n.slots-1]
	for k := uint8(1); k < n.slots; k++ {
		n.cost[k] = min(n.cost[k], n.cost[k-1])
	}
}

// share returns how many of some slots are best given to a node's left child.
func (b *builder) share(n *binaryNode, slots uint8) (forLeft uint8) {
	left, right := &b.binary[n.left], &b.binary[n.right]
	best := int64(math.MaxInt64)
	for l := slots - min(right.slots, slots-1); l <= min(left.slots, slots-1); l++ {
		if cost := left.cost[l-1] + right.cost[slots-l-1]; cost < best {
			best, forLeft = cost, l
		}
	}
	return forLeft
}

// A family is the children of one wide node.
type family struct {
	members [kernel.Width]*binaryNode
	ranking
}

// A ranking orders the children of a node from far to near.
type ranking struct {
	ranks [kernel.Width]uint32 // four bits for each octant: how many children are farther
	len   uint32
}

// negativeOctants has a 1 in the four bits of each octant that is negative on an axis.
var negativeOctants = [3]uint32{0x10101010, 0x11001100, 0x11110000}

const allOctants = 0x11111111

// spread adds a subtree to a family, in up to so many slots.
func (b *builder) spread(f *family, n *binaryNode, slots uint8) {
	if slots == 1 {
		f.members[f.len] = n
		f.len++
		return
	}
	first, forLeft := f.len, b.share(n, slots)
	b.spread(f, &b.binary[n.left], forLeft)
	middle := f.len
	b.spread(f, &b.binary[n.right], slots-forLeft)
	f.rank(first, middle, n.axis)
}

// rank notes that the children from a first one to a middle one are lower on an axis than those after them.
func (r *ranking) rank(first, middle uint32, axis uint8) {
	negative := negativeOctants[axis]
	for i := first; i < middle; i++ {
		r.ranks[i] += (r.len - middle) * (allOctants - negative)
	}
	for i := middle; i < r.len; i++ {
		r.ranks[i] += (middle - first) * negative
	}
}

// order sets that of a node whose children are in some slots.
func (r *ranking) order(n *kernel.Node, slots *[kernel.Width]uint32) {
	for i, ranks := range r.ranks[:r.len] {
		for shift := 0; shift < 32; shift += 4 {
			n.Order[ranks>>shift%kernel.Width] |= slots[i] << shift
		}
	}
	for slot := r.len; slot < kernel.Width; slot++ {
		n.Order[slot] = slot * allOctants
	}
}

// slotsByPromise gives the last slots to the members that are likeliest to block a ray for little work:
// leaves by their area, and before them nodes, by their area over that of all the nodes in them.
func (b *builder) slotsByPromise(f *family) (slots [kernel.Width]uint32) {
	var keys [kernel.Width]uint32
	for i, member := range f.members[:f.len] {
		promise := b.splitter.Area(&member.box)
		if member.slots > 1 {
			promise /= float32(member.cost[0] + 1)
		} else {
			promise++
		}
		keys[i] = math.Float32bits(promise)&^(kernel.Width-1) | uint32(i)
	}
	for i, key := range keys[:f.len] {
		for _, other := range keys[:f.len] {
			slots[i] += (other - key) >> 31
		}
	}
	return slots
}

// collapse appends the wide node for a subtree, and then those below it.
func (b *builder) collapse(n *binaryNode) kernel.Ref {
	var f family
	if n != nil {
		b.spread(&f, n, n.slots)
	}
	index := len(b.out.nodes)
	b.out.nodes = append(b.out.nodes, emptyNode)
	slots := b.slotsByPromise(&f)
	for i, member := range f.members[:f.len] {
		ref, slot := member.ref, slots[i]
		if member.slots > 1 {
			ref = b.collapse(member)
		}
		setChild(&b.out.nodes[index], slot, ref, &member.box)
	}
	f.order(&b.out.nodes[index], &slots)
	return kernel.NewRef(kernel.NodeRef, index)
}

func setChild(n *kernel.Node, slot uint32, ref kernel.Ref, box *kernel.Bounds) {
	n.Children[slot] = ref
	for a := range 3 {
		n.Sides[2*a][slot] = float32(box[a])
		n.Sides[2*a+1][slot] = -float32(box[a+kernel.Width/2])
	}
}

var emptyNode = func() (n kernel.Node) {
	const beyond = 1 << 31
	for slot := range kernel.Width {
		n.Children[slot] = kernel.Ref(kernel.EndRef)
		for a := range 3 {
			n.Sides[2*a][slot], n.Sides[2*a+1][slot] = beyond, -beyond
		}
	}
	return n
}()
