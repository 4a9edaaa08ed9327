package exchange

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// A bundle is the lines of one direction, and what they cross.
type bundle struct {
	*Leaves
	axes    [2]axis
	section float64 // the area across the beam that a line stands for

	crossings []crossing     // in the order of the leaves within each strip
	spans     [strips][2]int // of the strips among them
	starts    []uint32       // of each line among the sorted
	sorted    []stop
}

// An axis is that of a lattice in the floor, which the lines go through.
type axis struct {
	lean         float64 // how far a line goes along it for each unit that it rises
	first, step  float64
	count        int
	wraps        bool
	scale, shift float64 // from a place in the floor to the number of a line
}

// A crossing is that of a leaf by a line. Until the lines are linked, it holds the line and the height in place of what it sees.
type crossing struct {
	upper        uint32 // the side of the leaf that faces up the line
	above, below uint32 // the sources
}

// A stop is a crossing on its line.
type stop struct{ height, crossing, upper uint32 }

// trace takes a unit direction, and where among the lines the lattice starts.
func (b *bundle) trace(ctx context.Context, dir frame.Vec, shift [2]float64) {
	const flattest = 0.02 // a flatter line would wrap too often
	sheared := b.shear(dir)
	if sheared.Z < 0 {
		dir, sheared = dir.Times(-1), sheared.Times(-1)
	}
	b.layLattice(frame.V(sheared.X, sheared.Y, max(sheared.Z, flattest)), shift)
	b.crossings, b.starts = b.crossings[:0], columns.Reuse(b.starts, b.axes[0].count*b.axes[1].count+2)
	clear(b.starts)
	for i := 0; i < strips && ctx.Err() == nil; i++ {
		strip := i
		if dir.Y < 0 {
			strip = strips - 1 - i
		}
		b.spans[strip][0] = len(b.crossings)
		for leaf := b.strips[strip]; leaf < b.strips[strip+1]; leaf++ {
			b.draw(leaf)
		}
		b.spans[strip][1] = len(b.crossings)
	}
	if ctx.Err() == nil {
		b.sortByLine()
		b.link(dir.Z > 0)
	}
}

func (b *bundle) layLattice(dir frame.Vec, shift [2]float64) {
	const crossingsALeaf, mostLinesALeaf = 1.5, 8
	leans := [2]float64{dir.X / dir.Z, dir.Y / dir.Z}
	// A leaf's shadow on the floor is drawn out as the lines lean, and so are the steps.
	stretch := [2]float64{math.Hypot(1, leans[0]), math.Hypot(1, leans[1])}
	walls, lengths, steps := b.box.Axes(), [2]float64{}, 1.0
	for a := range lengths {
		if lengths[a] = walls[a].Length(); walls[a].Kind != boundary.Wrap {
			lengths[a] += math.Abs(leans[a]) * b.top
		}
	}
	cell := max(b.meanArea/2/crossingsALeaf/dir.Z, lengths[0]*lengths[1]/float64(mostLinesALeaf*len(b.leaves)))
	for a := range b.axes {
		x := axis{lean: leans[a], wraps: walls[a].Kind == boundary.Wrap}
		x.count = int(min(math.Ceil(lengths[a]/math.Sqrt(cell*stretch[a]/stretch[1-a])), float64(len(b.leaves))))
		_, part := math.Modf(shift[a])
		x.step = lengths[a] / float64(x.count)
		if x.first = part * x.step; !x.wraps {
			x.first -= max(x.lean, 0) * b.top
		}
		x.scale, x.shift = 1/x.step, -x.first/x.step
		b.axes[a], steps = x, steps*x.step
	}
	b.section = steps * dir.Z / b.meanArea
}

// lines returns the first whose number is within a triangle's stretch, the one that it stands for, and how many there are.
func (x *axis) lines(corner, u, v float64) (first, wrapped, count int) {
	const fine = 16 // bits of a fraction; integers need no branch for the least, or to round down
	from, a, b := int64(corner*(1<<fine)), int64(u*(1<<fine)), int64(v*(1<<fine))
	first, last := int((from+min(0, a, b))>>fine)+1, int((from+max(0, a, b))>>fine)
	if !x.wraps {
		first, last = max(first, 0), min(last, x.count-1)
	}
	if wrapped = first; uint(first) >= uint(x.count) {
		wrapped = (first%x.count + x.count) % x.count
	}
	return first, wrapped, last - first + 1
}

// draw lists the lines that cross a leaf.
func (b *bundle) draw(number int) {
	l, x, y := &b.leaves[number], &b.axes[0], &b.axes[1]
	corner, u, v := frame.Double(l.corner), frame.Double(l.u), frame.Double(l.v)
	cx, ux, vx := (corner.X-corner.Z*x.lean)*x.scale+x.shift, (u.X-u.Z*x.lean)*x.scale, (v.X-v.Z*x.lean)*x.scale
	cy, uy, vy := (corner.Y-corner.Z*y.lean)*y.scale+y.shift, (u.Y-u.Z*y.lean)*y.scale, (v.Y-v.Z*y.lean)*y.scale
	firstCol, wrappedCol, cols := x.lines(cx, ux, vx)
	firstRow, row, rows := y.lines(cy, uy, vy)
	doubled := ux*vy - uy*vx
	if cols <= 0 || rows <= 0 || doubled == 0 {
		return
	}
	upper, inverse := uint32(2*number)|uint32(math.Float64bits(doubled)>>63), 1/doubled
	// How much of u and of v a line is at changes evenly along the lattice.
	sAcross, sDown, tAcross, tDown := vy*inverse, -vx*inverse, -uy*inverse, ux*inverse
	dx, dy := float64(firstCol)-cx, float64(firstRow)-cy
	sRow, tRow := sAcross*dx+sDown*dy, tAcross*dx+tDown*dy
	first := len(b.crossings)
	crossings, n := slices.Grow(b.crossings, rows*cols)[:first+rows*cols], first
	for range rows {
		s, t, col := sRow, tRow, wrappedCol
		for range cols {
			crossings[n] = crossing{upper, uint32(row*x.count + col), math.Float32bits(float32(corner.Z + s*u.Z + t*v.Z))}
			n += int(^(math.Float64bits(s) | math.Float64bits(t) | math.Float64bits(1-s-t)) >> 63)
			if s, t, col = s+sAcross, t+tAcross, col+1; col == x.count {
				col = 0
			}
		}
		if sRow, tRow, row = sRow+sDown, tRow+tDown, row+1; row == y.count {
			row = 0
		}
	}
	if b.crossings = crossings[:n]; l.cut {
		b.crossings = b.crossings[:first+len(slices.DeleteFunc(crossings[first:n], b.beyond))]
	}
}

// foot returns where a line goes through the plane of the floor.
func (b *bundle) foot(line int) frame.Vec {
	x, y := &b.axes[0], &b.axes[1]
	row := int(uint32(line) / uint32(x.count))
	return frame.V(x.first+float64(line-row*x.count)*x.step, y.first+float64(row)*y.step, 0)
}

// beyond reports whether a crossing is outside the box.
func (b *bundle) beyond(c crossing) bool {
	return !b.holds(b.foot(int(c.above)).Add(frame.V(b.axes[0].lean, b.axes[1].lean, 1).Times(float64(math.Float32frombits(c.below)))))
}

func (b *bundle) sortByLine() {
	starts := b.starts
	for _, c := range b.crossings {
		starts[c.above+2]++
	}
	for line := 2; line < len(starts); line++ {
		starts[line] += starts[line-1]
	}
	b.sorted = columns.Reuse(b.sorted, len(b.crossings))
	for i, c := range b.crossings {
		// The bits of a height keep its order, unless rounding has made it negative.
		b.sorted[starts[c.above+1]] = stop{uint32(max(int32(c.below), 0)), uint32(i), c.upper}
		starts[c.above+1]++
	}
}

// link tells each crossing what it sees. Rises says whether the lines do so in the world.
func (b *bundle) link(rises bool) {
	ground, sky := uint32(b.Sources()-2), uint32(b.Sources()-1)
	if !rises {
		ground, sky = sky, ground
	}
	for line := range len(b.starts) - 2 {
		stops := b.sorted[b.starts[line]:b.starts[line+1]]
		if len(stops) == 0 {
			continue
		}
		sortStops(stops)
		below := ground
		if foot := b.foot(line); b.holds(foot) {
			below = uint32(2*len(b.leaves) + b.patch(foot.X, foot.Y))
		}
		for i, s := range stops {
			above := sky
			if i+1 < len(stops) {
				above = stops[i+1].upper ^ 1
			}
			b.crossings[s.crossing], below = crossing{s.upper, above, below}, s.upper
		}
	}
}

func sortStops(stops []stop) {
	const few = 48
	if len(stops) > few {
		slices.SortFunc(stops, func(a, b stop) int { return int(a.height) - int(b.height) })
		return
	}
	for i := 1; i < len(stops); i++ {
		s, k := stops[i], i
		for ; k > 0 && stops[k-1].height > s.height; k-- {
			stops[k] = stops[k-1]
		}
		stops[k] = s
	}
}

func (b *bundle) stripOf(leaf int) int {
	return sort.Search(strips, func(strip int) bool { return b.strips[strip+1] > leaf })
}

// crossingsOf returns those of some leaves of one strip.
func (b *bundle) crossingsOf(strip, first, end int) []crossing {
	all := b.crossings[b.spans[strip][0]:b.spans[strip][1]]
	from := func(leaf int) int {
		return sort.Search(len(all), func(i int) bool { return int(all[i].upper/2) >= leaf })
	}
	return all[from(first):from(end)]
}
