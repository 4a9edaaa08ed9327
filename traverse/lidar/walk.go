package lidar

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
)

// A lattice is the place and the cells of a block. Each upright column is in one piece, since most pulses are steep.
type lattice struct {
	low, cell       [3]float64
	perCell         [3]float64 // the inverse of cell
	counts, strides [3]int
	sizes           [3]float64 // the counts again
	unit            float64    // the length of a chord of 1
	perLength       float64    // turns a length into a distance along a pulse
}

func newLattice(b *soa.VoxelBlock) lattice {
	unit := length(b.Cell.X, b.Cell.Y, b.Cell.Z) / (1 << chordBits)
	return lattice{
		low: [3]float64{b.Low.X, b.Low.Y, b.Low.Z}, cell: [3]float64{b.Cell.X, b.Cell.Y, b.Cell.Z},
		perCell: [3]float64{1 / b.Cell.X, 1 / b.Cell.Y, 1 / b.Cell.Z},
		counts:  [3]int{b.NX, b.NY, b.NZ}, strides: [3]int{b.NZ, b.NX * b.NZ, 1},
		sizes: [3]float64{float64(b.NX), float64(b.NY), float64(b.NZ)},
		unit:  unit, perLength: (1 << fineBits) / unit,
	}
}

func length(x, y, z float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z)) }

func (l *lattice) voxels() int { return l.strides[1] * l.counts[1] }

func (l *lattice) high(axis int) float64 {
	return l.low[axis] + float64(l.cell[axis]*l.sizes[axis])
}

// inCells measures a coordinate from the block's low corner.
func (l *lattice) inCells(axis int, at float64) float64 {
	return float64((at - l.low[axis]) * l.perCell[axis])
}

func (l *lattice) column(x, y float64) (index int, within bool) {
	i, j := l.inCells(0, x), l.inCells(1, y)
	if !(i >= 0 && i < l.sizes[0] && j >= 0 && j < l.sizes[1]) {
		return 0, false
	}
	return int(j)*l.counts[0] + int(i), true
}

// drop counts a pulse from straight above, in constant time. A return on a face is in the voxel over it.
func (l *lattice) drop(t *accumulator, at *[3]float64, weight uint64, stopped bool) {
	column, within := l.column(at[0], at[1])
	z := l.inCells(2, at[2])
	if !within || !finite(z) || z >= l.sizes[2] {
		return
	}
	foot, whole := column*l.counts[2], 0 // the latter is the lowest layer that it crosses whole
	if z >= 0 {
		whole = int(z) + 1
		last, share := &t.paths[foot+whole-1], float64(whole)-z
		if stopped {
			share = 1
			last.stop(weight)
		}
		last.add(weight, l.uprightChord(share))
	}
	if whole < l.counts[2] {
		t.upright[foot+whole] += weight
	}
}

// uprightChord returns that through a share of a voxel's height.
func (l *lattice) uprightChord(share float64) uint64 { return uint64(share * l.cell[2] / l.unit) }

// Distances along a pulse have more bits than chords, so that a million steps do not drift.
const (
	fineBits      = 16
	never         = 1 << 61
	shortestChord = 1 << fineBits // a shorter one is rounding
)

// walk counts a pulse by an integer DDA. It goes from the return back to the scanner, so the return is in the right
// voxel however far away the scanner is. One on a face is in the voxel that the pulse came through. If a leaf
// stopped the pulse, its chord there is what it would have been without the leaf.
func (l *lattice) walk(sums []paths, at, from *[3]float64, weight uint64, stopped bool) {
	dx, dy, dz := from[0]-at[0], from[1]-at[1], from[2]-at[2]
	whole := length(dx, dy, dz) * l.perLength
	if !(whole > 0 && whole <= math.MaxFloat64) {
		return
	}
	var start, way [3]float64 // in cells
	start[0], start[1], start[2] = l.inCells(0, at[0]), l.inCells(1, at[1]), l.inCells(2, at[2])
	way[0], way[1], way[2] = float64(dx*l.perCell[0]), float64(dy*l.perCell[1]), float64(dz*l.perCell[2])
	end := whole
	if !(start[0] > 0 && start[1] > 0 && start[2] > 0 && start[0] < l.sizes[0] && start[1] < l.sizes[1] && start[2] < l.sizes[2]) {
		near, enters := l.clip(&start, &way)
		if !enters {
			return
		}
		end, stopped = (1-near)*whole, stopped && near == 0
	}
	var s steps
	s.end, s.beyond = fixed(end), never
	for a := range 3 {
		s.begin(l, a, start[a], way[a], whole)
	}
	now := int64(0)
	if stopped {
		sums[s.voxel].stop(weight)
		now = -max(s.beyond, shortestChord) // so that the pulse counts where its return does
	}
	s.run(sums, now, weight)
}

// clip moves a start to where its way enters the block, and returns the share of the way that lies before.
func (l *lattice) clip(start, way *[3]float64) (near float64, enters bool) {
	far := 1.0
	for a := range 3 {
		count := l.sizes[a]
		if way[a] == 0 {
			if !(start[a] >= 0 && start[a] < count) {
				return 0, false
			}
			continue
		}
		enter, leave := -start[a]/way[a], (count-start[a])/way[a]
		near, far = max(near, min(enter, leave)), min(far, max(enter, leave))
	}
	for a := range 3 {
		start[a] = min(max(start[a]+float64(near*way[a]), 0), l.sizes[a])
	}
	return near, near < far
}

// fixed takes a distance that is not negative.
func fixed(distance float64) int64 {
	if distance < never {
		return int64(distance)
	}
	return never
}

// steps is the state of a DDA. By axis it has the distance to the next face, that between faces, and the step of the index.
type steps struct {
	next, across [3]int64
	stride       [3]int
	voxel        int
	end          int64 // the distance to the scanner, or to the edge of the block
	beyond       int64 // from the start to the face behind it
}

// begin takes an axis's start and way in cells, and the distance that the whole way is.
func (s *steps) begin(l *lattice, a int, start, way, whole float64) {
	index, last := int(start), l.counts[a]-1
	ahead, faces, stride := float64(index+1)-start, last-index, l.strides[a]
	if way < 0 {
		if float64(index) == start {
			index = max(index-1, 0)
		}
		way, ahead, faces, stride = -way, start-float64(index), index, -stride
	} else if index > last {
		index, ahead, faces = last, 0, 0
	}
	s.voxel += index * l.strides[a]
	across := whole / way
	if !(across > 0 && across <= math.MaxFloat64) {
		s.next[a] = 2 * never
		return
	}
	next, between := fixed(ahead*across), fixed(across)
	s.next[a], s.across[a], s.stride[a] = next, between, stride
	s.beyond = min(s.beyond, fixed((1-ahead)*across))
	if float64(faces)*across < never { // so rounding cannot lead out of the block
		s.end = min(s.end, next+int64(faces)*between)
	}
}

// run leaves out a voxel of which the pulse touches only an edge or a corner.
func (s *steps) run(sums []paths, now int64, weight uint64) {
	x, y, z, voxel, end := s.next[0], s.next[1], s.next[2], s.voxel, s.end
	for {
		here := &sums[voxel]
		var face int64
		switch {
		case x < y && x < z:
			face, x, voxel = x, x+s.across[0], voxel+s.stride[0]
		case y < z:
			face, y, voxel = y, y+s.across[1], voxel+s.stride[1]
		default:
			face, z, voxel = z, z+s.across[2], voxel+s.stride[2]
		}
		if face >= end {
			here.add(weight, uint64(end-now)>>fineBits)
			return
		} else if face-now >= shortestChord {
			here.add(weight, uint64(face-now)>>fineBits)
		}
		now = face
	}
}
