package traverse

import "github.com/gazegrid/gazegrid/traverse/internal/trace"

// Options tune [Build]. The zero value is the usual choice.
type Options struct {
	// Workers is the number of goroutines that build. Zero is GOMAXPROCS.
	Workers int

	// WallBudget is how many walls a gaze may cross before it ends as Trapped. Zero is 10,000.
	WallBudget int

	// Voxels, up to 512, forces this many voxels along each axis of the box, for tests and pictures.
	// Zero lets the grid pick its own resolution.
	Voxels int

	// Tolerance is how near a point must be to a surface or a wall to be on it, as a length. It may be
	// from [FinestTolerance] to a hundredth of the box's longest side. Zero is the usual [Tolerance].
	Tolerance float64
}

// Job tunes one batch or sky watch. The zero value is the usual choice.
type Job struct {
	// Workers is the number of goroutines. Zero is GOMAXPROCS. It never changes a result.
	Workers int

	// Progress, if set, is told how many gazes are done. If there are any, calls come from the
	// workers, one at a time, and the last has done == total.
	Progress func(done, total int64)

	// Counts, if set, has the work of this job added to it. Jobs that run at once each need their own.
	Counts *Counts
}

// Watch tunes one sky watch. The zero value is the usual choice.
type Watch struct {
	Job

	// Reach is a level distance beyond which nothing shades: a rising gaze that gets so far has
	// reached the sky. Zero is no limit.
	Reach float64

	// Layers are the layers that cast shade. Zero is all.
	Layers uint32

	// Method forces the walk or the sweep, for tests and profiles.
	Method Method
}

// Method is a way to answer a sky watch. The ways agree but for gazes that graze an edge.
type Method uint8

// The methods.
const (
	Auto      Method = iota // whichever should be faster, judged from the inputs alone
	WalkOnly                // gaze by gaze through the voxels
	SweepOnly               // all eyes at once for each direction that can be swept; the others are walked
)

// Counts measures work. Unlike times, counts hold still on a noisy machine.
type Counts struct {
	Gazes  int64 // all gazes answered
	Walked int64 // those that needed a walk; a sweep answered the others
	Steps  int64 // from voxel to voxel, or from node to node of the tree
	Tests  int64 // exact tests of a walking gaze against an object
	Swept  int64 // objects projected by sweeps
}

// Add adds other counts to these. It does nothing if c is nil.
func (c *Counts) Add(more Counts) {
	if c != nil {
		*c = Counts{c.Gazes + more.Gazes, c.Walked + more.Walked, c.Steps + more.Steps, c.Tests + more.Tests, c.Swept + more.Swept}
	}
}

func (c *Counts) addWalks(gazes int64, work trace.Work) {
	c.Add(Counts{Gazes: gazes, Walked: gazes, Steps: work.Steps, Tests: work.Tests})
}
