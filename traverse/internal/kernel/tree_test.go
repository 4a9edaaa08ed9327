//go:build (amd64 || arm64) && !purego

package kernel_test

import (
	"reflect"
	"testing"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/fixture"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
)

// The tree's kernels hand their state to each other, so they are compared in whole runs. Equal counts of
// work show that the twins also take the same way.

func TestTreeBuildingTwins(t *testing.T) {
	fixture.EachWorld(t, func(t *testing.T, scene *soa.Scene, box boundary.Box) {
		twin, portable := kernel.Both(t, func() any {
			tree := fixture.Tree(t, scene, box)
			return []any{tree.Nodes, tree.Packets, tree.Quadrics, tree.PlacingNodes}
		})
		if !reflect.DeepEqual(twin, portable) {
			t.Error("the trees differ")
		}
	})
}

func TestBatchTwins(t *testing.T) {
	type result struct {
		*trace.Ends
		trace.Work
	}
	batches := fixture.Batches()
	fixture.EachWorld(t, func(t *testing.T, scene *soa.Scene, box boundary.Box) {
		tree := fixture.Tree(t, scene, box)
		for name, batch := range batches {
			for _, goal := range []trace.Goal{trace.First, trace.Any, trace.Sky} {
				twin, portable := kernel.Both(t, func() (r result) {
					r.Ends, r.Work = fixture.Run(t, tree, *batch, goal)
					return r
				})
				if !reflect.DeepEqual(twin, portable) {
					t.Errorf("%s, goal %d: the ends or the work differ; the twin did %+v, and the portable %+v", name, goal, twin.Work, portable.Work)
				}
			}
		}
	})
}

func TestSingleTwins(t *testing.T) {
	batch := fixture.Batches()["unrelated"]
	fixture.EachWorld(t, func(t *testing.T, scene *soa.Scene, box boundary.Box) {
		single := trace.NewSingle(fixture.Tree(t, scene, box))
		for row := range batch.Dir.Len() {
			single.Gaze = trace.Gaze{
				From: frame.Vec(batch.From.At(row)), Dir: frame.Vec(batch.Dir.At(row)),
				Near: batch.Near[row], Range: batch.Range[row], Layers: batch.Layers[row],
			}
			twin, portable := kernel.Both(t, func() any {
				return [...]any{*single.Trace(trace.First), *single.Trace(trace.Any), single.TakeWork()}
			})
			if twin != portable {
				t.Fatalf("gaze %+v\n    twin %+v\nportable %+v", single.Gaze, twin, portable)
			}
		}
	})
}
