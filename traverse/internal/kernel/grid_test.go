package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// Each test gives a twin and its portable definition the same input, at awkward lengths.

var awkward = []int{1, 7, 8, 9, 63, 100, LeafSize - 1, LeafSize}

func trials(t *testing.T, trial func(r *rand.Rand, n int)) {
	if !vector {
		t.Skip("only the portable kernels run here")
	}
	for seed := range uint64(5) {
		for _, n := range awkward {
			trial(rand.New(rand.NewPCG(seed, uint64(n))), n)
		}
	}
}

func same(t *testing.T, what string, twin, portable any) {
	t.Helper()
	if !reflect.DeepEqual(twin, portable) {
		t.Fatalf("%s differ:\n    twin %.500s\nportable %.500s", what, fmt.Sprint(twin), fmt.Sprint(portable))
	}
}

func some(t *testing.T, what string, n int) {
	t.Helper()
	if n == 0 {
		t.Fatalf("no %s, so nothing was compared", what)
	}
}

func between(r *rand.Rand, low, high float32) float32 { return low + r.Float32()*(high-low) }

// scatter fills corners with triangles of a size, some of them on whole numbers or without area.
func scatter(r *rand.Rand, c *Corners, n int, extent, size float32) {
	c.Count = n
	for i := range LeafSize {
		for a := range 3 {
			middle := between(r, 0, extent)
			for k := range 3 {
				if c.At[k][a][i] = middle + between(r, -size, size); i%5 == 0 {
					c.At[k][a][i] = floor(c.At[k][a][i])
				}
			}
			if i%17 == 16 {
				c.At[2][a][i] = c.At[1][a][i]
			}
		}
	}
}

func TestSnapAndStoreTwins(t *testing.T) {
	trials(t, func(r *rand.Rand, n int) {
		a := &Snapper{
			Low: [3]float64{5e6, -3, 0}, Scale: [3]float64{1e7, 2e7, 3e7}, Half: [3]float64{1 << 27, 1 << 27, 1 << 27},
			Slope: [2]float64{0.01, -0.02}, Least: [3]int32{-1 << 27, -1 << 27, -1 << 27}, Most: [3]int32{1 << 27, 1 << 27, 1 << 27},
			First: 3, Count: n, Row: 40,
		}
		for k := range 9 {
			for range 3 + LeafSize {
				x := a.Low[k%3] + 9*r.Float64()
				if r.IntN(100) == 0 {
					x = []float64{math.NaN(), math.Inf(1), -1e300}[r.IntN(3)]
				}
				a.Columns[k/3][k%3] = append(a.Columns[k/3][k%3], x)
			}
		}
		for _, place := range r.Perm(LeafSize + Ahead) {
			a.Places = append(a.Places, uint32(place))
		}
		b := *a
		for _, s := range []*Snapper{a, &b} {
			s.Triangles, s.Rows = make([][3][3]int32, LeafSize+Ahead), make([]int32, LeafSize+Ahead)
		}
		snapVector(a)
		snapPortable(&b)
		same(t, "corners and sizes", []any{a.At, a.Middle, a.Size}, []any{b.At, b.Middle, b.Size})
		storeVector(a)
		storePortable(&b)
		same(t, "records", []any{a.Triangles, a.Rows}, []any{b.Triangles, b.Rows})
	})
}

func TestLoadBoundAndSurveyTwins(t *testing.T) {
	trials(t, func(r *rand.Rand, n int) {
		a := &Corners{From: make([][3][3]int32, whole(n)), Zero: [3]int32{7, -1 << 20, 1 << 27}, Count: n}
		for i := range 9 * len(a.From) {
			a.From[i/9][i/3%3][i%3] = r.Int32N(1<<29) - 1<<28
		}
		b := *a
		loadVector(a)
		loadPortable(&b)
		same(t, "columns", a.At, b.At)
		var twin, portable Boxes
		boundVector(a, &twin)
		surveyVector(&twin)
		boundPortable(&b, &portable)
		surveyPortable(&portable)
		same(t, "boxes", twin, portable)
	})
}

func TestSpreadTwins(t *testing.T) {
	entries := 0
	trials(t, func(r *rand.Rand, n int) {
		var c Corners
		scatter(r, &c, n, 600, between(r, 1, 200))
		a := &Spreader{
			FirstPrimitive: 500, Scale: [3]float32{1, 0.9, 1.1}, Down: [3]float32{-1, -1, -1}, Up: [3]float32{1, 1, 1},
			Least: [3]float32{0, 64, 0}, Most: [3]float32{511, 511, 511}, Stride: [3]int32{16, 256, 1},
		}
		boundPortable(&c, &a.Boxes)
		for b := *a; a.Done < n || b.Done < n; entries += a.Entries {
			spreadVector(a)
			spreadPortable(&b)
			list := func(s *Spreader) any {
				return [][]uint32{s.Cells[:s.Entries], s.Filters[:s.Entries], s.Owners[:s.Entries]}
			}
			same(t, "entries", list(a), list(&b))
		}
	})
	some(t, "entries", entries)
}

func randomVoxels(r *rand.Rand, cells int) *Voxels {
	v := &Voxels{Occupied: make([]uint32, cells/32), Starts: []uint32{0}}
	for cell := range cells {
		entries := []int{0, 0, 1, 5, 8, 9, 400}[r.IntN(7)]
		if v.Starts = append(v.Starts, v.Starts[cell]+uint32(entries)); entries > 0 {
			v.Occupied[cell/32] |= 1 << (31 - cell%32)
		}
		for range 2 * entries {
			var filter uint32
			for range 3 {
				p, q := r.Uint32N(Fine), r.Uint32N(Fine)
				filter = filter<<(2*FineBits) | min(p, q) | max(p, q)<<FineBits
			}
			v.Words = append(v.Words, filter)
		}
	}
	v.Words = append(v.Words, make([]uint32, Width)...)
	return v
}

func TestWalkTwins(t *testing.T) {
	const side = 12
	found := 0
	trials(t, func(r *rand.Rand, n int) {
		a, grids := &DDA{Used: min(n, Lanes)}, [...]*Voxels{randomVoxels(r, side*side*side), randomVoxels(r, side*side*side)}
		for lane := range Lanes {
			if a.Free(lane); lane >= n {
				continue
			}
			a.Grids[lane] = grids[r.IntN(len(grids))]
			a.Entered[lane], a.Limit[lane] = Fresh, Span-1-r.Int32N(Span/2)
			for axis, stride := range [3]int32{1, side, side * side} {
				from, to := between(r, 1, side*Fine-1), between(r, 1, side*Fine-1)
				if r.IntN(6) == 0 {
					from = Fine * float32(1+r.IntN(side-1))
					to = from
				}
				a.From[axis][lane], a.Run[axis][lane], a.Stride[axis][lane] = from, to-from, stride
			}
		}
		b := *a
		for range 3 * side / Steps {
			stepVector(a)
			fetchVector(a)
			stepPortable(&b)
			fetchPortable(&b)
			state := func(w *DDA) any {
				return []any{w.Finished, w.Stepped, w.Slot[:w.Visits], w.Visited[:w.Visits], w.First[:w.Visits], w.End[:w.Visits]}
			}
			same(t, "visits", state(a), state(&b))
			for ; a.Sifted < a.Visits || b.Sifted < b.Visits; found += a.Found {
				siftVector(a)
				siftPortable(&b)
				same(t, "candidates", []any{a.FoundLane[:a.Found], a.FoundPrimitive[:a.Found]}, []any{b.FoundLane[:b.Found], b.FoundPrimitive[:b.Found]})
			}
		}
	})
	some(t, "candidates", found)
}

func TestRasterTwins(t *testing.T) {
	checkRasterTwin(t, trianglesVector, trianglesPortable)
	checkRasterTwin(t, discsVector, discsPortable)
}

func TestWideRasterTwins(t *testing.T) {
	if !wide {
		t.Skip("AVX-512 does not run here")
	}
	checkRasterTwin(t, trianglesWide, trianglesPortable)
	checkRasterTwin(t, discsWide, discsPortable)
}

func checkRasterTwin(t *testing.T, twin, portable func(*Rasteriser)) {
	draw := func(r *Rasteriser, kernels ...func(*Rasteriser)) (spans []uint32) {
		for r.Done < r.Count {
			for _, kernel := range kernels {
				kernel(r)
			}
			spans = append(spans, r.Spans[:r.Found]...)
		}
		slices.Sort(spans)
		return spans
	}
	total := 0
	trials(t, func(r *rand.Rand, n int) {
		a := &Rasteriser{
			Target: Target{Words: make([]uint64, 90*4), Cols: 100, Rows: 90, Pitch: 128},
			Along:  Projection{Axis: n % 2, Lap: 8, Scale: 1, Lean: float32(r.IntN(2)) * 0.3, Shift: -20},
			Across: Projection{Axis: 1 - n%2, Lap: -128, Scale: -1, Lean: float32(r.IntN(2)) * -0.1, Shift: -10},
		}
		scatter(r, &a.Corners, LeafSize, 120, 40) // what an earlier cluster has left behind
		scatter(r, &a.Corners, n, 120, between(r, 0.5, 40))
		a.Dims, a.Steps = true, make([]uint64, 90*128)
		for i := range n {
			a.Depths[i] = r.Uint32N(Dark)
		}
		b := *a
		b.Words, b.Steps = slices.Clone(a.Words), slices.Clone(a.Steps)
		spans := draw(a, twin, fillSpansVector, dimSpansVector)
		same(t, "spans", spans, draw(&b, portable, fillSpansPortable, dimSpansPortable))
		same(t, "bitmaps", a.Words, b.Words)
		same(t, "steps", slices.Equal(a.Steps, b.Steps), true)
		total += len(spans)
	})
	some(t, "spans", total)
}

func TestExpIsAccurate(t *testing.T) {
	for x := 0.0; x > -690; x = x*1.01 - 1e-4 {
		if got, want := Exp(x), math.Exp(x); math.Abs(got/want-1) > 2e-15 {
			t.Fatalf("Exp(%v) is %v, want %v", x, got, want)
		}
	}
}
