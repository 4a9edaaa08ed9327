// Package lidar turns laser scans into leaf density. Each pulse is walked through a block of voxels, and
// each voxel's density follows from the share of its pulses that got through. docs/lidar.md has the method.
package lidar

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

// Counter sums the pulses of any number of scans. Its memory follows the voxels alone, and its
// answer does not depend on the workers. It serves one goroutine at a time.
type Counter struct {
	lattice
	accumulators []accumulator // one a worker
	ground       []mean        // by column
	group        pool.Group
	outside      int64
}

// The limits of a [Counter].
const (
	mostVoxels, mostSide = 1 << 28, 1 << 20

	// mostAccumulated bounds the voxels of all workers together, to about 5 GB. Past it fewer workers are used.
	mostAccumulated = 1 << 27
)

// NewCounter takes the place and the cells of a block, of up to 2²⁸ voxels and 2²⁰ a side. Zero workers is GOMAXPROCS.
func NewCounter(block soa.VoxelBlock, workers int) (*Counter, error) {
	c := &Counter{lattice: newLattice(&block)}
	for axis, count := range c.counts {
		if side := c.cell[axis]; count < 1 || !(side > 0) || !finite(c.low[axis]+float64(side*float64(count))+c.unit) {
			return nil, fmt.Errorf("the block has %d voxels of %g along %c, from %g; it needs one or more, of a positive and finite size", count, side, "xyz"[axis], c.low[axis])
		}
	}
	if float64(block.NX)*float64(block.NY)*float64(block.NZ) > mostVoxels || slices.Max(c.counts[:]) > mostSide {
		return nil, fmt.Errorf("%d by %d by %d voxels are too many; the most is %d, and %d a side", block.NX, block.NY, block.NZ, mostVoxels, mostSide)
	}
	c.accumulators = make([]accumulator, max(min(pool.Size(workers), mostAccumulated/block.Len()), 1))
	c.ground = make([]mean, block.NX*block.NY)
	return c, nil
}

// Add walks the pulses of some returns, which may lie anywhere. Those with a coordinate that is not finite
// are left out. If the context ends, some have been counted.
func (c *Counter) Add(ctx context.Context, r *soa.Returns) error {
	const chunk = 1 << 10
	if err := check(r); err != nil {
		return err
	}
	return c.group.Run(ctx, len(c.accumulators), 1+pool.Chunks(r.Len(), chunk), func(worker, task int) {
		if task == 0 { // on one worker, so that the sums have one order
			c.addPlaces(r)
			return
		}
		first, end := pool.Chunk(r.Len(), chunk, task-1)
		c.addPulses(&c.accumulators[worker], r, first, end)
	})
}

func check(r *soa.Returns) error {
	n := r.Len()
	for _, length := range []int{len(r.Kind), len(r.NumberOfReturns), len(r.From.X)} {
		if length != 0 && length != n {
			return fmt.Errorf("returns: a column has %d rows, and At has %d", length, n)
		}
	}
	if len(r.At.Y) != n || len(r.At.Z) != n || len(r.From.Y) != len(r.From.X) || len(r.From.Z) != len(r.From.X) {
		return errors.New("returns: At and From each need as many of y and z as of x")
	}
	return nil
}

func (c *Counter) addPulses(t *accumulator, r *soa.Returns, first, end int) {
	upright := r.From.Len() == 0
	t.reserve(c.voxels(), upright)
	var at, from [3]float64
	for row := first; row < end; row++ {
		weight, stopped := uint64(wholePulse), r.KindOf(row) == soa.LeafReturn
		if len(r.NumberOfReturns) > 0 {
			weight = weights[r.NumberOfReturns[row]]
		}
		if at[0], at[1], at[2] = r.At.X[row], r.At.Y[row], r.At.Z[row]; upright {
			c.drop(t, &at, weight, stopped)
		} else {
			from[0], from[1], from[2] = r.From.X[row], r.From.Y[row], r.From.Z[row]
			c.walk(t.paths, &at, &from, weight, stopped)
		}
	}
}

// addPlaces notes the heights of the ground, and the returns that are in no voxel.
func (c *Counter) addPlaces(r *soa.Returns) {
	for row := range r.Len() {
		column, within := c.column(r.At.X[row], r.At.Y[row])
		switch z, kind := r.At.Z[row], r.KindOf(row); {
		case kind == soa.GroundReturn && within && finite(z):
			c.ground[column].add(z)
		case kind == soa.LeafReturn && !(within && z >= c.low[2] && z <= c.high(2)):
			c.outside++
		}
	}
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
