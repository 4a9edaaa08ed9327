package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

func uniform(r *rand.Rand, n int, low, high float32) []float32 {
	list := make([]float32, n)
	for i := range list {
		list[i] = between(r, low, high)
	}
	return list
}

// filled returns all that some segments say, without what lies behind their lengths.
func (s *Segments) filled() []any {
	n := s.Len
	return []any{s.From[0][:n], s.From[1][:n], s.From[2][:n], s.Enter[:n], s.Leave[:n], s.Eye[:n], s.Strip[:n], s.Sum[:n], s.Ended[:s.Done], s.Depths[:s.Done]}
}

// clipped returns gazes that are cut to a box of side 16.
func clipped(t *testing.T, r *rand.Rand, n int) *Segments {
	pace := [3]float32{float32(r.IntN(4)) * between(r, 0, 0.1), between(r, 0.4, 1), between(r, 0.02, 1)}
	a := &Segments{Pace: pace, Inverse: [3]float32{min(1/pace[0], 1e25), 1 / pace[1], 1 / pace[2]}, Epsilon: 0.01, Extinction: 1e6}
	c := &Clipper{
		Depths: make([]uint32, whole(n)), Level: [2][2]float32{{0, -1}, {1, 0}}, Upright: 0.5, Shift: [3]float32{8, 5, 3},
		Far: [3]float32{16, 16, 16}, Begin: -1, End: 30, PerRise: 9, Passed: 2, Across: [3]float32{1, -0.2, 9}, Phases: 2, PhasePitch: 32,
	}
	for k := range c.Offsets {
		c.Offsets[k] = uniform(r, whole(n), float32(min(k-3, 0)*3), 9)
	}
	for i := range c.Depths {
		c.Depths[i] = []uint32{0, 0, 7, Dark, Doubtful}[r.IntN(5)]
	}
	b, d := *a, *c
	clipVector(c, a)
	clipPortable(&d, &b)
	same(t, "segments", []any{a.filled(), c.Next}, []any{b.filled(), d.Next})

	sorters := [2]Sorter{}
	for i, sort := range []func(*Sorter){sortEyesVector, sortEyesPortable} {
		s := &sorters[i]
		*s = Sorter{Depths: c.Depths, Sky: make([]int32, LeafSize), Unsure: make([]int32, LeafSize), Passing: make([]uint32, LeafSize)}
		sort(s)
		s.Sky, s.Unsure, s.Passing = s.Sky[:s.Skies], s.Unsure[:s.Unsures], s.Passing[:s.Skies]
	}
	same(t, "lists", sorters[0], sorters[1])
	return a
}

func TestLineMarchTwins(t *testing.T) {
	for name, kernels := range map[string][2]func(*LineMarch, *Segments){
		"columns": {overColumnsVector, overColumnsPortable}, "canopy": {overCanopyVector, overCanopyPortable}, "terrain": {overTerrainVector, overTerrainPortable},
	} {
		ended, steps := 0, 0
		trials(t, func(r *rand.Rand, n int) {
			a, reversed := clipped(t, r, n), -r.Int32N(2)
			m := &LineMarch{
				Heights: heights(r, 900, 12), Bases: heights(r, 900, 5), First: 50, Last: 896, Strides: [2]int32{1 | reversed, 40}, Reversed: reversed,
				Skin: 0.1, LastBound: 999, PerBound: 64, Scale: 3000, Shift: 500,
			}
			for range 1000 {
				m.Bounds = append(m.Bounds, r.Uint32()|1<<31)
				m.Bounds[len(m.Bounds)-1] &^= 0xe000
			}
			for b := *a; a.Len > 0; steps++ {
				a.Done, b.Done = 0, 0
				kernels[0](m, a)
				kernels[1](m, &b)
				same(t, name, a.filled(), b.filled())
				ended += a.Done
			}
		})
		some(t, name+" that end gazes", ended)
		some(t, name+" steps", steps)
	}
}

func TestVoxelMarchTwins(t *testing.T) {
	dimmed := 0
	trials(t, func(r *rand.Rand, n int) {
		for _, kernels := range [][2]func(*VoxelMarch, *Segments){{throughVoxelsVector, throughVoxelsPortable}, {throughLiftedVector, throughLiftedPortable}} {
			a := clipped(t, r, n)
			m := &VoxelMarch{
				Density: uniform(r, 4096, 0, 1), Last: 4095, Strides: [Width]int32{1, 16, 256, 0, 1, 16, 256}, High: [3]float32{15, 15, 15}, Ticks: MostTicks / 40,
				Lifts: uniform(r, 256, -3, 6), LastLift: 255, Layers: 9,
			}
			for k, pace := range a.Pace {
				m.PerCell[k] = int32(min(m.Ticks/pace, MostTicks)) &^ 3
				m.PerCell[k+4] = m.PerCell[k]
			}
			a.Extinction = 1
			b := *a
			kernels[0](m, a)
			kernels[1](m, &b)
			same(t, "depths", a.filled(), b.filled())
			dimmed += a.Done
		}
	})
	some(t, "dimmed gazes", dimmed)
}

func TestStripsAndEnvelopeTwins(t *testing.T) {
	trials(t, func(r *rand.Rand, n int) {
		e := &Envelope{Near: heights(r, 2*LeafSize, 9), Far: heights(r, 2*LeafSize, 9), Sure: heights(r, 2*LeafSize, 9), Drop: 0.3}
		f := *e
		e.Tops, e.Solids, f.Tops, f.Solids = make([]float32, n, 2*LeafSize), make([]float32, n, 2*LeafSize), make([]float32, n, 2*LeafSize), make([]float32, n, 2*LeafSize)
		envelopeVector(e)
		envelopePortable(&f)
		same(t, "envelopes", e, &f)

		a := &Strips{
			Tops: e.Near, Solids: e.Sure, TopCells: [4]int{1, 2, 3, 3}, SolidCells: [3]int{2, 3, 4}, Overs: heights(r, LeafSize, 12), Unders: heights(r, LeafSize, 9),
			OverDrop: 0.3, UnderDrop: 0.4, Packed: make([]uint32, n, LeafSize), Scale: 9000, Shift: -500,
		}
		b := *a
		b.Overs, b.Unders, b.Packed = slices.Clone(a.Overs), slices.Clone(a.Unders), make([]uint32, n, LeafSize)
		boundStripsVector(a)
		boundStripsPortable(&b)
		same(t, "bounds", a, &b)
	})
}

func TestFacerTwins(t *testing.T) {
	trials(t, func(r *rand.Rand, n int) {
		a := &Facer{Sums: make([]Light, n)}
		for bit := range Width {
			a.Headings[0][bit], a.Headings[1][bit], a.Headings[2][bit] = r.NormFloat64(), r.NormFloat64(), r.Float64()
			a.Facing[bit] = Light{r.Float64(), 0, 1, r.Float64()}
		}
		for range n {
			a.Codes, a.Normals = append(a.Codes, byte(r.Uint32())), append(a.Normals, frame.V(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()))
		}
		b := *a
		b.Sums = make([]Light, n)
		faceVector(a)
		facePortable(&b)
		same(t, "sums", a.Sums, b.Sums)
	})
}
