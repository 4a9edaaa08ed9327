package race

import (
	"context"
	"runtime"
	"time"
)

// Duel is a race of two ways to do work that is not a [Task].
type Duel struct {
	Ours, Theirs Standing // their rates are of the whole work
}

// call is work as a [Runner].
type call func() error

func (c call) Run(context.Context) (time.Duration, error) { return timed(c) }
func (call) Outcome() Outcome                             { return Outcome{} }
func (call) Close()                                       {}

// duel lets two ways take turns on one thread.
func duel(ctx context.Context, runs int, ours, theirs call) (*Duel, error) {
	d := new(Duel)
	for range runs {
		for i, standing := range []*Standing{&d.Ours, &d.Theirs} {
			runtime.GC()
			took, err := meanTime(ctx, []call{ours, theirs}[i])
			if err != nil {
				return nil, err
			}
			standing.Rates = append(standing.Rates, 1/took.Seconds())
		}
	}
	return d, ctx.Err()
}
