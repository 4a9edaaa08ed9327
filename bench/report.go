package bench

import (
	"context"
	"io"

	"github.com/gazegrid/gazegrid/bench/internal/report"
)

// Reporting says where a report goes and how long it takes.
type Reporting struct {
	Root    string   // holds BENCHMARKS.md and docs/img
	Child   []string // a command that calls [ReportChild]
	Runs    int      // of each race
	Shrink  int      // divides all sizes; 1 gives the published ones
	Parts   []string // gazes, anygaze, cliffs, worlds, agents or inputs; none means all
	Python  string   // an interpreter that has SciPy, for the agents
	Surface string   // a raster for the cliffs, in place of the seeded city; or empty
}

// Report runs the published races of some parts, and rewrites their tables and plots in
// BENCHMARKS.md. The parts gazes, anygaze and worlds need the build tag "embree".
func Report(ctx context.Context, log io.Writer, r Reporting) error {
	return report.Write(ctx, log, report.Settings(r))
}

// ReportChild runs a race that [Report] needs a fresh process for.
func ReportChild(ctx context.Context, in io.Reader, out, log io.Writer) error {
	return report.Serve(ctx, in, out, log)
}
