package race

import (
	"context"
	"sync"
	"sync/atomic"
)

// share does pieces 0 to n-1, each on whichever worker is free first.
func share(ctx context.Context, workers, n int, do func(piece int)) error {
	var taken atomic.Int64
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for ctx.Err() == nil {
				piece := int(taken.Add(1)) - 1
				if piece >= n {
					return
				}
				do(piece)
			}
		})
	}
	group.Wait()
	return ctx.Err()
}
