package traverse

import (
	"fmt"

	"github.com/gazegrid/gazegrid/soa"
)

// Gaze is a line of sight. Its distances are path lengths from From, counted across walls.
type Gaze struct {
	// From is folded into the box on a periodic axis. From beyond any other wall the gaze moves up
	// to where it enters the box, and that stretch counts as distance.
	From soa.Vec

	Dir    soa.Vec // any length but zero
	Near   float64 // what is nearer than this is ignored
	Range  float64 // the gaze ends here; zero or +Inf is no limit
	Layers uint32  // the layers that it can meet; zero is all

	// Normals asks for the Normal of each Hit and of the End.
	Normals bool

	// Incident asks for that of the End. A gaze that is blocked is then traced twice.
	Incident bool

	// Ignore is an owner whose placings the gaze passes through, such as the one who looks. IgnoreToo is
	// another, such as the one looked at. Zero is none.
	Ignore, IgnoreToo uint32
}

// Hit is one crossing of an object by a gaze. A gaze may meet an object again on a later lap.
type Hit struct {
	Shape    soa.Shape
	Index    int     // the object's row in its table, or its cell, counted through the scene's rasters
	Distance float64 // to the surface, or to where the gaze is first inside the solid
	At       soa.Vec // that point, inside the box

	// Length is the path inside a solid, followed across walls, until the gaze leaves it or ends.
	// It is zero for a surface.
	Length float64

	// Transmittance is the share of light that this hit passes: zero if the object is opaque.
	Transmittance float64

	// Normal, if the gaze asked for it, is the object's unit normal at At, on the side that the gaze
	// came from. Where the gaze is inside a solid or a cell without having crossed its surface, as at
	// its start, the normal points back along the gaze.
	Normal soa.Vec

	// Placed says that the object is in a placing, whose row is Placing. Index then counts in its prototype.
	Placed  bool
	Placing int
}

// End says where and why a gaze ended.
type End struct {
	Reason   Reason
	Distance float64 // zero if the gaze was Outside or Invalid
	At       soa.Vec // the end point, inside the box; From if the gaze was Outside or Invalid
	Dir      soa.Vec // the unit direction there, after any mirrors

	// Transmittance is the share of light that passes everything met on the way.
	Transmittance float64

	// Shape and Index name the object that Blocked the gaze. Otherwise they are 0 and -1.
	Shape soa.Shape
	Index int

	// Normal is that object's, as in [Hit], if the gaze asked for it. Otherwise it is zero.
	Normal soa.Vec

	// Placed and Placing say which placing that object is in, as in [Hit].
	Placed  bool
	Placing int

	// Incident, if the gaze asked for it, is the share of light that passes everything before At. Unlike
	// Transmittance, it leaves out the object that Blocked the gaze.
	Incident float64
}

// Reason is why a gaze ended.
type Reason uint8

// The reasons. When a gaze meets several absorptive walls at once, Top or Bottom is named.
const (
	Invalid Reason = iota // a zero direction, a NaN, an infinity, or a negative Near or Range
	Blocked               // by an opaque object, or in a walk by the eye's decision
	Top                   // it left by the high z wall
	Bottom                // it left by the low z wall
	Side                  // it left by an x or y wall
	Range                 // it reached its range
	Trapped               // it used up the wall budget
	Outside               // it started outside the box and did not enter within its range
)

var reasonNames = [...]string{"invalid", "blocked", "top", "bottom", "side", "range", "trapped", "outside"}

// String returns the reason's name in lower case.
func (r Reason) String() string {
	if int(r) >= len(reasonNames) {
		return fmt.Sprintf("Reason(%d)", r)
	}
	return reasonNames[r]
}

// Gazes is a batch of gazes as columns. [Gaze] explains them.
// All but From and Dir may be left empty, and then read as zero.
type Gazes struct {
	From, Dir   soa.Vecs
	Near, Range []float64
	Layers      []uint32
	Normals     bool // for all rows
	Incident    bool // likewise

	Ignore, IgnoreToo []uint32

	// Ties asks [Grid.Cast] for the column Tied.
	Ties bool
}

// Ends receives the ends of a batch, a row per gaze. [End] explains the columns; there is no Dir.
// They are resized to fit, so reusing one Ends for batch after batch allocates nothing.
type Ends struct {
	Reason        []Reason
	Distance      []float64
	At            soa.Vecs
	Transmittance []float64
	Shape         []soa.Shape
	Index         []int
	Normal        soa.Vecs  // empty unless the gazes ask for it
	Incident      []float64 // likewise
	Placing       []int     // -1 for an end that is not Placed; empty unless the grid has placings

	// Tied says that another opaque object is at the distance of the one that Blocked a gaze. It is empty unless the gazes ask for it.
	Tied []bool
}
