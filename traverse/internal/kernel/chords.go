package kernel

// MostSlabs is the most pairs of planes that cut a piece: three of its own, and three of walls.
const MostSlabs = 6

// MostRuns is the most runs of eyes that one call takes.
const MostRuns = 256

// Quadric is a piece of a solid, as seen on a screen. With u, v and t counted from Site, the gaze at
// u, v is inside while t is within the root of Square from Middle, and within each slab.
type Quadric struct {
	Site   [3]float32
	Middle [3]float32 // times u, v and 1
	Square struct {
		// (U[1]*u + U[0])*u + (V[1]*v + V[0])*v + Mixed*(Mix[0]*u + Mix[1]*v)² + Constant
		U, V, Mix       [2]float32
		Mixed, Constant float32
	}
	SlabCount int
	Slabs     [MostSlabs]Slab

	Farther    float32 // the gaze's range
	Extinction float32 // half the depth per length
	Opacity    uint32  // the depth per passage
	Doubt      uint32  // Unsure, if that is not zero
	EyeEpsilon float32 // whether a passage that ends this near to the eye counts is in doubt

	RunCount int
	Runs     [MostRuns][2]int32 // the first place, and the end
}

// Slab holds the gaze at u, v from Tilt[0]*u + Tilt[1]*v + Enter to the same sum with Leave.
type Slab struct {
	Tilt         [2]float32
	Enter, Leave float32
}

func chordsPortable(s *Screen, q *Quadric) {
	square := &q.Square
	for _, run := range q.Runs[:q.RunCount] {
		for i := int(run[0]); i < int(run[0])+whole(int(run[1]-run[0])); i++ {
			u, v := s.At[0][i]-q.Site[0], s.At[1][i]-q.Site[1]
			mix := float32(square.Mix[0]*u) + float32(square.Mix[1]*v)
			half := sqrt(greater(dot(float32(square.U[1]*u)+square.U[0], u, float32(square.V[1]*v)+square.V[0], v,
				square.Mixed*mix, mix)+square.Constant, 0))
			middle := float32(q.Middle[0]*u) + float32(q.Middle[1]*v) + q.Middle[2]
			enter, leave := middle-half, middle+half
			for _, slab := range q.Slabs[:q.SlabCount] {
				tilt := float32(slab.Tilt[0]*u) + float32(slab.Tilt[1]*v)
				enter, leave = greater(enter, tilt+slab.Enter), lesser(leave, tilt+slab.Leave)
			}
			t := s.At[2][i] - q.Site[2]
			q.Pass(s, i, enter-t, leave-t)
		}
	}
}

// Pass darkens a place for a gaze that is in the piece from one distance to another.
func (q *Quadric) Pass(s *Screen, place int, enter, leave float32) {
	length := lesser(leave, q.Farther) - greater(enter, 0)
	depth := s.Depth[place] + 2*uint32(nearest(lesser(greater(length, 0)*q.Extinction, Dark/2)))
	if length > 0 && leave > q.EyeEpsilon {
		depth += q.Opacity
	} else if enter < leave && abs(leave) <= q.EyeEpsilon {
		depth |= q.Doubt
	}
	s.Depth[place] = min(depth, Dark)
}
