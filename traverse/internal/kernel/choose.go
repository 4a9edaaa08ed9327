package kernel

// Each kernel runs as its twin where the processor allows.

func run[T any](args *T, twin, portable func(*T)) {
	if vector {
		twin(args)
	} else {
		portable(args)
	}
}

// Step moves each lane through its next cells, and notes the visits to those that are occupied.
func (w *Walkers) Step() {
	run(w, stepVector, stepPortable)
	run(w, fetchVector, fetchPortable)
}

// Sift gives the next candidates of the round, and reports whether any visits were left.
func (w *Walkers) Sift() bool {
	if w.Sifted == w.Visits {
		return false
	}
	run(w, siftVector, siftPortable)
	return true
}

// Bound sets the boxes to those of the triangles.
func (c *Corners) Bound(b *Boxes) {
	if vector {
		boundVector(c, b)
	} else {
		boundPortable(c, b)
	}
}

// Spread gives the next entries, and reports whether any boxes were left.
func (s *Spreader) Spread() bool {
	if s.Done >= s.Count {
		return false
	}
	run(s, spreadVector, spreadPortable)
	return true
}

// PaintTriangles paints the loaded triangles, and returns the number of spans.
func (r *Rasteriser) PaintTriangles() int { return r.paint(trianglesVector, trianglesPortable) }

// PaintDiscs paints the loaded discs, and returns the number of spans.
func (r *Rasteriser) PaintDiscs() int { return r.paint(discsVector, discsPortable) }

func (r *Rasteriser) paint(twin, portable func(*Rasteriser)) (spans int) {
	for r.Done = 0; r.Done < r.Count; spans += r.Found {
		run(r, twin, portable)
		run(r, paintVector, paintPortable)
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
	for s.Done = 0; s.Done < s.Corners.Count; {
		if run(s, pairVector, pairPortable); s.Found == 0 {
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
	for s.Done = 0; s.Done < s.Corners.Count; {
		run(s, pairVector, pairPortable)
		run(s, coverDiscsVector, coverDiscsPortable)
	}
}

// Chords darkens the eyes of a quadric's runs by their paths through it.
func (s *Screen) Chords(q *Quadric) {
	if vector {
		chordsVector(s, q)
	} else {
		chordsPortable(s, q)
	}
}

// Prefetch asks for a number to be brought into the cache.
func Prefetch(number *int32) {
	if vector {
		prefetchVector(number)
	}
}
