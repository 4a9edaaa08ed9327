package sweep

import (
	"iter"
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
)

// A view is the patch as one copy of a raster has it, in one image of the box. Its measures are metric,
// from the raster's site.
type view struct {
	*Direction
	signs, heading frame.Vec // signs are -1 where the image is mirrored
	middle         frame.Vec // of the eyes, moved on along the heading
	passed, length float64   // how far that is; and how much further any gaze can be in the raster
	low, high      frame.Vec // the raster's bounds, cut off at the sides of the box
}

// views yields the copies of a raster that the gazes may pass.
func (b *RasterBeam) views(d *Direction, r *geom.Raster) iter.Seq[*view] {
	return func(yield func(*view) bool) {
		longest := min(d.Range, (min(r.Highest(), b.Half[2])-b.middle.Z+b.halfUnits.Z)/d.Dir[2])
		low, high := r.Bounds()
		if geom.IsGround(r.Set.Shape) {
			low.Z = math.Inf(-1)
		}
		v := &view{Direction: d}
		for x, spanX := range b.laps(0, d, [2]float64{0, longest}) {
			for y, span := range b.laps(1, d, spanX) {
				signX, shiftX := imageTransform(b.Frame, 0, x)
				signY, shiftY := imageTransform(b.Frame, 1, y)
				v.signs = frame.V(signX, signY, 1)
				v.heading = d.Heading.Mul(v.signs)
				for c := range r.Copies(b.Frame) {
					v.middle = b.ToMetric(b.middle.Sub(frame.V(shiftX, shiftY, 0)).Mul(v.signs).Sub(c.Site))
					near, far := b.ToMetric(b.Half.Vec().Times(-1).Sub(c.Site)), b.ToMetric(b.Half.Vec().Sub(c.Site))
					v.low, v.high = frame.V(max(low.X, near.X), max(low.Y, near.Y), low.Z), frame.V(min(high.X, far.X), min(high.Y, far.Y), high.Z)
					if v.approach(b.half.Add(frame.V(b.Tol, b.Tol, b.Tol)), span) && !yield(v) {
						return
					}
				}
			}
		}
	}
}

// approach moves the middle on to where the first gaze can enter the raster, if any does within a span.
func (v *view) approach(half frame.Vec, span [2]float64) bool {
	span = overlap(span, v.low.X-half.X-v.middle.X, v.high.X+half.X-v.middle.X, v.heading.X)
	span = overlap(span, v.low.Y-half.Y-v.middle.Y, v.high.Y+half.Y-v.middle.Y, v.heading.Y)
	span = overlap(span, v.low.Z-half.Z-v.middle.Z, v.high.Z+half.Z-v.middle.Z, v.heading.Z)
	v.middle, v.passed, v.length = v.middle.Add(v.heading.Times(span[0])), span[0], span[1]-span[0]
	return v.length > 0 && v.low.X < v.high.X && v.low.Y < v.high.Y
}

// overlap narrows a span of time to when a point that leaves zero at a pace is from low to high.
func overlap(span [2]float64, low, high, pace float64) [2]float64 {
	switch {
	case pace != 0:
		return [2]float64{max(span[0], min(low/pace, high/pace)), min(span[1], max(low/pace, high/pace))}
	case low > 0 || high < 0:
		return [2]float64{}
	}
	return span
}

// laps yields the images along an axis that the gazes pass within a span, nearest first, each with its own span.
func (b *RasterBeam) laps(axis int, d *Direction, span [2]float64) iter.Seq2[int, [2]float64] {
	middle, half, pace := b.middle.Triple()[axis], b.halfUnits.Triple()[axis]+b.TolUnits(axis), d.Dir[axis]
	return func(yield func(int, [2]float64) bool) {
		step, period := 1, 2*b.Half[axis]
		if pace < 0 {
			step = -1
		}
		lapAt := func(time, side float64) int {
			if !b.Tilings[axis].Repeats {
				return 0
			}
			return int(math.Round((middle + float64(pace*time) + float64(side*half)) / period))
		}
		for lap, last := lapAt(span[0], float64(-step)), lapAt(span[1], float64(step)); span[0] < span[1] && lap*step <= last*step; lap += step {
			centre := float64(float64(lap)*period) - middle
			if own := overlap(span, centre-period/2-half, centre+period/2+half, pace); own[0] < own[1] && !yield(lap, own) {
				return
			}
		}
	}
}

// A cellAxis is a view along one axis of a raster, in cells. It is turned so that the gazes do not fall
// along it, and counts from the cell that the middle is in, which keeps the digits of float32.
type cellAxis struct {
	perMetric    frame.Vec // takes an eye's offset to cells
	middle, half float64
	low, high    float64
	pace         float64
	sign, origin int // the place x here is the raster's sign*(x+origin)
}

// cells returns the view along an axis of the box, on which the raster has a place x at x*perMetric + shift.
func (v *view) cells(axis int, half frame.Vec, perMetric, shift float64) cellAxis {
	const still = 1e-8 // a gaze that is no faster is taken to run along the cells
	heading, sign := v.heading.Triple()[axis], 1.0
	if math.Abs(heading) < still && axis < 2 {
		heading = 0
	} else if heading*perMetric < 0 {
		sign = -1
	}
	place := func(p frame.Vec) float64 { return sign * (float64(p.Triple()[axis]*perMetric) + shift) }
	origin := math.Floor(place(v.middle))
	return cellAxis{
		perMetric: frame.Along(axis).Mul(v.signs).Times(sign * perMetric),
		middle:    place(v.middle) - origin, half: half.Triple()[axis] * math.Abs(perMetric),
		low: min(place(v.low), place(v.high)) - origin, high: max(place(v.low), place(v.high)) - origin,
		pace: math.Abs(heading * perMetric), sign: int(sign), origin: int(origin),
	}
}

// cell returns the raster's own number for a cell.
func (a *cellAxis) cell(number int) int { return a.sign*(number+a.origin) + min(a.sign, 0) }

// native returns the raster's own coordinate of a place.
func (a *cellAxis) native(place float64) float64 {
	return float64(a.sign) * (place + float64(a.origin))
}

// aimClipper readies the clipper and the segments for a view. It reports whether float32 can tell the cells apart.
func (b *RasterBeam) aimClipper(v *view, axes *[3]cellAxis, cellular int) bool {
	const coarsest, shareOfBox = 0.01, 4e-6
	c, s := &b.clipper, &b.segments
	extent, side := 1.0, 0.0
	for _, a := range axes[:cellular] {
		extent, side = max(extent, 1+a.half+float64(a.pace*v.length)), max(side, 1/a.perMetric.Len())
	}
	epsilon := 0x1p-21 * extent
	for k, a := range axes {
		if k < 2 {
			c.Level[k] = [2]float32{float32(a.perMetric.X), float32(a.perMetric.Y)}
		}
		if a.pace == 0 { // so that a gaze in a seam is in just one image
			a.middle += math.Copysign(epsilon/2, a.perMetric.X-a.perMetric.Y)
		}
		c.Shift[k], c.Near[k], c.Far[k] = float32(a.middle), float32(max(a.low, -farthest)), float32(min(a.high, farthest))
		s.Pace[k], s.Inverse[k] = float32(a.pace), float32(min(1/a.pace, 1e25))
	}
	c.Upright, s.Epsilon = float32(axes[2].perMetric.Z), float32(epsilon)
	c.Begin, c.End = float32(-v.passed), float32(min(v.Range-v.passed, farthest))
	c.PerRise, c.Passed = float32(1/(v.Dir[2]*b.Size[2])), float32(v.passed)
	return epsilon < coarsest && epsilon*side < shareOfBox*b.Longest
}
