package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

const testCols, testRows = 20, 12

// fill gives two shaders the same eyes, spread over the bins of a square 100 across.
func fill(r *rand.Rand, shaders *[2]Shader, eyes int) {
	a := &shaders[0].Screen
	a.Scale, a.Last, a.Count = [2]float32{testCols / 100., testRows / 100.}, [2]float32{testCols - 1, testRows - 1}, 0
	a.Starts = nil
	for bin := range int(a.Pitch()) * testRows {
		a.Starts = append(a.Starts, uint32(a.Count))
		col, row := float32(bin%int(a.Pitch())), float32(bin/int(a.Pitch()))
		n, depth := r.IntN(eyes), uint32(0)
		if col == testCols {
			n, depth = Width, Dark
		}
		for range n {
			i := a.Count
			a.At[0][i], a.At[1][i], a.At[2][i] = (col+r.Float32())/a.Scale[0], (row+r.Float32())/a.Scale[1], between(r, 0, 100)
			a.Eye[i], a.Depth[i] = int32(i), depth
			a.Count++
		}
	}
	b := &shaders[1].Screen
	b.Scale, b.Last, b.Count, b.Starts = a.Scale, a.Last, a.Count, a.Starts
	for k := range b.At {
		copy(b.At[k][:], a.At[k][:a.Count])
	}
	copy(b.Eye[:], a.Eye[:a.Count])
	copy(b.Depth[:], a.Depth[:a.Count])
}

func sameDepths(t *testing.T, shaders *[2]Shader) (darkened int) {
	t.Helper()
	a, b := &shaders[0].Screen, &shaders[1].Screen
	same(t, "depths", a.Depth[:a.Count], b.Depth[:b.Count])
	for _, depth := range a.Depth[:a.Count] {
		darkened += int(min(depth, 1))
	}
	return darkened - testRows*Width
}

func TestProjectTwins(t *testing.T) {
	screens := new([2]Screen)
	trials(t, func(r *rand.Rand, n int) {
		a, b := &screens[0], &screens[1]
		for i := range LeafSize {
			a.Eye[i], a.Offset[i] = r.Int32N(LeafSize), [4]float32{between(r, -9, 9), between(r, -9, 9), between(r, -9, 9)}
			b.Eye[i], b.Offset[i] = a.Eye[i], a.Offset[i]
		}
		for _, s := range []*Screen{a, b} {
			s.Count, s.Axes = n, [3][3]float32{{0.6, 0.8, 0}, {-0.48, 0.36, 0.8}, {0.64, -0.48, 0.6}}
			s.Scale, s.Shift, s.Last = [2]float32{2, 1}, [2]float32{15, 7}, [2]float32{29, 13}
		}
		projectVector(a)
		projectPortable(b)
		same(t, "places", []any{a.At[0][:n], a.At[1][:n], a.At[2][:n], a.Bin[:n]}, []any{b.At[0][:n], b.At[1][:n], b.At[2][:n], b.Bin[:n]})
	})
}

func TestShadeTwins(t *testing.T) {
	shaders, darkened, doubts := new([2]Shader), 0, 0
	trials(t, func(r *rand.Rand, n int) {
		a, b := &shaders[0], &shaders[1]
		fill(r, shaders, 12)
		scatter(r, &a.Corners, n, 100, between(r, 2, 90))
		b.Corners = a.Corners
		binary := r.IntN(2) == 0
		for _, s := range []*Shader{a, b} {
			s.View = [3][4]float32{{0.6, 0.8, 0, -20}, {-0.48, 0.36, 0.8, 16}, {0.64, -0.48, 0.6, 30}}
			s.EdgeEpsilon, s.Epsilon, s.Tol, s.GrazeEpsilon, s.Farther, s.Binary = 0.05, 0.04, 0.1, 3, 50, binary
			for i := range s.Opacity {
				s.Opacity[i] = uint32(i%4) * (Dark / 4)
			}
		}
		viewVector(a)
		outlineVector(a)
		enlistVector(a)
		viewPortable(b)
		outlinePortable(b)
		enlistPortable(b)
		same(t, "shadows", []any{a.Seen, a.Low, a.High, a.Outline, a.Plane}, []any{b.Seen, b.Low, b.High, b.Outline, b.Plane})
		for a.Active > 0 || b.Active > 0 {
			scanVector(a)
			scanPortable(b)
			same(t, "runs", []any{a.RunFirst[:a.Runs], a.RunLength[:a.Runs]}, []any{b.RunFirst[:b.Runs], b.RunLength[:b.Runs]})
			coverTrianglesVector(a)
			coverTrianglesPortable(b)
			sameDepths(t, shaders)
			for i := range n { // the same runs will do for discs
				for k, x := range [...]float32{a.Seen[0][0][i], a.Seen[0][1][i], 0.3, -1.1, 30, 0.5, float32(1 + i%2*1000)} {
					a.Outline[k][i], b.Outline[k][i] = x, x
				}
			}
			coverDiscsVector(a)
			coverDiscsPortable(b)
			darkened += sameDepths(t, shaders)
		}
		for _, s := range []*Screen{&a.Screen, &b.Screen} {
			copy(s.Depth[s.Count:], darkVector[:])
			s.Doubt = Unsure
		}
		litVector(&a.Screen)
		litPortable(&b.Screen)
		same(t, "counts", a.Kept, b.Kept)
		keepVector(&a.Screen)
		keepPortable(&b.Screen)
		same(t, "lit eyes", []any{a.Doubts, a.Eye[:a.Kept], a.Depth[:a.Kept]}, []any{b.Doubts, b.Eye[:b.Kept], b.Depth[:b.Kept]})
		doubts += a.Doubts
	})
	some(t, "dark eyes", darkened)
	some(t, "doubts", doubts)
}

func TestSolidTwins(t *testing.T) {
	shaders, byChords, byOvals := new([2]Shader), 0, 0
	trials(t, func(r *rand.Rand, n int) {
		a, b := &shaders[0].Screen, &shaders[1].Screen
		fill(r, shaders, 12)
		q := &Quadric{
			Site: [3]float32{50, 50, 60}, Middle: [3]float32{0.2, -0.1, 3}, SlabCount: n % (MostSlabs + 1), RunCount: testRows,
			Farther: 55, Extinction: between(r, 0, 1e7), Opacity: 2 * r.Uint32N(Dark/2), Doubt: Unsure, EyeEpsilon: 2,
		}
		q.Square.U, q.Square.V, q.Square.Mix = [2]float32{1, -0.3}, [2]float32{-2, -0.1}, [2]float32{1, 0.4}
		q.Square.Mixed, q.Square.Constant = -0.2, between(r, 100, 900)
		for i := range q.Slabs {
			q.Slabs[i] = Slab{[2]float32{between(r, -1, 1), between(r, -1, 1)}, between(r, -40, -5), between(r, 5, 40)}
		}
		for row := range testRows {
			bins := a.Starts[row*int(a.Pitch()):]
			q.Runs[row] = [2]int32{int32(bins[r.IntN(5)]), int32(bins[testCols-r.IntN(5)])}
		}
		chordsVector(a, q)
		chordsPortable(b, q)
		byChords += sameDepths(t, shaders)

		fill(r, shaders, 12)
		o := &Oval{
			Site: [2]float32{between(r, -5, 30), 9}, Peak: 4e14, Along: between(r, 1e6, 2e7), Across: 3e6, Lean: between(r, -2, 2),
			Row: 1, Cols: 27, Pitch: 27 + Width, Rows: min(n, 20),
		}
		ovalVector(a, o)
		ovalPortable(b, o)
		byOvals += sameDepths(t, shaders)
	})
	some(t, "chords", byChords)
	some(t, "ovals", byOvals)
}

func TestAdderTwins(t *testing.T) {
	trials(t, func(r *rand.Rand, n int) {
		a := &Adder{Sums: make([]Light, 50), Plain: Light{1, 0, 0.3, 0}, Facing: Light{0, 0.7, 0, 2}, Heading: frame.V(0.6, 0, 0.8)}
		for range 50 * r.IntN(2) {
			a.Normals = append(a.Normals, frame.V(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()))
		}
		for range LeafSize {
			a.Eyes, a.Depths = append(a.Eyes, r.Int32N(50)), append(a.Depths, r.Uint32N(Dark)>>r.IntN(30))
		}
		dimmed := n * r.IntN(2)
		a.Eyes, a.Depths, a.Passed = a.Eyes[:n], a.Depths[:dimmed], make([]float64, dimmed, LeafSize)
		b := *a
		b.Sums, b.Passed = slices.Clone(a.Sums), slices.Clone(a.Passed)
		transmitVector(a)
		accrueVector(a)
		transmitPortable(&b)
		accruePortable(&b)
		same(t, "sums", []any{a.Passed, a.Sums}, []any{b.Passed, b.Sums})
	})
}

func TestADepthGivesBackItsShare(t *testing.T) {
	var a Adder
	for share := 1.0; share > 1e-13; share *= 0.97 {
		a.Dim([]int32{0}, append(make([]uint32, 0, Width), DepthOf(share)))
		if got := a.Passed[0]; math.Abs(got-share) > 3e-7 || math.Abs(got/share-1) > 1e-5 || share == 1 && got != 1 {
			t.Fatalf("%v came back as %v", share, got)
		}
	}
}
