package kernel

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// randomNeighbourhood has agents on a coarse lattice, so that many are at one spot, on a rim or on an edge.
func randomNeighbourhood(seed uint64, detail Detail) *Neighbourhood {
	rng := rand.New(rand.NewPCG(seed, 0))
	n := 1 + rng.IntN(70)
	bodies := func() Bodies {
		column := func() []float32 { return make([]float32, n+2*BatchSize) }
		return Bodies{make([]int32, n+2*BatchSize), [3][]float32{column(), column(), column()}, column(), make([]uint32, n+2*BatchSize)}
	}
	l := &Neighbourhood{Detail: detail, All: bodies(), Near: bodies(), Margin: 1e-3, Seen: make([]int32, BatchSize*n+MostWidth)}
	l.Sign, l.Shift = [3]float32{1, float32(1 - 2*rng.IntN(2)), 1}, [3]float32{float32(rng.IntN(2)), 0, 0}
	for i := range n {
		v := Viewer{Reach: float32(rng.IntN(6)), Cos: float32(rng.IntN(5)-2) / 2}
		for a := range detail.Axes() {
			v.At[a], v.Facing[a] = float32(rng.IntN(9)-4), rng.Float32()-0.5
			l.All.At[a][i] = v.At[a]
		}
		l.Viewers, l.Sees = append(l.Viewers, v), append(l.Sees, rng.Uint32N(4))
		l.All.ID[i], l.All.Radius[i], l.All.Layers[i] = int32(i), rng.Float32(), rng.Uint32N(4)
	}
	cut := rng.Int32N(int32(n))
	l.Members, l.Runs = l.All.ID[:1+rng.IntN(min(n, BatchSize))], [][2]int32{{cut, int32(n)}, {0, cut / 2}}
	return l
}

func TestSightKernelsMatchTheirTwins(t *testing.T) {
	if !vector {
		t.Skip("there is no vector kernel to compare with")
	}
	outcome := func(l *Neighbourhood) []any {
		ends := l.Ends[:len(l.Members)]
		return []any{
			l.Low.At, l.Low.Reach, l.High.At, l.High.Reach,
			l.Near.ID[:l.Count], l.Near.At[1][:l.Count], ends, l.Seen[:ends[len(ends)-1]], l.Doubtful,
		}
	}
	for seed := range uint64(3000) {
		twin, portable := randomNeighbourhood(seed, Detail(seed%3)), randomNeighbourhood(seed, Detail(seed%3))
		twin.Bound()
		twin.Gather()
		twin.List()
		boundBatchPortable(portable)
		gatherPortable(portable)
		listPortable(portable)
		if got, want := outcome(twin), outcome(portable); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d:\n%v, want\n%v", seed, got, want)
		}
		if wide && twin.Detail == Flat { // List has taken the wide twin
			listFlatVector(twin)
			same(t, "lists", outcome(twin), outcome(portable))
		}

		k := Keyer{PerUnit: [4]float32{0.7, 3e8, 2}, First: [4]int32{-3, -9, -8}, Mask: [4]int32{-1, 7, 3}, Stride: [4]int32{1, 6, 48}}
		got, want := make([]int32, len(twin.Viewers)), make([]int32, len(twin.Viewers))
		k.Viewers, k.Keys = twin.Viewers, got
		k.Key()
		k.Keys = want
		if keyPortable(&k); !slices.Equal(got, want) {
			t.Fatalf("seed %d: keys %v, want %v", seed, got, want)
		}
	}
}

func TestJoinWritesNothingBeyondItsPlace(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	lists := [][]int32{make([]int32, 200), make([]int32, 200)}
	for i := range lists[0] {
		lists[0][i], lists[1][i] = int32(i+1), int32(-i-1)
	}
	for range 1000 {
		j, want := Joiner{Lists: lists, Words: 1 + rng.IntN(2)}, []int32{}
		for range rng.IntN(40) {
			s := Stretch{List: rng.Int32N(2), Length: max(rng.Int32N(50)-15, 0), First: rng.Int64N(50)}
			j.Stretches = append(j.Stretches, s)
			want = append(want, lists[s.List][int(s.First)*j.Words:][:int(s.Length)*j.Words]...)
		}
		got := make([]int32, len(want)+Overrun)
		j.To = got[:len(want)]
		if j.Join(); !slices.Equal(got, append(want, make([]int32, Overrun)...)) {
			t.Fatalf("joined %v, want %v and then zeros", got, want)
		}
	}
}
