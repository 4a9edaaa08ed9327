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

// duel lets two ways take turns on one thread.
func duel(ctx context.Context, runs int, ours, theirs func() error) (*Duel, error) {
	d := new(Duel)
	for range runs {
		for i, standing := range []*Standing{&d.Ours, &d.Theirs} {
			runtime.GC()
			work := []func() error{ours, theirs}[i]
			took, err := meanTime(ctx, func(context.Context) (time.Duration, error) { return timed(work) })
			if err != nil {
				return nil, err
			}
			standing.Rates = append(standing.Rates, 1/took.Seconds())
		}
	}
	return d, ctx.Err()
}
