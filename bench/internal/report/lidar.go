package report

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/naive"
	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
	"github.com/gazegrid/gazegrid/traverse/lidar"
)

// lidar races scans to voxels against a plain loop on one thread. Both times run from empty sums to densities.
func (r *report) lidar(ctx context.Context) (string, error) {
	t := newTable("Scan", "Plain loop, pulses a second", "One worker", "Target", "Two workers", "Target", "Leaf area differs")
	for _, scan := range scenes.Scans(max(4*million/r.Shrink, 100), seed) {
		var rates []float64
		var leads [2][]float64
		differ := 0.0
		for range r.Runs {
			start := time.Now()
			plain := naive.NewPulseCount(scan.Block)
			plain.Add(&scan.Returns)
			want, _ := plain.Canopy()
			theirs := time.Since(start).Seconds()
			rates = append(rates, float64(scan.Len())/theirs)
			for i := range leads {
				start = time.Now()
				canopy, err := voxelize(ctx, scan, 1+i)
				if err != nil {
					return "", err
				}
				leads[i] = append(leads[i], theirs/time.Since(start).Seconds())
				differ = max(differ, shareApart(canopy.LAD, want))
			}
		}
		if !(differ < 1e-4) {
			return "", fmt.Errorf("%s: the densities differ from the plain loop's by %.2g of their sum", scan.Name, differ)
		}
		one, two := race.SpreadOf(leads[0]), race.SpreadOf(leads[1])
		t.add(scan.Name, race.Short(race.SpreadOf(rates).Median), one.Format(race.Times), verdict(one.Median, 1),
			two.Format(race.Times), verdict(two.Median, 1.8), fmt.Sprintf("%.0e", differ))
	}
	fmt.Fprint(r.log, t)
	return t.String() + "\n" + r.describe(fmt.Sprintf("runs of each race: %d", r.Runs)), nil
}

func voxelize(ctx context.Context, scan *scenes.Scan, workers int) (*lidar.Voxels, error) {
	counter, err := lidar.NewCounter(scan.Block, workers)
	if err == nil {
		err = counter.Add(ctx, &scan.Returns)
	}
	if err != nil {
		return nil, err
	}
	return counter.Voxels(ctx)
}

func shareApart(got, want []float64) float64 {
	apart := 0.0
	for i := range got {
		apart += math.Abs(got[i] - want[i])
	}
	return apart / total(want)
}
