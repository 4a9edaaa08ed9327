package race

import (
	"context"
	"errors"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
	"github.com/gazegrid/gazegrid/traverse"
)

// Tracer names a program, or a setting of one.
type Tracer string

// The tracers.
const (
	Engine     Tracer = "engine"
	Walk       Tracer = "walk"        // the engine, made to walk
	Sweep      Tracer = "sweep"       // the engine, made to sweep
	Naive      Tracer = "naive"       // the reference, on a sample of the task
	Embree     Tracer = "embree"      // builds at medium quality; traces at the faster of medium and high
	EmbreeLow  Tracer = "embree-low"  // builds and traces at low quality
	Plain      Tracer = "plain"       // a loop from cell to cell of the scene of blocks
	WrittenOut Tracer = "written-out" // the engine, on the triangles that the placings stand for
)

// Entrant is a tracer on a number of threads.
type Entrant struct {
	Tracer  Tracer
	Workers int
}

// Runner is an entrant that is ready to do one task again and again.
type Runner interface {
	// Run does the task once. It returns the time of the part that counts.
	Run(ctx context.Context) (time.Duration, error)

	// Outcome describes the last run.
	Outcome() Outcome

	Close()
}

// Outcome is what one run did.
type Outcome struct {
	Done        int64 // gazes traced, or objects indexed
	Setting     string
	Counts      traverse.Counts
	Bytes       int64 // the index and the objects in it
	ObjectBytes int64 // the part of Bytes that is Embree's input buffers

	answers []float64
	stride  int // answers[i] belongs to eye or gaze i * stride
}

// Prepare does all that the entrant may do before the clock starts.
func (t *Task) Prepare(ctx context.Context, entrant Entrant) (Runner, error) {
	switch {
	case t.Workload != Move:
	case entrant.Tracer == Engine:
		return newEngineMover(ctx, t)
	case entrant.Tracer == Embree:
		return newPeerMover(ctx, t, entrant.Workers)
	default:
		return nil, errors.New("only the tracers engine and embree move placings")
	}
	switch entrant.Tracer {
	case Plain:
		return newPlain(t, entrant.Workers)
	case WrittenOut:
		if t.Workload.firstHit() {
			return nil, errors.New("the objects of a scene that is written out have other numbers, so first hits cannot be compared")
		}
		written := *t
		written.world = t.world.WrittenOut()
		return newEngine(ctx, &written, entrant.Workers, traverse.Auto)
	case Engine:
		return newEngine(ctx, t, entrant.Workers, traverse.Auto)
	case Walk:
		return newEngine(ctx, t, entrant.Workers, traverse.WalkOnly)
	case Sweep:
		return newEngine(ctx, t, entrant.Workers, traverse.SweepOnly)
	case Naive:
		return newReference(t, entrant.Workers)
	case Embree:
		return newPeer(ctx, t, entrant.Workers, embree.Medium, embree.High)
	case EmbreeLow:
		return newPeer(ctx, t, entrant.Workers, embree.Low)
	}
	return nil, unknown("tracer", entrant.Tracer, []Tracer{Engine, Walk, Sweep, Naive, Embree, EmbreeLow, Plain, WrittenOut})
}

func timed(work func() error) (time.Duration, error) {
	start := time.Now()
	err := work()
	return max(time.Since(start), 1), err
}
