package sight

import (
	"errors"
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Agents is a crowd as columns, a row per agent. Only At.X and At.Y must be filled. Values in a
// column are taken literally: there, zero never stands for a default.
type Agents struct {
	// At is where each agent is. With At.Z empty the world is flat: agents are at height 0, and the
	// box's Z walls and slope do not apply.
	At soa.Vecs

	// Facing is the axis of each cone, of any length but zero. Facing.Z may be empty. It is not
	// read for an agent that looks all round.
	Facing soa.Vecs

	Range  []float64 // how far each sees, +Inf for no limit; if empty, [Options.Range]
	Angle  []float64 // the full opening of each cone, 0 to 360 degrees; if empty, [Options.Angle]
	Radius []float64 // the size of each body; if empty, they are points

	// A sees B only if Sees[A] and Layers[B] share a bit. An empty column has all bits set.
	// Zero in both takes a row out of play, as for a free slot.
	Layers, Sees []uint32

	// Owner is that of the placings which are each agent's body in [Options.Obstacles], or zero. The line
	// between two agents passes through their own bodies, and through no others.
	Owner []uint32
}

// Options describe the world and the results wanted. A range must be given, here or per agent.
type Options struct {
	// Box holds the walls. An axis left at zero has none, so the zero Box is open space.
	// Agents beyond periodic walls are folded in. Absorptive walls hide nobody, and agents beyond
	// them take part as usual. An agent behind a mirror, by more than [traverse.Tolerance] of the
	// distance between the mirrors, is an error.
	Box boundary.Box

	Range float64 // for agents without a Range column; +Inf is no limit
	Angle float64 // for agents without an Angle column, in degrees; zero is 360

	// Obstacles, if set, hides an image when an opaque object is on the line to it. The grid's box
	// gives the walls, so Box must be the same or zero. A line is clear both ways or neither.
	//
	// A range that laps the box is searched until everyone is found but those that are enclosed: from
	// whom none of 1,024 gazes towards distant copies of the box gets two of its diagonals away.
	Obstacles *traverse.Grid

	// ObstacleLayers are the layers of Obstacles that hide. Zero is all.
	ObstacleLayers uint32

	// LeastTransmittance, from 0 to 1, lets smoke, glass and leaves among Obstacles hide: an image is hidden
	// if its line passes less than this share of light.
	LeastTransmittance float64

	// Offsets and Distances ask for those columns of [Views].
	Offsets, Distances bool

	// MaxPairs, if positive, bounds memory: a search that finds more stops with [ErrTooManyPairs].
	MaxPairs int

	// Workers is the number of goroutines. Zero is GOMAXPROCS. It never changes a result.
	Workers int
}

// Len returns the number of agents.
func (a *Agents) Len() int { return len(a.At.X) }

const (
	allRound   = 360
	mostAgents = math.MaxInt32 / 4
	farthest   = 1e150 // squares of larger numbers could overflow
)

func (a *Agents) checkColumns() error {
	n, faced := a.Len(), len(a.Facing.X)+len(a.Facing.Y)+len(a.Facing.Z) > 0
	if n > mostAgents {
		return fmt.Errorf("agents: there are %d, and the most is %d", n, mostAgents)
	}
	for _, column := range [...]struct {
		name   string
		rows   int
		needed bool
	}{
		{"At.Y", len(a.At.Y), true}, {"At.Z", len(a.At.Z), false},
		{"Facing.X", len(a.Facing.X), faced}, {"Facing.Y", len(a.Facing.Y), faced}, {"Facing.Z", len(a.Facing.Z), false},
		{"Range", len(a.Range), false}, {"Angle", len(a.Angle), false}, {"Radius", len(a.Radius), false},
		{"Layers", len(a.Layers), false}, {"Sees", len(a.Sees), false}, {"Owner", len(a.Owner), false},
	} {
		if column.rows != n && (column.needed || column.rows != 0) {
			return rowError(min(column.rows, n), "%s has %d rows, but At.X has %d", column.name, column.rows, n)
		}
	}
	return nil
}

func (o *Options) check(agents *Agents) error {
	switch {
	case o.Workers < 0:
		return fmt.Errorf("options: Workers is %d; it must not be negative", o.Workers)
	case !(o.Range >= 0):
		return fmt.Errorf("options: Range is %g; it must be positive", o.Range)
	case o.Range == 0 && len(agents.Range) < agents.Len():
		return errors.New("options: there is no range; set Range, or give the agents a Range column")
	case !(o.Angle >= 0 && o.Angle <= allRound):
		return fmt.Errorf("options: Angle is %g; it must be from 0 to 360 degrees", o.Angle)
	case !(o.LeastTransmittance >= 0 && o.LeastTransmittance <= 1):
		return fmt.Errorf("options: LeastTransmittance is %g; it must be from 0 to 1", o.LeastTransmittance)
	case o.Obstacles != nil && o.Box != boundary.Box{} && o.Box != o.Obstacles.Box():
		return errors.New("options: Box differs from the box of Obstacles; leave it at zero")
	}
	return nil
}

func rowError(row int, format string, values ...any) error {
	return fmt.Errorf("agents: row %d: %s", row, fmt.Sprintf(format, values...))
}

func vectorAt(v *soa.Vecs, row int) frame.Vec {
	return frame.V(columns.At(v.X, row), columns.At(v.Y, row), columns.At(v.Z, row))
}
