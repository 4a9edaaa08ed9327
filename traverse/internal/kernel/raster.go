package kernel

const (
	// MostPixels is the longest side of a target.
	MostPixels = 1 << 10

	// LengthBits are the low bits of a span, which holds its first pixel's number above its length.
	LengthBits = 11

	// FewSpans is how many spans a rasteriser lets pile up before it stops.
	FewSpans = 1024
)

// Target has a bit for each eye of a lattice. Word i holds the 64 pixels from 32*i on, so that a
// short span never straddles two. Each row is a whole number of words.
type Target struct {
	Words      []uint64
	Steps      []uint64 // if light can pass: by how much the depth of each pixel is more than that of the one before
	Cols, Rows float32
	Pitch      float32 // pixels from row to row
}

// Projection maps one level axis to pixels, along a direction: (x + Lap)*Scale + z*Lean + Shift.
// Lap is added first, so that a corner on a wall lands on the same bits from either side of it.
type Projection struct {
	Axis                    int
	Lap, Scale, Lean, Shift float32
}

func (c *Projection) offset(at *[3]Column, i int) float32 {
	return float32(at[c.Axis][i]*c.Scale) + float32(at[2][i]*c.Lean)
}

func (c *Projection) point(at *[3]Column, i int) float32 {
	return float32((at[c.Axis][i]+c.Lap)*c.Scale) + float32(at[2][i]*c.Lean) + c.Shift
}

// Rasteriser draws the shadows of a cluster on a target. A shadow owns the pixels on its low edges
// and not those on its high ones, and an edge's place follows from its ends alone, so neighbours
// leave no gap.
type Rasteriser struct {
	Corners // of triangles; or for discs, the centre and two radii at right angles
	Target
	Along, Across Projection // the rows

	Done, Found int
	Spans       [FewSpans + MostWidth*MostPixels + MostWidth]uint32

	// If Dims is set, each object adds its depth, where otherwise it would darken. Padding has none.
	Dims       bool
	Depths     [LeafSize]uint32
	SpanDepths [FewSpans + MostWidth*MostPixels + MostWidth]uint32
}

func (r *Rasteriser) span(object int, row, from, to float32) {
	from, to = greater(ceil(from), 0), lesser(ceil(to), r.Cols)
	if from < to {
		r.Spans[r.Found] = uint32(float32(row*r.Pitch)+from)<<LengthBits | uint32(to-from)
		r.SpanDepths[r.Found] = r.Depths[object]
		r.Found++
	}
}

func trianglesPortable(r *Rasteriser) {
	for r.Found = 0; r.Done < r.Count && r.Found <= FewSpans; r.Done += Width {
		for i := r.Done; i < r.Done+Width; i++ {
			var u, v [3]float32
			for k := range 3 {
				u[k], v[k] = r.Along.point(&r.At[k], i), r.Across.point(&r.At[k], i)
			}
			for _, k := range [...]int{0, 1, 0} {
				if v[k+1] < v[k] {
					u[k], v[k], u[k+1], v[k+1] = u[k+1], v[k+1], u[k], v[k]
				}
			}
			edge := func(low, high int, row float32) float32 {
				return float32((row-v[low])*((u[high]-u[low])/(v[high]-v[low]))) + u[low]
			}
			for row := greater(ceil(v[0]), 0); row < lesser(v[2], r.Rows); row++ {
				long, short := edge(0, 2, row), float32(0)
				if row < v[1] {
					short = edge(0, 1, row)
				} else {
					short = edge(1, 2, row)
				}
				r.span(i, row, lesser(long, short), greater(long, short))
			}
		}
	}
}

func discsPortable(r *Rasteriser) {
	for r.Found = 0; r.Done < r.Count && r.Found <= FewSpans; r.Done += Width {
		for i := r.Done; i < r.Done+Width; i++ {
			u, v := r.Along.point(&r.At[0], i), r.Across.point(&r.At[0], i)
			pu, pv := r.Along.offset(&r.At[1], i), r.Across.offset(&r.At[1], i)
			qu, qv := r.Along.offset(&r.At[2], i), r.Across.offset(&r.At[2], i)
			square := float32(pv*pv) + float32(qv*qv)
			lean, girth := (float32(pu*pv)+float32(qu*qv))/square, abs(float32(pu*qv)-float32(pv*qu))/square
			for row := greater(ceil(v-sqrt(square)), 0); row < lesser(v+sqrt(square), r.Rows); row++ {
				y := row - v
				middle, half := float32(y*lean)+u, float32(sqrt(greater(square-float32(y*y), 0))*girth)
				r.span(i, row, middle-half, middle+half)
			}
		}
	}
}

func fillSpansPortable(r *Rasteriser) {
	for _, span := range r.Spans[:r.Found] {
		first, length := span>>LengthBits, span%(1<<LengthBits)
		for word := first / 32; length > 0; word++ {
			n := min(length, 32)
			r.Words[word] |= (1<<n - 1) << (first % 32)
			length -= n
		}
	}
}

func dimSpansPortable(r *Rasteriser) {
	for i, span := range r.Spans[:r.Found] {
		first, depth := span>>LengthBits, uint64(r.SpanDepths[i])
		r.Steps[first] += depth
		r.Steps[first+span%(1<<LengthBits)] -= depth
	}
}
