package sweep

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/gazegrid/gazegrid/soa"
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
	initial           []uint32  // the depth that each eye's gaze starts with, in whole vectors
	heights, lifted   []float32 // their offsets in z; the latter off the ground that they are on
	eyes              int

	// By eye: the depth that its gaze came to the sweep with, and the depth that the rasters add.
	before, depths []uint32
	lit            int // no more gazes than this are still to be answered
	sorter         kernel.Sorter
	result         RasterResult
}

// RasterResult sorts the eyes of a sweep that are not dark. It is valid until the next sweep.
type RasterResult struct {
	Sky, Unsure []int32  // the latter must be walked through the rasters
	Depth       []uint32 // for each of Sky; nil if all are zero
	UnsureDepth []uint32 // what each of Unsure came with; empty if nothing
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
	inner := g.Half.Vec().Sub(g.Scale.Vec().Times(2 * g.Tol)) // from a side or the ceiling, a walk knows the rules
	swept := func(eye frame.Vec) bool {
		return inner.Sub(frame.V(math.Abs(eye.X), math.Abs(eye.Y), eye.Z)).Least() > 0
	}
	for _, eye := range eyes {
		if swept(eye) {
			low, high = low.Min(eye), high.Max(eye)
		}
	}
	b.Geometry, b.middle, b.halfUnits = g, low.Add(high).Times(0.5), high.Sub(low).Abs().Times(0.5)
	b.eyes, b.half = len(eyes), frame.Vec{}
	room, offsets := (len(eyes)+kernel.Width)&^(kernel.Width-1), &b.clipper.Offsets
	b.initial, b.before, b.depths = columns.Reuse(b.initial, room), columns.Reuse(b.before, room), columns.Reuse(b.depths, room)
	b.sorter = kernel.Sorter{
		Depths: b.depths, Sky: columns.Reuse(b.sorter.Sky, room), Unsure: columns.Reuse(b.sorter.Unsure, room), Passing: columns.Reuse(b.sorter.Passing, room),
	}
	columns.Fill(b.initial, kernel.Dark)
	for _, column := range [...]*[]float32{&offsets[0], &offsets[1], &offsets[3], &b.heights, &b.lifted} {
		*column = columns.Reuse(*column, room)
	}
	grounds := b.groundsUnder(low, high)
	for i, eye := range eyes {
		if !swept(eye) {
			if eye.X == eye.X {
				b.initial[i] = kernel.Doubtful
			}
			continue
		}
		offset, lift := g.ToMetric(eye.Sub(b.middle)), 0.0
		for _, ground := range grounds {
			lift = max(lift, ground.field.Lift(ground.middle.Add(offset), g.Tol))
		}
		b.half = b.half.Max(offset.Abs().Add(frame.Vec{Z: lift}))
		b.lifted[i], b.heights[i] = float32(offset.Z+lift), float32(offset.Z)
		offsets[0][i], offsets[1][i] = float32(offset.X), float32(offset.Y)
		offsets[3][i], b.initial[i] = float32((g.Half[2]-eye.Z)*g.Size[2]), 0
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

// CanCast reports whether a geometry has few enough rasters to cast each in turn, and no solid voxels.
func CanCast(g *geom.Geometry) bool {
	const most = 32
	return len(g.Mosaic()) <= most && !slices.ContainsFunc(g.Mosaic(), func(r *geom.Raster) bool { return r.Set.Shape == soa.Block })
}

// Sweep casts the rasters that a prior shadow, which may be nil, has left. Depths has one for each of the
// eyes, or is nil.
func (b *RasterBeam) Sweep(ctx context.Context, d *Direction, eyes []int32, depths []uint32, prior *Shadow) *RasterResult {
	b.begin(eyes, depths)
	b.doubtSlowCrossings(d)
	dims := depths != nil
	for _, r := range b.Mosaic() {
		if r.Layers&d.Layers == 0 || prior.HasCast(r) {
			continue
		}
		if b.clipper.Offsets[2] = b.lifted; !geom.IsGround(r.Set.Shape) {
			b.clipper.Offsets[2], dims = b.heights, true
		}
		for v := range b.views(d, r) {
			if b.lit == 0 || ctx.Err() != nil {
				break
			} else if r.Field != nil {
				b.castField(ctx, v, r)
			} else {
				b.castBlock(ctx, v, r.Raster.(*raster.Block))
			}
		}
	}
	return b.finish(depths != nil, dims)
}

func (b *RasterBeam) begin(eyes []int32, depths []uint32) {
	if b.lit = len(eyes); len(eyes) == b.eyes {
		copy(b.depths, b.initial)
	} else {
		columns.Fill(b.depths, kernel.Dark)
		for _, eye := range eyes {
			b.depths[eye] = b.initial[eye]
		}
	}
	for i, depth := range depths {
		b.before[eyes[i]] = depth
	}
}

// finish takes whether the gazes came with depths, and whether they may have any now.
func (b *RasterBeam) finish(came, dims bool) *RasterResult {
	s, r := &b.sorter, &b.result
	s.Sort()
	*r = RasterResult{Sky: s.Sky[:s.Skies], Unsure: s.Unsure[:s.Unsures], UnsureDepth: r.UnsureDepth[:0]}
	if dims {
		r.Depth = s.Passing[:s.Skies]
	}
	if !came {
		return r
	}
	for i, eye := range r.Sky {
		r.Depth[i] = min(r.Depth[i]+b.before[eye], kernel.Dark)
	}
	r.UnsureDepth = slices.Grow(r.UnsureDepth, len(r.Unsure)+kernel.Width)
	for _, eye := range r.Unsure {
		r.UnsureDepth = append(r.UnsureDepth, b.before[eye])
	}
	return r
}

// doubtAll leaves to the walk all gazes that are not dark.
func (b *RasterBeam) doubtAll() {
	for eye, depth := range b.depths {
		if depth < kernel.Dark {
			b.depths[eye] = kernel.Doubtful
		}
	}
	b.lit = 0
}

// doubtSlowCrossings leaves to the walk the gazes that cross a wall at a very flat angle. The views on its two
// sides round the eye apart, and would then overlap or leave a gap for long.
func (b *RasterBeam) doubtSlowCrossings(d *Direction) {
	const seam = 16 // the most that they may, in tolerances
	for a, offsets := range b.clipper.Offsets[:2] {
		pace := d.Heading.Triple()[a]
		if !b.Tilings[a].Repeats || pace == 0 || math.Abs(pace)*seam*b.Tol >= 0x1p-21*b.half.Triple()[a] {
			continue
		}
		sign := math.Copysign(1, pace)
		safe := float64((b.Half[a]-float64(sign*b.middle.Triple()[a]))*b.Size[a]) - float64(math.Abs(pace)*d.Longest)
		for eye, offset := range offsets[:b.eyes] {
			if sign*float64(offset) > safe && b.depths[eye] < kernel.Dark {
				b.depths[eye] = kernel.Doubtful
			}
		}
	}
}

// marchAll cuts the gazes to a raster, and calls step until it has finished all their segments.
func (b *RasterBeam) marchAll(ctx context.Context, step func(*kernel.Segments)) {
	c, s := &b.clipper, &b.segments
	c.Depths, c.Next, s.Len = b.depths, 0, 0
	for more := true; more || s.Len > 0; more = c.Next < len(c.Depths) {
		if more && ctx.Err() != nil {
			return
		}
		c.Clip(s)
		s.Done = 0
		step(s)
		depths, ended := b.depths, uint32(0)
		for i, eye := range s.Ended[:s.Done] {
			depth := min(depths[eye]+s.Depths[i], max(s.Depths[i], kernel.Dark))
			depths[eye], ended = depth, ended+depth/kernel.Dark
		}
		b.lit -= int(ended)
	}
}
