package bench_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// digests hashes every kind of result, on a scene of all shapes and on each kind of benchmark scene.
func digests(t *testing.T, workers int) (lines []string) {
	d := seeded(9)
	record := func(name string, result any) {
		lines = append(lines, fmt.Sprintf("%s: %x", name, sha256.Sum256(fmt.Append(nil, result))))
	}
	run := func(name string, scene *soa.Scene, box boundary.Box, lattice traverse.Map) {
		job := traverse.Job{Workers: workers}
		grid := build(t, scene, box, traverse.Options{Workers: workers, WallBudget: skyBudget})
		_, gazes := d.gazes(box, 3001)
		var firsts, anys traverse.Ends
		if err := grid.Cast(t.Context(), gazes, &firsts, job); err != nil {
			t.Fatal(err)
		}
		if err := grid.CastAny(t.Context(), gazes, &anys, job); err != nil {
			t.Fatal(err)
		}
		record(name+", Cast", firsts)
		record(name+", CastAny", anys)
		for way, light := range eyesOver(box, lattice).everyWay(t, grid, standardSkies(13), traverse.Watch{Job: job}) {
			record(name+", "+way, *light)
		}
	}
	box := d.sloped(d.box(walls{wrap, mirror, absorb}))
	mixed := d.scene(box, clutter{each: 300, radius: 0.5, margin: 0.1})
	run("mixed", mixed, box, traverse.Map{West: box.X.Min, North: box.Y.Max, Step: 0.2, Cols: 29, Rows: 27, Height: 1})
	for name, size := range []int{40_000, 20_000, 100, 10_000, 10_000} {
		world, err := scenes.New(scenes.Names()[name], size, 1)
		if err != nil {
			t.Fatal(err)
		}
		run(scenes.Names()[name], &world.Scene, world.Box, world.Map(30*30))
	}
	for _, name := range []string{"orchard", "blocks"} {
		world, err := scenes.New(name, map[string]int{"orchard": 6, "blocks": 1 << 19}[name], 1)
		if err != nil {
			t.Fatal(err)
		}
		run(name, &world.Scene, world.Box, world.Map(30*30))
	}
	recordViews(t, workers, record)
	return lines
}

func checkDigests(t *testing.T, setting, got string, want []string) {
	t.Helper()
	for _, line := range want {
		if !strings.Contains(got, line) {
			name, _, _ := strings.Cut(line, ":")
			t.Errorf("%s: other bits with %s", name, setting)
		}
	}
}

func TestSameBitsForAnyNumberOfWorkers(t *testing.T) {
	t.Parallel()
	want := digests(t, 1)
	for _, workers := range []int{2, 7} {
		checkDigests(t, fmt.Sprint(workers, " workers"), strings.Join(digests(t, workers), "\n"), want)
	}
}

// The kernel is chosen when a process starts, so the test runs itself again with the vector instructions off.
func TestSameBitsForAnyKernel(t *testing.T) {
	t.Parallel()
	const inChild = "GAZEGRID_PRINT_DIGESTS"
	if os.Getenv(inChild) != "" {
		fmt.Println("kernel:", traverse.Kernel(), digests(t, 1))
		return
	}
	if traverse.Kernel() == "portable" {
		t.Skip("there is no vector kernel to compare with")
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), inChild+"=1", race.PortableKernels())
	output, err := child.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "kernel: portable") {
		t.Fatalf("no run on the portable kernels: %v\n%s", err, output)
	}
	checkDigests(t, "the portable kernels", string(output), digests(t, 1))
}

func TestAGridServesManyGoroutinesAndKeepsNoReferenceToTheScene(t *testing.T) {
	d := seeded(10)
	box := d.box(walls{wrap, mirror, absorb})
	scene := d.scene(box, clutter{each: 30, radius: 1})
	grid := build(t, scene, box, traverse.Options{WallBudget: shortBudget})
	gazes, _ := d.gazes(box, 1000)
	var want []traverse.End
	for _, gaze := range gazes {
		want = append(want, grid.First(gaze))
	}
	for _, column := range [][]float64{
		scene.Triangles.A.X, scene.Triangles.Transmit, scene.Discs.Radius, scene.Ellipsoids.LAD,
		scene.Ellipsoids.Radii.Z, scene.Cones.BaseRadius, scene.Crowns.North,
	} {
		clear(column)
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for i, gaze := range gazes {
				if got := grid.First(gaze); got != want[i] {
					t.Errorf("gaze %+v ended %+v, and before %+v", gaze, got, want[i])
					return
				}
			}
		})
	}
	group.Wait()
}
