package report

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
	"github.com/gazegrid/gazegrid/bench/internal/soak"
)

var (
	arena      = raceSpec{Scene: "arena", Objects: 2000}
	orchard    = raceSpec{Scene: "orchard", Objects: 400}
	plantation = raceSpec{Scene: "plantation", Objects: 2000}
	blockWorld = raceSpec{Scene: "blocks", Objects: 512 * 512 * 128}
)

// worlds races placings, blocks and the frustum, each against its own peer.
func (r *report) worlds(ctx context.Context) (string, error) {
	const gazes = million / 4
	t := newTable("Workload", "Peer", "gazegrid", "The peer", "Ratio", "Target", "Differ")
	add := func(name, peerName string, ours, theirs *race.Standing, work int64, target float64) {
		lead := ours.Over(theirs)
		t.add(name, peerName, timeFor(work, ours), timeFor(work, theirs), lead.Format(race.Times), verdict(lead.Median, target), differing(theirs))
	}
	for _, f := range []struct {
		specs  []raceSpec
		peer   race.Tracer
		target float64
	}{
		{racesOf([]raceSpec{arena}, 0, race.Move), race.Embree, 2},
		{racesOf([]raceSpec{arena, orchard, plantation}, gazes, race.AnyHit, race.FirstHit), race.Embree, 0.8},
		{racesOf([]raceSpec{arena, orchard}, gazes, race.OneFirst), race.Embree, 0},
		{racesOf([]raceSpec{orchard}, 500*500, race.Map), race.WrittenOut, 0.67},
		{racesOf([]raceSpec{blockWorld}, gazes, race.OneFirst), race.Plain, 0.7},
		{racesOf([]raceSpec{blockWorld}, gazes, race.FirstHit), race.Plain, 2},
	} {
		for _, h := range f.specs {
			result, err := r.race(ctx, h, race.Engine, f.peer)
			if err != nil {
				return "", err
			}
			peerName := map[race.Tracer]string{race.Embree: "Embree's instances", race.WrittenOut: "The scene written out", race.Plain: "A plain loop"}[f.peer]
			add(h.String(), peerName, &result.Standings[0], &result.Standings[1], result.Standings[0].Done, f.target)
		}
	}

	world, err := scenes.New(blockWorld.Scene, r.shrunk(blockWorld).Objects, seed)
	if err != nil {
		return "", err
	}
	d, err := race.Edits(ctx, world, r.Runs)
	if err != nil {
		return "", err
	}
	add("An edit, blocks", "A rebuild", &d.Ours, &d.Theirs, 1, 1000)
	for i, loop := range []string{"A plain loop", "One without branches"} {
		if d, err = race.Frustum(ctx, million/r.Shrink, r.Runs, i == 0); err != nil {
			return "", err
		}
		add("A million spheres against a frustum", loop, &d.Ours, &d.Theirs, 1, []float64{3, 0}[i])
	}

	text := t.String() + "\n"
	for _, line := range []func(context.Context) (string, error){r.steadyMoves, r.copiesMemory, r.ricochets} {
		fact, err := line(ctx)
		if err != nil {
			return "", err
		}
		text += "- " + fact + "\n"
	}
	fmt.Fprintf(r.log, "\n%s", text)
	return text + "\n" + r.describe(fmt.Sprintf("Embree %s; runs of each race: %d", embree.Version(), r.Runs)), nil
}

func timeFor(work int64, s *race.Standing) string {
	took := time.Duration(float64(work) / s.Rate().Median * float64(time.Second))
	unit := time.Duration(1)
	for took/unit >= 1000 {
		unit *= 10
	}
	return took.Round(unit).String()
}

func (r *report) steadyMoves(ctx context.Context) (string, error) {
	world, err := scenes.New(arena.Scene, r.shrunk(arena).Objects, seed)
	if err != nil {
		return "", err
	}
	task, err := race.NewTask(world, race.Move, 0, 0)
	if err != nil {
		return "", err
	}
	mover, err := task.Prepare(ctx, race.Entrant{Tracer: race.Engine, Workers: r.threads})
	if err != nil {
		return "", err
	}
	defer mover.Close()
	const ticks = 100
	var after [2]runtime.MemStats
	for i := range after {
		for range ticks {
			if _, err := mover.Run(ctx); err != nil {
				return "", err
			}
		}
		runtime.ReadMemStats(&after[i])
	}
	return fmt.Sprintf("Allocations in %d steady ticks of the arena: %d.", ticks, after[1].Mallocs-after[0].Mallocs), nil
}

func (r *report) copiesMemory(ctx context.Context) (string, error) {
	h := racesOf([]raceSpec{plantation}, 256*256, race.Map)[0]
	h.Directions = 4
	result, err := r.inChild(ctx, h)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("A process that plants %d copies of 50,000 leaves and maps the light under them peaks at %s, for a target of 500 MB. The grid is %s of that.",
		r.shrunk(h).Objects, bytesOf(result.PeakBytes), bytesOf(result.Standings[0].Bytes)), nil
}

func (r *report) ricochets(ctx context.Context) (string, error) {
	sides := []float64{100, 1000, 8000, 40_000}
	each, escaped := 10*million/len(sides)/r.Shrink, 0
	for _, room := range soak.Rooms {
		for _, side := range sides {
			n, err := soak.Ricochets(ctx, room, side, each, seed)
			if err != nil {
				return "", err
			}
			escaped += n
		}
	}
	return fmt.Sprintf("Of %s ricochets in each of %d kinds of closed room, in boxes of 100 m to 40 km, %d escaped.",
		count(each*len(sides)), len(soak.Rooms), escaped), nil
}
