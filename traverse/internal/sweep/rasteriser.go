package sweep

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Rasteriser is one worker's state for drawing shadows on lattices.
type Rasteriser struct {
	kernel           kernel.Rasteriser // first, so that its vectors are aligned
	cones            []cone            // of the loaded leaf
	images, mirrored [][2]int          // in which it is drawn; and those of them that are mirrored alike
	targets          []target
	writer           geom.Writer
	Swept            int64 // counts the primitives cast
}

// A target is one direction's bitmap while shadows are drawn on it.
type target struct {
	*Direction
	*Shadow
	bitmap      kernel.Target
	projections [2]kernel.Projection // of x and of y, in the box itself
	lean        [2]float64           // the direction's units in x and y per unit of z

	lit, litBefore int     // the lit eyes at the last two counts
	cost, objects  float64 // spent and passed since the last count
}

// Rasterise casts a few directions on a lattice together, so that each BVH leaf is read once for them
// all. Unless exhaustive is set, it stops a direction where walking its lit eyes is cheaper.
func (p *Rasteriser) Rasterise(ctx context.Context, l *Lattice, dirs []*Direction, shadows []*Shadow, exhaustive bool) {
	p.targets = columns.Reuse(p.targets, len(dirs))
	var open []*target
	for i, d := range dirs {
		p.targets[i].begin(l, d, shadows[i])
		open = append(open, &p.targets[i])
	}
	for _, s := range l.tiers {
		open = slices.DeleteFunc(open, func(t *target) bool {
			if exhaustive || t.worthGoingOn(l, &s) {
				return false
			}
			t.roof = s.floor
			t.lowestLeft = min(t.lowestLeft, s.floor)
			t.surfacesLeft = true
			return true
		})
		for i, b := range s.leaves {
			if len(open) == 0 || ctx.Err() != nil {
				break
			}
			s.leaves[min(i+1, len(s.leaves)-1)].prefetch(&p.kernel.Corners)
			p.rasteriseLeaf(ctx, l, b, open)
		}
	}
	for i := range p.targets {
		p.targets[i].finish(l)
	}
}

func (t *target) begin(l *Lattice, d *Direction, s *Shadow) {
	l.begin(s, d)
	rows := l.Size[1-s.Along]
	words := columns.Reuse(t.bitmap.Words, rows*s.Pitch)
	clear(words)
	steps := t.bitmap.Steps[:0]
	*t = target{Direction: d, Shadow: s, lit: l.Size[0] * l.Size[1]}
	t.bitmap = kernel.Target{Words: words, Steps: steps, Cols: float32(l.Size[s.Along]), Rows: float32(rows), Pitch: float32(32 * s.Pitch)}
	for a := range t.projections {
		t.lean[a] = d.Dir[a] / d.Dir[2]
		shift := -l.Origin[a] - float64(t.lean[a]*(math.Round(l.Origin[2])-l.Origin[2]))
		t.projections[a] = kernel.Projection{
			Axis: a, Scale: float32(1 / l.Step[a]), Lean: float32(-t.lean[a] / l.Step[a]), Shift: float32(shift / l.Step[a]),
		}
	}
}

// worthGoingOn weighs rasterising the next tier against walking the eyes that are still lit. It takes
// the tier to cost as much per primitive, and to darken as large a share, as the last did.
func (t *target) worthGoingOn(l *Lattice, s *tier) bool {
	perObject := float64(rasteriseCost*l.share()) + 2.0*nodeCost/kernel.LeafSize
	if t.objects > 0 {
		perObject = t.cost / t.objects
	}
	if len(t.bitmap.Steps) > 0 { // to stop would waste the depths
		return true
	}
	// Count the lit eyes only when that is cheap beside the work since the last count.
	if t.cost > 8*countCost*float64(len(t.bitmap.Words)) {
		t.litBefore = t.lit
		t.lit = l.Size[0]*l.Size[1] - t.fold()
		darkened := float64(t.litBefore-t.lit) * float64(t.lit) / float64(max(t.litBefore, 1))
		worth := darkened*t.WalkCost > t.cost
		t.cost, t.objects = 0, 0
		if worth {
			return true
		}
	} else if t.objects > 0 {
		return true
	}
	return perObject*float64(s.objects) < float64(t.lit)*t.WalkCost
}

// fold merges the bitmap's overlapping words into the shadow's bits, and counts those that are set.
func (t *target) fold() (dark int) {
	words := t.bitmap.Words
	t.Dark = columns.Reuse(t.Dark, len(words))
	folded, spill := t.Dark, uint32(0)
	for i, word := range words {
		folded[i], spill = uint32(word)|spill, uint32(word>>32)
		dark += bits.OnesCount32(folded[i])
	}
	return dark
}

func (t *target) finish(l *Lattice) {
	if t.fold() == 0 && len(t.bitmap.Steps) == 0 {
		t.Dark = t.Dark[:0]
	}
	t.Depths = columns.Reuse(t.Depths, len(t.bitmap.Steps))
	depths, depth := t.Depths, uint64(0)
	for i, step := range t.bitmap.Steps {
		depth += step
		depths[i] = uint32(min(depth, kernel.Dark))
	}
	t.Clear = max((t.lowestLeft-geom.BoundsEpsilon-l.Origin[2])/t.Dir[2]-float64(frame.Grazing*l.Tol)-t.edgeEpsilon, 0)
	if t.Clear >= t.Range {
		t.Clear = math.Inf(1)
	}
}

func (p *Rasteriser) rasteriseLeaf(ctx context.Context, l *Lattice, b bvhLeaf, targets []*target) {
	r, loaded := &p.kernel, false
	for _, t := range targets {
		t.cost, t.objects = t.cost+nodeCost, t.objects+float64(b.Count)
		split := t.splits(b.set, b.Node)
		if !t.rasterised(b.Node) {
			if !t.below(l.Frame, b.Node, l.Origin[2]) {
				t.lowestLeft = min(t.lowestLeft, float64(b.Low[2]))
				t.surfacesLeft = t.surfacesLeft || geom.IsSurface(b.set.Shape)
			}
			if !split {
				continue
			}
		}
		if p.findImages(l, t, b.Node); len(p.images) == 0 {
			continue
		}
		if !loaded {
			b.set, b.Node = p.writer.Leaf(b.set, b.Node)
			p.load(l, b, t.Layers)
		}
		if loaded = !split; split {
			p.hideNear(b, t.Shadow)
		}
		if r.Dims = b.OpaqueLayers&t.Layers == 0; r.Dims && len(t.bitmap.Steps) == 0 {
			t.bitmap.Steps = columns.Reuse(t.bitmap.Steps, 32*len(t.bitmap.Words))
			clear(t.bitmap.Steps)
		}
		switch r.Target = t.bitmap; b.set.Shape {
		case soa.Triangle:
			p.drawImages(ctx, l, t, p.images, r.RasteriseTriangles)
		case soa.Disc:
			p.drawImages(ctx, l, t, p.images, r.RasteriseDiscs)
		default:
			p.drawCones(ctx, l, t)
		}
	}
}

// findImages lists the images of the box in which a BVH leaf may shade the lattice.
func (p *Rasteriser) findImages(l *Lattice, t *target, n *geom.Node) {
	p.images = p.images[:0]
	heights := [2]float64{float64(n.Low[2]) - l.Origin[2], float64(n.High[2]) - l.Origin[2]}
	firstY, lastY := t.laps(l, n, 1, heights)
	for y := firstY; y <= lastY; y++ {
		own := heights
		if lastY > firstY+1 { // a long shadow is in each row of images only for some of its heights
			sign, shift := imageTransform(l.Frame, 1, y)
			from, to := t.eyes(l, 1)
			low, high := sign*float64(n.Low[1])+shift, sign*float64(n.High[1])+shift
			own = overlap(heights, min(low, high)-to, max(low, high)-from, t.lean[1])
		}
		for x, lastX := t.laps(l, n, 0, own); x <= lastX; x++ {
			p.images = append(p.images, [2]int{x, y})
		}
	}
}

// drawImages draws what is loaded once for each of some images.
func (p *Rasteriser) drawImages(ctx context.Context, l *Lattice, t *target, images [][2]int, draw func() (spans int)) {
	r := &p.kernel
	x, y := &r.Along, &r.Across
	if t.Along == 1 {
		x, y = y, x
	}
	for i, laps := range images {
		if i%8 == 7 && ctx.Err() != nil {
			return
		}
		t.project(l.Frame, x, 0, laps[0])
		t.project(l.Frame, y, 1, laps[1])
		t.cost += float64(rasteriseCost*r.Count + spanCost*draw())
		p.Swept += int64(r.Count)
	}
}

// project sets c to the projection of one axis in the image so many laps along it.
func (t *target) project(f *frame.Frame, c *kernel.Projection, axis, lap int) {
	sign, shift := imageTransform(f, axis, lap)
	*c = t.projections[axis]
	c.Lap, c.Scale = float32(sign*shift), c.Scale*float32(sign)
}

// eyes returns where the lattice begins and ends along an axis, with room for rounding.
func (t *target) eyes(l *Lattice, a int) (from, to float64) {
	extent, edgeEpsilon := float64(l.Step[a]*float64(l.Size[a]-1)), 2*t.edgeEpsilon/l.Frame.Size[a]
	return l.Origin[a] + min(extent, 0) - edgeEpsilon, l.Origin[a] + max(extent, 0) + edgeEpsilon
}

// laps returns the images along an axis in which the part of a BVH leaf between two heights above the
// lattice may shade it.
func (t *target) laps(l *Lattice, n *geom.Node, a int, heights [2]float64) (first, last int) {
	from, to := t.eyes(l, a)
	foot, head := float64(t.lean[a]*heights[0]), float64(t.lean[a]*heights[1])
	if foot > head {
		foot, head = head, foot
	}
	from, to = from+foot, to+head // where the gazes pass those heights
	low := float64(n.Low[a])
	high := float64(n.High[a])
	perLap := 0.5 / l.Half[a]
	switch {
	case l.Wraps[a]:
		return int(math.Ceil((from - high) * perLap)), int(math.Floor((to - low) * perLap))
	case !l.Tilings[a].Repeats:
		if from > high || to < low {
			return 0, -1
		}
		return 0, 0
	}
	first, last = int(math.Floor(float64(from*perLap)+0.5)), int(math.Floor(float64(to*perLap)+0.5))
	misses := func(lap int) bool {
		sign, shift := imageTransform(l.Frame, a, lap)
		return from > max(sign*low, sign*high)+shift || to < min(sign*low, sign*high)+shift
	}
	if misses(first) {
		first++
	}
	if misses(last) {
		last--
	}
	return first, last
}

// load hands the kernel a BVH leaf, with heights counted from the lattice. Layers are those that cast shade.
func (p *Rasteriser) load(l *Lattice, b bvhLeaf, layers uint32) {
	r, height := &p.kernel, math.Round(l.Origin[2])
	depthOf := func(prim int32) uint32 {
		if !b.set.On(uint32(prim), layers) {
			return 0
		}
		return columns.AtOr(b.set.Depth, int(prim), kernel.Dark)
	}
	switch b.set.Shape {
	case soa.Triangle:
		r.Load(b.set.Triangles[b.First:b.First+b.Count], [3]int32{2: int32(height)})
		for i := int32(0); i < b.Count && b.OpaqueLayers&layers == 0; i++ {
			r.Depths[i] = depthOf(b.First + i)
		}
	case soa.Disc:
		r.Count = 0
		for prim := b.First; prim < b.First+b.Count; prim++ {
			if d := &b.set.Discs[prim]; !d.PeriodicCopy {
				first, second := d.Normal.Across()
				r.Depths[r.Count] = depthOf(prim)
				p.add(d.At.Sub(frame.Vec{Z: height}), l.ToUnits(first.Times(d.Radius)), l.ToUnits(second.Times(d.Radius)))
			}
		}
	default:
		p.loadCones(l, b, height)
		return
	}
	r.Pad()
	clear(r.Depths[r.Count:])
}

// hideNear flattens the loaded triangles that are left to the beam.
func (p *Rasteriser) hideNear(b bvhLeaf, s *Shadow) {
	at := &p.kernel.At
	for i := range b.Count {
		for a := 0; a < 3 && !s.clears(&b.set.Triangles[b.First+i]); a++ {
			at[1][a][i], at[2][a][i] = at[0][a][i], at[0][a][i]
		}
	}
	p.kernel.Pad()
}

// add hands the kernel one more object.
func (p *Rasteriser) add(first, second, third frame.Vec) {
	c := &p.kernel.Corners
	for k, v := range [3]frame.Vec{first, second, third} {
		c.At[k][0][c.Count], c.At[k][1][c.Count], c.At[k][2][c.Count] = float32(v.X), float32(v.Y), float32(v.Z)
	}
	c.Count++
}
