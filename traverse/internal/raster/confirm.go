package raster

// Confirm takes a line that has met nothing before a column. If it plainly hits that, Confirm returns
// the distance with the bits that [Field.Trace] gives. A hit within a tolerance of an edge of the
// column, or of an end of the stretch, is not plain.
func (f *Field) Confirm(t *Tracer, col, row int) (distance float64, plain bool) {
	var x, y ruler
	x.lay(t.From.X, t.Heading.X, f.Side[0], f.Top.Size[0])
	y.lay(-t.From.Y, -t.Heading.Y, f.Side[1], f.Top.Size[1])
	x.at, y.at = col, row
	distance = x.entry()
	if other := y.entry(); other > distance {
		distance = other
	}
	exit := min(x.exit(0), y.exit(0), t.Leave, t.Until)
	top, lowest := float64(f.Top.At(col, row)), distance
	if t.Heading.Z < 0 {
		distance, lowest = max(distance, (top-t.From.Z)/t.Heading.Z), exit
	}
	deep := t.From.Z+float64(t.Heading.Z*lowest) < top-2*t.Tol
	return distance, deep && distance > t.Enter+t.Tol && distance < exit-t.Tol
}
