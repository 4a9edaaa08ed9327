package kernel

// FewPairs is how many pairs a shader lets pile up before it stops.
const FewPairs = 1024

// PairBits are the low bits of a pair, which name an object. Above them is a vector of eyes.
const PairBits = 7

// Shader casts a brick of surfaces on a screen.
//
// Each test of an eye gives a score, which is above 1 if the eye is surely covered and below -1 if
// it surely is not. In between the eye is marked Unsure, and left to an exact walk. So a sweep
// agrees with the walk, and is as watertight.
type Shader struct {
	Screen
	Corners

	// View takes an offset from the brick's zero to u, v and t.
	View               [3][4]float32
	EdgeBlur, Blur     float32 // bounds on the error across the beam, and of a coordinate
	Tol, Skim, Farther float32 // a surface counts beyond min(Tol/cosine, Skim), up to Farther

	Seen      [3][3]Column // corner; u, v, t
	Low, High [2]Column    // the shadow's bounds

	// Outline holds three edges as linear functions of u, v and 1. For a disc it holds the centre,
	// the tilt of its plane in u and in v, its radius squared, a scale, and the highest score.
	Outline [9]Column
	Plane   [5]Column // a linear function of u, v, t and 1 that is 0 where it begins to count; its value at Farther
	Opacity [Brick]uint32

	Done, Found int
	Pairs       [FewPairs + MostEyes + 2*Width]uint32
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
			s.Low[k][i], s.High[k][i] = lesser(lesser(p, q), r)-s.EdgeBlur, greater(greater(p, q), r)+s.EdgeBlur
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
		// A sliver's normal is uncertain, so the blur of its plane grows as its area shrinks.
		area := sqrt(dot(n[0], n[0], n[1], n[1], n[2], n[2]))
		sides := dot(e[0], e[0], e[1], e[1], e[2], e[2]) + dot(f[0], f[0], f[1], f[1], f[2], f[2])
		scale := 1 / (float32((float32(sides*(1.0/16))+area)*s.Blur) + Tiny)
		begins := lesser(area*s.Tol, abs(n[2])*s.Skim)
		towards := signed(scale, n[2])
		for k := range 3 {
			s.Plane[k][i] = n[k] * towards
		}
		s.Plane[3][i] = dot(s.Plane[0][i], p[0], s.Plane[1][i], p[1], s.Plane[2][i], p[2]) - float32(begins*scale)
		s.Plane[4][i] = float32((float32(abs(n[2])*s.Farther) - begins) * scale)
		for corner := range 3 {
			from, to := &s.Seen[corner], &s.Seen[(corner+1)%3]
			a, b := from[1][i]-to[1][i], to[0][i]-from[0][i]
			inward := signed(1/(float32((abs(a)+abs(b))*s.EdgeBlur)+Tiny), n[2])
			a, b = a*inward, b*inward
			s.Outline[3*corner][i], s.Outline[3*corner+1][i] = a, b
			s.Outline[3*corner+2][i] = float32(a*from[0][i]) + float32(b*from[1][i])
		}
	}
}

// pairPortable lists each shadow with each vector of eyes under its bounds, once.
func pairPortable(s *Shader) {
	cols := int32(s.Last[0]) + 1
	for s.Found = 0; s.Done < s.Corners.Count && s.Found <= FewPairs; s.Done += Width {
		for i := s.Done; i < min(s.Done+Width, s.Corners.Count); i++ {
			left, right := s.Cover(0, s.Low[0][i], s.High[0][i])
			row, top := s.Cover(1, s.Low[1][i], s.High[1][i])
			for next := uint32(0); row <= top && left <= right; row++ {
				first, end := s.Starts[row*cols+left], s.Starts[row*cols+right+1]
				if first == end {
					continue
				}
				for next = max(next, first/Width); next*Width < end; next++ {
					s.Pairs[s.Found] = next<<PairBits | uint32(i)
					s.Found++
				}
			}
		}
	}
}

func coverTrianglesPortable(s *Shader) {
	s.cover(func(i uint32, u, v float32) float32 {
		edge := func(k int) float32 {
			return float32(s.Outline[k][i]*u) + float32(s.Outline[k+1][i]*v) - s.Outline[k+2][i]
		}
		return lesser(lesser(edge(0), edge(3)), edge(6))
	})
}

func coverDiscsPortable(s *Shader) {
	s.cover(func(i uint32, u, v float32) float32 {
		o := &s.Outline
		u, v = u-o[0][i], v-o[1][i]
		t := float32(o[2][i]*u) + float32(o[3][i]*v)
		return lesser((o[4][i]-dot(u, u, v, v, t, t))*o[5][i], o[6][i])
	})
}

func (s *Shader) cover(within func(i uint32, u, v float32) float32) {
	for _, pair := range s.Pairs[:s.Found] {
		i, first := pair%Brick, pair>>PairBits*Width
		for eye := first; eye < first+Width; eye++ {
			u, v, t := s.Screen.At[0][eye], s.Screen.At[1][eye], s.Screen.At[2][eye]
			ahead := s.Plane[3][i] - dot(s.Plane[0][i], u, s.Plane[1][i], v, s.Plane[2][i], t)
			if score := lesser(lesser(within(i, u, v), ahead), s.Plane[4][i]-ahead); score > -1 {
				s.Darken(int(eye), s.Opacity[i], score > 1)
			}
		}
	}
}
