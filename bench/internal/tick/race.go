package tick

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"text/tabwriter"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/traverse/sight"
)

// Answer sums up a tick's pairs in a way that does not depend on their order within a row.
type Answer struct{ Pairs, Digest uint64 }

// answerOf is also written in each peer that is a program of its own.
func answerOf(views *sight.Views) (a Answer) {
	for viewer := range len(views.Starts) - 1 {
		for _, seen := range views.Of(viewer) {
			mixed := (uint64(viewer)<<32 | uint64(seen)) * 0x9e3779b97f4a7c15
			a.Pairs, a.Digest = a.Pairs+1, a.Digest+mixed*(mixed>>32)
		}
	}
	return a
}

// Entrant is one way to do a tick.
type Entrant struct {
	Name string
	Tick func(context.Context) (time.Duration, Answer, error)
}

// Entrant times a search, after one tick that sizes its buffers.
func (s Search) Entrant(name string) Entrant {
	warm := false
	return Entrant{name, func(ctx context.Context) (time.Duration, Answer, error) {
		if !warm {
			if _, err := s(ctx); err != nil {
				return 0, Answer{}, err
			}
			warm = true
		}
		// A short tick is repeated, so that every entrant is timed over much the same stretch.
		const shortest = 100 * time.Millisecond
		start := time.Now()
		for ticks := time.Duration(1); ; ticks++ {
			views, err := s(ctx)
			if took := time.Since(start); err != nil || took >= shortest {
				return took / ticks, answerOf(views), err
			}
		}
	}}
}

// Result is one race.
type Result struct {
	Answer
	Names     []string
	Standings []race.Standing // their rates are ticks a second
}

// Race lets the entrants take turns. It fails unless all give the same pairs in every run.
func Race(ctx context.Context, entrants []Entrant, runs int) (*Result, error) {
	if runs < 1 {
		return nil, fmt.Errorf("a race needs at least one run, not %d", runs)
	}
	r := &Result{Standings: make([]race.Standing, len(entrants))}
	for run := range runs {
		for i, e := range entrants {
			runtime.GC()
			took, answer, err := e.Tick(ctx)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", e.Name, err)
			}
			if run == 0 {
				if r.Names = append(r.Names, e.Name); i == 0 {
					r.Answer = answer
				}
			}
			if answer != r.Answer {
				return nil, fmt.Errorf("%s finds %+v, but %s finds %+v", e.Name, answer, r.Names[0], r.Answer)
			}
			r.Standings[i].Rates = append(r.Standings[i].Rates, 1/took.Seconds())
		}
	}
	return r, nil
}

// Time returns an entrant's median tick, in milliseconds.
func (r *Result) Time(entrant int) string {
	ms := 1000 / r.Standings[entrant].Rate().Median
	if ms >= 100 {
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.3g ms", ms)
}

// Lead returns how many times as fast as another the first entrant was.
func (r *Result) Lead(over int) race.Spread { return r.Standings[0].Over(&r.Standings[over]) }

// Print writes the result as a table for a terminal.
func (r *Result) Print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "  way\ttick\t%s's lead\n", r.Names[0])
	for i, name := range r.Names {
		fmt.Fprintf(table, "  %s\t%s\t%s\n", name, r.Time(i), r.Lead(i).Format(race.Times))
	}
	fmt.Fprintf(table, "  all find the same %d pairs\n", r.Pairs)
	return table.Flush()
}
