package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// memoryLimit returns the bytes that the machine, a container and ulimit allow.
var memoryLimit = sync.OnceValue(func() int64 {
	limit := uint64(math.MaxInt64)
	for _, source := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup, addressSpace} {
		if bytes, err := source(); err == nil {
			limit = min(limit, bytes)
		}
	}
	return int64(limit)
})

// watchMemory returns an error when the process is about to pass a limit, and nil when the context ends. Go
// cannot recover from a refusal by the system, so the job must end before that.
func watchMemory(ctx context.Context, limit int64) error {
	const interval, megabyte, large, slack = 10 * time.Millisecond, 1e6, 256e6, 4
	if limit/10*8 < debug.SetMemoryLimit(-1) {
		defer debug.SetMemoryLimit(debug.SetMemoryLimit(limit / 10 * 8))
	}
	// A large heap is mostly columns of numbers, which cost the collector nothing, so garbage need not pile up.
	tighten := sync.OnceFunc(func() { debug.SetGCPercent(slack) })
	held := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for ticks := time.Tick(interval); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
		}
		metrics.Read(held)
		switch used := float64(held[0].Value.Uint64() - held[1].Value.Uint64()); {
		case used > 0.95*float64(limit):
			return fmt.Errorf("the job needs more than the %.0f MB of memory that there are; cut the scene, or map a part of it with --extent and --reach",
				float64(limit)/megabyte)
		case used > large && os.Getenv("GOGC") == "":
			tighten()
		}
	}
}
