package race

import (
	"cmp"
	"slices"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
)

// mortonOrder lists the eyes along a Z-order curve, which keeps neighbours together.
func (t *Task) mortonOrder() []int {
	const bits = 16
	box := t.world.Box
	corner := vec.New(box.X.Min, box.Y.Min, box.Z.Min)
	scale := (1 << bits) / max(box.X.Length(), box.Y.Length(), box.Z.Length())
	order, keys := make([]int, t.Size), make([]uint64, t.Size)
	for eye := range order {
		order[eye] = eye
		for axis, at := range vec.V(t.origin(eye)).Minus(corner).Times(scale).Axes() {
			cell := min(uint64(max(at, 0)), 1<<bits-1)
			for bit := range bits {
				keys[eye] |= cell >> bit & 1 << (3*bit + axis)
			}
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
	return order
}
