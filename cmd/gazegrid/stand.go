package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
	"github.com/gazegrid/gazegrid/soa/load"
)

// The built-in stand, in metres.
const (
	standSide    = 100
	standStep    = 0.5
	standPicture = "gazegrid-stand.png"
)

// runStand runs the sky command on the built-in stand, filling in the flags that were left out.
func (c *skyCommand) runStand(ctx context.Context, con console) error {
	if c.World.Box == nil {
		c.World.Box = option.Numbers{0, 0, standSide, standSide}
	}
	if c.World.Walls == nil {
		c.World.Walls = option.Walls{boundary.Wrap, boundary.Wrap}
	}
	if c.Eyes == "" && c.Map.Step == nil {
		c.Map.Step = new(standStep)
	}
	showOff := c.Eyes == "" && c.Job.Output == nil
	if showOff {
		c.Job.Output = []string{standPicture}
	}
	c.Scenes = []string{"the built-in stand"}
	stand := growStand()
	t, err := c.run(ctx, con, map[string]load.Table{c.Scenes[0]: standTable(stand)})
	if err != nil || !showOff || c.Job.Quiet {
		return err
	}
	fmt.Fprintf(con.out, "\nA built-in hectare of %d firs and beeches with two gaps; walls %v and %v.\n",
		len(stand), c.World.Walls[0], c.World.Walls[1])
	fmt.Fprintf(con.out, "Light at %s, where 1 is the open sky:\n\n  %-10s %7s %7s %7s\n", study.Counted(t.eyes, "eye"), "", "lowest", "mean", "highest")
	for _, s := range t.skies {
		fmt.Fprintf(con.out, "  %-10s %7.3f %7.3f %7.3f\n", s.name, s.lowest, s.mean(), s.highest)
	}
	_, err = fmt.Fprintf(con.out, "\nThe map is in %s. For your own trees:\n\n"+
		"  gazegrid sky trees.csv --box 0,0,100,100 --walls p,p --map 1 -o light.csv -o light.png\n", standPicture)
	return err
}

// circle is a crown or a gap, seen from above.
type circle struct{ x, y, radius float64 }

// distance is between centres, by the shortest way across the periodic sides.
func (c circle) distance(other circle) float64 {
	return math.Hypot(math.Remainder(c.x-other.x, standSide), math.Remainder(c.y-other.y, standSide))
}

// growStand scatters crowns, large ones first, that overlap only a little. One gap lies across a
// side, so that the map shows it coming in again opposite.
func growStand() (crowns []circle) {
	const tries, largest, smallest, spacing = 900, 5.0, 2.0, 0.7
	gaps := []circle{{38, 60, 15}, {94, 22, 11}}
	random := rand.New(rand.NewPCG(1, 2))
	for try := range tries {
		c := circle{standSide * random.Float64(), standSide * random.Float64(), largest - (largest-smallest)*math.Sqrt(float64(try)/tries)}
		inGap := slices.ContainsFunc(gaps, func(gap circle) bool { return c.distance(gap) < gap.radius })
		crowded := slices.ContainsFunc(crowns, func(other circle) bool { return c.distance(other) < spacing*(c.radius+other.radius) })
		if !inGap && !crowded {
			crowns = append(crowns, c)
		}
	}
	return crowns
}

// standTable gives each crown a tree in proportion. Every third is a beech.
func standTable(crowns []circle) load.Table {
	table := load.Table{{Name: "crown_type"}, {Name: "crown_lad"}, {Name: "x"}, {Name: "y"}, {Name: "crown_radius"}, {Name: "h_m"}, {Name: "hbase_m"}, {Name: "dbh_cm"}}
	for i, c := range crowns {
		kind, density, height, bare := "P", 0.8, 6.5*c.radius, 0.2
		if i%3 == 0 {
			kind, density, height, bare = "E", 0.6, 5.5*c.radius, 0.35
		}
		table[0].Labels = append(table[0].Labels, kind)
		for k, value := range []float64{density, c.x, c.y, c.radius, height, bare * height, 13 * c.radius} {
			table[k+1].Numbers = append(table[k+1].Numbers, value)
		}
	}
	return table
}
