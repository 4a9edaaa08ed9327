package kernel

const (
	// PacketSize is the number of triangles that are tested at once.
	PacketSize = 4

	// MaxDepth bounds the nodes between a tree's root and any leaf.
	MaxDepth = 44

	// NodeEpsilon is the room, in units, that a node leaves around each child. It is twice what
	// float32 can do to a ray's place between the walls.
	NodeEpsilon = 256
)

// Ref names a child of a node: an index, and in the low bits, what kind of thing has it.
type Ref uint32

// RefKind says which list a reference counts in.
type RefKind uint8

// The kinds. A ray's way down the tree stops at those that have the bit of EndRef. The bottom of
// its stack is one of the first three of them, and says what follows its leg.
const (
	NodeRef        RefKind = 0
	PacketRef      RefKind = 1
	QuadricsRef    RefKind = 2
	PlacingNodeRef RefKind = 3 // one of [Search.PlacingNodes]

	EndRef  RefKind = 4 // the end of the gaze; unless the ray has an occluder, the index is its fate
	WallRef RefKind = 5 // one of [Walls.Crossings]
	LaneRef RefKind = 6 // whatever the caller decides
	LeafRef RefKind = 7 // a leaf of the caller's own

	RefKindBits = 3
)

// NewRef returns a reference.
func NewRef(kind RefKind, index int) Ref { return Ref(index)<<RefKindBits | Ref(kind) }

// Kind returns the reference's kind.
func (r Ref) Kind() RefKind { return RefKind(r % (1 << RefKindBits)) }

// Stops reports whether a ray's way down the tree stops here.
func (r Ref) Stops() bool { return r&Ref(EndRef) != 0 }

// IsNode reports whether the reference is to a node of either kind.
func (r Ref) IsNode() bool { return r.Kind() == NodeRef || r.Kind() == PlacingNodeRef }

// Index returns the reference's index.
func (r Ref) Index() int { return int(r >> RefKindBits) }

// Node is a node of a bounding volume hierarchy with a child for each lane.
type Node struct {
	// Sides has the children's low and then their high sides in x, then in y and in z, in units.
	// An unused slot has its low sides far above its high ones.
	Sides    [3 * 2][Width]float32
	Children [Width]Ref // the likeliest occluders last

	// Order lists the slots from far to near. Each entry has four bits for each octant of
	// directions. An octant has a bit for each axis on which the direction is negative.
	Order [Width]uint32
}

// Packet holds some triangles. An unused slot repeats the last triangle, and is on no layer.
type Packet struct {
	Corners    [3 * 3][PacketSize]int32 // x of each corner, then y and z, in units
	Layers     [PacketSize]uint32
	Primitives [PacketSize]uint32 // with Translucent
	Rows       [PacketSize]int32
}

// Translucent marks a primitive that passes some light.
const Translucent = 1 << 31

// Storage is what the kernels read of one tree.
type Storage struct {
	Nodes    []Node
	Packets  []Packet
	Quadrics []Quadrics

	UnitSize Quad       // metric
	Slope    [2]float64 // of the box

	// Only a prototype needs the rest.
	PerMetric Quad    // units per metric length
	Sides     [2]Quad // the low and the high corner of all that it holds
	Entry     Ref     // its root
	Dimming   float64 // converts its optical depths
}

// Search is a tree, what rays look for in it, and counts of their work.
type Search struct {
	Storage
	Trees []Storage // that one again, and then those of its prototypes

	// PlacingNodes are over the tree's root and its placings. Without them, no ray is [Ray.Within] another tree.
	PlacingNodes []Node

	Tol        float64
	TieEpsilon float64 // hits this near to each other are left to the caller, who ranks them
	AnyHit     bool    // a ray ends at the first occluder that it finds
	Unordered  bool    // and visits children from the last slot to the first; only with AnyHit
	ListAll    bool    // leaf-filled solids are suspects too

	NodeVisits, PacketVisits int64
}

func (s *Search) storage(r *Ray) *Storage { return &s.Trees[r.Within] }

func (s *Search) node(r *Ray, ref Ref) *Node {
	if ref.Kind() == PlacingNodeRef {
		return &s.PlacingNodes[ref.Index()]
	}
	return &s.storage(r).Nodes[ref.Index()]
}
