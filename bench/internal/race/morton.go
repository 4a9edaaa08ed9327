package race

import (
	"cmp"
	"slices"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
)

// mortonCells is the number of cells along each axis of the Morton curve.
const (
	mortonBits  = 16
	mortonCells = 1 << mortonBits
)

// mortonOrder lists n things along a Z-order curve, which keeps neighbours together.
// Their places are in cells.
func mortonOrder(n int, place func(i int) vec.V) []int {
	keys := make([]uint64, n)
	for i := range keys {
		for axis, at := range place(i).Axes() {
			cell := min(uint64(max(at, 0)), mortonCells-1)
			for bit := range mortonBits {
				keys[i] |= cell >> bit & 1 << (3*bit + axis)
			}
		}
	}
	order := givenOrder(n)
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
	return order
}

func givenOrder(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	return order
}

func (t *Task) eyeOrder() []int {
	box := t.world.Box
	corner := vec.New(box.X.Min, box.Y.Min, box.Z.Min)
	scale := mortonCells / max(box.X.Length(), box.Y.Length(), box.Z.Length())
	return mortonOrder(t.Size, func(i int) vec.V { return vec.V(t.origin(i)).Minus(corner).Times(scale) })
}

// directionOrder goes through the sky quadrant by quadrant.
func (t *Task) directionOrder() []int {
	return mortonOrder(t.gazesEach(), func(i int) vec.V {
		dir := t.sky.Dirs.At(i)
		return vec.New(dir.X+1, dir.Y+1, 0).Times(mortonCells / 2)
	})
}

// pixelOrder makes packets of 4, 8 and 16 into tiles of 2 x 2, 4 x 2 and 4 x 4 pixels.
func (t *Task) pixelOrder() []int {
	side := t.camera.Side
	return mortonOrder(t.Size, func(i int) vec.V { return vec.New(float64(i%side), float64(i/side), 0) })
}
