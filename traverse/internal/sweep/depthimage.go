package sweep

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// depthImage is a patch of eyes that is a window of a lattice, with a pixel for each eye. Where only
// solids are left to cast, it needs no bins: u and v are the column and the row, and t is the
// distance from the eye.
type depthImage struct {
	size   [2]int
	origin frame.Vec
	step   [2]float64
	laid   bool    // whether the screen's At holds the pixels
	eyes   []int32 // the eye at each place of the screen
	places []int32 // the place of each eye

	belowLeaves bool // whether the eyes are lower than every solid that passes light
}

func (s *depthImage) pitch() int { return s.size[0] + kernel.Width }

// SetWindow sets the eyes of the patch to a window of a lattice, row by row.
func (b *Beam) SetWindow(l *Lattice, first, size [2]int) {
	at := func(col, row int) frame.Vec {
		return l.Origin.Vec().Add(frame.V(l.Step[0], l.Step[1], 0).Mul(frame.V(float64(col), float64(row), 0)))
	}
	s := &b.image
	s.laid = s.laid && s.size == size
	s.size = size
	s.origin = at(first[0], first[1])
	s.step = l.Step
	s.belowLeaves = l.Origin[2] < l.lowestClear
	b.placed = false
	b.enclose(l.Geometry, s.origin, at(first[0]+size[0]-1, first[1]+size[1]-1))
}

// onImage reports whether the depth image is in use. It counts distances from the floor, so in a direction
// that runs almost along that, it would lose the digits of a chord that begins at an eye or ends at the range.
func (b *Beam) onImage() bool {
	leastRise := 1.0 / 64
	if b.image.belowLeaves && math.IsInf(b.Range, 1) {
		leastRise = 1.0 / 2048
	}
	return b.image.size[0] > 0 && b.prior != nil && !b.prior.surfacesLeft && b.Dir[2]*b.Size[2] >= leastRise
}

// placeWindow gives the kernel the offsets of a window's eyes, which binning needs.
func (b *Beam) placeWindow() {
	s := &b.image
	for row := range s.size[1] {
		for col := range s.size[0] {
			b.place(row*s.size[0]+col, s.origin.Add(frame.V(float64(col), float64(row), 0).Mul(frame.V(s.step[0], s.step[1], 0))))
		}
	}
	b.placed = true
}

// layImage puts the depth image on the screen, with all but the listed eyes dark.
func (b *Beam) layImage(eyes []int32) {
	s, screen := &b.image, &b.shader.Screen
	cols, pitch := s.size[0], s.pitch()
	screen.Count = pitch * s.size[1]
	if !s.laid {
		s.laid = true
		s.eyes = s.eyes[:0]
		s.places = s.places[:0]
		for row := range s.size[1] {
			for col := range pitch {
				place := row*pitch + col
				screen.At[0][place] = float32(col)
				screen.At[1][place] = float32(row)
				screen.At[2][place] = 0
				s.eyes = append(s.eyes, int32(row*cols+min(col, cols-1)))
				if col < cols {
					s.places = append(s.places, int32(place))
				}
			}
		}
	}
	copy(screen.Eye[:], s.eyes)
	depths := screen.Depth[:screen.Count]
	for filled := 0; filled < len(depths); filled += len(allDark) {
		copy(depths[filled:], allDark[:])
	}
	if len(eyes) < len(s.places) {
		for _, eye := range eyes {
			depths[s.places[eye]] = 0
		}
		return
	}
	for row := range s.size[1] {
		clear(depths[row*pitch:][:cols])
	}
}

// projectOnImage makes a projection's u and v the columns and the rows of the depth image.
func (b *Beam) projectOnImage(l *projection, signs frame.Vec) {
	s := &b.image
	l.eyes = l.eyes.Add(s.origin.Sub(b.middle.Vec()).Mul(signs))
	l.perUnit[2], l.perMetric[2] = frame.Vec{Z: 1 / b.Dir[2]}, b.Gradients[2].Times(1/b.Dir[2])
	for a, sign := range [2]float64{signs.X, signs.Y} {
		along, lean := sign/s.step[a], -b.Dir[a]/b.Dir[2]/s.step[a]
		l.axes[a] = b.ToMetric(frame.Along(a).Times(1 / along))
		l.perUnit[a] = frame.Along(a).Times(along).Add(frame.Vec{Z: lean})
		l.perMetric[a] = b.Gradients[a].Times(along).Add(b.Gradients[2].Times(lean))
	}
}

// castEllipsoid is the fast path for a whole leaf-filled ellipsoid that is ahead of all the eyes. It
// reports whether the solid was one.
func (b *Beam) castEllipsoid(s *shape.Solid, site frame.Vec, l *projection) bool {
	p, q, o := &s.Pieces[0], &b.quadric, &b.oval
	if len(s.Pieces) > 1 || s.Cut || q.Opacity != 0 || !p.Ellipsoid() {
		return false
	}
	// In the piece's own coordinates it is a unit ball, and a gaze's chord follows from its distance to the centre.
	t := p.Local(l.axes[2])
	pace := t.Dot(t)
	missU, missV := p.Local(l.axes[0]).Cross(t), p.Local(l.axes[1]).Cross(t)
	peak := 2 * float64(q.Extinction) / math.Sqrt(pace)
	if _, deep := p.Span(l.perMetric[2]); peak > kernel.Dark/4 || peak < 1 || site.Z < deep || site.Z+deep > b.Range {
		return false
	}
	along := missU.Len()
	across, scale := missU.Cross(missV).Len()/along, 2*float64(q.Extinction)/pace
	rows := math.Sqrt(pace) / across
	o.Site = [2]float32{float32(site.X), float32(site.Y)}
	o.Peak = float32(peak * peak)
	o.Lean = float32(-missU.Dot(missV) / (along * along))
	o.Along, o.Across = float32(along*scale), float32(across*scale)
	o.Cols, o.Pitch = float32(b.image.size[0]), float32(b.image.pitch())
	for row, end := b.image.clip(1, site.Y-rows, site.Y+rows); row < end; row += kernel.MostRuns {
		o.Row, o.Rows = float32(row), min(end-row, kernel.MostRuns)
		b.shader.Oval(o)
	}
	return true
}

// clip returns the columns (k = 0) or the rows (k = 1) between two bounds.
func (s *depthImage) clip(k int, low, high float64) (first, end int) {
	size := float64(s.size[k])
	return int(math.Ceil(min(max(low, 0), size))), int(math.Floor(max(min(high, size-1), -1))) + 1
}

// run returns the places in one row where gazes may hit the quadric.
func (s *depthImage) run(q *kernel.Quadric, row int, left, right float64) (first, end int32) {
	square, v := &q.Square, float64(row)-float64(q.Site[1])
	mixed := float64(square.Mixed)
	mixU := float64(square.Mix[0])
	mixV := float64(square.Mix[1]) * v
	a := float64(square.U[1]) + float64(mixed*mixU*mixU)
	b := float64(square.U[0])/2 + float64(mixed*mixU*mixV)
	c := float64((float64(float64(square.V[1])*v)+float64(square.V[0]))*v) + float64(mixed*mixV*mixV) + float64(square.Constant)
	if a < 0 {
		// The outline may be a parabola, whose a is mere rounding. This form keeps the near root.
		root := math.Sqrt(max(float64(b*b)-float64(a*c), 0))
		k := -b - math.Copysign(root, b)
		one, other := k/a, k/a
		if root > 0 {
			other = c / k
		}
		const rootEpsilon = 0.01 // in pixels
		site := float64(q.Site[0])
		left = max(left, site+min(one, other)-rootEpsilon)
		right = min(right, site+max(one, other)+rootEpsilon)
	}
	from, to := s.clip(0, left, right)
	return int32(row*s.pitch() + from), int32(row*s.pitch() + to)
}
