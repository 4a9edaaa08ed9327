// Package soak sends seeded gazes at closed meshes, by every way that the engine answers, and counts
// those that get through.
//
// Every other mesh passes half the light, so that an edge which is counted twice shows as well. The sweeps
// of rasters get closed walls and even slabs, whose answers are known too.
package soak

import (
	"context"
	"fmt"

	"github.com/gazegrid/gazegrid/traverse"
)

// Score counts the gazes of one way.
type Score struct {
	Way     string
	Gazes   int64
	Leaks   int64  // they passed more light than the mesh lets through
	Doubles int64  // they passed less
	Fault   string // describes the first of either

	work traverse.Counts
}

// Swept returns how many of the gazes a sweep answered without a walk.
func (y *Score) Swept() int64 { return y.work.Gazes - y.work.Walked }

func (y *Score) check(t *trial, gaze traverse.Gaze, passed, want float64) {
	y.checkWithin(0, t, gaze, passed, want)
}

// checkWithin allows the optical depth an error.
func (y *Score) checkWithin(allowed float64, t *trial, gaze traverse.Gaze, passed, want float64) {
	rounding := 1e-5 + allowed // of a sweep's optical depth
	switch y.Gazes++; {
	case !(passed <= want*(1+rounding)):
		y.Leaks++
	case passed < want*(1-rounding):
		y.Doubles++
	default:
		return
	}
	if y.Fault == "" {
		y.Fault = fmt.Sprintf("%s: the gaze %+v passed %g, not %g, at %v", y.Way, gaze, passed, want, t)
	}
}

var ways = []struct {
	name  string
	run   func(context.Context, *trial, *Score) error
	toSky bool
	swept bool
}{
	{name: "Cast", run: inBatches(1, castFirst, (*trial).unrelatedGazes)},
	{name: "CastAny", run: inBatches(1, castAny, (*trial).unrelatedGazes)},
	{name: "Cast, parallel runs", run: inBatches(1, castFirst, (*trial).parallelRuns)},
	{name: "CastAny, parallel runs", run: inBatches(1, castAny, (*trial).parallelRuns)},
	{name: "CastFrom", run: inBatches(128, castFrom, (*trial).fans)},
	{name: "First, Any and Walk", run: singly},
	{name: "SkyWatch", run: fromPoints, toSky: true, swept: true},
	{name: "SkyWatch, few eyes", run: fromFewEyes, toSky: true},
	{name: "SkyMap", run: fromMaps(traverse.SweepOnly), toSky: true, swept: true},
	{name: "SkyMap, walked", run: fromMaps(traverse.WalkOnly), toSky: true},
	{name: "Sweeps of columns", run: inCourtyards(false), toSky: true, swept: true},
	{name: "Sweeps of terrain", run: inCourtyards(true), toSky: true, swept: true},
	{name: "Sweeps of voxels", run: underVoxels, toSky: true, swept: true},
}

// Run tries mesh after mesh until it has sent at least so many gazes. It returns a score for each
// way, and the number of meshes. Holes, unless zero, leaves out one triangle in so many.
func Run(ctx context.Context, gazes int64, seed uint64, holes int) (scores []Score, meshes int, err error) {
	for _, way := range ways {
		scores = append(scores, Score{Way: way.name})
	}
	for ; Total(scores).Gazes < gazes; meshes++ {
		t, err := newTrial(ctx, seed, meshes, holes)
		for i, way := range ways {
			if err == nil && (!way.toSky || t.walls[2] == absorb) {
				err = way.run(ctx, t, &scores[i])
			}
		}
		if err != nil {
			return nil, 0, err
		}
	}
	return scores, meshes, nil
}

// Total adds scores up.
func Total(scores []Score) Score {
	sum := Score{Way: "all"}
	for _, y := range scores {
		sum.Gazes, sum.Leaks, sum.Doubles = sum.Gazes+y.Gazes, sum.Leaks+y.Leaks, sum.Doubles+y.Doubles
		sum.work.Gazes, sum.work.Walked = sum.work.Gazes+y.work.Gazes, sum.work.Walked+y.work.Walked
		if sum.Fault == "" {
			sum.Fault = y.Fault
		}
	}
	return sum
}
