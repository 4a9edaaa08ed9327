package bench_test

import (
	"fmt"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/tick"
	"github.com/gazegrid/gazegrid/traverse/sight"
)

// BenchmarkTick finds who sees whom among 100,000 agents. The engine has as many workers as -cpu says.
func BenchmarkTick(b *testing.B) {
	for _, shape := range []tick.Shape{tick.Even, tick.Tight} {
		agents, err := tick.NewCrowd(shape, 100_000, 1)
		if err != nil {
			b.Fatal(err)
		}
		for _, way := range []struct {
			name   string
			search tick.Search
		}{
			{"engine", agents.Engine(sight.Options{})},
			{"distances", agents.Engine(sight.Options{Distances: true})},
			{"cells", agents.CellList(false)},
			{"branchless", agents.CellList(true)},
		} {
			b.Run(fmt.Sprintf("crowd=%s/way=%s", shape, way.name), func(b *testing.B) {
				run := func() {
					if _, err := way.search(b.Context()); err != nil {
						b.Fatal(err)
					}
				}
				run() // sizes the buffers that a steady tick reuses
				b.ReportAllocs()
				for b.Loop() {
					run()
				}
			})
		}
	}
}
