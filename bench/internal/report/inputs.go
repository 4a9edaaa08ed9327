package report

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/bench/internal/soak"
)

func (r *report) watertight(ctx context.Context) (string, error) {
	scores, meshes, err := soak.Run(ctx, int64(100*million/r.Shrink), seed, 0)
	if err != nil {
		return "", err
	}
	t := newTable("Way", "Gazes", "Answered by a sweep", "Leaked", "Met a surface twice")
	for _, y := range append(scores, soak.Total(scores)) {
		t.add(y.Way, fmt.Sprint(y.Gazes), fmt.Sprint(y.Swept()), fmt.Sprint(y.Leaks), fmt.Sprint(y.Doubles))
	}
	return fmt.Sprintf("%s\nThat is over %d meshes.\n", t, meshes), nil
}

func (r *report) reading(ctx context.Context) (string, error) {
	pairs, err := r.tenfold(ctx, "./soa/load", "BenchmarkRead")
	t := newTable("File", "Objects", "MB/s", "At ten times the size: MB/s", "Time", "Memory")
	for _, p := range pairs {
		t.add(p.name, count(p.size), fmt.Sprintf("%.0f", p.usual["MB/s"]), fmt.Sprintf("%.0f", p.large["MB/s"]), p.growth("ns/op"), p.growth("B/op"))
	}
	return t.String(), err
}

func (r *report) awkward(ctx context.Context) (string, error) {
	pairs, err := r.tenfold(ctx, "./bench", "BenchmarkAwkward")
	t := newTable("Scene", "Objects", "Build", "At ten times the size: build", "Its memory", "Unrelated gazes", "Map")
	for _, p := range pairs {
		t.add(p.name, count(p.size), fmt.Sprintf("%.3g ms", p.usual["build-ms"]),
			p.growth("build-ms"), p.growth("build-MB"), p.growth("cast-ms"), p.growth("map-ms"))
	}
	return t.String() + "\n" + r.describe(fmt.Sprintf("medians of %d runs", r.Runs)), err
}

// pair is a Go benchmark at its usual size and at ten times that: the median of each unit.
type pair struct {
	name         string
	size         int
	usual, large map[string]float64
}

func (p pair) growth(unit string) string { return race.Times(p.large[unit] / p.usual[unit]) }

// tenfold runs Go benchmarks that are named kind/size, and come in such pairs.
func (r *report) tenfold(ctx context.Context, pkg, benchmark string) (pairs []pair, err error) {
	var out strings.Builder
	run := exec.CommandContext(ctx, "go", "test", "-run=^$", "-bench=^"+benchmark+"$", "-benchtime=300ms", "-cpu=1", "-count="+strconv.Itoa(r.Runs), pkg)
	run.Dir, run.Stdout, run.Stderr = r.Root, io.MultiWriter(&out, r.log), r.log
	if err := run.Run(); err != nil {
		return nil, err
	}
	var results [][]string
	for line := range strings.Lines(out.String()) {
		if strings.HasPrefix(line, benchmark+"/") {
			results = append(results, strings.Fields(line))
		}
	}
	for runs := range slices.Chunk(results, 2*r.Runs) {
		names := strings.Split(strings.NewReplacer("scene=", "", "objects=", "", "_", " ").Replace(runs[0][0]), "/")
		size, err := strconv.Atoi(names[len(names)-1])
		if err != nil || len(runs) < 2*r.Runs {
			return nil, fmt.Errorf("%s is not one of a pair of sizes", runs[0][0])
		}
		pairs = append(pairs, pair{names[1], size, medians(runs[:r.Runs]), medians(runs[r.Runs:])})
	}
	return pairs, nil
}

// medians takes lines of a name, a count, and then values with their units.
func medians(runs [][]string) map[string]float64 {
	values, medians := map[string][]float64{}, map[string]float64{}
	for _, fields := range runs {
		for i := 2; i+1 < len(fields); i += 2 {
			value, _ := strconv.ParseFloat(fields[i], 64)
			values[fields[i+1]] = append(values[fields[i+1]], value)
		}
	}
	for unit, all := range values {
		medians[unit] = race.SpreadOf(all).Median
	}
	return medians
}
