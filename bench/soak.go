package bench

import (
	"context"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/gazegrid/gazegrid/bench/internal/soak"
)

// Soaking says how many gazes to send at closed meshes.
type Soaking struct {
	Gazes int64 // at least
	Seed  uint64
	Holes int // unless zero, one triangle in so many is left out, so that gazes must leak
}

// Soak prints how many gazes leak, by each way that the engine answers. It fails if any does, or
// meets one surface twice.
func Soak(ctx context.Context, out io.Writer, s Soaking) error {
	if s.Gazes < 1 || s.Holes < 0 {
		return fmt.Errorf("there cannot be %d gazes and a hole for every %d triangles", s.Gazes, s.Holes)
	}
	scores, meshes, err := soak.Run(ctx, s.Gazes, s.Seed, s.Holes)
	if err != nil {
		return err
	}
	total, table := soak.Total(scores), tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\n%d meshes, seed %d\nway\tgazes\tswept\tleaks\tmet twice\n", meshes, s.Seed)
	for _, y := range append(scores, total) {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\n", y.Way, y.Gazes, y.Swept(), y.Leaks, y.Doubles)
	}
	if err := table.Flush(); err != nil || total.Fault == "" {
		return err
	}
	return fmt.Errorf("%d gazes leaked and %d met a surface twice; %s", total.Leaks, total.Doubles, total.Fault)
}
