package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse/sight"
)

// Agents are a table of them, with the options that it was read for.
type Agents struct {
	sight.Agents
	owners []string
	least  float64
}

// ReadAgents reads a table of agents from the job's source.
func (j *Job) ReadAgents(ctx context.Context, path string, o option.Sight) (*Agents, error) {
	defer Stopwatch(&j.Stats.ReadSeconds)()
	opts := load.AgentOptions{Angle: o.Angle, Source: j.Source}
	if o.Range != nil {
		opts.Range = *o.Range
	}
	a, err := load.ReadAgents(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	j.warnAll(a.Warnings)
	return &Agents{sight.Agents{At: a.At, Facing: a.Facing, Range: a.Range, Angle: a.Angle, Radius: a.Radius}, a.Owner, o.LeastTransmittance}, nil
}

// Places returns where the agents are, with a flat crowd at height 0.
func Places(agents *Agents) soa.Vecs {
	at := agents.At
	if at.Z == nil {
		at.Z = make([]float64, agents.Len())
	}
	return at
}

// See answers with viewer, seen and distance, sorted. The name is what errors call the agents.
func (j *Job) See(ctx context.Context, w *World, name string, agents *Agents, sink Sink) (err error) {
	const leastPairs, pairsPerAgent = 1 << 22, 64 // so that a usual crowd takes one search
	places := Places(agents)
	opts := sight.Options{
		Box: w.over(places), Distances: true, Workers: j.Stats.Workers, LeastTransmittance: agents.least,
		MaxPairs: int(min(max(leastPairs, pairsPerAgent*int64(agents.Len())), math.MaxInt32)),
	}
	if w.Scene.Len() > 0 {
		if opts.Obstacles, err = j.gridIn(ctx, w, w.around(places)); err != nil {
			return err
		}
		opts.Box = opts.Obstacles.Box()
		outside := int64(0)
		for row := range places.Len() {
			if w.beyondGivenWall(places.At(row)) {
				outside++
			}
		}
		j.warnOf(outside, "agent", "outside the box, where obstacles are cut off and hide nobody")
		j.checks(w, opts.Obstacles).Starts("agents", places)
	}
	agents.Owner = j.owners(w, "owner", agents.owners)
	return j.findInTurns(ctx, name, &agents.Agents, opts, sink)
}

// findInTurns lists the views of all agents or, where those are too many, of one run of viewers
// after another. The limit must leave room for one agent to see all the others.
func (j *Job) findInTurns(ctx context.Context, name string, agents *sight.Agents, opts sight.Options, sink Sink) error {
	crowd, n := *agents, agents.Len()
	j.Stats.Agents, j.Stats.Pairs = n, new(int)
	var views sight.Views
	for first, viewers := 0, n; first < n; {
		if viewers = min(viewers, n-first); viewers < n {
			crowd.Sees = make([]uint32, n)
			copy(crowd.Sees[first:], slices.Repeat([]uint32{1}, viewers))
		}
		stop := Stopwatch(&j.Stats.TraceSeconds)
		err := new(sight.Finder).Find(ctx, &crowd, &views, opts) // a kept one would keep room for every run
		if stop(); errors.Is(err, sight.ErrTooManyPairs) && viewers > 1 {
			viewers = max(viewers/4, 1)
			continue
		} else if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := listViews(&views, sink); err != nil {
			return err
		}
		*j.Stats.Pairs += len(views.Seen)
		if first += viewers; len(views.Seen) < opts.MaxPairs/4 {
			viewers *= 2
		}
		j.Progress(float64(first) / float64(n))
	}
	return nil
}

// listViews lists the pairs by viewer, and then by who is seen.
func listViews(views *sight.Views, sink Sink) error {
	type pair struct{ viewer, entry int }
	var run []pair
	columns := []Column{
		{Name: "viewer", Int: func(row int) int { return run[row].viewer }},
		{Name: "seen", Int: func(row int) int { return int(views.Seen[run[row].entry]) }},
		{Name: "distance", Digits: Length, Number: func(row int) float64 { return views.Distance[run[row].entry] }},
	}
	for viewer, end := range views.Starts[1:] {
		first := len(run)
		for entry := views.Starts[viewer]; entry < end; entry++ {
			run = append(run, pair{viewer, entry})
		}
		slices.SortFunc(run[first:], func(a, b pair) int { return cmp.Compare(views.Seen[a.entry], views.Seen[b.entry]) })
		if len(run) >= runLength {
			if err := sink(Rows{Columns: columns, Len: len(run), Total: Unknown}); err != nil {
				return err
			}
			run = run[:0]
		}
	}
	return sink(Rows{Columns: columns, Len: len(run), Total: Unknown})
}
