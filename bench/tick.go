package bench

import (
	"context"
	"io"
	"runtime"

	"github.com/gazegrid/gazegrid/bench/internal/tick"
)

// Crowding is a seeded crowd, and who races to find who sees whom in it.
type Crowding struct {
	Shape  string // even or tight
	Agents int
	Seed   uint64
	Runs   int

	// Python, if set, is an interpreter that has SciPy. Then SciPy and tidwall/rtree race too, from
	// the repository at Root.
	Python, Root string
}

// Tick races the engine against two cell lists and prints a table. It fails if the answers differ.
func Tick(ctx context.Context, out io.Writer, c Crowding) error {
	heat := tick.Heat{Shape: tick.Shape(c.Shape), Agents: c.Agents, Seed: c.Seed, Runs: c.Runs, Workers: runtime.GOMAXPROCS(0)}
	if c.Python != "" {
		heat.Peers = tick.PeerCommands(c.Root, c.Python)
	}
	_, err := heat.Run(ctx, out)
	return err
}
