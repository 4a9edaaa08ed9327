package sweep

import (
	"context"
	"math"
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
