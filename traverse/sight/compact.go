package sight

import (
	"math"
	"slices"
	"sort"

	"github.com/gazegrid/gazegrid/boundary"
)

// compacted is the world as the float32 kernels get it. Mostly that is the world itself. But where
// clusters lie so far apart that float32 would round each to a point, the gaps between them are
// closed up, along each axis, to a width that still nobody sees across.
type compacted struct {
	at      [3][]float64
	axes    [3]boundary.Axis
	shrink  [3]float64 // the box's length here over its true one
	epsilon float64    // bounds what float64 loses between the two

	closed   [3][]float64 // storage for at
	segments []segment
}

// A segment is a stretch of an axis without gaps. It starts at low, and once compacted at base.
type segment struct{ low, base float64 }

// remote is how many usual reaches from the crowd's middle the margin of the kernels is an eighth of one.
const remote = 1 << 17

// compact also compacts the agents' extent.
func (c *crowd) compact(world *extent) {
	h := &c.compacted
	h.at, h.axes, h.shrink, h.epsilon = c.coordinates(), c.axes, [3]float64{1, 1, 1}, 0
	far := remote * (c.median(c.reach) + c.widest)
	for a, column := range h.at {
		tilted := a == 2 && c.sloped() // a step across a side shifts the height
		if world.high[a]-world.low[a] <= far || tilted || !c.outlying(column, far) {
			continue
		}
		longest := c.opts.Range
		if len(c.agents.Range) > 0 {
			longest = slices.Max(c.agents.Range)
		}
		if gap := 2 * (longest + c.extra + c.widest); gap > 0 && gap < world.high[a]-world.low[a] {
			h.closeGaps(a, gap, c.tilings[a].Repeats)
			world.low[a], world.high[a] = h.place(world.low[a]), h.place(world.high[a])
		}
	}
}

// outlying reports whether so many agents are far from the middle that their pairs could outweigh the rest.
func (c *crowd) outlying(column []float64, far float64) bool {
	middle, count := c.median(func(row int) float64 { return column[row] }), 0.0
	for _, at := range column {
		if math.Abs(at-middle) > far {
			count++
		}
	}
	return count*count > 16*float64(len(column))
}

func (h *compacted) closeGaps(a int, gap float64, repeats bool) {
	column, axis, marks := h.at[a], &h.axes[a], &h.closed[a]
	if *marks = append((*marks)[:0], column...); repeats {
		*marks = append(*marks, axis.Min, axis.Max)
	}
	slices.Sort(*marks)
	last := (*marks)[0]
	h.segments = append(h.segments[:0], segment{low: last})
	for _, at := range *marks {
		if at-last > gap {
			h.segments = append(h.segments, segment{at, h.place(last) + gap})
		}
		last = at
	}
	h.epsilon += 0x1p-48 * h.place(last)
	if length := axis.Length(); repeats {
		axis.Min, axis.Max = h.place(axis.Min), h.place(axis.Max)
		h.shrink[a], h.epsilon = axis.Length()/length, h.epsilon+0x1p-50*length
	}
	h.at[a] = (*marks)[:len(column)]
	for row, at := range column {
		h.at[a][row] = h.place(at)
	}
}

// place compacts a coordinate, along the axis that was closed last.
func (h *compacted) place(at float64) float64 {
	i := max(sort.Search(len(h.segments), func(i int) bool { return h.segments[i].low > at })-1, 0)
	return at - h.segments[i].low + h.segments[i].base
}
