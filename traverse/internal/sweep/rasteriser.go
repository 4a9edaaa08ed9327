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
	kernel  kernel.Rasteriser // first, so that its vectors are aligned
	targets []target
	Swept   int64 // counts the primitives cast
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
	*t = target{Direction: d, Shadow: s, lit: l.Size[0] * l.Size[1]}
	t.bitmap = kernel.Target{Words: words, Cols: float32(l.Size[s.Along]), Rows: float32(rows), Pitch: float32(32 * s.Pitch)}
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
	perObject := rasteriseCost*l.share() + 2.0*nodeCost/kernel.LeafSize
	if t.objects > 0 {
		perObject = t.cost / t.objects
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
	if t.fold() == 0 {
		t.Dark = t.Dark[:0]
	}
	t.Clear = max((t.lowestLeft-geom.BoundsEpsilon-l.Origin[2])/t.Dir[2]-frame.Grazing*l.Tol-t.edgeEpsilon, 0)
	if t.Clear >= t.Range {
		t.Clear = math.Inf(1)
	}
}

func (p *Rasteriser) rasteriseLeaf(ctx context.Context, l *Lattice, b bvhLeaf, targets []*target) {
	r, loaded := &p.kernel, false
	for _, t := range targets {
		t.cost, t.objects = t.cost+nodeCost, t.objects+float64(b.Count)
		if !t.rasterised(b.Node) {
			if !t.below(l.Frame, b.Node, l.Origin[2]) {
				t.lowestLeft = min(t.lowestLeft, float64(b.Low[2]))
				t.surfacesLeft = t.surfacesLeft || geom.IsSurface(b.set.Shape)
			}
			continue
		}
		firstX, lastX := t.laps(l, b.Node, 0)
		firstY, lastY := t.laps(l, b.Node, 1)
		if firstX > lastX || firstY > lastY {
			continue
		}
		if !loaded {
			p.load(l, b)
			loaded = true
		}
		r.Target = t.bitmap
		x, y := &r.Along, &r.Across
		if t.Along == 1 {
			x, y = y, x
		}
		for lapY := firstY; lapY <= lastY; lapY++ {
			t.project(l.Frame, y, 1, lapY)
			for lapX := firstX; lapX <= lastX && (lapX == firstX || ctx.Err() == nil); lapX++ {
				t.project(l.Frame, x, 0, lapX)
				var spans int
				if b.set.Shape == soa.Triangle {
					spans = r.RasteriseTriangles()
				} else {
					spans = r.RasteriseDiscs()
				}
				t.cost += float64(rasteriseCost*r.Count + spanCost*spans)
				p.Swept += int64(r.Count)
			}
		}
	}
}

// project sets c to the projection of one axis in the image so many laps along it.
func (t *target) project(f *frame.Frame, c *kernel.Projection, axis, lap int) {
	sign, shift := imageTransform(f, axis, lap)
	*c = t.projections[axis]
	c.Lap, c.Scale = float32(sign*shift), c.Scale*float32(sign)
}

// laps returns the images along an axis in which a BVH leaf may shade the lattice.
func (t *target) laps(l *Lattice, n *geom.Node, a int) (first, last int) {
	from, to := l.Origin[a], l.Origin[a]+float64(l.Step[a]*float64(l.Size[a]-1))
	if from > to {
		from, to = to, from
	}
	foot := float64(t.lean[a] * (float64(n.Low[2]) - l.Origin[2]))
	head := float64(t.lean[a] * (float64(n.High[2]) - l.Origin[2]))
	if foot > head {
		foot, head = head, foot
	}
	edgeEpsilon := 2 * t.edgeEpsilon / l.Frame.Size[a]
	from, to = from+foot-edgeEpsilon, to+head+edgeEpsilon // where the gazes pass the leaf's height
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

// load hands the kernel a BVH leaf, with heights counted from the lattice.
func (p *Rasteriser) load(l *Lattice, b bvhLeaf) {
	c, height := &p.kernel.Corners, math.Round(l.Origin[2])
	if b.set.Shape == soa.Triangle {
		c.Load(b.set.Triangles[b.First:b.First+b.Count], [3]int32{2: int32(height)})
		c.Pad()
		return
	}
	c.Count = 0
	for i := range b.Count {
		if d := &b.set.Discs[b.First+i]; !d.PeriodicCopy {
			first, second := d.Normal.Across()
			for k, v := range [3]frame.Vec{d.At.Sub(frame.Vec{Z: height}), l.ToUnits(first.Times(d.Radius)), l.ToUnits(second.Times(d.Radius))} {
				c.At[k][0][c.Count] = float32(v.X)
				c.At[k][1][c.Count] = float32(v.Y)
				c.At[k][2][c.Count] = float32(v.Z)
			}
			c.Count++
		}
	}
	c.Pad()
}
