package report

import (
	"context"
	"fmt"

	"github.com/gazegrid/gazegrid/bench/internal/race"
	"github.com/gazegrid/gazegrid/bench/internal/tick"
)

// agents has a column for each crowd. The targets are for the first.
func (r *report) agents(ctx context.Context) (string, error) {
	const must, goal, fewest = 3, 8, 100
	headings, pairs := []string{"Way"}, []string{"Pairs, the same for all"}
	var results []*tick.Result
	for _, h := range []tick.Heat{
		{Shape: tick.Even, Agents: 100_000, Runs: 3 * r.Runs},
		{Shape: tick.Even, Agents: million, Runs: r.Runs},
		{Shape: tick.Tight, Agents: 20_000, Runs: r.Runs},
	} {
		h.Agents, h.Seed, h.Workers, h.Peers = max(h.Agents/r.Shrink, fewest), seed, r.threads, tick.PeerCommands(r.Root, r.Python)
		result, err := h.Run(ctx, r.log)
		if err != nil {
			return "", err
		}
		results = append(results, result)
		headings, pairs = append(headings, fmt.Sprintf("%s, %s", count(h.Agents), h.Shape), "Ratio"), append(pairs, count(int(result.Pairs)), "")
	}

	t := newTable(headings...)
	for way, name := range results[0].Names {
		cells := []string{name}
		for _, result := range results {
			cells = append(cells, result.Time(way), result.Lead(way).Format(race.Times))
		}
		t.add(cells...)
	}
	t.add(pairs...)

	verdicts := newTable("In the first crowd, against", "Ratio", "Target", "Goal")
	for _, way := range []int{tick.PlainCells, tick.BranchFreeCells} {
		lead := results[0].Lead(way).Median
		verdicts.add(results[0].Names[way], race.Times(lead), verdict(lead, must), verdict(lead, goal))
	}
	conditions := r.describe(fmt.Sprintf("%d runs of the first crowd, and %d of the others", 3*r.Runs, r.Runs))
	return t.String() + "\n" + verdicts.String() + "\n" + conditions, nil
}
