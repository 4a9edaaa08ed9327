package voxel

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// A planner cuts one set's tree into grids, and picks their resolutions. It reads only the tree.
type planner struct {
	*frame.Frame
	set *geom.Set
}

const (
	// A cell is to hold the middles of about this many objects. Testing a solid costs more.
	surfacesPerCell, solidsPerCell = 4, 0.5

	// A grid may have this many cells and entries for each object, and some to spare.
	cellsPerObject, entriesPerObject, spare = 3, 8, 1 << 14

	unlike       = 16      // how much larger some objects must be to get their own grid
	mostGrids    = 256     // about; grids that are smaller than this implies are not split for evenness
	leastCell    = 1 << 10 // units
	sampleLeaves = 64
	margin       = 1.0 / 32 // of a cell, between a grid's bounds and its faces
)

// Plan returns grids that together hold the primitives under a node of a set's tree.
func Plan(f *frame.Frame, set *geom.Set, node int32) (grids []*Grid) {
	p := planner{f, set}
	for end := set.Tree[node].Skip; node < end; {
		n := &set.Tree[node]
		sides, extent := p.sides(frame.Double(n.Low), frame.Double(n.High))
		cells, suits := p.resolve(node, extent)
		if !suits {
			node++
			continue
		}
		grids = append(grids, p.newGrid(node, sides, extent, cells))
		node = n.Skip
	}
	return grids
}

// Whole returns one grid over the box for all of a set, with up to so many cells along each axis.
func Whole(f *frame.Frame, set *geom.Set, along int) *Grid {
	p := planner{f, set}
	sides, extent := p.sides(f.Half.Vec().Times(-1), f.Half.Vec())
	var cells [3]int
	for a := range cells {
		cells[a] = min(along, int(extent[a]/leastCell)+1)
	}
	return p.newGrid(0, sides, extent, cells)
}

// sides cuts bounds off at the walls, and leaves room around them.
func (p planner) sides(low, high frame.Vec) (sides [2]frame.Triple, extent frame.Triple) {
	room := frame.V(2, 2, 2).Times(geom.BoundsEpsilon)
	low = low.Max(p.Half.Vec().Times(-1)).Sub(room)
	high = high.Min(p.Half.Vec()).Add(room)
	return [2]frame.Triple{low.Triple(), high.Triple()}, high.Sub(low).Triple()
}

// resolve returns the cells along each axis for the primitives under a node, unless they would be
// better off in two grids.
func (p planner) resolve(node int32, extent frame.Triple) (cells [3]int, suits bool) {
	tree := p.set.Tree
	n := &tree[node]
	if !n.Leaf() {
		front, back := slices.Max(tree[node+1].Size[:]), slices.Max(tree[tree[node+1].Skip].Size[:])
		if max(front, back) > unlike*min(front, back)+leastCell && p.large(n) {
			return cells, false
		}
	}
	sides := p.sampleSides(node)
	side := sides[len(sides)/2]
	if p.large(n) && sides[len(sides)/8] < side/4 {
		return cells, false
	}
	for ; ; side *= 1.25 {
		cell, total := p.cellOf(n, side), 1.0
		for a := range cells {
			along := max(1, math.Round(extent[a]/cell[a]))
			cells[a], total = int(min(along, kernel.MostCells+1)), total*along
		}
		objects := float64(n.Count)
		if slices.Max(cells[:]) <= kernel.MostCells && total <= float64(cellsPerObject*objects)+spare &&
			p.entries(node, extent, cells) <= entriesPerObject*objects+spare {
			return cells, true
		}
		if p.large(n) {
			return cells, false
		}
	}
}

func (p planner) large(n *geom.Node) bool {
	return n.Count > max(p.set.Tree[0].Count/mostGrids, 4*kernel.LeafSize)
}

// cellOf returns the size in units of a cell with a metric side, stretched where objects are long.
func (p planner) cellOf(n *geom.Node, side float64) (cell frame.Triple) {
	for a := range cell {
		cell[a] = max(side/p.Size[a], 0.6*float64(n.Size[a]), leastCell)
	}
	return cell
}

// sampleSides returns, in rising order, the metric side of a cell that each of some leaves would
// like. Each primitive is as likely as any other to have its leaf asked.
func (p planner) sampleSides(node int32) []float64 {
	tree := p.set.Tree
	samples := min(sampleLeaves, tree[node].Count/kernel.LeafSize*2+1)
	sides := make([]float64, samples)
	for k := range samples {
		primitive, i := tree[node].First+int32((2*int64(k)+1)*int64(tree[node].Count)/int64(2*samples)), node
		for !tree[i].Leaf() {
			if i++; primitive >= tree[i].First+tree[i].Count {
				i = tree[i].Skip
			}
		}
		sides[k] = p.sideFor(&tree[i])
	}
	slices.Sort(sides)
	return sides
}

func (p planner) sideFor(leaf *geom.Node) float64 {
	wanted := float64(leaf.Count) / surfacesPerCell
	if p.set.Solids != nil {
		wanted = float64(leaf.Count) / solidsPerCell
	}
	middles := frame.Double(leaf.High).Sub(frame.Double(leaf.Low)).Sub(frame.Double(leaf.Size)).Abs()
	spans, sizes := middles.Mul(p.Size.Vec()), frame.Double(leaf.Size).Mul(p.Size.Vec())
	side := max(spans.Most(), sizes.Most(), leastCell*slices.Max(p.Size[:]))
	for least := 0.6 * sizes.Least(); side > max(least, leastCell*slices.Min(p.Size[:])); side *= 0.97 {
		cell := p.cellOf(leaf, side)
		if max(1, middles.X/cell[0])*max(1, middles.Y/cell[1])*max(1, middles.Z/cell[2]) >= wanted {
			break
		}
	}
	return side
}

// entries estimates how many entries the primitives under a node would have.
func (p planner) entries(node int32, extent frame.Triple, cells [3]int) (entries float64) {
	for i := node; i < p.set.Tree[node].Skip; i++ {
		if n := &p.set.Tree[i]; n.Leaf() {
			each := 1.0
			for a, along := range cells {
				each *= min(1+float64(float64(n.Size[a])/extent[a]*float64(along)), float64(along))
			}
			entries += float64(each * float64(n.Count))
		}
	}
	return entries
}

func (p planner) newGrid(node int32, sides [2]frame.Triple, extent frame.Triple, cells [3]int) *Grid {
	grid := &Grid{Set: p.set, Node: node, Sides: sides, cells: cells, entries: p.entries(node, extent, cells)}
	grid.Primitives, grid.PrimitiveSize = p.set.Primitives()
	stride := 1
	for _, a := range grid.axes() {
		grid.Stride[a], stride = int32(stride), stride*cells[a]
		grid.Scale[a] = float64(float32((float64(cells[a]) - 2*margin) * kernel.Fine / extent[a]))
		grid.Shift[a] = margin*kernel.Fine - float64(sides[0][a]*grid.Scale[a])
	}
	return grid
}

// axes returns the axes from that with the fewest cells, which runs fastest in memory, upwards.
func (g *Grid) axes() []int {
	axes := []int{2, 0, 1}
	slices.SortStableFunc(axes, func(a, b int) int { return g.cells[a] - g.cells[b] })
	return axes
}
