package sweep

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// MostPixels is the longest side of a lattice.
const MostPixels = kernel.MostPixels

// Lattice is a rectangle of eyes at one height. Its measures are in units.
type Lattice struct {
	*Tiers
	Origin frame.Triple // the first eye
	Step   [2]float64   // to the next column and to the next row
	Size   [2]int       // columns and rows
}

// Tiers lists the BVH leaves from the ground up, in tiers by their lowest point. Within a tier
// they keep their Morton order, so that their shadows fall on nearby cache lines.
type Tiers struct {
	*geom.Geometry
	tiers         []tier
	clearSurfaces bool    // whether any leaf has surfaces that pass light
	lowestClear   float64 // the lowest point of the solids that may pass light
}

type tier struct {
	floor   float64 // no BVH leaf in this tier or a later one is lower
	leaves  []bvhLeaf
	objects int // in this tier and the later ones
}

// A bvhLeaf is a leaf of a set's BVH.
type bvhLeaf struct {
	*geom.Node
	set *geom.Set
}

// prefetch has the leaf prefetched during the next load of corners.
func (b bvhLeaf) prefetch(to *kernel.Corners) {
	if len(b.set.Triangles) > 0 {
		to.Next = &b.set.Triangles[b.First]
	}
}

// Dims reports whether shadows may have optical depths.
func (t *Tiers) Dims() bool { return t.clearSurfaces }

// NewTiers sorts the BVH leaves of a geometry.
func NewTiers(s *geom.Geometry) *Tiers {
	var leaves []bvhLeaf
	low, high := math.Inf(1), math.Inf(-1)
	heights, lowestClear, clearSurfaces := 0.0, math.Inf(1), false
	for _, set := range s.Sets {
		for i := range set.Tree {
			if n := &set.Tree[i]; n.Leaf() {
				leaves = append(leaves, bvhLeaf{n, set})
				low, high = min(low, float64(n.Low[2])), max(high, float64(n.Low[2]))
				heights += float64(n.High[2] - n.Low[2])
				clearSurfaces = clearSurfaces || n.WholeSurfaces && n.OpaqueLayers == 0
				if n.OpaqueLayers == 0 && !geom.IsSurface(set.Shape) {
					lowestClear = min(lowestClear, float64(n.Low[2]))
				}
			}
		}
	}
	if len(leaves) == 0 {
		return &Tiers{Geometry: s}
	}
	const most, minLeaves = 64, 16
	height := max(heights/float64(len(leaves))/2, (high-low)/float64(min(most, len(leaves)/minLeaves+1)), 1)
	tiers := make([]tier, int((high-low)/height)+1)
	for _, b := range leaves {
		here := &tiers[int((float64(b.Low[2])-low)/height)]
		if len(here.leaves) == 0 || float64(b.Low[2]) < here.floor {
			here.floor = float64(b.Low[2])
		}
		here.leaves = append(here.leaves, b)
		here.objects += int(b.Count)
	}
	tiers = slices.DeleteFunc(tiers, func(s tier) bool { return len(s.leaves) == 0 })
	for i := len(tiers) - 2; i >= 0; i-- {
		tiers[i].objects += tiers[i+1].objects
	}
	return &Tiers{s, tiers, clearSurfaces, lowestClear}
}

// Shadow is what a [Rasteriser] or a [FieldSweeper] has cast on a lattice, for one direction.
type Shadow struct {
	// Dark has a bit for each eye, in lines of Pitch words. They run along the lattice's rows, or
	// if Along is 1, its columns. It is empty if no eye is dark.
	Dark         []uint32
	Along, Pitch int

	// Clear is how far the other eyes are known to see: +Inf if to the sky.
	Clear float64

	// Unsure is empty, or has those bits of Dark whose gazes must be walked.
	Unsure []uint32

	// The rasters that were cast, if any: terrain, or all columns and a canopy on their cells. Depths is the optical
	// depth for each bit of Dark, or else empty. It is the canopy's if there is a Ground, and else that of surfaces.
	Ground, canopy *geom.Raster
	Depths         []uint32

	// A BVH leaf is rasterised if it is opaque on one of the layers, or if dims is set holds any surfaces; lies
	// between low and high; is less tall than tallest; and starts below roof, where the rasteriser stopped.
	// All are in units.
	dims                     bool
	layers                   uint32
	long                     float32
	low, high, tallest, roof float64

	lowestLeft   float64 // the lowest point of the BVH leaves that were not rasterised
	surfacesLeft bool    // whether any of those holds triangles or discs
	edgeEpsilon  float64 // bounds the error of a rasterised edge; metric
}

// Dimmed reports whether surfaces have left optical depths in the shadow, which may be nil. A walk
// must then begin at the eye.
func (s *Shadow) Dimmed() bool { return s != nil && s.Ground == nil && len(s.Depths) > 0 }

// HasColumns reports whether all columns are in the shadow, which may be nil.
func (s *Shadow) HasColumns() bool {
	return s != nil && s.Ground != nil && s.Ground.Set.Shape == soa.Column
}

// HasCast reports whether one of the [geom.Geometry.Mosaic] is in the shadow, which may be nil.
func (s *Shadow) HasCast(r *geom.Raster) bool { return s != nil && (r == s.Ground || r == s.canopy) }

// rasterised reports whether a BVH leaf was rasterised. The others need a test of depth, of matter or
// of walls, or lie above where the rasteriser stopped.
func (s *Shadow) rasterised(n *geom.Node) bool {
	low, high := float64(n.Low[2]), float64(n.High[2])
	return (n.OpaqueLayers&s.layers != 0 || n.WholeSurfaces && s.dims) && low > s.low && low < s.roof && high < s.high && high-low < s.tallest
}

// splits reports whether a BVH leaf holds long opaque triangles, and was rasterised but for those that come
// near the eyes. Each such triangle would cost a beam far more.
func (s *Shadow) splits(set *geom.Set, n *geom.Node) bool {
	low, high := float64(n.Low[2]), float64(n.High[2])
	return s != nil && set.Shape == soa.Triangle && n.OpaqueLayers&s.layers != 0 && max(n.Size[0], n.Size[1]) > s.long &&
		low <= s.low && low < s.roof && high < s.high && high-low < s.tallest
}

// clears reports whether a triangle of such a leaf is among those that were rasterised.
func (s *Shadow) clears(t *shape.Triangle) bool {
	return float64(min(t[0][2], t[1][2], t[2][2])) > s.low
}

// covers reports whether nothing under a node is left for a beam.
func (s *Shadow) covers(set *geom.Set, n *geom.Node) bool {
	return geom.IsSurface(set.Shape) && !s.surfacesLeft || n.Leaf() && s.rasterised(n)
}

// begin readies a shadow for rasterising.
func (l *Lattice) begin(s *Shadow, d *Direction) {
	// Shadows are long in the sun's direction, and a span costs the same at any length.
	*s = Shadow{Dark: s.Dark[:0], Depths: s.Depths[:0], dims: l.clearSurfaces, layers: d.Layers, roof: math.Inf(1), lowestLeft: math.Inf(1)}
	if math.Abs(d.Dir[1]/l.Step[1]) > math.Abs(d.Dir[0]/l.Step[0]) {
		s.Along = 1
	}
	const longInPixels = 8
	s.Pitch, s.long = l.Size[s.Along]/32+1, float32(longInPixels*max(math.Abs(l.Step[0]), math.Abs(l.Step[1])))
	s.low = l.Origin[2] + float64(frame.Grazing*l.Tol*d.Dir[2]) + geom.BoundsEpsilon
	s.high = l.Origin[2] + float64(d.Range*d.Dir[2]) - geom.BoundsEpsilon

	// A BVH leaf is rasterised once for each image that its shadow crosses, so that must not be too long.
	const mostImages = 1024
	laps := frame.Triple{}
	for a := range 2 {
		if l.Tilings[a].Repeats {
			laps[a] = math.Abs(d.Dir[a]/d.Dir[2]) / (2 * l.Half[a])
		}
	}
	s.tallest = mostImages / (laps[0] + laps[1])

	extent := l.ToMetric(frame.V(math.Abs(l.Step[0])*float64(l.Size[0]), math.Abs(l.Step[1])*float64(l.Size[1]), 0))
	travel := min((l.Half[2]-l.Origin[2])/d.Dir[2], d.Range)
	s.edgeEpsilon = 0x1p-22 * (extent.Len() + l.ToMetric(l.Origin.Vec().Abs()).Len() + travel + l.Longest)
}

// share estimates how many times each primitive is cast on the lattice: less than once if that
// covers only part of the box.
func (l *Lattice) share() float64 {
	share := 1.0
	for a := range 2 {
		periods := math.Abs(l.Step[a]) * float64(l.Size[a]) / (2 * l.Half[a])
		if !l.Wraps[a] {
			periods = min(periods, 1)
		}
		share *= periods
	}
	return share
}

// Rasterisable reports whether the lattice is neither too fine for float32 nor many periods wide.
func (l *Lattice) Rasterisable() bool {
	const mostPeriods = 64
	for a, step := range l.Step {
		if math.Abs(step) < 1 || math.Abs(step)*float64(l.Size[a]) > mostPeriods*2*l.Half[a] {
			return false
		}
	}
	return true
}
