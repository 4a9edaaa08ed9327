package lidar

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

// Voxels are what some scans show.
type Voxels struct {
	// VoxelBlock has the density of leaves that face all ways. It is zero where no pulse came.
	soa.VoxelBlock

	// Pulses is how many entered each voxel. The parts of a pulse count as fractions.
	Pulses []float64

	// Terrain has a cell for each column of voxels, at the mean height of its ground returns. Gaps are
	// filled from their rims. It is nil if no return is of the ground.
	Terrain *soa.HeightField

	// Outside counts the returns from leaves that are in no voxel.
	Outside int64
}

// Voxels returns what has been counted so far. The only error is the context's.
func (c *Counter) Voxels(ctx context.Context) (*Voxels, error) {
	const chunk = 1 << 8 // columns
	canopy := &Voxels{Pulses: make([]float64, c.voxels()), Terrain: c.terrain(), Outside: c.outside}
	canopy.VoxelBlock = soa.VoxelBlock{
		Low: soa.Vec{X: c.low[0], Y: c.low[1], Z: c.low[2]}, Cell: soa.Vec{X: c.cell[0], Y: c.cell[1], Z: c.cell[2]},
		NX: c.counts[0], NY: c.counts[1], NZ: c.counts[2], LAD: make([]float64, c.voxels()),
	}
	columns, height := len(c.ground), c.uprightChord(1)
	return canopy, c.group.Run(ctx, len(c.accumulators), pool.Chunks(columns, chunk), func(_, task int) {
		for column, end := pool.Chunk(columns, chunk, task); column < end; column++ {
			upright := uint64(0)
			for layer := range c.counts[2] {
				p, more := c.sumOf(column*c.counts[2] + layer)
				upright += more
				p.merge(alike(upright, height))
				voxel := layer*columns + column
				canopy.Pulses[voxel], canopy.LAD[voxel] = float64(p.weight)/wholePulse, c.density(&p)
			}
		}
	})
}

func (c *Counter) sumOf(voxel int) (p paths, upright uint64) {
	for i := range c.accumulators {
		t := &c.accumulators[i]
		if t.paths != nil {
			p.merge(t.paths[voxel])
		}
		if t.upright != nil {
			upright += t.upright[voxel]
		}
	}
	return p, upright
}

// density inverts Beer and Lambert's law for chords that have a gamma distribution of the mean and variance
// that were seen. Half a return more gets through, which takes out most of the bias of the logarithm, and
// keeps a voxel that stopped all finite.
func (l *lattice) density(p *paths) float64 {
	const shadow = 0.5 // of leaves that face all ways
	if p.stopped == 0 || p.chords == 0 {
		return 0
	}
	weight := float64(p.weight)
	stopped, each := p.stops()
	depth := -math.Log1p(-stopped / (weight + each/2))
	chord := float64(p.chords) / weight
	if spread := float64(p.squares)*(1<<chordBits)/weight/(chord*chord) - 1; spread > 1e-9 {
		depth = math.Expm1(spread*depth) / spread
	}
	return depth / (shadow * chord * l.unit)
}
