package sight

import (
	"math"
	"math/bits"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// cells holds the bodies sorted into a grid, x running fastest, so that a row of cells is one run.
// Where the crowd is spread too wide for a cell per range, the table wraps, as a spatial hash does.
type cells struct {
	rulers [3]ruler
	side   float64 // of a cell along y and z
	keys   []int32 // by agent
	starts []int32 // by cell
	bodies kernel.Bodies
}

const (
	slivers  = 4       // cells are this much finer along x, where that costs no extra runs
	lastCell = 1 << 29 // cells further from the origin are one with this
)

// A ruler numbers the cells along one axis.
type ruler struct {
	perUnit     float32
	first, last int32 // the cells that hold agents
	size, mask  int32 // of the table; the mask is all ones unless it wraps
}

func (r *ruler) cell(at float32) int32 {
	return int32(math.Floor(float64(min(max(at*r.perUnit, -lastCell), lastCell))))
}

func (r *ruler) slot(cell int32) int32 { return (cell - r.first) & r.mask }

// span returns the cells under a stretch, each slot at most once.
func (r *ruler) span(low, high float64) (first, last int32) {
	first, last = max(r.cell(float32(low)), r.first), min(r.cell(float32(high)), r.last)
	return first, min(last, first+r.size-1)
}

// build starts with cells that would suit an even crowd, and refines them while they are packed.
func (g *cells) build(c *crowd) {
	const packed, roomy = 24, 4
	finest, axes := max(c.usual, 1.0/(1<<frameBits)), 2+min(len(c.agents.At.Z), 1)
	room := len(c.viewers)/2 + 64
	for g.side = finest; g.lay(c) > float64(room); {
		g.side *= 1.25
	}
	for {
		company := g.count(c.viewers)
		if company <= packed || g.side == finest {
			break
		}
		halvings := max(bits.Len(uint(company/roomy))/axes, 1)
		g.side = max(math.Ldexp(g.side, -halvings), finest)
		g.lay(c)
		g.wrap(8 * room)
	}
	g.sort(c)
}

// lay sets rulers that do not wrap, and returns the number of cells.
func (g *cells) lay(c *crowd) float64 {
	for a, fineness := range [...]float64{slivers, 1, 1} {
		r := &g.rulers[a]
		r.perUnit = float32(fineness / g.side)
		r.first, r.last = r.cell(float32(c.bounds.low[a])), r.cell(float32(c.bounds.high[a]))
		r.size, r.mask = r.last-r.first+1, -1
	}
	return g.size()
}

func (g *cells) size() float64 {
	return float64(g.rulers[0].size) * float64(g.rulers[1].size) * float64(g.rulers[2].size)
}

// wrap halves the longest side of the table until it fits.
func (g *cells) wrap(room int) {
	for g.size() > float64(room) {
		longest, length := &g.rulers[0], g.rulers[0].size/slivers
		for a := 1; a < len(g.rulers); a++ {
			if r := &g.rulers[a]; r.size > length {
				longest, length = r, r.size
			}
		}
		longest.size = 1 << (bits.Len32(uint32(longest.size-1)) - 1)
		longest.mask = longest.size - 1
	}
}

// count sets the keys and the ends of the cells. It returns how many share the average agent's cell.
func (g *cells) count(viewers []kernel.Viewer) (company float64) {
	resize(&g.keys, len(viewers))
	resize(&g.starts, int(g.size())+1)
	clear(g.starts)
	x, y, z := &g.rulers[0], &g.rulers[1], &g.rulers[2]
	for i := range viewers {
		at := &viewers[i].At
		g.keys[i] = (z.slot(z.cell(at[2]))*y.size+y.slot(y.cell(at[1])))*x.size + x.slot(x.cell(at[0]))
	}
	starts := g.starts
	for _, key := range g.keys {
		starts[key]++
	}
	end, squares := int32(0), int64(0)
	for key, count := range starts {
		end, squares = end+count, squares+int64(count)*int64(count)
		starts[key] = end
	}
	return float64(squares) / float64(len(viewers))
}

// sort fills each cell from its end, which leaves the ends as starts.
func (g *cells) sort(c *crowd) {
	n, b := len(c.viewers), &g.bodies
	resizeBodies(b, n+2*kernel.Party, c.detail)
	clear(b.ID[n:])
	starts, ids, xs, ys, zs := g.starts, b.ID, b.At[0], b.At[1], b.At[2]
	for row := n - 1; row >= 0; row-- {
		key, at := g.keys[row], &c.viewers[row].At
		i := starts[key] - 1
		starts[key], ids[i], xs[i], ys[i] = i, int32(row), at[0], at[1]
		if c.detail >= kernel.Solid {
			zs[i] = at[2]
		}
		if c.detail == kernel.Full {
			b.Radius[i] = float32(valueOr(c.agents.Radius, row, 0) * c.scale)
			b.Layers[i] = valueOr(c.agents.Layers, row, math.MaxUint32)
		}
	}
}

func resizeBodies(b *kernel.Bodies, n int, detail kernel.Detail) {
	resize(&b.ID, n)
	for a := range detail.Axes() {
		resize(&b.At[a], n)
	}
	if detail == kernel.Full {
		resize(&b.Radius, n)
		resize(&b.Layers, n)
	}
}

// runsOver appends the runs of bodies that may lie in a region, and counts the bodies in them.
func (g *cells) runsOver(region *extent, runs [][2]int32) (_ [][2]int32, bodies int) {
	x, y, z := &g.rulers[0], &g.rulers[1], &g.rulers[2]
	west, east := x.span(region.low[0], region.high[0])
	south, north := y.span(region.low[1], region.high[1])
	bottom, top := z.span(region.low[2], region.high[2])
	for west <= east {
		from := x.slot(west)
		width := min(east-west+1, x.size-from)
		for k := bottom; k <= top; k++ {
			for j := south; j <= north; j++ {
				cell := (z.slot(k)*y.size+y.slot(j))*x.size + from
				if first, end := g.starts[cell], g.starts[cell+width]; first < end {
					runs, bodies = append(runs, [2]int32{first, end}), bodies+int(end-first)
				}
			}
		}
		west += width
	}
	return runs, bodies
}
