package voxel

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// A planner cuts one set's tree into parts, and picks their resolutions. It looks only at bricks.
type planner struct {
	*Index
	set    *geom.Set
	forced int
}

const (
	// A cell is to hold the middles of about this many objects. Testing a solid costs more.
	surfacesPerCell, solidsPerCell = 4, 0.5

	// A part may have this many cells and entries for each object, and some to spare.
	cellsPerObject, entriesPerObject, spare = 3, 8, 1 << 14

	unlike       = 16      // how much larger some objects must be to get their own grid
	mostParts    = 256     // about; parts that are smaller than this implies are not split for evenness
	leastCell    = 1 << 10 // units
	sampleBricks = 64
	margin       = 1.0 / 32 // of a cell, between a part's bounds and its grid's faces
)

func (p planner) plan(node int32) {
	n := &p.set.Tree[node]
	var low, high frame.Triple
	for a, half := range p.Half {
		low[a], high[a] = max(float64(n.Low[a]), -half)-2*geom.BoundsEpsilon, min(float64(n.High[a]), half)+2*geom.BoundsEpsilon
		if p.forced > 0 {
			low[a], high[a] = -half-2*geom.BoundsEpsilon, half+2*geom.BoundsEpsilon
		}
	}
	extent := high.Vec().Sub(low.Vec()).Triple()
	cells, suits := p.resolve(node, extent)
	i := len(p.Regions)
	p.Regions = append(p.Regions, Region{Sides: [2]frame.Triple{low, high}})
	if suits {
		p.Regions[i].Part = p.newPart(node, low, extent, cells)
	} else {
		p.plan(node + 1)
		p.plan(p.set.Tree[node+1].Skip)
	}
	p.Regions[i].Skip = len(p.Regions)
}

// resolve returns the cells along each axis for the records under a node, unless they would be
// better off in two grids.
func (p planner) resolve(node int32, extent frame.Triple) (cells [3]int, suits bool) {
	if p.forced > 0 {
		for a := range cells {
			cells[a] = min(p.forced, int(extent[a]/leastCell)+1)
		}
		return cells, true
	}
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
		if slices.Max(cells[:]) <= kernel.MostCells && total <= cellsPerObject*objects+spare &&
			p.entries(node, extent, cells) <= entriesPerObject*objects+spare {
			return cells, true
		}
		if p.large(n) {
			return cells, false
		}
	}
}

func (p planner) large(n *geom.Node) bool {
	return n.Count > max(p.set.Tree[0].Count/mostParts, 4*kernel.LeafSize)
}

// cellOf returns the size in units of a cell with a metric side, stretched where objects are long.
func (p planner) cellOf(n *geom.Node, side float64) (cell frame.Triple) {
	for a := range cell {
		cell[a] = max(side/p.Size[a], 0.6*float64(n.Size[a]), leastCell)
	}
	return cell
}

// sampleSides returns, in rising order, the metric side of a cell that each of some bricks would
// like. Each record is as likely as any other to have its brick asked.
func (p planner) sampleSides(node int32) []float64 {
	tree := p.set.Tree
	samples := min(sampleBricks, tree[node].Count/kernel.LeafSize*2+1)
	sides := make([]float64, samples)
	for k := range samples {
		record, i := tree[node].First+int32((2*int64(k)+1)*int64(tree[node].Count)/int64(2*samples)), node
		for !tree[i].Leaf() {
			if i++; record >= tree[i].First+tree[i].Count {
				i = tree[i].Skip
			}
		}
		sides[k] = p.sideFor(&tree[i])
	}
	slices.Sort(sides)
	return sides
}

func (p planner) sideFor(brick *geom.Node) float64 {
	wanted := float64(brick.Count) / surfacesPerCell
	if p.set.Shape > soa.Disc {
		wanted = float64(brick.Count) / solidsPerCell
	}
	middles := frame.Double(brick.High).Sub(frame.Double(brick.Low)).Sub(frame.Double(brick.Size)).Abs()
	spans, sizes := middles.Mul(p.Size.Vec()), frame.Double(brick.Size).Mul(p.Size.Vec())
	side := max(spans.Most(), sizes.Most(), leastCell*slices.Max(p.Size[:]))
	for least := 0.6 * sizes.Least(); side > max(least, leastCell*slices.Min(p.Size[:])); side *= 0.97 {
		cell := p.cellOf(brick, side)
		if max(1, middles.X/cell[0])*max(1, middles.Y/cell[1])*max(1, middles.Z/cell[2]) >= wanted {
			break
		}
	}
	return side
}

// entries estimates how many entries the records under a node would have.
func (p planner) entries(node int32, extent frame.Triple, cells [3]int) (entries float64) {
	for i := node; i < p.set.Tree[node].Skip; i++ {
		if n := &p.set.Tree[i]; n.Leaf() {
			each := 1.0
			for a, along := range cells {
				each *= min(1+float64(n.Size[a])/extent[a]*float64(along), float64(along))
			}
			entries += float64(each * float64(n.Count))
		}
	}
	return entries
}

func (p planner) newPart(node int32, low, extent frame.Triple, cells [3]int) *Part {
	part := &Part{Set: p.set, node: node, cells: cells, entries: p.entries(node, extent, cells)}
	part.Records, part.RecordSize = p.set.Records()
	stride := 1
	for _, a := range part.axes() {
		part.Stride[a], stride = int32(stride), stride*cells[a]
		part.Scale[a] = float64(float32((float64(cells[a]) - 2*margin) * kernel.Fine / extent[a]))
		part.Shift[a] = margin*kernel.Fine - float64(low[a]*part.Scale[a])
	}
	return part
}

// axes returns the axes from that with the fewest cells, which runs fastest in memory, upwards.
func (p *Part) axes() []int {
	axes := []int{2, 0, 1}
	slices.SortStableFunc(axes, func(a, b int) int { return p.cells[a] - p.cells[b] })
	return axes
}
