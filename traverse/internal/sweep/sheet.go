package sweep

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// A sheet is a patch of eyes that is a window of a lattice. Where only solids are left to cast, it
// needs no bins: u and v are the column and the row, and t is the distance from the eye.
type sheet struct {
	size   [2]int
	origin frame.Vec
	step   [2]float64
	laid   bool    // whether the screen's At holds the pixels
	eyes   []int32 // at each place
	places []int32 // of each eye
}

func (s *sheet) pitch() int { return s.size[0] + kernel.Width }

// TakeWindow sets the eyes of the patch to a window of a lattice, row by row.
func (b *Beam) TakeWindow(l *Lattice, first, size [2]int) {
	at := func(col, row int) frame.Vec {
		return l.Origin.Vec().Add(frame.V(l.Step[0], l.Step[1], 0).Mul(frame.V(float64(col), float64(row), 0)))
	}
	s := &b.sheet
	s.laid = s.laid && s.size == size
	s.size, s.origin, s.step, b.placed = size, at(first[0], first[1]), l.Step, false
	b.enclose(l.Geometry, s.origin, at(first[0]+size[0]-1, first[1]+size[1]-1))
}

func (b *Beam) onSheet() bool {
	return b.sheet.size[0] > 0 && b.painted != nil && !b.painted.surfacesLeft
}

func (b *Beam) placeSheet() {
	s := &b.sheet
	for row := range s.size[1] {
		for col := range s.size[0] {
			b.place(row*s.size[0]+col, s.origin.Add(frame.V(float64(col)*s.step[0], float64(row)*s.step[1], 0)))
		}
	}
	b.placed = true
}

// spread puts the sheet on the screen, with all but the listed eyes dark.
func (b *Beam) spread(eyes []int32) {
	s, screen := &b.sheet, &b.shader.Screen
	cols, pitch := s.size[0], s.pitch()
	screen.Count = pitch * s.size[1]
	if !s.laid {
		s.laid, s.eyes, s.places = true, s.eyes[:0], s.places[:0]
		for row := range s.size[1] {
			for col := range pitch {
				place := row*pitch + col
				screen.At[0][place], screen.At[1][place], screen.At[2][place] = float32(col), float32(row), 0
				if s.eyes = append(s.eyes, int32(row*cols+min(col, cols-1))); col < cols {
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

// focusSheet makes a lens's u and v the columns and the rows.
func (b *Beam) focusSheet(l *lens, signs frame.Vec) {
	s := &b.sheet
	l.eyes = l.eyes.Add(s.origin.Sub(b.middle.Vec()).Mul(signs))
	l.perUnit[2], l.perMetric[2] = frame.Vec{Z: 1 / b.Dir[2]}, b.Gradients[2].Times(1/b.Dir[2])
	for a, sign := range [2]float64{signs.X, signs.Y} {
		along, lean := sign/s.step[a], -b.Dir[a]/b.Dir[2]/s.step[a]
		l.axes[a] = b.ToMetric(frame.Along(a).Times(1 / along))
		l.perUnit[a] = frame.Along(a).Times(along).Add(frame.Vec{Z: lean})
		l.perMetric[a] = b.Gradients[a].Times(along).Add(b.Gradients[2].Times(lean))
	}
}

// castOval casts a leaf-filled ellipsoid, unless it needs the care that any other piece gets.
func (b *Beam) castOval(s *shape.Solid, site frame.Vec, l *lens) bool {
	p, q, o := &s.Pieces[0], &b.quadric, &b.oval
	if len(s.Pieces) > 1 || s.Cut || q.Opacity != 0 || !p.Ellipsoid() {
		return false
	}
	// In the piece's own coordinates it is a unit ball, and a gaze's chord follows from its miss.
	t := p.Local(l.axes[2])
	pace := t.Dot(t)
	missU, missV := p.Local(l.axes[0]).Cross(t), p.Local(l.axes[1]).Cross(t)
	peak := 2 * float64(q.Extinction) / math.Sqrt(pace)
	if _, deep := p.Span(l.perMetric[2]); peak > kernel.Dark/4 || peak < 1 || site.Z < deep || site.Z+deep > b.Farther {
		return false
	}
	along := missU.Len()
	across, scale := missU.Cross(missV).Len()/along, 2*float64(q.Extinction)/pace
	rows := math.Sqrt(pace) / across
	o.Site, o.Peak, o.Lean = [2]float32{float32(site.X), float32(site.Y)}, float32(peak*peak), float32(-missU.Dot(missV)/(along*along))
	o.Along, o.Across = float32(along*scale), float32(across*scale)
	o.Cols, o.Pitch = float32(b.sheet.size[0]), float32(b.sheet.pitch())
	for row, end := b.sheet.clip(1, site.Y-rows, site.Y+rows); row < end; row += kernel.MostRuns {
		o.Row, o.Rows = float32(row), min(end-row, kernel.MostRuns)
		b.shader.Oval(o)
	}
	return true
}

// clip returns the columns (k = 0) or the rows (k = 1) between two bounds.
func (s *sheet) clip(k int, low, high float64) (first, end int) {
	size := float64(s.size[k])
	return int(math.Ceil(min(max(low, 0), size))), int(math.Floor(max(min(high, size-1), -1))) + 1
}

// run returns the places in a row of the sheet where the quadric may be met.
func (s *sheet) run(q *kernel.Quadric, row int, left, right float64) (first, end int32) {
	square, v := &q.Square, float64(row)-float64(q.Site[1])
	mixed, mixU, mixV := float64(square.Mixed), float64(square.Mix[0]), float64(square.Mix[1])*v
	a := float64(square.U[1]) + mixed*mixU*mixU
	b := float64(square.U[0])/2 + mixed*mixU*mixV
	c := (float64(square.V[1])*v+float64(square.V[0]))*v + mixed*mixV*mixV + float64(square.Constant)
	if a < 0 {
		// The outline may be a parabola, whose a is mere rounding. This form keeps the near root.
		root := math.Sqrt(max(b*b-a*c, 0))
		k := -b - math.Copysign(root, b)
		one, other := k/a, k/a
		if root > 0 {
			other = c / k
		}
		const slack = 0.01 // of a pixel
		site := float64(q.Site[0])
		left, right = max(left, site+min(one, other)-slack), min(right, site+max(one, other)+slack)
	}
	from, to := s.clip(0, left, right)
	return int32(row*s.pitch() + from), int32(row*s.pitch() + to)
}
