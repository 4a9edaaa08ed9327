package naive

import (
	"math"

	"github.com/gazegrid/gazegrid/soa"
)

// PulseCount is package lidar as a textbook has it: the loop of Amanatides and Woo, in floats, from the scanner on.
type PulseCount struct {
	block   soa.VoxelBlock
	voxels  []struct{ entered, stopped, chords, squares float64 }
	returns []int32 // from leaves
}

// NewPulseCount takes the place and the cells of a block.
func NewPulseCount(block soa.VoxelBlock) *PulseCount {
	return &PulseCount{block, make([]struct{ entered, stopped, chords, squares float64 }, block.Len()), make([]int32, block.Len())}
}

// Add takes returns that have a From.
func (c *PulseCount) Add(r *soa.Returns) {
	for row := range r.Len() {
		weight := 1.0
		if len(r.NumberOfReturns) > 0 {
			weight /= float64(max(r.NumberOfReturns[row], 1))
		}
		c.walk([3]float64{r.From.X[row], r.From.Y[row], r.From.Z[row]}, [3]float64{r.At.X[row], r.At.Y[row], r.At.Z[row]}, weight, r.KindOf(row) == soa.LeafReturn)
	}
}

func (c *PulseCount) walk(from, to [3]float64, weight float64, stopped bool) {
	b := &c.block
	low, cell, counts := [3]float64{b.Low.X, b.Low.Y, b.Low.Z}, [3]float64{b.Cell.X, b.Cell.Y, b.Cell.Z}, [3]int{b.NX, b.NY, b.NZ}
	dir := [3]float64{to[0] - from[0], to[1] - from[1], to[2] - from[2]}
	end := math.Sqrt(dir[0]*dir[0] + dir[1]*dir[1] + dir[2]*dir[2])
	now, leave := 0.0, end
	var inverse, tMax, tDelta [3]float64
	for a := range 3 {
		dir[a] /= end
		inverse[a] = 1 / dir[a]
		t0, t1 := (low[a]-from[a])*inverse[a], (low[a]+cell[a]*float64(counts[a])-from[a])*inverse[a]
		now, leave = max(now, min(t0, t1)), min(leave, max(t0, t1))
	}
	if !(now < leave) {
		return
	}
	var index, step, left [3]int
	for a := range 3 {
		index[a] = min(max(int((from[a]+dir[a]*now-low[a])/cell[a]), 0), counts[a]-1)
		face := index[a] + 1
		if step[a], left[a] = 1, counts[a]-face; inverse[a] < 0 {
			step[a], left[a], face = -1, index[a], index[a]
		}
		tMax[a], tDelta[a] = (low[a]+float64(face)*cell[a]-from[a])*inverse[a], cell[a]*math.Abs(inverse[a])
	}
	voxel, x, y, z := (index[2]*b.NY+index[1])*b.NX+index[0], tMax[0], tMax[1], tMax[2]
	stepX, stepY, stepZ := step[0], step[1]*b.NX, step[2]*b.NX*b.NY
	touch := 6e-8 * (cell[0] + cell[1] + cell[2]) / 2 // a shorter chord is through an edge
	for more := true; more; {
		here, v := voxel, &c.voxels[voxel]
		var face float64
		switch {
		case x < y && x < z:
			face, x, voxel, more, left[0] = x, x+tDelta[0], voxel+stepX, left[0] > 0, left[0]-1
		case y < z:
			face, y, voxel, more, left[1] = y, y+tDelta[1], voxel+stepY, left[1] > 0, left[1]-1
		default:
			face, z, voxel, more, left[2] = z, z+tDelta[2], voxel+stepZ, left[2] > 0, left[2]-1
		}
		if face >= end {
			if more = false; stopped {
				v.stopped += weight
				c.returns[here]++
			} else {
				face = end
			}
		}
		if chord := face - now; chord > touch || !more {
			v.entered += weight
			v.chords += weight * chord
			v.squares += weight * chord * chord
		}
		now = face
	}
}

// Canopy returns each voxel's leaf density, and the pulses that entered it.
func (c *PulseCount) Canopy() (lad, pulses []float64) {
	lad, pulses = make([]float64, len(c.voxels)), make([]float64, len(c.voxels))
	for i, v := range c.voxels {
		if pulses[i] = v.entered; v.stopped == 0 {
			continue
		}
		half := v.stopped / float64(c.returns[i]) / 2
		gap, mean := (v.entered-v.stopped+half)/(v.entered+half), v.chords/v.entered
		if variance := v.squares/v.entered - mean*mean; variance > 1e-9*mean*mean {
			lad[i] = 2 * mean / variance * (math.Pow(gap, -variance/(mean*mean)) - 1)
		} else {
			lad[i] = -2 * math.Log(gap) / mean
		}
	}
	return lad, pulses
}
