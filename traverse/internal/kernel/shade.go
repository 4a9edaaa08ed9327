package kernel

// FewRuns is how many runs a shader lets pile up before it stops.
const FewRuns = 1024

// ObjectBits are the low bits of a word that holds a count above an object of a cluster.
const ObjectBits = 7

// Shader casts a cluster of surfaces on a screen.
//
// Each test of an eye gives a score, which is 2 or more if the eye is surely covered and 0 or less if
// it surely is not. In between the eye is marked Unsure, and left to an exact walk. So a sweep
// agrees with the walk, and is as watertight.
type Shader struct {
	Seen      [3][3]Column // corner; u, v, t
	Low, High [2]Column    // the shadow's bounds

	// Outline holds the scores of two edges as linear functions of u, v and 1, and the sum of all
	// three. For a disc it holds the centre, the tilt of its plane in u and in v, its radius
	// squared, a scale, and the highest score.
	Outline [7]Column

	// Plane holds the score for being ahead of the eye as a linear function of u, v, t and 1, and
	// its sum with the score for being within range.
	Plane   [5]Column
	Opacity [LeafSize]uint32

	// The shadows that have rows to go: the first bin of the next, its columns, and the rows.
	NextBin, Cols, Rows [LeafSize + Width]int32

	// The runs of eyes under shadows.
	RunFirst, RunLength [FewRuns + LeafSize + Width]int32

	Corners
	Screen
	Active, Runs int

	// View takes an offset from the cluster's zero to u, v and t.
	View                       [3][4]float32
	EdgeEpsilon, Epsilon       float32 // bounds on the error across the beam, and of a coordinate
	Tol, GrazeEpsilon, Farther float32 // a surface counts beyond min(Tol/cosine, GrazeEpsilon), up to Farther
}

// viewPortable sets Seen and the bounds of triangles.
func viewPortable(s *Shader) {
	for i := range whole(s.Corners.Count) {
		for k, row := range &s.View {
			for corner := range 3 {
				at := &s.Corners.At[corner]
				s.Seen[corner][k][i] = dot(row[0], at[0][i], row[1], at[1][i], row[2], at[2][i]) + row[3]
			}
		}
		for k := range 2 {
			p, q, r := s.Seen[0][k][i], s.Seen[1][k][i], s.Seen[2][k][i]
			s.Low[k][i], s.High[k][i] = lesser(lesser(p, q), r)-s.EdgeEpsilon, greater(greater(p, q), r)+s.EdgeEpsilon
		}
	}
}

// Tiny keeps a quotient finite.
const Tiny = 0x1p-60

// outlinePortable sets Outline and Plane from Seen.
func outlinePortable(s *Shader) {
	for i := range whole(s.Corners.Count) {
		var p, e, f [3]float32
		for k := range 3 {
			p[k] = s.Seen[0][k][i]
			e[k], f[k] = s.Seen[1][k][i]-p[k], s.Seen[2][k][i]-p[k]
		}
		var n [3]float32
		for k := range 3 {
			n[k] = float32(e[(k+1)%3]*f[(k+2)%3]) - float32(e[(k+2)%3]*f[(k+1)%3])
		}
		// A sliver's normal is uncertain, so the epsilon of its plane grows as its area shrinks.
		area := sqrt(dot(n[0], n[0], n[1], n[1], n[2], n[2]))
		sides := dot(e[0], e[0], e[1], e[1], e[2], e[2]) + dot(f[0], f[0], f[1], f[1], f[2], f[2])
		scale := 1 / (float32((float32(sides*(1.0/16))+area)*s.Epsilon) + Tiny)
		begins := lesser(area*s.Tol, abs(n[2])*s.GrazeEpsilon)
		towards := signed(scale, n[2])
		for k := range 3 {
			s.Plane[k][i] = n[k] * towards
		}
		s.Plane[3][i] = dot(s.Plane[0][i], p[0], s.Plane[1][i], p[1], s.Plane[2][i], p[2]) - float32(begins*scale) + 1
		s.Plane[4][i] = float32((float32(abs(n[2])*s.Farther)-begins)*scale) + 2
		perimeter := abs(e[0]) + abs(e[1]) + abs(f[0]) + abs(f[1])
		inward := signed(1/(float32(perimeter*s.EdgeEpsilon)+Tiny), n[2])
		for k, edge := range [2][2]float32{{-e[1], e[0]}, {f[1], -f[0]}} {
			a, b := edge[0]*inward, edge[1]*inward
			s.Outline[3*k][i], s.Outline[3*k+1][i] = a, b
			s.Outline[3*k+2][i] = float32(a*p[0]) + float32(b*p[1]) - 1
		}
		s.Outline[6][i] = float32(n[2]*inward) + 3
	}
}

// enlistPortable makes active the shadows whose bounds are on the screen.
func enlistPortable(s *Shader) {
	s.Active = 0
	for i := range s.Corners.Count {
		left, right := s.Cover(0, s.Low[0][i], s.High[0][i])
		if row, top := s.Cover(1, s.Low[1][i], s.High[1][i]); left <= right && row <= top {
			s.NextBin[s.Active], s.Cols[s.Active] = row*s.Pitch()+left, right-left+1
			s.Rows[s.Active] = (top-row+1)<<ObjectBits | int32(i)
			s.Active++
		}
	}
}

// scanPortable lists the runs of the active shadows, a row of each at a time.
func scanPortable(s *Shader) {
	for s.Runs = 0; s.Active > 0 && s.Runs <= FewRuns; {
		kept := 0
		for i, bin := range s.NextBin[:s.Active] {
			cols, rows := s.Cols[i], s.Rows[i]
			if first, end := int32(s.Starts[bin]), int32(s.Starts[bin+cols]); first < end {
				s.RunFirst[s.Runs], s.RunLength[s.Runs] = first, (end-first)<<ObjectBits|rows%LeafSize
				s.Runs++
			}
			if rows -= LeafSize; rows >= LeafSize {
				s.NextBin[kept], s.Cols[kept], s.Rows[kept] = bin+s.Pitch(), cols, rows
				kept++
			}
		}
		s.Active = kept
	}
}
