package pool_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/gazegrid/gazegrid/traverse/internal/pool"
)

func TestEachTaskRunsOnceOnAWorkerOfItsOwn(t *testing.T) {
	const workers = 5
	var group pool.Group
	for _, tasks := range []int{0, 1, 3, 1000} {
		runs := make([]int, tasks)
		var busy [workers]atomic.Bool
		err := group.Run(t.Context(), workers, tasks, func(worker, task int) {
			if busy[worker].Swap(true) {
				t.Errorf("two goroutines are worker %d", worker)
			}
			runs[task]++
			busy[worker].Store(false)
		})
		if err != nil || slices.ContainsFunc(runs, func(n int) bool { return n != 1 }) {
			t.Errorf("%d tasks ran %v times; the error is %v", tasks, runs, err)
		}
	}
}

func TestNoTaskStartsOnceTheContextHasEnded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	last := 0
	err := pool.Phase(ctx, "test", 1, 100, func(_, task int) {
		if last = task; task == 7 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || last != 7 {
		t.Errorf("the last task was %d, and the error %v", last, err)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "task 9" {
			t.Errorf("recovered %v", cause)
		}
	}()
	_ = pool.Phase(t.Context(), "test", 4, 100, func(_, task int) {
		if task == 9 {
			panic("task 9")
		}
	})
}
