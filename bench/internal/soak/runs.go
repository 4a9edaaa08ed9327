package soak

import (
	"math"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/traverse"
)

// runCore is the part of the core that a run is aimed through. The rest is room for its shifts.
const runCore = 0.95 * core

// runLength draws the length of a run: gazes in a row that are so alike that the engine may trace them as a packet.
func (t *trial) runLength() int { return 32 + t.IntN(33) }

// shifts draws a small lattice around zero, with a point for each gaze of a run. Half of the lattices
// follow the mesh's own axes, and so the edges of a cube.
func (t *trial) shifts() []vec.V {
	across, down := vec.OnSphere(t.Rand), vec.OnSphere(t.Rand)
	if t.toss() {
		axis := t.IntN(3)
		across, down = t.axes[axis], t.axes[(axis+1)%3]
	}
	step := math.Ldexp(1, -11-t.IntN(20))
	shifts := make([]vec.V, t.runLength())
	for i := range shifts {
		col, row := float64(i%8-3), float64(i/8-3)
		shifts[i] = across.Times(col * step).Plus(down.Times(row * step))
	}
	return shifts
}

// parallelRuns draws runs whose gazes look one way from neighbouring eyes.
func (t *trial) parallelRuns() (gazes []traverse.Gaze) {
	for range 128 {
		from, dir, length := t.crossing(t.inCore(runCore))
		for _, shift := range t.shifts() {
			gazes = append(gazes, t.inBox(from.Plus(shift), dir, length))
		}
	}
	return gazes
}

// narrowFan draws a run from one eye, inside the mesh or outside, around one target.
func (t *trial) narrowFan() (gazes []traverse.Gaze) {
	from, dir, length := t.crossing(t.inCore(runCore))
	for _, shift := range t.shifts() {
		gazes = append(gazes, t.inBox(from, dir.Plus(shift), length))
	}
	return gazes
}

// wideFans draws runs from one eye inside the mesh, each at a few neighbouring triangles.
func (t *trial) wideFans() (gazes []traverse.Gaze) {
	const triangles = 6
	eye := t.inCore(core)
	for range 4 {
		patch := t.mesh[t.IntN(len(t.mesh)-triangles+1):][:triangles]
		for range t.runLength() {
			dir := t.place(patch.target(t.Rand, nil)).Minus(eye)
			gazes = append(gazes, t.inBox(eye, dir, dir.Length()+clearance))
		}
	}
	return gazes
}

func (t *trial) fans() []traverse.Gaze {
	if t.IntN(4) == 0 {
		return t.wideFans()
	}
	return t.narrowFan()
}
