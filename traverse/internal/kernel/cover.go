package kernel

import "math"

func coverTrianglesPortable(s *Shader) { s.cover(s.triangleScore) }
func coverDiscsPortable(s *Shader)     { s.cover(s.discScore) }

func (s *Shader) triangleScore(i int32, u, v float32) float32 {
	edge := func(k int) float32 {
		return float32(s.Outline[k][i]*u) + float32(s.Outline[k+1][i]*v) - s.Outline[k+2][i]
	}
	first, second := edge(0), edge(3)
	return lesser(lesser(first, second), s.Outline[6][i]-first-second)
}

func (s *Shader) discScore(i int32, u, v float32) float32 {
	o := &s.Outline
	u, v = u-o[0][i], v-o[1][i]
	t := float32(o[2][i]*u) + float32(o[3][i]*v)
	return lesser(float32((o[4][i]-dot(u, u, v, v, t, t))*o[5][i])+1, o[6][i])
}

func (s *Shader) cover(within func(i int32, u, v float32) float32) {
	for run, first := range s.RunFirst[:s.Runs] {
		i, length := s.RunLength[run]%LeafSize, int(s.RunLength[run]>>ObjectBits)
		for eye := int(first); eye < int(first)+whole(length); eye++ {
			u, v, t := s.Screen.At[0][eye], s.Screen.At[1][eye], s.Screen.At[2][eye]
			ahead := s.Plane[3][i] - dot(s.Plane[0][i], u, s.Plane[1][i], v, s.Plane[2][i], t)
			score, depth := lesser(within(i, u, v), ahead), s.Depth[eye]
			if s.Binary {
				s.Depth[eye] = uint32(max(int32(depth), int32(math.Float32bits(score))))
				continue
			}
			if score = lesser(score, s.Plane[4][i]-ahead); score >= 2 {
				depth += s.Opacity[i]
			} else if score > 0 {
				depth |= Unsure
			}
			s.Depth[eye] = min(depth, Dark)
		}
	}
}
