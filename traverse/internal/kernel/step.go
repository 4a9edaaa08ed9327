package kernel

const (
	// Lanes is how many gazes walk abreast.
	Lanes = 64

	// Steps is how many cells each gaze crosses in one round.
	Steps = 4

	// Span is the length of every walk in the DDA's integer time.
	Span = 1 << 30

	// Fine is the number of fine steps in a cell's side.
	Fine = 1 << FineBits

	// FineBits hold a fine step.
	FineBits = 5

	// StepEpsilon bounds how far a walk may stray from its line, in fine steps. Grids list each object in
	// the cells that are this near to it.
	StepEpsilon = 0.125

	// MostCells is the longest side of a grid for which that holds.
	MostCells = 2048

	// Fresh is the Entered of a lane that has not moved yet.
	Fresh = -1

	// Slowest stands in for a run of zero.
	Slowest = 0x1p-20

	// Ahead is how many visits before its use a cache line is asked for.
	Ahead = 16

	slots = Lanes * Steps
)

// Voxels are the cells of a grid, as columns.
type Voxels struct {
	Occupied []uint32 // a bit per cell, from the top of each word down
	Starts   []uint32 // per cell, and one more: how many entries the cells before it have

	// Words holds, from twice a cell's start, a filter for each of its entries and then the primitive
	// of each. A filter is the part of the object's box that is in the cell: the first and the last
	// fine step in x, then in y and in z, from the low bits up.
	Words []uint32
}

// DDA moves gazes through voxels in rounds: [DDA.Step], then [DDA.Sift] until it is done.
// A round's cache misses overlap, since each stage asks early for what the next will read.
type DDA struct {
	// The caller sets these to start a lane. The walk must keep StepEpsilon away from its grid's faces.
	From, Run     [3][Lanes]float32 // its start and its whole offset, in fine steps
	Stride        [3][Lanes]int32   // from one cell to the next
	Cell          [Lanes]int32      // zero; then the cell that it visits next
	Grids         [Lanes]*Voxels
	Entered       [Lanes]int32   // Fresh; then when it entered the cell that it visits next
	Limit         [Lanes]int32   // the time to stop at, below Span; it may be lowered; -1 is idle
	Primitives    [Lanes]uintptr // the address of the grid's objects, only for prefetching
	PrimitiveSize [Lanes]uintptr

	// The walk's state.
	Next            [3][Lanes]int32   // when it leaves its cell across each axis
	Corner, Inverse [3][Lanes]float32 // of the cell, in fine steps; time per fine step

	// The visits to occupied cells. A slot is step*Lanes + lane.
	Near, Far  [3][slots]float32 // per slot, when the walk enters and leaves the cell's first fine step
	Slot       [slots + Ahead + Width]int32
	Visited    [slots + Ahead + Width]int32
	First, End [slots + Ahead]uint32 // the filters

	// The candidates, in the order of each lane's walk.
	FoundLane      [MostFound + Width]int32
	FoundPrimitive [MostFound + Width]uint32
	FoundWord      [MostFound + Width]uint32 // where the primitive is; only the twin needs it

	Used                  int    // lanes from here on are idle
	Finished              uint64 // a bit for each used lane that is past its limit
	Stepped               int    // the cells of the last round
	Visits, Sifted, Found int
	Offset                uint32 // how far the sift is into its visit
}

// noVoxels is what an idle lane reads.
var noVoxels = Voxels{Occupied: []uint32{0}}

// Free makes a lane idle. A lane must be that, or started, before the first step.
func (w *DDA) Free(lane int) {
	w.Cell[lane], w.Entered[lane], w.Limit[lane] = 0, 0, -1
	w.Grids[lane] = &noVoxels
}

// stepPortable is the 3D-DDA of Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray
// Tracing", 1987, on integer time.
func stepPortable(w *DDA) {
	w.Visits, w.Finished, w.Stepped = 0, 0, 0
	for group := 0; group < w.Used; group += Width {
		for step := range Steps {
			for lane := group; lane < group+Width; lane++ {
				if w.Entered[lane] == Fresh {
					w.aim(lane)
				}
				if w.Entered[lane] <= w.Limit[lane] {
					w.visit(lane, step*Lanes+lane)
					w.advance(lane)
					w.Stepped++
				}
			}
		}
		for lane := group; lane < group+Width; lane++ {
			if w.Entered[lane] > w.Limit[lane] {
				w.Finished |= 1 << lane
			}
		}
	}
}

func (w *DDA) aim(lane int) {
	for a := range 3 {
		from, run := w.From[a][lane], w.Run[a][lane]
		cell := floor(from * (1.0 / Fine))
		corner := float32(cell * Fine)
		inverse := signed(Span/greater(abs(run), Slowest), run)
		plane := corner
		if inverse > 0 {
			plane += Fine
		}
		w.Cell[lane] += int32(cell) * w.Stride[a][lane]
		w.Corner[a][lane], w.Inverse[a][lane] = corner, inverse
		w.Next[a][lane] = nearest(lesser((plane-from)*inverse, Span))
	}
	w.Entered[lane] = 0
}

func (w *DDA) visit(lane, slot int) {
	cell := w.Cell[lane]
	if int32(w.Grids[lane].Occupied[cell>>5]<<(cell&31)) >= 0 {
		return
	}
	w.Slot[w.Visits], w.Visited[w.Visits] = int32(slot), cell
	w.Visits++
	for a := range 3 {
		inverse := w.Inverse[a][lane]
		middle := float32((w.Corner[a][lane] - (w.From[a][lane] - 0.5)) * inverse)
		half := float32(abs(inverse) * (0.5 + StepEpsilon))
		w.Near[a][slot], w.Far[a][slot] = middle-half, middle+half
	}
}

func (w *DDA) advance(lane int) {
	a := 0
	if w.Next[1][lane] < w.Next[a][lane] {
		a = 1
	}
	if w.Next[2][lane] < w.Next[a][lane] {
		a = 2
	}
	if w.Entered[lane] = w.Next[a][lane]; w.Entered[lane] > w.Limit[lane] {
		return
	}
	inverse, stride := w.Inverse[a][lane], w.Stride[a][lane]
	if inverse < 0 {
		stride = -stride
	}
	w.Cell[lane] += stride
	w.Corner[a][lane] += signed(Fine, inverse)
	w.Next[a][lane] += nearest(lesser(abs(inverse)*Fine, Span))
}
