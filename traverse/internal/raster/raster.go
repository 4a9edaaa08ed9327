// Package raster holds the objects that are grids already, height fields and blocks of voxels, and
// walks a line through their own cells.
//
// Measures are metric, and count from a raster's site: the north-west corner of a field, at the
// height of the box's low corner, or the low corner of a block.
package raster

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Raster is a [Field], a [Block] or an [Occupancy].
type Raster interface {
	// Bounds returns the corners of the box that holds everything in it.
	Bounds() (low, high frame.Vec)

	// CellBounds returns the corners of one cell.
	CellBounds(cell int) (low, high frame.Vec)

	// Trace gives the tracer the passages of its line.
	Trace(t *Tracer)

	Bytes() int64
}

// Tracer is a stretch of a line, and what it finds there.
type Tracer struct {
	From, Heading   frame.Vec
	Enter, Leave    float64
	Until           float64 // passages that begin later are not wanted
	Tol, TieEpsilon float64
	Clear           float64 // an opaque cell that the line has left by here is the one that the eye is on

	// Lift raises a line out of the terrain, or a rising one out of the column, that it starts on.
	// A whole tolerance would
	// shorten every shadow, by more in a larger box.
	Lift float64

	// Inward takes the line's place at Enter off any walls, and back by what the leg before has left to this
	// one: its last tie epsilon. Only an [Occupancy] reads it.
	Inward frame.Vec

	// List asks for every passage. Otherwise those through leaves are only summed in Depth, and
	// the trace ends with the first opaque one and those that tie with it.
	List     bool
	Passages []Passage
	Depth    float64
	Cells    int64

	// Its walk through an [Occupancy], which is number 0 in the walker's queues.
	Line   [1]kernel.BlockLine
	Own    [1]kernel.BlockWalk
	walker kernel.BlockWalker
}

// Passage is a line's way through one cell.
type Passage struct {
	Cell              int
	Distance, Length  float64
	Share, Extinction float64 // 1 and the optical depth per length; zero if the cell is opaque

	// Face is the axis across which the line enters a cell of an [Occupancy], or -1 if it begins there.
	Face int
}

func (t *Tracer) block(cell int, enter, leave float64) {
	t.Passages = append(t.Passages, Passage{Cell: cell, Distance: enter, Length: leave - enter})
	if !t.List {
		t.Until = min(t.Until, enter+t.TieEpsilon)
	}
}

func (t *Tracer) dim(cell int, enter, leave, extinction float64) {
	switch {
	case leave <= enter:
	case !t.List:
		t.Depth += float64((leave - enter) * extinction)
	case leave > enter+t.TieEpsilon:
		t.Passages = append(t.Passages, Passage{Cell: cell, Distance: enter, Length: leave - enter, Share: 1, Extinction: extinction})
	}
}

// EntryFace returns the axis across which a line enters a box, and the distance at which it does.
func EntryFace(from, heading, low, high frame.Vec) (axis frame.Vec, enter float64) {
	enter = math.Inf(-1)
	toLow, toHigh := low.Sub(from).Triple(), high.Sub(from).Triple()
	for a, pace := range heading.Triple() {
		if distance := min(toLow[a]/pace, toHigh[a]/pace); pace != 0 && distance >= enter {
			axis, enter = frame.Along(a), distance
		}
	}
	return axis, enter
}

// A ruler is a line as one axis of a raster has it. Each crossing is worked out from the number
// of its plane, so nothing drifts.
type ruler struct {
	from, pace, inverse float64 // in cells
	cells, at           int
	ahead               int // 1 if the numbers rise, or stay; else 0
}

func (r *ruler) lay(from, heading, side float64, cells int) {
	r.from, r.pace, r.cells, r.ahead = from/side, heading/side, cells, 1
	if r.inverse = 1 / r.pace; math.IsInf(r.inverse, 0) {
		r.pace = 0
	} else if r.pace < 0 {
		r.ahead = 0
	}
}

// clip narrows a stretch to the cells, give or take an epsilon.
func (r *ruler) clip(enter, leave, epsilon float64) (float64, float64) {
	if r.pace == 0 {
		if r.from < -epsilon || r.from > float64(r.cells)+epsilon {
			return 1, 0
		}
		return enter, leave
	}
	low, high := -r.from*r.inverse, (float64(r.cells)-r.from)*r.inverse
	if r.ahead == 0 {
		low, high = high, low
	}
	return max(enter, low), min(leave, high)
}

// seek moves to the cell at a distance, but not beyond a first and a last.
func (r *ruler) seek(distance float64, first, last int) {
	r.at = min(max(int(r.from+float64(distance*r.pace)), first), last)
}

// entry returns where the line enters its present cell.
func (r *ruler) entry() float64 {
	if r.pace == 0 {
		return math.Inf(-1)
	}
	return (float64(r.at+1-r.ahead) - r.from) * r.inverse
}

// exit returns where the line leaves its present run of 1<<bits cells.
func (r *ruler) exit(bits uint) float64 {
	if r.pace == 0 {
		return math.Inf(1)
	}
	return (float64((r.at>>bits+r.ahead)<<bits) - r.from) * r.inverse
}

// step moves into the next run, and reports whether there is one.
func (r *ruler) step(bits uint) bool {
	r.at = (r.at>>bits+r.ahead)<<bits + r.ahead - 1
	return uint(r.at) < uint(r.cells)
}

// last reports whether no run follows the present one.
func (r *ruler) last(bits uint) bool {
	return uint((r.at>>bits+r.ahead)<<bits+r.ahead-1) >= uint(r.cells)
}

// slide moves as far as a distance within the present run.
func (r *ruler) slide(distance float64, bits uint) {
	first := r.at >> bits << bits
	if r.ahead == 1 {
		r.seek(distance, r.at, min(first+1<<bits, r.cells)-1)
	} else {
		r.seek(distance, first, r.at)
	}
}
