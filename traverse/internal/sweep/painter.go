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

// Painter is one worker's state for lattices.
type Painter struct {
	raster kernel.Rasteriser // first, so that its vectors are aligned
	easels []easel
	Swept  int64 // a count of the objects cast
}

// An easel is one direction's canvas while it is being painted.
type easel struct {
	*Direction
	*Shadow
	canvas   kernel.Canvas
	castings [2]kernel.Casting // of x and of y, in the box itself
	lean     [2]float64        // units along per unit up

	lit, litBefore int
	cost, objects  float64 // since the last storey began
}

// Paint casts a few directions on a lattice together, so that each brick is read once for them all.
// Unless it is thorough, it stops a direction where walking its lit eyes is cheaper.
func (p *Painter) Paint(ctx context.Context, l *Lattice, dirs []*Direction, shadows []*Shadow, thorough bool) {
	p.easels = columns.Reuse(p.easels, len(dirs))
	var open []*easel
	for i, d := range dirs {
		p.easels[i].begin(l, d, shadows[i])
		open = append(open, &p.easels[i])
	}
	for _, s := range l.storeys {
		open = slices.DeleteFunc(open, func(e *easel) bool {
			if thorough || e.worthGoingOn(l, &s) {
				return false
			}
			e.roof, e.lowestLeft, e.surfacesLeft = s.floor, min(e.lowestLeft, s.floor), true
			return true
		})
		for i, b := range s.bricks {
			if len(open) == 0 || ctx.Err() != nil {
				break
			}
			s.bricks[min(i+1, len(s.bricks)-1)].announce(&p.raster.Corners)
			p.paintBrick(ctx, l, b, open)
		}
	}
	for i := range p.easels {
		p.easels[i].finish(l)
	}
}

func (e *easel) begin(l *Lattice, d *Direction, s *Shadow) {
	l.begin(s, d)
	rows := l.Size[1-s.Along]
	words := columns.Reuse(e.canvas.Words, rows*s.Pitch)
	clear(words)
	*e = easel{Direction: d, Shadow: s, lit: l.Size[0] * l.Size[1]}
	e.canvas = kernel.Canvas{Words: words, Cols: float32(l.Size[s.Along]), Rows: float32(rows), Pitch: float32(32 * s.Pitch)}
	for a := range e.castings {
		e.lean[a] = d.Dir[a] / d.Dir[2]
		shift := -l.Origin[a] - float64(e.lean[a]*(math.Round(l.Origin[2])-l.Origin[2]))
		e.castings[a] = kernel.Casting{
			Axis: a, Scale: float32(1 / l.Step[a]), Lean: float32(-e.lean[a] / l.Step[a]), Shift: float32(shift / l.Step[a]),
		}
	}
}

// worthGoingOn weighs painting the next storey against walking the eyes that are still lit. It takes
// the storey to cost as much per object, and to darken as large a share, as the last did.
func (e *easel) worthGoingOn(l *Lattice, s *storey) bool {
	perObject, darkened := paintCost*l.share()+2.0*nodeCost/kernel.LeafSize, 0.0
	if e.objects > 0 {
		perObject = e.cost / e.objects
	}
	const countCost = 0.5 // per word
	if e.cost > 8*countCost*float64(len(e.canvas.Words)) {
		e.litBefore, e.lit = e.lit, l.Size[0]*l.Size[1]-e.fold()
		darkened = float64(e.litBefore-e.lit) * float64(e.lit) / float64(max(e.litBefore, 1))
		worth := darkened*walkCost(l.Geometry) > e.cost
		if e.cost, e.objects = 0, 0; worth {
			return true
		}
	} else if e.objects > 0 {
		return true
	}
	return perObject*float64(s.objects) < float64(e.lit)*walkCost(l.Geometry)
}

// fold turns the canvas into the shadow's bits, and counts those that are set.
func (e *easel) fold() (dark int) {
	words := e.canvas.Words
	e.Dark = columns.Reuse(e.Dark, len(words))
	folded, spill := e.Dark, uint32(0)
	for i, word := range words {
		folded[i], spill = uint32(word)|spill, uint32(word>>32)
		dark += bits.OnesCount32(folded[i])
	}
	return dark
}

func (e *easel) finish(l *Lattice) {
	if e.fold() == 0 {
		e.Dark = e.Dark[:0]
	}
	e.Clear = max((e.lowestLeft-geom.BoundsEpsilon-l.Origin[2])/e.Dir[2]-frame.Grazing*l.Tol-e.blur, 0)
	if e.Clear >= e.Farther {
		e.Clear = math.Inf(1)
	}
}

func (p *Painter) paintBrick(ctx context.Context, l *Lattice, b brick, easels []*easel) {
	r, loaded := &p.raster, false
	for _, e := range easels {
		e.cost, e.objects = e.cost+nodeCost, e.objects+float64(b.Count)
		if !e.took(b.Node) {
			if !e.underfoot(l.Frame, b.Node, l.Origin[2]) {
				e.lowestLeft = min(e.lowestLeft, float64(b.Low[2]))
				e.surfacesLeft = e.surfacesLeft || b.set.Shape <= soa.Disc
			}
			continue
		}
		firstX, lastX := e.laps(l, b.Node, 0)
		firstY, lastY := e.laps(l, b.Node, 1)
		if firstX > lastX || firstY > lastY {
			continue
		}
		if !loaded {
			p.load(l, b)
			loaded = true
		}
		r.Canvas = e.canvas
		x, y := &r.Along, &r.Across
		if e.Along == 1 {
			x, y = y, x
		}
		for lapY := firstY; lapY <= lastY; lapY++ {
			e.cast(l.Frame, y, 1, lapY)
			for lapX := firstX; lapX <= lastX && (lapX == firstX || ctx.Err() == nil); lapX++ {
				e.cast(l.Frame, x, 0, lapX)
				var spans int
				if b.set.Shape == soa.Triangle {
					spans = r.PaintTriangles()
				} else {
					spans = r.PaintDiscs()
				}
				e.cost += float64(paintCost*r.Count + spanCost*spans)
				p.Swept += int64(r.Count)
			}
		}
	}
}

func (e *easel) cast(f *frame.Frame, c *kernel.Casting, axis, lap int) {
	sign, shift := image(f, axis, lap)
	*c = e.castings[axis]
	c.Lap, c.Scale = float32(sign*shift), c.Scale*float32(sign)
}

// laps returns the images along an axis in which a brick may shade the lattice.
func (e *easel) laps(l *Lattice, n *geom.Node, a int) (first, last int) {
	from, to := l.Origin[a], l.Origin[a]+float64(l.Step[a]*float64(l.Size[a]-1))
	if from > to {
		from, to = to, from
	}
	foot, head := float64(e.lean[a]*(float64(n.Low[2])-l.Origin[2])), float64(e.lean[a]*(float64(n.High[2])-l.Origin[2]))
	if foot > head {
		foot, head = head, foot
	}
	blur := 2 * e.blur / l.Frame.Size[a]
	from, to = from+foot-blur, to+head+blur // where the gazes pass the brick's height
	low, high, perLap := float64(n.Low[a]), float64(n.High[a]), 0.5/l.Half[a]
	switch {
	case l.Wraps[a]:
		return int(math.Ceil((from - high) * perLap)), int(math.Floor((to - low) * perLap))
	case !repeats(l.Frame, a):
		if from > high || to < low {
			return 0, -1
		}
		return 0, 0
	}
	first, last = int(math.Floor(float64(from*perLap)+0.5)), int(math.Floor(float64(to*perLap)+0.5))
	misses := func(lap int) bool {
		sign, shift := image(l.Frame, a, lap)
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

func (p *Painter) load(l *Lattice, b brick) {
	c, height := &p.raster.Corners, math.Round(l.Origin[2])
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
				c.At[k][0][c.Count], c.At[k][1][c.Count], c.At[k][2][c.Count] = float32(v.X), float32(v.Y), float32(v.Z)
			}
			c.Count++
		}
	}
	c.Pad()
}
