package geom

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Plot is a box around one raster in one image of the box, or around several. Plots make a binary
// forest in preorder, so that a gaze tries only the rasters that are near its path.
type Plot struct {
	Sides  [2]frame.Triple // low and high, in units
	Skip   int             // the first plot that is not within this one
	Raster *Raster         // nil unless it is a leaf
	Site   frame.Vec
}

type keyedPlot struct {
	Plot
	key uint32
}

// plot appends a tree over some rasters.
func (b builder) plot(tree []Plot, rasters []*Raster) []Plot {
	var leaves []keyedPlot
	for _, r := range rasters {
		for i := range int(r.count.Product()) {
			leaves = append(leaves, keyedPlot{Plot: b.plotOf(r, b.shift(r.first, r.count, i))})
		}
	}
	if len(leaves) == 0 {
		return tree
	}
	bounds := func(i int) (low, high frame.Vec) { return leaves[i].Sides[0].Vec(), leaves[i].Sides[1].Vec() }
	curve := newCurve(b.Frame, len(leaves), 1, bounds)
	for i := range leaves {
		leaves[i].key = curve.keyOf(bounds(i))
	}
	slices.SortFunc(leaves, func(p, q keyedPlot) int { return cmp.Compare(p.key, q.key) })
	return branch(slices.Grow(tree, 2*len(leaves)-1), leaves)
}

// plotOf leaves room for the tolerances with which a raster is traced.
func (b builder) plotOf(r *Raster, shift frame.Vec) Plot {
	tilt := 1 + math.Abs(b.Box.SlopeX) + math.Abs(b.Box.SlopeY)
	room := frame.V(b.TolUnits(0), b.TolUnits(1), tilt*b.TolUnits(2)).Times(2)
	low, high := r.low.Sub(shift).Sub(room), r.high.Sub(shift).Add(room)
	return Plot{Sides: [2]frame.Triple{low.Triple(), high.Triple()}, Raster: r, Site: r.Site.Sub(shift)}
}

// branch appends the tree over some leaves, which it parts at the first bit in which their keys differ.
func branch(tree []Plot, leaves []keyedPlot) []Plot {
	i := len(tree)
	if tree = append(tree, leaves[0].Plot); len(leaves) > 1 {
		middle := len(leaves) / 2
		if differ := bits.Len32(leaves[0].key ^ leaves[len(leaves)-1].key); differ > 0 {
			middle = sort.Search(len(leaves), func(k int) bool { return leaves[k].key>>(differ-1)&1 != 0 })
		}
		tree = branch(branch(tree, leaves[:middle]), leaves[middle:])
		p, q := &tree[i+1].Sides, &tree[tree[i+1].Skip].Sides
		tree[i] = Plot{Sides: [2]frame.Triple{p[0].Vec().Min(q[0].Vec()).Triple(), p[1].Vec().Max(q[1].Vec()).Triple()}}
	}
	tree[i].Skip = len(tree)
	return tree
}
