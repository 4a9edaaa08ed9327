package study

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

// Ended counts gazes by the reason for their end.
type Ended [traverse.Outside + 1]int64

// Cast reads a table of gazes, and answers with where each ends or, for hits, with everything that it meets.
func (j *Job) Cast(ctx context.Context, w *World, path string, o option.Cast, sink Sink) (Ended, error) {
	if o.Lines {
		return j.castLines(ctx, w, path, sink)
	}
	table, err := read(ctx, j, load.ReadGazes, path)
	if err != nil {
		return Ended{}, err
	}
	j.warnAll(table.Warnings)
	c := castJob{Job: j, world: w, given: table, gazes: w.approaching(table), sink: sink}
	c.gazes.Normals, c.gazes.Incident = o.Normals, o.Incident
	c.gazes.Ignore, c.gazes.IgnoreToo = j.owners(w, "ignore", table.Ignore), j.owners(w, "ignore_too", table.IgnoreToo)
	if c.grid, err = j.Grid(ctx, w); err != nil {
		return c.ended, err
	}
	j.checks(w, c.grid).Starts("gazes", table.From)
	switch {
	case o.Hits:
		err = c.listHits(ctx)
	case o.Bounces > 0:
		err = c.listBounces(ctx, o.Bounces)
	default:
		err = c.listEnds(ctx)
	}
	if err != nil {
		return c.ended, err
	}
	j.Stats.Trapped += c.ended[traverse.Trapped]
	j.warnOf(c.ended[traverse.Outside], "gaze", "started outside the box and never entered it")
	j.warnOf(c.ended[traverse.Invalid], "gaze", "had no direction")
	return c.ended, nil
}

type castJob struct {
	*Job
	world *World
	grid  *traverse.Grid
	given *load.Gazes
	gazes *traverse.Gazes // as they are traced
	sink  Sink
	ended Ended
}

func (c *castJob) listEnds(ctx context.Context) error {
	var ends traverse.Ends
	stop := Stopwatch(&c.Stats.TraceSeconds)
	err := c.trace(ctx, &ends)
	if stop(); err != nil {
		return err
	}
	for row, reason := range ends.Reason {
		if reason == traverse.Outside {
			end := c.passBy(row)
			ends.Reason[row], ends.Distance[row] = end.Reason, end.Distance
			ends.At.Set(row, end.At)
		}
		c.ended[ends.Reason[row]]++
	}
	return c.sink(Rows{Columns: c.endColumns(&ends), Len: len(ends.Reason), Total: len(ends.Reason)})
}

// endColumns read whatever the ends hold when they are called.
func (c *castJob) endColumns(ends *traverse.Ends) []Column {
	var reasons []string
	for reason := range c.ended {
		reasons = append(reasons, traverse.Reason(reason).String())
	}
	columns := c.withObjects([]Column{
		{Name: "end", Labels: reasons, Int: func(row int) int { return int(ends.Reason[row]) }},
		{Name: "distance", Digits: Length, Number: func(row int) float64 { return ends.Distance[row] }},
		{Name: "transmittance", Digits: Share, Number: func(row int) float64 { return ends.Transmittance[row] }},
	}, ends.At.At, ends.Normal.At, func(row int) object {
		return objectOf(ends.Shape[row], ends.Index[row], len(ends.Placing) > 0, cell(ends.Placing, row))
	})
	if c.gazes.Incident {
		columns = append(columns, Column{Name: "incident", Digits: Share, Number: func(row int) float64 { return ends.Incident[row] }})
	}
	return columns
}

func (c *castJob) gaze(row int) traverse.Gaze {
	g := c.gazes
	return traverse.Gaze{
		From: g.From.At(row), Dir: g.Dir.At(row), Range: cell(g.Range, row), Normals: g.Normals, Incident: g.Incident,
		Ignore: cell(g.Ignore, row), IgnoreToo: cell(g.IgnoreToo, row),
	}
}

func (c *castJob) passBy(row int) traverse.End {
	gaze := c.gaze(row)
	gaze.From, gaze.Dir = c.given.From.At(row), c.given.Dir.At(row)
	return c.world.passBy(gaze)
}

// trace takes the faster way if all gazes start at one eye.
func (c *castJob) trace(ctx context.Context, ends *traverse.Ends) error {
	from := &c.gazes.From
	oneEye := from.Len() > 0
	for row := 1; oneEye && row < from.Len(); row++ {
		oneEye = from.At(row) == from.At(0)
	}
	if !oneEye {
		return c.grid.Cast(ctx, c.gazes, ends, c.part(0, 1, 1))
	}
	gazes := *c.gazes
	gazes.From = soa.Vecs{}
	return c.grid.CastFrom(ctx, from.At(0), &gazes, ends, c.part(0, 1, 1))
}

// listHits walks on one core: writing a hit takes longer than finding it.
func (c *castJob) listHits(ctx context.Context) error {
	var hits []traverse.Hit
	var owners []int
	columns := c.withObjects([]Column{
		{Name: "gaze", Int: func(row int) int { return owners[row] }},
		{Name: "distance", Digits: Length, Number: func(row int) float64 { return hits[row].Distance }},
		{Name: "length", Digits: Length, Number: func(row int) float64 { return hits[row].Length }},
		{Name: "transmittance", Digits: Share, Number: func(row int) float64 { return hits[row].Transmittance }},
	}, func(row int) soa.Vec { return hits[row].At }, func(row int) soa.Vec { return hits[row].Normal },
		func(row int) object {
			return objectOf(hits[row].Shape, hits[row].Index, hits[row].Placed, hits[row].Placing)
		})

	return c.inRuns(ctx, func(row int) (rows int) {
		ended := c.grid.Walk(c.gaze(row), func(hit traverse.Hit) bool {
			hits, owners = append(hits, hit), append(owners, row)
			return hit.Transmittance > 0
		})
		if ended.Reason == traverse.Outside {
			ended = c.passBy(row)
		}
		c.ended[ended.Reason]++
		return len(hits)
	}, func() error {
		defer func() { hits, owners = hits[:0], owners[:0] }()
		return c.sink(Rows{Columns: columns, Len: len(hits), Total: Unknown})
	})
}

// inRuns traces one gaze after another, and flushes whenever there are enough rows to hand on.
func (c *castJob) inRuns(ctx context.Context, trace func(gaze int) (rows int), flush func() error) error {
	next, total := 0, c.gazes.From.Len()
	for next < total && ctx.Err() == nil {
		stop := Stopwatch(&c.Stats.TraceSeconds)
		for end, rows := min(next+runLength, total), 0; next < end && rows < runLength && ctx.Err() == nil; next++ {
			rows = trace(next)
		}
		stop()
		if err := flush(); err != nil {
			return err
		}
		c.Progress(float64(next) / float64(total))
	}
	c.Stats.Gazes, c.Stats.Workers = int64(total), 1
	return ctx.Err()
}

// withObjects adds x, y, z, shape and index, and whichever of group, the normal, id and placing there are.
func (c *castJob) withObjects(columns []Column, at, normal func(row int) soa.Vec, of func(row int) object) []Column {
	scene := c.world.Scene
	columns = append(append(columns, Points("", Length, at)...), objectColumns(scene, of)...)
	if !scene.HasGroups() {
		columns = columns[:len(columns)-1]
	}
	return append(c.withNormals(columns, normal), lastColumns(scene, of)...)
}

// withNormals adds nx, ny and nz if they are asked for. They are empty where nothing was met.
func (c *castJob) withNormals(columns []Column, normal func(row int) soa.Vec) []Column {
	if !c.gazes.Normals {
		return columns
	}
	for _, column := range Points("", Share, func(row int) soa.Vec {
		if n := normal(row); n != (soa.Vec{}) {
			return n
		}
		return soa.Vec{X: math.NaN(), Y: math.NaN(), Z: math.NaN()}
	}) {
		column.Name = "n" + column.Name
		columns = append(columns, column)
	}
	return columns
}
