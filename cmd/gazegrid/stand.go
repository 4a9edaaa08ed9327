package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/boundary"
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
		c.World.Box = numbers{0, 0, standSide, standSide}
	}
	if c.World.Walls == nil {
		c.World.Walls = walls{boundary.Wrap, boundary.Wrap}
	}
	if c.Eyes == "" && c.Map == nil {
		c.Map = new(standStep)
	}
	showOff := c.Eyes == "" && c.Job.Output == nil
	if showOff {
		c.Job.Output = []string{standPicture}
	}
	c.Scenes = []string{"the built-in stand"}
	stand := growStand()
	opts := c.World.options()
	opts.Open = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(standTable(stand))), nil }
	w, err := c.run(ctx, con, opts)
	if err != nil || !showOff || c.Job.Quiet {
		return err
	}
	fmt.Fprintf(con.out, "\nA built-in hectare of %d firs and beeches with two gaps; walls %v and %v.\n",
		len(stand), c.World.Walls[0], c.World.Walls[1])
	fmt.Fprintf(con.out, "Light at %s, where 1 is the open sky:\n\n  %-10s %7s %7s %7s\n", counted(w.eyes, "eye"), "", "lowest", "mean", "highest")
	for i, name := range w.names() {
		t := w.tallies[i]
		fmt.Fprintf(con.out, "  %-10s %7.3f %7.3f %7.3f\n", name, t.lowest, t.mean(), t.highest)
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
func standTable(crowns []circle) string {
	var table strings.Builder
	table.WriteString("species,crown_type,crown_lad,x,y,crown_radius,h_m,hbase_m,dbh_cm\n")
	for i, c := range crowns {
		kind, height, bare := "fir,P,0.8", 6.5*c.radius, 0.2
		if i%3 == 0 {
			kind, height, bare = "beech,E,0.6", 5.5*c.radius, 0.35
		}
		fmt.Fprintf(&table, "%s,%.2f,%.2f,%.2f,%.1f,%.1f,%.0f\n", kind, c.x, c.y, c.radius, height, bare*height, 13*c.radius)
	}
	return table.String()
}
