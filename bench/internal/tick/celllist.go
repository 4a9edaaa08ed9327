package tick

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/sight"
)

// cellList is the textbook method, written with care: a counting sort into cells one range wide,
// agents copied into that order, three cells of a row read as one run, no square root, no wrapping
// of single pairs, and no allocation.
type cellList struct {
	*Crowd
	across     int
	branchFree bool
	view       view

	cells, starts []int32
	ids           []int32 // this, places and facings are in the order of the cells
	places        []point
	facings       []point
	found         []int32
	ends          []int
	views         sight.Views
}

type point struct{ x, y float64 }

// CellList returns the search of a scalar cell list. Its inner loop is either plain, with an if for
// the range and one for the cone, or free of branches.
func (c *Crowd) CellList(branchFree bool) Search {
	n, across, cos := len(c.X), int(c.Side/c.Range), math.Cos(c.Angle/2*math.Pi/180)
	l := &cellList{
		Crowd: c, across: across, branchFree: branchFree,
		view:  view{squaredRange: c.Range * c.Range, signedSquaredCos: cos * math.Abs(cos)},
		cells: make([]int32, n), starts: make([]int32, across*across+1), ids: make([]int32, n),
		places: make([]point, n), facings: make([]point, n), ends: make([]int, n+1),
		views: sight.Views{Starts: make([]int, n+1)},
	}
	return func(ctx context.Context) (*sight.Views, error) {
		l.sort()
		l.found = l.found[:0]
		for row := range across {
			for col := range across {
				l.search(col, row)
			}
		}
		l.unsort()
		return &l.views, ctx.Err()
	}
}

func (l *cellList) sort() {
	clear(l.starts)
	perUnit := float64(l.across) / l.Side
	for i, x := range l.X {
		cell := min(int(l.Y[i]*perUnit), l.across-1)*l.across + min(int(x*perUnit), l.across-1)
		l.cells[i] = int32(cell)
		l.starts[cell]++
	}
	for cell := range l.starts[1:] {
		l.starts[cell+1] += l.starts[cell]
	}
	for i, cell := range l.cells {
		l.starts[cell]--
		at := l.starts[cell]
		l.ids[at], l.places[at], l.facings[at] = int32(i), point{l.X[i], l.Y[i]}, point{l.FacingX[i], l.FacingY[i]}
	}
}

// A run is some neighbouring cells of one row, and the shift that brings them across the seam.
type run struct {
	first, end int32
	shift      point
}

func (l *cellList) runsAround(col, row int, runs []run) []run {
	wrapped := func(cell int) (int, float64) {
		laps := (cell+l.across)/l.across - 1
		return cell - laps*l.across, float64(laps) * l.Side
	}
	for r := row - 1; r <= row+1; r++ {
		y, north := wrapped(r)
		starts := l.starts[y*l.across:]
		runs = append(runs, run{starts[max(col-1, 0)], starts[min(col+2, l.across)], point{0, north}})
		switch col {
		case 0:
			runs = append(runs, run{starts[l.across-1], starts[l.across], point{-l.Side, north}})
		case l.across - 1:
			runs = append(runs, run{starts[0], starts[1], point{l.Side, north}})
		}
	}
	return runs
}

// search answers the viewers of one cell.
func (l *cellList) search(col, row int) {
	first, end := l.starts[row*l.across+col], l.starts[row*l.across+col+1]
	if first == end {
		return
	}
	runs, v := l.runsAround(col, row, make([]run, 0, 6)), &l.view
	for i := first; i < end; i++ {
		v.id, v.facing = l.ids[i], l.facings[i]
		for _, r := range runs {
			v.eye = point{l.places[i].x - r.shift.x, l.places[i].y - r.shift.y}
			if l.branchFree {
				l.found = v.scanWithoutBranches(l.places[r.first:r.end], l.ids[r.first:r.end], l.found)
			} else {
				l.found = v.scan(l.places[r.first:r.end], l.ids[r.first:r.end], l.found)
			}
		}
		l.ends[i+1] = len(l.found)
	}
}

type view struct {
	id                             int32
	eye, facing                    point
	squaredRange, signedSquaredCos float64
}

func (v *view) scan(places []point, ids, found []int32) []int32 {
	ids = ids[:len(places)]
	for i, p := range places {
		x, y := p.x-v.eye.x, p.y-v.eye.y
		if square := x*x + y*y; square <= v.squaredRange {
			if ahead := x*v.facing.x + y*v.facing.y; ahead*math.Abs(ahead) >= v.signedSquaredCos*square && ids[i] != v.id {
				found = append(found, ids[i])
			}
		}
	}
	return found
}

// scanWithoutBranches first notes who is in range, and then tries the cone on those alone.
func (v *view) scanWithoutBranches(places []point, ids, found []int32) []int32 {
	n, eye, facing, self := len(found), v.eye, v.facing, v.id
	found = slices.Grow(found, len(places))[:n+len(places)]
	near, inRange, squaredRange := found[n:], 0, v.squaredRange
	for i, p := range places {
		x, y := p.x-eye.x, p.y-eye.y
		near[inRange] = int32(i)
		inRange += bit(x*x+y*y <= squaredRange)
	}
	for _, i := range near[:inRange] {
		x, y := places[i].x-eye.x, places[i].y-eye.y
		ahead, id := x*facing.x+y*facing.y, ids[i]
		found[n] = id
		n += bit(ahead*math.Abs(ahead) >= v.signedSquaredCos*(x*x+y*y)) & bit(id != self)
	}
	return found[:n]
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// unsort puts the rows in the order of the agents, as every entrant must.
func (l *cellList) unsort() {
	starts := l.views.Starts
	for i, id := range l.ids {
		starts[id+1] = l.ends[i+1] - l.ends[i]
	}
	for id := range l.ids {
		starts[id+1] += starts[id]
	}
	l.views.Seen = slices.Grow(l.views.Seen[:0], len(l.found))[:len(l.found)]
	for i, id := range l.ids {
		copy(l.views.Seen[starts[id]:], l.found[l.ends[i]:l.ends[i+1]])
	}
}
