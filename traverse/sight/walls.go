package sight

import (
	"errors"
	"math"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// walls is a checked box, with absorptive walls standing in for missing ones.
type walls struct {
	axes    [3]boundary.Axis
	tilings [3]frame.Tiling
	slope   [3]float64
	repeats bool // agents have more than one image
}

func newWalls(opts *Options, flat bool) (walls, error) {
	box := opts.Box
	if opts.Obstacles != nil {
		if box = opts.Obstacles.Box(); flat && (box.SlopeX != 0 || box.SlopeY != 0) {
			return walls{}, errors.New("agents: among obstacles on a slope they need At.Z")
		}
	}
	if flat {
		box = boundary.Box{X: box.X, Y: box.Y}
	}
	for _, axis := range [...]*boundary.Axis{&box.X, &box.Y, &box.Z} {
		if *axis == (boundary.Axis{}) {
			*axis = boundary.Absorptive(0, 1)
		}
	}
	if err := box.Validate(); err != nil {
		return walls{}, err
	}
	w := walls{axes: box.Axes(), tilings: frame.Tilings(box.Table()), slope: [3]float64{box.SlopeX, box.SlopeY}}
	for _, tiling := range w.tilings {
		w.repeats = w.repeats || tiling.Repeats
	}
	return w, nil
}

func (w *walls) sloped() bool { return w.slope[0] != 0 || w.slope[1] != 0 }

// fold returns the image of a point that is in the box. There is none for a point behind a mirror.
func (w *walls) fold(point frame.Vec) (folded frame.Vec, ok bool) {
	p, floor := point.Triple(), 0.0
	for a, axis := range w.axes {
		low, high := axis.Min, axis.Max
		if a == 2 {
			low, high = low+floor, high+floor
		}
		switch at := p[a]; {
		case !w.tilings[a].Repeats || at >= low && at <= high:
		case w.tilings[a].Wraps():
			within := math.Mod(at-low, axis.Length())
			if within < 0 {
				within += axis.Length()
			}
			p[a] = low + within
			p[2] += float64(w.slope[a] * (p[a] - at))
		default:
			if p[a] = min(max(at, low), high); math.Abs(p[a]-at) > traverse.Tolerance*axis.Length() {
				return point, false
			}
		}
		floor += float64(w.slope[a] * (p[a] - axis.Min))
	}
	return frame.V(p[0], p[1], p[2]), true
}

// An image is one copy of the box. Along an axis it moves a point by shift, after flipping it
// about the low wall if the copy is mirrored.
type image struct {
	mirrored [3]bool
	shift    [3]float64
}

// offset points from one place in the box to the image of another. Swapping the two, with the
// opposite image, gives exactly the same length.
func (w *walls) offset(from, to frame.Vec, m *image) frame.Vec {
	along := func(a int, from, to float64) float64 {
		if m.mirrored[a] {
			return (w.axes[a].Min - from) + (w.axes[a].Min - to) + m.shift[a]
		}
		return to - from + m.shift[a]
	}
	return frame.V(along(0, from.X, to.X), along(1, from.Y, to.Y), along(2, from.Z, to.Z))
}

// nearestImage turns an offset along an axis of the box into that to the nearest periodic image.
func (w *walls) nearestImage(axis int, offset float64) float64 {
	if period := w.axes[axis].Length(); w.tilings[axis].Wraps() && math.Abs(offset) > period/2 {
		return offset - math.Copysign(period, offset)
	}
	return offset
}

// mostImages bounds the copies of the box that one agent may look through.
const mostImages = 1 << 20

// laps is a block of copies of the box, counted in box lengths from the true one.
type laps struct {
	first [3]float64 // not yet rounded up, since along z it depends on the other two
	count [3]float64
}

func (l *laps) images() float64 { return l.count[0] * l.count[1] * l.count[2] }

// lapsOver finds the copies whose agents may lie in a region, given in the crowd's frame.
func (c *crowd) lapsOver(region *extent, l *laps) {
	for a := range c.axes {
		axis, tilted := &c.compacted.axes[a], a == 2 && c.sloped()
		l.first[a], l.count[a] = 0, 1
		if !c.tilings[a].Repeats {
			continue
		}
		low, high := c.bounds.low[a], c.bounds.high[a]
		if c.tilings[a].Mirrors {
			low, high = c.local(a, axis.Min), c.local(a, axis.Max)
		}
		period := float64(axis.Length() * c.scale)
		if !tilted && region.low[a] > high-period && region.high[a] < low+period {
			continue
		}
		first, last := (region.low[a]-high)/period, (region.high[a]-low)/period
		l.first[a], l.count[a] = first, max(math.Floor(last)-math.Ceil(first)+1, 1)
		if tilted {
			l.count[a] = math.Floor(last-first) + 1
		}
	}
}

// image returns one of a block of copies, by its number.
func (w *walls) image(l *laps, number int) (m image) {
	rise := 0.0
	for a := range w.axes {
		axis, step := &w.axes[a], 0
		if !w.tilings[a].Repeats {
			continue
		}
		if number > 0 {
			step, number = number%int(l.count[a]), number/int(l.count[a])
		}
		first := l.first[a]
		if a == 2 {
			first -= rise / axis.Length()
		}
		lap := math.Ceil(first) + float64(step)
		if m.mirrored[a] = w.tilings[a].Sign(int(lap)) < 0; m.mirrored[a] {
			lap++
		}
		m.shift[a] = float64(lap * axis.Length())
		rise += float64(w.slope[a] * m.shift[a])
	}
	m.shift[2] += rise
	return m
}
