package race

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/gazegrid/gazegrid/soa"
)

// plain walks solid voxels by the loop that a game would have, with no rule for walls or for surfaces. See
// Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing", 1987.
type plain struct {
	*Task
	workers   int
	cells     []int
	distances []float64
}

func newPlain(t *Task, workers int) (Runner, error) {
	if s := &t.world.Scene; t.gazes == nil || t.camera != nil || len(s.SolidVoxels) != 1 || s.Len() != s.SolidVoxels[0].Len() {
		return nil, errors.New("the plain loop takes unrelated gazes through the scene of blocks")
	}
	return &plain{Task: t, workers: workers, cells: make([]int, t.Size), distances: make([]float64, t.Size)}, nil
}

func (p *plain) Run(ctx context.Context) (time.Duration, error) {
	rows, v := p.pieceRows(p.workers), &p.world.Scene.SolidVoxels[0]
	return timed(func() error {
		return share(ctx, p.workers, (p.Size+rows-1)/rows, func(piece int) {
			for i := piece * rows; i < min((piece+1)*rows, p.Size); i++ {
				p.cells[i], p.distances[i] = firstBlock(v, p.gazes.From.At(i), p.gazes.Dir.At(i))
			}
		})
	})
}

// firstBlock takes unit cells from the origin, and an eye among them. It returns -1 for no block.
func firstBlock(v *soa.SolidVoxels, from, dir soa.Vec) (cell int, distance float64) {
	lay := func(at, pace float64, cells, stride int) (left, step int, next, period float64) {
		if period = 1 / math.Abs(pace); math.Signbit(pace) {
			return int(at), -stride, (at - math.Floor(at)) * period, period
		}
		return cells - 1 - int(at), stride, (math.Floor(at) + 1 - at) * period, period
	}
	leftX, stepX, nextX, periodX := lay(from.X, dir.X, v.NX, 1)
	leftY, stepY, nextY, periodY := lay(from.Y, dir.Y, v.NY, v.NX)
	leftZ, stepZ, nextZ, periodZ := lay(from.Z, dir.Z, v.NZ, v.NX*v.NY)
	kinds := v.Kind
	for cell = (int(from.Z)*v.NY+int(from.Y))*v.NX + int(from.X); kinds[cell] == 0; {
		switch {
		case nextX <= nextY && nextX <= nextZ:
			cell, leftX, distance, nextX = cell+stepX, leftX-1, nextX, nextX+periodX
		case nextY <= nextZ:
			cell, leftY, distance, nextY = cell+stepY, leftY-1, nextY, nextY+periodY
		default:
			cell, leftZ, distance, nextZ = cell+stepZ, leftZ-1, nextZ, nextZ+periodZ
		}
		if leftX|leftY|leftZ < 0 {
			return -1, distance
		}
	}
	return cell, distance
}

func (p *plain) Outcome() Outcome {
	o := Outcome{Done: p.work(), Setting: "a byte a cell", Bytes: int64(p.world.Scene.Len()), stride: 1}
	for _, cell := range p.cells {
		o.answers = append(o.answers, p.answer(float64(max(-cell, 0)), cell))
	}
	return o
}

func (p *plain) Close() {}
