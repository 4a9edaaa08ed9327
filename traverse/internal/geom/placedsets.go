package geom

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"sort"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// Sweeps see the placings as one more [Set] for each shape. Such a set has a BVH but no primitives: a leaf
// lists runs of the prototypes' primitives, and a [Writer] writes those out whenever they are cast.

// placed is what such a set has in place of primitives. The First of a leaf counts its runs.
type placed struct {
	*Geometry
	runs    []run
	clipped Set // the triangles of the clusters that cross a wall

	dims, layered bool // whether any primitive passes light, and whether any has layers
}

// A run is a cluster of a prototype in one placing, or if that is -1, some clipped triangles.
type run struct {
	placing, first int32
	laps           [2]int32 // the periods by which discs or solids are moved back into the box
	count, source  uint8
	cut            bool // some of those may pass a wall
}

// PlacedSets holds a geometry's, once they are made.
type PlacedSets = atomic.Pointer[[]*Set]

const (
	mostPlacedPrimitives = 1 << 29 // so that the BVHs take under 1 GB
	mostClipped          = 1 << 24
)

// PlacedPrimitives returns how many primitives the placings stand for, or +Inf if sweeps cannot cast them.
func (s *Geometry) PlacedPrimitives() (count float64) {
	for i := range s.Placings {
		prototype := s.Prototypes[s.Placings[i].Prototype]
		for _, set := range prototype.Sets {
			count += float64(len(set.Rows))
		}
		if len(prototype.Rasters) > 0 || count > mostPlacedPrimitives {
			return math.Inf(1)
		}
	}
	return count
}

// ForSweeps returns the geometry with sets for its placings, which are made on first use. It returns nil if
// too many of their triangles cross the walls.
func (s *Geometry) ForSweeps(ctx context.Context, workers int) (*Geometry, error) {
	sets := s.PlacedSets.Load()
	if sets == nil {
		made, err := builder{s.Frame, ctx, workers}.buildPlacedSets(s)
		if err != nil {
			return nil, err
		}
		sets = &made
		s.PlacedSets.Store(sets)
	}
	if *sets == nil {
		return nil, nil
	}
	swept := *s
	swept.Sets = slices.Concat(s.Sets, *sets)
	return &swept, nil
}

// A runLister lists the runs of one shape.
type runLister struct {
	placed
	shape  soa.Shape
	boxes  [][2][3]float32 // by run
	cutter shape.Cutter
}

func (b builder) buildPlacedSets(s *Geometry) ([]*Set, error) {
	sets, cutting := []*Set{}, *s.Frame
	cutting.Wraps = [3]bool{} // each periodic copy is a placing of its own
	for _, t := range tables(new(soa.Scene)) {
		l := &runLister{placed: placed{Geometry: s}, shape: t.shape, cutter: shape.Cutter{Frame: &cutting}}
		for i := range s.Placings {
			if l.addPlacing(b, i); b.ctx.Err() != nil || len(l.clipped.Triangles) > mostClipped {
				return nil, b.ctx.Err()
			}
		}
		if len(l.runs) == 0 {
			continue
		}
		set := l.order(b)
		if err := b.boundTree(set); err != nil {
			return nil, err
		}
		sets = append(sets, set)
	}
	return sets, nil
}

func (l *runLister) addPlacing(b builder, i int) {
	p := &l.Placings[i]
	sets := l.Prototypes[p.Prototype].Sets
	source := slices.IndexFunc(sets, func(set *Set) bool { return set.Shape == l.shape })
	// Sweeps find the periodic copies of discs and solids by themselves.
	if source < 0 || l.shape != soa.Triangle && i > 0 && l.Placings[i-1].Row == p.Row {
		return
	}
	set, t := sets[source], l.Transform(p)
	l.dims, l.layered = l.dims || set.Depth != nil, l.layered || set.Layers != nil || p.Layers != 0
	for k := range set.Tree {
		n := &set.Tree[k]
		if !n.Leaf() {
			continue
		}
		r := run{placing: int32(i), source: uint8(source), first: n.First, count: uint8(n.Count)}
		low, high := t.bounds(frame.Double(n.Low), frame.Double(n.High))
		room := frame.V(1, 1, 1).Times(BoundsEpsilon * max(t.perUnit[0].Len(), t.perUnit[1].Len(), t.perUnit[2].Len(), 1))
		if low, high = low.Sub(room), high.Add(room); l.shape == soa.Triangle {
			l.addTriangles(b, r, set, &t, low, high)
		} else if !b.misses(low, high) {
			l.addAnalytic(r, low, high)
		}
	}
}

func (l *runLister) add(r run, low, high frame.Vec) {
	l.runs, l.boxes = append(l.runs, r), append(l.boxes, [2][3]float32{low.Single(), high.Single()})
}

func (l *runLister) addAnalytic(r run, low, high frame.Vec) {
	lows, highs := low.Triple(), high.Triple()
	for a, half := range l.Half {
		if !l.Wraps[a] {
			r.cut = r.cut || max(-lows[a], highs[a]) > half-BoundsEpsilon
		} else if a < len(r.laps) {
			r.laps[a] = int32(math.Floor((lows[a]+highs[a])/(4*half) + 0.5))
		}
	}
	l.add(r, low.Sub(r.shift(l.Frame)), high.Sub(r.shift(l.Frame)))
}

func (r *run) shift(f *frame.Frame) frame.Vec {
	return frame.V(float64(r.laps[0]), float64(r.laps[1]), 0).Mul(f.Half.Vec()).Times(2)
}

// addTriangles adds a cluster as it is if that is in the box, and otherwise what clipping leaves of it.
func (l *runLister) addTriangles(b builder, r run, set *Set, t *Transform, low, high frame.Vec) {
	half, triangles := l.Half.Vec(), set.Triangles[r.first:][:r.count]
	if low.Max(high.Times(-1)).Sub(half).Most() > 0 {
		return
	}
	if l.holds(low, high) || !slices.ContainsFunc(triangles, func(own shape.Triangle) bool { return !l.holds(triangleBounds(t.corners(&own))) }) {
		l.add(r, low, high)
		return
	}
	c, first := &l.clipped, len(l.clipped.Triangles)
	for i := range triangles {
		pieces, _ := l.cutter.Cut(b.ctx, t.corners(&triangles[i]), 1) // fails only with the context
		for _, piece := range pieces {
			if least, _ := triangleBounds(shape.Corners(&piece)); l.holds(least, least) { // or it lies in a high periodic wall
				c.Triangles = append(c.Triangles, piece)
				c.appendMatter(&set.Matter, int(r.first)+i, 1, l.Placings[r.placing].Layers, 1)
			}
		}
	}
	for ; first < len(c.Triangles); first += kernel.LeafSize {
		count := min(len(c.Triangles)-first, kernel.LeafSize)
		l.add(run{placing: -1, first: int32(first), count: uint8(count)}, low.Max(half.Times(-1)), high.Min(half))
	}
}

// holds reports whether bounds are in the box. A high periodic wall is not.
func (l *runLister) holds(low, high frame.Vec) bool {
	highs := high.Triple()
	for a, least := range low.Triple() {
		if least < -l.Half[a] || highs[a] > l.Half[a] || highs[a] == l.Half[a] && l.Wraps[a] {
			return false
		}
	}
	return true
}

// order returns the set, with its runs along a Morton curve and a BVH that has no bounds yet.
func (l *runLister) order(b builder) *Set {
	box := func(i int) (low, high frame.Vec) { return frame.Double(l.boxes[i][0]), frame.Double(l.boxes[i][1]) }
	curve, keys := newCurve(b.Frame, len(l.runs), leafFlatness, box), make([]uint64, len(l.runs))
	for i := range keys {
		keys[i] = uint64(curve.keyOf(box(i)))<<32 | uint64(i)
	}
	slices.Sort(keys)
	ordered, before := l.placed, make([]int32, len(keys)+1) // the primitives before each run
	ordered.runs = make([]run, len(keys))
	for i, key := range keys {
		ordered.runs[i] = l.runs[uint32(key)]
		before[i+1] = before[i] + int32(ordered.runs[i].count)
	}
	set := &Set{Shape: l.shape, placed: &ordered, Tree: make([]Node, 0, min(2*len(keys), 4*int(before[len(keys)])/kernel.LeafSize+1))}
	var split func(first, end int)
	split = func(first, end int) {
		i := len(set.Tree)
		set.Tree = append(set.Tree, Node{First: int32(first), Count: before[end] - before[first]})
		if !set.Tree[i].Leaf() {
			bit := uint64(1) << (bits.Len64(keys[first]^keys[end-1]) - 1)
			middle := first + sort.Search(end-first, func(k int) bool { return keys[first+k]&bit != 0 })
			split(first, middle)
			split(middle, end)
		}
		set.Tree[i].Skip = int32(len(set.Tree))
	}
	split(0, len(keys))
	return set
}
