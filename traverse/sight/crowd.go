package sight

import (
	"cmp"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// An extent is a box along the axes.
type extent struct{ low, high [3]float64 }

// A crowd is the agents of one tick, checked, and copied to float32, once compacted, in a frame of
// their own: its origin is in their midst, and its scale keeps every square far from overflow and underflow.
type crowd struct {
	walls
	agents    Agents // with At folded into the box
	opts      Options
	extra     float64 // is added to every range
	detail    kernel.Detail
	folded    soa.Vecs // storage for At, when some agent is outside the box
	compacted compacted

	origin [3]float64
	scale  float64
	bounds extent  // of the agents; this and what follows are in the frame
	widest float64 // the largest radius
	usual  float64 // the median reach, plus widest

	// horizon caps each viewer's reach. Without repeating walls, nobody is further away.
	horizon float64
	viewers []kernel.Viewer
	sees    []uint32
}

// frameBits is the size of the world in the frame, as a power of two.
const frameBits = 30

func (c *crowd) local(axis int, at float64) float64 { return float64((at - c.origin[axis]) * c.scale) }

func (c *crowd) reach(row int) float64 {
	return columns.AtOr(c.agents.Range, row, c.opts.Range) + c.extra
}

func (c *crowd) angle(row int) float64 {
	return columns.AtOr(c.agents.Angle, row, cmp.Or(c.opts.Angle, allRound))
}

func (c *crowd) coordinates() [3][]float64 {
	return [...][]float64{c.agents.At.X, c.agents.At.Y, c.agents.At.Z}
}

// survey checks the places and the radii of one or more agents, and chooses the frame.
func (c *crowd) survey() error {
	world, err := c.measure()
	if err == nil && !c.holds(&world) {
		if err = c.foldIn(); err == nil {
			world, err = c.measure()
		}
	}
	if err != nil {
		return err
	}
	c.widest = 0
	for row, radius := range c.agents.Radius {
		if !(radius >= 0 && radius <= farthest) {
			return rowError(row, "Radius is %g; it must be from 0 to %g", radius, farthest)
		}
		c.widest = max(c.widest, radius)
	}
	c.compact(&world)
	c.chooseFrame(&world)

	c.detail = kernel.Flat
	if len(c.agents.At.Z) > 0 {
		c.detail = kernel.Solid
	}
	if c.widest > 0 || len(c.agents.Layers)+len(c.agents.Sees) > 0 {
		c.detail = kernel.Full
		columns.Resize(&c.sees, c.agents.Len())
	}
	columns.Resize(&c.viewers, c.agents.Len())
	return nil
}

func (c *crowd) measure() (world extent, err error) {
	for a, column := range c.coordinates() {
		if len(column) == 0 {
			continue
		}
		low, high := column[0], column[0]
		for row, at := range column {
			if at >= low && at <= high && row > 0 {
				continue
			}
			if !(math.Abs(at) <= farthest) {
				return world, rowError(row, "At.%c is %g; it must be within ±%g", "XYZ"[a], at, farthest)
			}
			low, high = min(low, at), max(high, at)
		}
		world.low[a], world.high[a] = low, high
	}
	return world, nil
}

// holds reports whether all in an extent is sure to need no folding.
func (w *walls) holds(e *extent) bool {
	for a, axis := range w.axes {
		tilted := a == 2 && w.sloped()
		if w.tilings[a].Repeats && (tilted || e.low[a] < axis.Min || e.high[a] > axis.Max) {
			return false
		}
	}
	return true
}

func (c *crowd) foldIn() error {
	at, folded := &c.agents.At, &c.folded
	columns.Resize(&folded.X, len(at.X))
	columns.Resize(&folded.Y, len(at.Y))
	columns.Resize(&folded.Z, len(at.Z))
	for row := range at.X {
		p, ok := c.fold(vectorAt(at, row))
		if !ok {
			return rowError(row, "At is %v, which is behind a mirror", p.Triple())
		}
		if folded.X[row], folded.Y[row] = p.X, p.Y; len(folded.Z) > 0 {
			folded.Z[row] = p.Z
		}
	}
	*at = *folded
	return nil
}

func (c *crowd) chooseFrame(world *extent) {
	var spans [3]float64
	for a, column := range c.compacted.at {
		c.origin[a] = c.median(func(row int) float64 { return columns.At(column, row) })
		switch axis := c.compacted.axes[a]; {
		case !c.tilings[a].Repeats:
			spans[a] = world.high[a] - world.low[a]
		case c.tilings[a].Mirrors:
			spans[a] = axis.Length()
		default:
			spans[a] = max(axis.Length(), world.high[a]-world.low[a]) / 2
		}
	}
	diagonal := frame.V(spans[0], spans[1], spans[2]).Len()
	_, exponent := math.Frexp(max(diagonal, c.widest, 1/farthest))
	c.scale = math.Ldexp(1, frameBits-exponent)
	for a := range spans {
		c.bounds.low[a], c.bounds.high[a] = c.local(a, world.low[a]), c.local(a, world.high[a])
	}
	c.widest *= c.scale
	c.horizon = float64(float32(1.01 * diagonal * c.scale))
	c.usual = min(c.median(c.reach)*c.scale, c.horizon) + c.widest
}

// median is that of an evenly spaced sample of the rows.
func (c *crowd) median(value func(row int) float64) float64 {
	var room [63]float64
	n := c.agents.Len()
	sample := room[:min(n, len(room))]
	for i := range sample {
		sample[i] = value(i * (n / len(sample)))
	}
	slices.Sort(sample)
	return sample[len(sample)/2]
}
