package shape

import (
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Site is where a disc or a solid stands. Such objects are not cut at the walls. One that hangs over
// a periodic wall has a copy in each further image of the box that it reaches.
type Site struct {
	At           frame.Vec // units
	PeriodicCopy bool
	Cut          bool // it passes an absorptive wall, or touches a mirror
}

// Disc is flat and round. Normal and Radius are metric.
type Disc struct {
	Site
	Normal frame.Vec
	Radius float64
}

// Intersect returns the distance, perhaps negative, at which a line crosses the disc.
func (d *Disc) Intersect(f *frame.Frame, l *frame.Line) (distance float64, ok bool) {
	centre, heading := f.ToMetric(d.At.Sub(l.From.Vec())), l.Heading.Vec()
	distance = centre.Dot(d.Normal) / heading.Dot(d.Normal)
	off := heading.Times(distance).Sub(centre)
	return distance, off.Dot(off) < d.Radius*d.Radius
}

// Span bounds the product of a gradient and an offset from the disc's centre.
func (d *Disc) Span(gradient frame.Vec) (low, high float64) {
	high = d.Radius * gradient.Cross(d.Normal).Len()
	return -high, high
}
