package load

import (
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
)

// Plot says what is known of the box. The rest is fitted to the scene and the eyes.
//
// A fitted floor lies at the lowest object, eye or foot of a tree. A fitted axis that would be flat
// is padded by a hundredth of the longest side: x and y both ways, and z upwards.
//
// A fitted box reaches the side of a cell below and above a surface raster. Fitted walls that wrap
// or mirror lie at the surface's edges, whatever overhangs them.
type Plot struct {
	// Bounds is x0,y0,z0,x1,y1,z1; or x0,y0,x1,y1 to fit the height; or empty to fit all three axes.
	Bounds []float64

	// Walls are the kinds of wall across x, y and z.
	Walls [3]boundary.Kind

	// SlopeX and SlopeY are the rise of the floor per unit of x and of y. Trees that have no z and no
	// surface raster stand on a plane with this slope, which is at height 0 at the box's low corner.
	SlopeX, SlopeY float64

	// Eyes are points that a fitted axis must take in.
	Eyes soa.Vecs

	// Extent, as x0,y0,x1,y1, is an area that fitted sides must take in. It may be empty.
	Extent []float64

	// Reach, if positive, says that nothing further than this from the Extent matters. Of a scene that has
	// only rasters and absorbing walls, only the cells within it are then read.
	Reach float64

	// Headroom is the least height of a fitted box, for eyes that stand above the floor. As much is
	// left over a surface raster.
	Headroom float64
}

func (p *Plot) validate() error {
	switch eyes := p.Eyes; {
	case len(p.Bounds) != 0 && len(p.Bounds) != 4 && len(p.Bounds) != 6:
		return fmt.Errorf("box: it takes x0,y0,x1,y1 or x0,y0,z0,x1,y1,z1, not %d numbers", len(p.Bounds))
	case len(p.Extent) != 0 && len(p.Extent) != 4:
		return fmt.Errorf("extent: it takes x0,y0,x1,y1, not %d numbers", len(p.Extent))
	case len(eyes.Y) != len(eyes.X) || len(eyes.Z) != len(eyes.X):
		return fmt.Errorf("eyes: the columns have %d, %d and %d rows", len(eyes.X), len(eyes.Y), len(eyes.Z))
	}
	return nil
}

// enclose sets the box. The sides come first, since the slope pivots on their low corner.
func (b *builder) enclose() error {
	p := &b.Plot
	if err := p.validate(); err != nil {
		return err
	}
	var spans [3]span
	known := len(p.Bounds) / 2
	for axis := range known {
		spans[axis] = span{p.Bounds[axis], p.Bounds[axis+known]}
	}
	if known == 0 {
		spans[0], spans[1] = b.fitSides()
	}
	corner := soa.Vec{X: spans[0].low, Y: spans[1].low}
	ground := boundary.Box{X: boundary.Axis{Min: corner.X}, Y: boundary.Axis{Min: corner.Y}, SlopeX: p.SlopeX, SlopeY: p.SlopeY}
	if err := b.plant(ground.Floor); err != nil {
		return err
	}
	if known < 3 {
		z := b.measure(ruler{corner, soa.Vec{X: -p.SlopeX, Y: -p.SlopeY, Z: 1}})
		z.high = max(z.high, z.low+p.Headroom)
		z.high += z.padding(max(spans[0].length(), spans[1].length()))
		spans[2] = z
	}
	b.Box = ground
	for i, axis := range []*boundary.Axis{&b.Box.X, &b.Box.Y, &b.Box.Z} {
		*axis = boundary.Axis{Kind: p.Walls[i], Min: spans[i].low, Max: spans[i].high}
		if i >= known && axis.Kind == boundary.Wrap && (b.surfaces == nil || i == 2) {
			b.warnf("the period along %c is fitted to the scene, at %.6g; give the box to set it", "xyz"[i], axis.Length())
		}
	}
	b.warnOfObjectsOutside()
	b.warnOfTreesOutside()
	return b.Box.Validate()
}

func (b *builder) fitSides() (x, y span) {
	x, y = b.measure(ruler{along: soa.Vec{X: 1}}), b.measure(ruler{along: soa.Vec{Y: 1}})
	if e := b.Plot.Extent; len(e) > 0 {
		x, y = span{min(x.low, e[0]), max(x.high, e[2])}, span{min(y.low, e[1]), max(y.high, e[3])}
	}
	if b.surfaces != nil {
		return b.endAtSurface(x, y)
	}
	longest := max(x.length(), y.length(), b.measure(ruler{along: soa.Vec{Z: 1}}).length())
	for _, s := range []*span{&x, &y} {
		pad := s.padding(longest)
		s.low, s.high = s.low-pad, s.high+pad
	}
	return x, y
}

// endAtSurface draws in the walls that repeat the scene, so that its ground has no gaps.
func (b *builder) endAtSurface(x, y span) (span, span) {
	edgesX, edgesY := span{math.Inf(1), math.Inf(-1)}, span{math.Inf(1), math.Inf(-1)}
	for _, r := range b.surfaces {
		edgesX = span{min(edgesX.low, r.West), max(edgesX.high, r.East())}
		edgesY = span{min(edgesY.low, r.South()), max(edgesY.high, r.North)}
	}
	if b.Plot.Walls[0] != boundary.Absorb {
		x = edgesX
	}
	if b.Plot.Walls[1] != boundary.Absorb {
		y = edgesY
	}
	return x, y
}

// padding is zero unless the span is flat beside the longest one.
func (s span) padding(longest float64) float64 {
	switch {
	case s.length() > 1e-6*longest:
		return 0
	case longest == 0:
		return 1
	}
	return longest / 100
}
