package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func heights(r *rand.Rand, n int, highest float32) []float32 {
	list := make([]float32, n)
	for i := range list {
		if list[i] = between(r, 0, highest) * r.Float32(); r.IntN(9) == 0 {
			list[i] = float32(math.Inf(-1))
		}
	}
	return list
}

func TestBounderTwins(t *testing.T) {
	trials(t, func(r *rand.Rand, n int) {
		a := &HorizonBounds{
			Heights: heights(r, 2*LeafSize, 9), Cells: [4]int{3, 4, 5, 2}, Solid: n % 9, Ring: heights(r, 12*LeafSize, 12), Count: n,
			Over: 1, Under: 2 * LeafSize, LastOver: 4*LeafSize + 3, LastUnder: 6 * LeafSize, Near: 8 * LeafSize, LastNear: 10*LeafSize + 1, OverDrop: 0.3, UnderDrop: 0.4,
		}
		b := *a
		b.Ring = slices.Clone(a.Ring)
		boundShadeVector(a)
		boundShadePortable(&b)
		same(t, "bounds", a.Ring, b.Ring)
	})
}

func TestMarcherTwins(t *testing.T) {
	dark, dimmed := 0, 0
	trials(t, func(r *rand.Rand, n int) {
		a := &Shadower{
			Eyes: heights(r, LeafSize, 20)[:n], Heights: heights(r, 9*LeafSize, 6), Bases: heights(r, 9*LeafSize, 4), Ring: heights(r, 4*LeafSize, 9),
			Cell: 4 * LeafSize, Col: 2, Cols: n + 3, Hops: make([]Hop, 1+r.IntN(6)), Ceiling: 4, Extinction: 1e7,
			Dark: make([]uint32, LeafSize/32), Depths: make([]uint32, LeafSize),
		}
		for i, eye := range a.Eyes[:LeafSize] {
			a.Eyes[:LeafSize][i] = max(eye, 0)
		}
		for k := range a.Hops {
			hop := &a.Hops[k]
			for c := range HopCells {
				hop.Cells[c], hop.Falls[c] = r.Int32N(6*LeafSize)-3*LeafSize, -float32(k*HopCells+c)/HopCells
			}
			hop.Rise, hop.Aside, hop.Over, hop.Under = float32(k+1), int32(k*(n%9-4)), r.Int32N(LeafSize), 2*LeafSize+r.Int32N(LeafSize)
			hop.Near, hop.Skip = LeafSize+r.Int32N(LeafSize), r.Int32N(int32(len(a.Hops)-k))
		}
		b := *a
		b.Dark, b.Depths = slices.Clone(a.Dark), slices.Clone(a.Depths)
		shadowVector(a)
		integrateVector(a)
		shadowPortable(&b)
		integratePortable(&b)
		same(t, "shadows", []any{a.Dark, a.Depths}, []any{b.Dark, b.Depths})
		dark, dimmed = dark+int(min(a.Dark[0], 1)), dimmed+int(min(slices.Max(a.Depths), 1))
	})
	some(t, "dark eyes", dark)
	some(t, "dimmed eyes", dimmed)
}

func TestDrapeTwins(t *testing.T) {
	dark, unsure := 0, 0
	trials(t, func(r *rand.Rand, n int) {
		a := &Shadower{
			Eyes: heights(r, LeafSize, 30)[:n], Heights: heights(r, 9*LeafSize, 6), Twists: heights(r, 9*LeafSize, 9), Ring: heights(r, 4*LeafSize, 5),
			Cell: 4 * LeafSize, Col: 2, Cols: n + 3, Pitch: 9, Hops: make([]Hop, 1+r.IntN(6)),
			Dark: make([]uint32, LeafSize/32), Unsure: make([]uint32, LeafSize/32),
		}
		cell := func() int32 { return r.Int32N(6*LeafSize) - 3*LeafSize }
		for k := range a.Hops {
			a.Hops[k] = Hop{
				Rise: float32(k), Aside: int32(k * (n%9 - 4)), Over: r.Int32N(LeafSize), Under: 2*LeafSize + r.Int32N(LeafSize),
				Near: LeafSize + r.Int32N(LeafSize), Skip: r.Int32N(int32(len(a.Hops) - k)), Patches: int32(k),
			}
			hop := PatchHop{Entry: [2]float32{r.Float32(), r.Float32()}, EntryRise: float32(k)}
			for i := range hop.Passes {
				hop.Passes[i] = PatchPass{cell(), cell(), cell(), r.Float32(), float32(k), between(r, -1, 1), -r.Int32N(2)}
			}
			a.PatchHops = append(a.PatchHops, hop)
		}
		b := *a
		b.Dark, b.Unsure = slices.Clone(a.Dark), slices.Clone(a.Unsure)
		drapeVector(a)
		drapePortable(&b)
		same(t, "shadows", []any{a.Dark, a.Unsure}, []any{b.Dark, b.Unsure})
		dark, unsure = dark+int(min(a.Dark[0], 1)), unsure+int(min(a.Unsure[0], 1))
	})
	some(t, "dark eyes", dark)
	some(t, "unsure eyes", unsure)
}
