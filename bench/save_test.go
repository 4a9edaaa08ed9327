package bench_test

import (
	"io"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gazegrid/gazegrid/bench"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
	"github.com/gazegrid/gazegrid/soa/load"
)

func TestSavedFilesReadBackToTheSameBits(t *testing.T) {
	for _, name := range scenes.Names() {
		t.Run(name, func(t *testing.T) {
			must := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			dir := t.TempDir()
			world, err := scenes.New(name, 200, 5)
			must(err)
			err = bench.Save(io.Discard, bench.Load{Scene: name, Objects: 200, Eyes: 30, Seed: 5}, dir)
			if world.Scene.Placings.Len()+len(world.Scene.SolidVoxels) > 0 {
				if err == nil {
					t.Error("saved without its placings or blocks")
				}
				return
			}
			must(err)
			saved, err := filepath.Glob(filepath.Join(dir, "scene.*"))
			must(err)
			scene, err := load.ReadScene(t.Context(), saved, load.Options{})
			must(err)
			eyes, err := load.ReadEyes(t.Context(), filepath.Join(dir, "eyes.csv"), load.Source{})
			must(err)
			gazes, err := load.ReadGazes(t.Context(), filepath.Join(dir, "gazes.csv"), load.Source{})
			must(err)
			want := []any{world.Scene, world.Eyes(30).At, world.Gazes(30).From, world.Gazes(30).Dir}
			if diff := cmp.Diff(want, []any{scene.Scene, eyes.At, gazes.From, gazes.Dir}, cmpopts.EquateEmpty()); diff != "" {
				t.Error(diff)
			}
		})
	}
}
