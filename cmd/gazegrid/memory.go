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

	"github.com/gazegrid/gazegrid/soa"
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

// checkRoomToMap refuses rasters that the sweeps' copies would not fit beside. Each copy is one allocation,
// which may be too large for [watchMemory] to see coming.
func checkRoomToMap(fields []soa.HeightField, limit int64) error {
	const columns, terrain, canopy = 9.3, 21, 16.5 // bytes a cell at the peak, without heights in float64
	need := 0.0
	for _, f := range fields {
		if need += 8*float64(len(f.Top)+len(f.CrownTop)+len(f.CrownBase)) + canopy*float64(len(f.CrownTop)); f.Smooth {
			need += terrain * float64(f.Len())
		} else if f.HasTop() {
			need += columns * float64(f.Len())
		}
	}
	if need > float64(limit) {
		return outOfMemory(limit)
	}
	return nil
}

func outOfMemory(limit int64) error {
	const megabyte = 1e6
	return fmt.Errorf("the job needs more than the %.0f MB of memory that there are; cut the scene, or map a part of it with --extent and --reach",
		float64(limit)/megabyte)
}

// watchMemory returns an error when the process is about to pass a limit, and nil when the context ends. Go
// cannot recover from a refusal by the system, so the job must end before that.
func watchMemory(ctx context.Context, limit int64) error {
	const interval, large, percent = 10 * time.Millisecond, 256e6, 4
	if limit/10*8 < debug.SetMemoryLimit(-1) {
		defer debug.SetMemoryLimit(debug.SetMemoryLimit(limit / 10 * 8))
	}
	// A large heap is mostly columns of numbers, which cost the collector nothing, so garbage need not pile up.
	tighten := sync.OnceFunc(func() { debug.SetGCPercent(percent) })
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
			return outOfMemory(limit)
		case used > large && os.Getenv("GOGC") == "":
			tighten()
		}
	}
}
