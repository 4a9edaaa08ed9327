package kernel

// Step moves each lane through its next cells, and notes the visits to those that are occupied.
func (w *DDA) Step() {
	run(w, stepVector, stepPortable)
	run(w, fetchVector, fetchPortable)
}

// Sift gives the next candidates of the round, and reports whether any visits were left.
func (w *DDA) Sift() bool {
	if w.Sifted == w.Visits {
		return false
	}
	run(w, siftVector, siftPortable)
	return true
}

// Bound sets the boxes to those of the triangles.
func (c *Corners) Bound(b *Boxes) { runOn(c, b, boundVector, boundPortable) }

// Spread gives the next entries, and reports whether any boxes were left.
func (s *Spreader) Spread() bool {
	if s.Done >= s.Count {
		return false
	}
	run(s, spreadVector, spreadPortable)
	return true
}

// RasteriseTriangles rasterises the loaded triangles, and returns the number of spans.
func (r *Rasteriser) RasteriseTriangles() int {
	return r.rasterise(widest(trianglesWide, trianglesVector), trianglesPortable)
}

// RasteriseDiscs rasterises the loaded discs, and returns the number of spans.
func (r *Rasteriser) RasteriseDiscs() int {
	return r.rasterise(widest(discsWide, discsVector), discsPortable)
}

func (r *Rasteriser) rasterise(twin, portable func(*Rasteriser)) (spans int) {
	for r.Done = 0; r.Done < r.Count; spans += r.Found {
		run(r, twin, portable)
		if r.Dims {
			run(r, dimSpansVector, dimSpansPortable)
		} else {
			run(r, fillSpansVector, fillSpansPortable)
		}
	}
	return spans
}

// Project finds where the listed eyes are seen, and their bins.
func (s *Screen) Project() { run(s, projectVector, projectPortable) }

// ViewTriangles finds where the loaded triangles are seen, and the bounds of their shadows.
func (s *Shader) ViewTriangles() { run(s, viewVector, viewPortable) }

// ShadeTriangles darkens the eyes under the viewed triangles.
func (s *Shader) ShadeTriangles() {
	outlined := false
	for run(s, enlistVector, enlistPortable); s.Active > 0; {
		if run(s, scanVector, scanPortable); s.Runs == 0 {
			continue
		}
		if !outlined {
			run(s, outlineVector, outlinePortable)
			outlined = true
		}
		run(s, coverTrianglesVector, coverTrianglesPortable)
	}
}

// ShadeDiscs darkens the eyes under discs, whose bounds, outlines and planes the caller has set.
func (s *Shader) ShadeDiscs() {
	for run(s, enlistVector, enlistPortable); s.Active > 0; {
		run(s, scanVector, scanPortable)
		run(s, coverDiscsVector, coverDiscsPortable)
	}
}

// Chords darkens the eyes of a quadric's runs by their paths through it.
func (s *Screen) Chords(q *Quadric) { runOn(s, q, chordsVector, chordsPortable) }

// Oval darkens the eyes of a lattice by their paths through an ellipsoid.
func (s *Screen) Oval(o *Oval) { runOn(s, o, ovalVector, ovalPortable) }

// Prefetch asks for a number to be brought into the cache.
func Prefetch(number *int32) {
	if vector {
		prefetchVector(number)
	}
}

// Bound works out a line's bounds.
func (b *HorizonBounds) Bound() { run(b, boundShadeVector, boundShadePortable) }

// Shadow finds a line's dark eyes.
func (m *Shadower) Shadow() { run(m, shadowVector, shadowPortable) }

// Integrate finds the depth of the canopy for a line's lit eyes.
func (m *Shadower) Integrate() { run(m, integrateVector, integratePortable) }
