// Package walk takes gazes through the voxels, many abreast.
//
// A gaze is a path of legs between walls. Each leg is walked once through every part that it
// crosses. A [Walker] keeps its lanes full: it steps them all, sifts what their cells list, tests
// the few candidates exactly, and gives each lane that has finished its next stretch or a new gaze.
package walk

import (
	"context"
	"math"
	"math/bits"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
	"github.com/gazegrid/gazegrid/traverse/internal/voxel"
)

// Gaze is a line of sight in the world's measures. Zero stands for no range, and for all layers.
type Gaze struct {
	From, Dir   frame.Vec
	Near, Range float64
	Layers      uint32

	// What a sweep has already dealt with: all but the rasters up to a distance, and all columns.
	Swept        float64
	SweptColumns bool
}

// End is how a gaze ended, in the world's measures. A gaze that is Invalid or Outside has only a
// fate and a transmittance.
type End struct {
	Fate          frame.Fate
	Distance      float64
	At, Dir       frame.Vec
	Transmittance float64
	Shape         soa.Shape
	Row           int
}

// Feed supplies a batch of gazes and takes their ends, in any order.
type Feed interface {
	Gaze(i int, gaze *Gaze)
	End(i int, end *End)
}

// Goal is what a gaze is to find out.
type Goal uint8

// The goals.
const (
	First Goal = iota // the nearest opaque object
	Any               // some opaque object
	Light             // only the fate, the last heading and the transmittance
	every             // all that is met, opaque or not
)

// Walker is one worker's state. Once it has grown to its work, it allocates nothing.
type Walker struct {
	crowd        kernel.Walkers // first, so that its vectors are aligned
	Cells, Tests int64          // counts of the work done

	ctx    context.Context
	index  *voxel.Index
	goal   Goal
	lanes  [kernel.Lanes]lane
	due    uint64 // the lanes that need a new stretch
	tracer raster.Tracer
	gaze   Gaze
	end    End
}

// Run answers the gazes from first up to end. It leaves some unanswered if the context ends.
func (w *Walker) Run(ctx context.Context, x *voxel.Index, goal Goal, feed Feed, first, end int) {
	busy := w.prepare(ctx, x, goal, min(end-first, kernel.Lanes))
	for busy != 0 && ctx.Err() == nil {
		for due := w.due & busy; due != 0; due &= due - 1 {
			i := bits.TrailingZeros64(due)
			l := &w.lanes[i]
			for tries := 0; tries < patience && !w.proceed(i); tries++ {
				if l.task >= 0 {
					w.conclude(l)
					feed.End(l.task, &w.end)
				}
				if first == end {
					busy &^= 1 << i
					break
				}
				l.task, first = first, first+1
				feed.Gaze(l.task, &w.gaze)
				l.start(x.Frame, &w.gaze)
			}
		}
		w.crowd.Used = bits.Len64(busy)
		w.round()
	}
	w.release()
}

// patience bounds the gazes that a lane goes through in a round, and the empty legs of each.
const patience = 16

// prepare makes some lanes due, with no gaze, and returns them.
func (w *Walker) prepare(ctx context.Context, x *voxel.Index, goal Goal, lanes int) uint64 {
	w.ctx, w.index, w.goal, w.crowd.Voxels = ctx, x, goal, x.Voxels
	for i := range (lanes + kernel.Width - 1) &^ (kernel.Width - 1) {
		w.lanes[i].task, w.lanes[i].over = -1, true
		w.idle(i)
	}
	w.crowd.Used, w.due = lanes, math.MaxUint64>>(64-lanes)
	return w.due
}

func (w *Walker) idle(i int) { w.crowd.Cell[i], w.crowd.Entered[i], w.crowd.Limit[i] = 0, 0, -1 }

func (w *Walker) round() {
	c := &w.crowd
	c.Step()
	w.due = c.Finished
	w.Cells += int64(c.Stepped)
	for c.Sift() && w.ctx.Err() == nil {
		for k, i := range c.FoundLane[:c.Found] {
			if i &= kernel.Lanes - 1; c.Limit[i] >= 0 {
				w.test(int(i), c.FoundRecord[k])
			}
		}
	}
}
