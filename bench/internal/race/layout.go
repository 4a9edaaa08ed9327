package race

import (
	"github.com/gazegrid/gazegrid/bench/internal/embree"
	"github.com/gazegrid/gazegrid/soa"
)

// A layout is a task's inputs in one order that Embree could be given them. A row is a gaze, or in
// a sky watch an eye. The rows are cut into pieces, and a piece is one call into C.
type layout struct {
	name       string
	order      []int // the eye or gaze behind each row
	from, dirs []embree.Point
	byEye      bool // a packet holds directions from one eye, not eyes that look one way
	pieceRows  int
}

// layouts lists the layouts worth trying.
func (t *Task) layouts(workers int) []*layout {
	switch {
	case t.sky != nil:
		return t.watchLayouts(workers)
	case t.camera != nil:
		return []*layout{
			t.castLayout("tiles", t.pixelOrder(), workers),
			t.castLayout("rows", givenOrder(t.Size), workers),
		}
	}
	return []*layout{t.castLayout("", givenOrder(t.Size), workers)}
}

func (t *Task) castLayout(name string, order []int, workers int) *layout {
	return &layout{
		name: name, order: order, pieceRows: t.pieceRows(workers),
		from: points(order, t.origin), dirs: points(order, t.gazes.Dir.At),
	}
}

func (t *Task) watchLayouts(workers int) []*layout {
	// More eyes than this lie closer together than the directions of a sky do.
	const mostForByEye = 1 << 14
	order := t.eyeOrder()
	byDirection := &layout{
		order: order, pieceRows: t.pieceRows(workers),
		from: points(order, t.origin), dirs: points(givenOrder(t.gazesEach()), t.sky.Dirs.At),
	}
	if t.Size > mostForByEye {
		return []*layout{byDirection}
	}
	byEye := &layout{
		name: "eye by eye", order: order, byEye: true, pieceRows: max(byDirection.pieceRows/t.gazesEach(), 1),
		from: byDirection.from, dirs: points(t.directionOrder(), t.sky.Dirs.At),
	}
	return []*layout{byDirection, byEye}
}

// pieceRows makes pieces whole squares of the Morton curve: large for the cache, yet enough for all workers.
func (t *Task) pieceRows(workers int) int {
	rows := 4096
	for rows > 16 && t.Size < 16*rows*workers {
		rows /= 4
	}
	return rows
}

func (l *layout) pieces() int { return (len(l.order) + l.pieceRows - 1) / l.pieceRows }

// piece returns the first row of a piece, and the row after its last.
func (l *layout) piece(i int) (low, high int) {
	return i * l.pieceRows, min((i+1)*l.pieceRows, len(l.order))
}

func points(order []int, at func(i int) soa.Vec) []embree.Point {
	converted := make([]embree.Point, len(order))
	for row, i := range order {
		v := at(i)
		converted[row] = embree.Point{float32(v.X), float32(v.Y), float32(v.Z)}
	}
	return converted
}
