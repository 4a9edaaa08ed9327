package race

import (
	"context"
	"sync"
	"sync/atomic"
)

// share does pieces 0 to n-1, each on whichever worker is free first. The caller is one of the workers.
func share(ctx context.Context, workers, n int, do func(piece int)) error {
	var taken atomic.Int64
	work := func() {
		for ctx.Err() == nil {
			piece := int(taken.Add(1)) - 1
			if piece >= n {
				return
			}
			do(piece)
		}
	}
	var group sync.WaitGroup
	for range min(workers, n) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
	return ctx.Err()
}
