package sweep

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// RasterBeam is one worker's state for casting rasters on any patch of eyes that lie close together.
//
// It takes the images of the box that the patch passes, from near to far. In each it cuts the gazes to
// each raster, and marches those segments, a vector abreast. So walls, tiles and slopes are all one case.
type RasterBeam struct {
	segments kernel.Segments // first, so that its vectors are aligned
	clipper  kernel.Clipper
	*geom.Geometry
	fieldCaster
	voxels kernel.VoxelMarch

	middle, halfUnits frame.Vec // of the eyes' bounds, in units
	half              frame.Vec // bounds the metric offsets from the middle
	initial           []uint32  // the depth that each eye starts with; empty if all are 0

	// The gazes of a sweep, and for each the depth that it came with and the depth that the rasters add.
	eyes           []int32
	before, depths []uint32
	ended          int // how many of them are dark or doubtful
	result         RasterResult
}

// RasterResult sorts the eyes of a sweep that are not dark. It is valid until the next sweep.
type RasterResult struct {
	Sky, Unsure []int32  // the latter must be walked through the rasters
	Depth       []uint32 // for each of Sky; nil if all are zero
	UnsureDepth []uint32 // what each of Unsure came with, or nil
}

var rasterBeams = sync.Pool{New: func() any { return new(RasterBeam) }}

// NewRasterBeam returns a beam without eyes.
func NewRasterBeam() *RasterBeam { return rasterBeams.Get().(*RasterBeam) }

// Release returns the beam to a pool, without its references to the geometry.
func (b *RasterBeam) Release() {
	b.Geometry, b.voxels, b.march, b.strips, b.envelope = nil, kernel.VoxelMarch{}, kernel.LineMarch{}, kernel.Strips{}, kernel.Envelope{}
	rasterBeams.Put(b)
}

// SetEyes sets the eyes of the patch, in units. One with a NaN is outside the box, and is taken as dark.
func (b *RasterBeam) SetEyes(g *geom.Geometry, eyes []frame.Vec) {
	low, high := g.Half.Vec(), g.Half.Vec().Times(-1)
	for _, eye := range eyes {
		if eye.X == eye.X {
			low, high = low.Min(eye), high.Max(eye)
		}
	}
	b.Geometry, b.middle, b.halfUnits = g, low.Add(high).Times(0.5), high.Sub(low).Abs().Times(0.5)
	b.initial, b.half = b.initial[:0], frame.Vec{}
	b.clipper.Offsets = columns.Reuse(b.clipper.Offsets, len(eyes))
	grounds, inner := b.groundsUnder(low, high), b.clearOfWalls()
	for i, eye := range eyes {
		if !(inner.Sub(frame.V(math.Abs(eye.X), math.Abs(eye.Y), eye.Z)).Least() > 0) {
			b.leaveOut(i, len(eyes), eye.X == eye.X)
			continue
		}
		offset, lift := g.ToMetric(eye.Sub(b.middle)), 0.0
		for _, ground := range grounds {
			lift = max(lift, ground.field.Lift(ground.middle.Add(offset), g.Tol))
		}
		offset.Z += lift
		b.half = b.half.Max(offset.Abs())
		b.clipper.Offsets[i] = [4]float32{float32(offset.X), float32(offset.Y), float32(offset.Z), float32((g.Half[2] - eye.Z) * g.Size[2])}
	}
}

// clearOfWalls returns how far from the centre of the box an eye may be, so that no gaze ends as it starts.
func (b *RasterBeam) clearOfWalls() frame.Vec {
	var inner frame.Triple
	for a, half := range b.Half {
		if inner[a] = half - 2*b.TolUnits(a); b.Tilings[a].Repeats {
			inner[a] = math.Inf(1)
		}
	}
	return inner.Vec()
}

func (b *RasterBeam) leaveOut(eye, eyes int, walked bool) {
	if len(b.initial) == 0 {
		b.initial = columns.Reuse(b.initial, eyes)
		clear(b.initial)
	}
	if b.initial[eye], b.clipper.Offsets[eye] = kernel.Dark, [4]float32{}; walked {
		b.initial[eye] = kernel.Doubtful
	}
}

// A ground is a copy of an opaque field, with the middle of the eyes as it has it.
type ground struct {
	field  *raster.Field
	middle frame.Vec
}

func (b *RasterBeam) groundsUnder(low, high frame.Vec) (grounds []ground) {
	for _, r := range b.Mosaic() {
		for c := range r.Copies(b.Frame) {
			if geom.IsGround(r.Set.Shape) && c.High.Sub(low).Least() >= 0 && high.X >= c.Low.X && high.Y >= c.Low.Y {
				grounds = append(grounds, ground{r.Field, b.ToMetric(b.middle.Sub(c.Site))})
			}
		}
	}
	return grounds
}

// CanCast reports whether a geometry has few enough rasters to cast each in turn.
func CanCast(g *geom.Geometry) bool {
	const most = 32
	return len(g.Mosaic()) <= most
}

// Sweep casts the rasters that a prior shadow, which may be nil, has left. Depths has one for each of the
// eyes, or is nil.
func (b *RasterBeam) Sweep(ctx context.Context, d *Direction, eyes []int32, depths []uint32, prior *Shadow) *RasterResult {
	b.begin(eyes, depths)
	dims := depths != nil
	for _, r := range b.Mosaic() {
		if r.Layers&d.Layers == 0 || prior.HasCast(r) {
			continue
		}
		dims = dims || !geom.IsGround(r.Set.Shape)
		for v := range b.views(d, r) {
			if 4*b.ended > len(b.eyes) {
				b.compact()
			}
			if len(b.eyes) == 0 || ctx.Err() != nil {
				break
			} else if r.Field != nil {
				b.castField(ctx, v, r)
			} else {
				b.castBlock(ctx, v, r.Raster.(*raster.Block))
			}
		}
	}
	b.compact()
	for i, depth := range b.before {
		b.depths[i] = min(b.depths[i]+depth, kernel.Dark)
	}
	if b.result.Sky, b.result.Depth = b.eyes, b.depths; !dims {
		b.result.Depth = nil
	}
	return &b.result
}

func (b *RasterBeam) begin(eyes []int32, depths []uint32) {
	n := len(eyes)
	b.eyes, b.depths = columns.Reuse(b.eyes, n+kernel.Width), columns.Reuse(b.depths, n+kernel.Width)
	clear(b.eyes[copy(b.eyes, eyes):])
	clear(b.depths)
	b.eyes, b.depths, b.before, b.ended = b.eyes[:n], b.depths[:n], append(b.before[:0], depths...), 0
	for i := 0; i < n && len(b.initial) > 0; i++ {
		b.depths[i] = b.initial[eyes[i]]
		b.ended += int(b.depths[i] / kernel.Dark)
	}
	b.result = RasterResult{Unsure: b.result.Unsure[:0], UnsureDepth: b.result.UnsureDepth[:0]}
}

// compact drops the dark gazes, and moves the doubtful ones to the result.
func (b *RasterBeam) compact() {
	if b.ended == 0 {
		return
	}
	r, eyes, depths, before, kept := &b.result, b.eyes, b.depths[:len(b.eyes)], b.before, 0
	for i, depth := range depths {
		if depth == kernel.Doubtful {
			if r.Unsure = append(r.Unsure, eyes[i]); len(before) > 0 {
				r.UnsureDepth = append(slices.Grow(r.UnsureDepth, 1+kernel.Width), before[i])
			}
		}
		if eyes[kept], depths[kept] = eyes[i], depth; len(before) > 0 {
			before[kept] = before[i]
		}
		kept += int(1 - depth/kernel.Dark)
	}
	b.eyes, b.depths, b.before, b.ended = eyes[:kept], depths[:kept], before[:min(kept, len(before))], 0
}

// doubtAll leaves to the walk all gazes that are not dark.
func (b *RasterBeam) doubtAll() {
	for i, depth := range b.depths {
		if depth < kernel.Dark {
			b.depths[i], b.ended = kernel.Doubtful, b.ended+1
		}
	}
}

// marchAll cuts the gazes to a raster, and calls step until it has finished all their segments.
func (b *RasterBeam) marchAll(ctx context.Context, step func(*kernel.Segments)) {
	c, s := &b.clipper, &b.segments
	c.Eyes, c.Depths, c.Next, s.Len = b.eyes, b.depths, 0, 0
	for more := true; more || s.Len > 0; more = c.Next < len(c.Eyes) {
		if more && ctx.Err() != nil {
			return
		}
		c.Clip(s)
		s.Done = 0
		step(s)
		ended := uint32(0)
		for i, slot := range s.Slots[:s.Done] {
			depth := min(b.depths[slot]+s.Depths[i], max(s.Depths[i], kernel.Dark))
			b.depths[slot], ended = depth, ended+depth/kernel.Dark
		}
		b.ended += int(ended)
	}
}
