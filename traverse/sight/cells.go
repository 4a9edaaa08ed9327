package sight

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

// cells holds the bodies sorted into a grid, x running fastest, so that a row of cells is one run.
// Where the crowd is spread too wide for a cell per range, the table wraps, as a spatial hash does.
type cells struct {
	kernel.Keyer
	last   [3]int32 // with First, the cells that hold agents
	size   [3]int32 // of the table
	side   float64  // of a cell along y and z
	keys   []int32  // by agent
	starts []int32  // by cell
	bodies kernel.Bodies
}

// xFineness is how much finer the cells are along x, where that costs no extra runs.
const xFineness = 4

// build starts with cells that would suit an even crowd, and refines them while they are packed.
func (g *cells) build(c *crowd) {
	const packed, roomy = 24, 4
	finest, axes := max(c.usual, 1.0/(1<<frameBits)), 2+min(len(c.agents.At.Z), 1)
	room := len(c.viewers)/2 + 64
	for g.side = finest; g.lay(c) > float64(room); {
		g.side *= 1.25
	}
	for {
		occupancy := g.count(c.viewers)
		if occupancy <= packed || g.side == finest {
			break
		}
		halvings := max(bits.Len(uint(occupancy/roomy))/axes, 1)
		g.side = max(math.Ldexp(g.side, -halvings), finest)
		g.lay(c)
		g.wrap(8 * room)
	}
	g.sort(c)
}

// lay sets out a table that does not wrap, and returns the number of its cells.
func (g *cells) lay(c *crowd) float64 {
	for a, fineness := range [...]float64{xFineness, 1, 1} {
		g.PerUnit[a] = float32(fineness / g.side)
		g.First[a], g.last[a] = g.Cell(a, float32(c.bounds.low[a])), g.Cell(a, float32(c.bounds.high[a]))
		g.size[a], g.Mask[a] = g.last[a]-g.First[a]+1, -1
	}
	return g.total()
}

func (g *cells) total() float64 { return float64(g.size[0]) * float64(g.size[1]) * float64(g.size[2]) }

// wrap halves the longest side of the table until it fits.
func (g *cells) wrap(room int) {
	for g.total() > float64(room) {
		sides := []int32{g.size[0] / xFineness, g.size[1], g.size[2]}
		a := slices.Index(sides, slices.Max(sides))
		g.size[a] = 1 << (bits.Len32(uint32(g.size[a]-1)) - 1)
		g.Mask[a] = g.size[a] - 1
	}
}

// count sets the keys and the ends of the cells. It returns how many share the average agent's cell.
func (g *cells) count(viewers []kernel.Viewer) (occupancy float64) {
	columns.Resize(&g.keys, len(viewers))
	columns.Resize(&g.starts, int(g.total())+1)
	clear(g.starts)
	g.Stride = [4]int32{1, g.size[0], g.size[0] * g.size[1]}
	starts := g.starts
	for task := range pool.Chunks(len(viewers), taskSize) {
		first, end := pool.Chunk(len(viewers), taskSize, task)
		g.Viewers, g.Keys = viewers[first:end], g.keys[first:end]
		g.Key()
		for _, key := range g.Keys {
			starts[key]++
		}
	}
	end, squares := int32(0), int64(0)
	for key, count := range starts {
		end, squares = end+count, squares+int64(count)*int64(count)
		starts[key] = end
	}
	return float64(squares) / float64(len(viewers))
}

// sort fills each cell with IDs from its end, which leaves the ends as starts.
func (g *cells) sort(c *crowd) {
	n, b := len(c.viewers), &g.bodies
	resizeBodies(b, n+2*kernel.BatchSize, c.detail)
	clear(b.ID[n:])
	starts, keys, ids := g.starts, g.keys, b.ID
	for row := n - 1; row >= 0; row-- {
		i := starts[keys[row]] - 1
		starts[keys[row]], ids[i] = i, int32(row)
	}
}

// fillBodies fills in the other columns for some of the sorted IDs.
func (g *cells) fillBodies(c *crowd, first, end int) {
	b, viewers := &g.bodies, c.viewers
	ids, xs, ys := b.ID[first:end], b.At[0][first:end], b.At[1][first:end]
	for i, id := range ids {
		xs[i], ys[i] = viewers[id].At[0], viewers[id].At[1]
	}
	if c.detail == kernel.Flat {
		return
	}
	for i, id := range ids {
		if b.At[2][first+i] = viewers[id].At[2]; c.detail == kernel.Full {
			b.Radius[first+i] = float32(columns.At(c.agents.Radius, int(id)) * c.scale)
			b.Layers[first+i] = columns.AtOr(c.agents.Layers, int(id), math.MaxUint32)
		}
	}
}

func resizeBodies(b *kernel.Bodies, n int, detail kernel.Detail) {
	columns.Resize(&b.ID, n)
	for a := range detail.Axes() {
		columns.Resize(&b.At[a], n)
	}
	if detail == kernel.Full {
		columns.Resize(&b.Radius, n)
		columns.Resize(&b.Layers, n)
	}
}

// span returns the cells under a region along one axis, each slot at most once.
func (g *cells) span(a int, region *extent) (first, last int32) {
	if g.size[a] == 1 {
		return g.First[a], g.First[a]
	}
	first, last = max(g.Cell(a, float32(region.low[a])), g.First[a]), min(g.Cell(a, float32(region.high[a])), g.last[a])
	return first, min(last, first+g.size[a]-1)
}

// runsOver appends the runs of bodies that may lie in a region, and counts the bodies in them.
func (g *cells) runsOver(region *extent, runs [][2]int32) (_ [][2]int32, bodies int) {
	west, east := g.span(0, region)
	south, north := g.span(1, region)
	bottom, top := g.span(2, region)
	for west <= east {
		from := g.Slot(0, west)
		width := min(east-west+1, g.size[0]-from)
		for z := bottom; z <= top; z++ {
			for y := south; y <= north; y++ {
				cell := g.Slot(2, z)*g.Stride[2] + g.Slot(1, y)*g.Stride[1] + from
				if first, end := g.starts[cell], g.starts[cell+width]; first < end {
					runs, bodies = append(runs, [2]int32{first, end}), bodies+int(end-first)
				}
			}
		}
		west += width
	}
	return runs, bodies
}
