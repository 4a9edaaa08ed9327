package tick

import (
	"context"
	"fmt"
	"io"

	"github.com/gazegrid/gazegrid/traverse/sight"
)

// The first entrants of a [Heat]. Peers follow, and then the engine with other options.
const (
	Engine = iota
	PlainCells
	BranchFreeCells
)

// Heat is a race of the engine on one worker against both cell lists and any peers.
type Heat struct {
	Shape   Shape
	Agents  int
	Seed    uint64
	Runs    int
	Workers int        // if more than one, the engine also runs on so many
	Peers   [][]string // commands
}

// Run prints the result too.
func (h Heat) Run(ctx context.Context, log io.Writer) (*Result, error) {
	c, err := NewCrowd(h.Shape, h.Agents, h.Seed)
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(log, "%s crowd of %d agents on a torus %.0f across\n", h.Shape, h.Agents, c.Side)
	entrants := []Entrant{
		Engine:          c.Engine(sight.Options{Workers: 1}).Entrant("gazegrid"),
		PlainCells:      c.CellList(false).Entrant("cell list"),
		BranchFreeCells: c.CellList(true).Entrant("cell list without branches"),
	}
	for _, command := range h.Peers {
		peer, err := c.Start(ctx, command, log)
		if err != nil {
			return nil, err
		}
		defer peer.Close()
		entrants = append(entrants, peer.Entrant)
	}
	entrants = append(entrants, c.Engine(sight.Options{Workers: 1, Distances: true}).Entrant("gazegrid, with distances"))
	entrants = append(entrants, c.Engine(sight.Options{Workers: 1, Offsets: true}).Entrant("gazegrid, with offsets"))
	if h.Workers > 1 {
		entrants = append(entrants, c.Engine(sight.Options{Workers: h.Workers}).Entrant(fmt.Sprintf("gazegrid, %d workers", h.Workers)))
	}
	result, err := Race(ctx, entrants, h.Runs)
	if err != nil {
		return nil, err
	}
	return result, result.Print(log)
}
