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

// ReadGazes reads a table of gazes from the job's source.
func (j *Job) ReadGazes(ctx context.Context, path string) (*traverse.Gazes, error) {
	gazes, err := read(ctx, j, load.ReadGazes, path)
	if err != nil {
		return nil, err
	}
	j.warnAll(gazes.Warnings)
	return &traverse.Gazes{From: gazes.From, Dir: gazes.Dir, Range: gazes.Range}, nil
}

// Cast answers with where each gaze ends or, for hits, with everything that it meets.
func (j *Job) Cast(ctx context.Context, w *World, gazes *traverse.Gazes, o option.Cast, sink Sink) (Ended, error) {
	c := castJob{Job: j, scene: w.Scene, gazes: gazes, sink: sink}
	var err error
	if c.grid, err = j.gridIn(ctx, w, w.boxFor(gazes.From)); err != nil {
		return c.ended, err
	}
	list := c.listEnds
	gazes.Normals = o.Normals
	if o.Hits {
		list = c.listHits
	}
	if err := list(ctx); err != nil {
		return c.ended, err
	}
	j.Stats.Trapped += c.ended[traverse.Trapped]
	j.warnOf(c.ended[traverse.Outside], "gaze", "started outside the box and never entered it")
	j.warnOf(c.ended[traverse.Invalid], "gaze", "had no direction")
	return c.ended, nil
}

type castJob struct {
	*Job
	scene *load.Scene
	grid  *traverse.Grid
	gazes *traverse.Gazes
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
	var reasons []string
	for reason := range c.ended {
		reasons = append(reasons, traverse.Reason(reason).String())
	}
	for _, reason := range ends.Reason {
		c.ended[reason]++
	}
	columns := []Column{
		{Name: "end", Labels: reasons, Int: func(row int) int { return int(ends.Reason[row]) }},
		Numbers("distance", Length, ends.Distance),
		Numbers("transmittance", Share, ends.Transmittance),
	}
	columns = c.withObjects(columns, ends.At.At, func(row int) (soa.Shape, int) { return ends.Shape[row], ends.Index[row] })
	return c.sink(Rows{c.withNormals(columns, ends.Normal.At), len(ends.Reason), len(ends.Reason)})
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
	}, func(row int) soa.Vec { return hits[row].At }, func(row int) (soa.Shape, int) { return hits[row].Shape, hits[row].Index })
	columns = c.withNormals(columns, func(row int) soa.Vec { return hits[row].Normal })

	next, total := 0, c.gazes.From.Len()
	meet := func(hit traverse.Hit) bool {
		hits, owners = append(hits, hit), append(owners, next)
		return hit.Transmittance > 0
	}
	for next < total && ctx.Err() == nil {
		hits, owners = hits[:0], owners[:0]
		stop := Stopwatch(&c.Stats.TraceSeconds)
		for end := min(next+runLength, total); next < end && len(hits) < runLength && ctx.Err() == nil; next++ {
			gaze := traverse.Gaze{From: c.gazes.From.At(next), Dir: c.gazes.Dir.At(next), Normals: c.gazes.Normals}
			if c.gazes.Range != nil {
				gaze.Range = c.gazes.Range[next]
			}
			c.ended[c.grid.Walk(gaze, meet).Reason]++
		}
		stop()
		if err := c.sink(Rows{columns, len(hits), Unknown}); err != nil {
			return err
		}
		c.Progress(float64(next) / float64(total))
	}
	c.Stats.Gazes, c.Stats.Workers = int64(total), 1
	return ctx.Err()
}

// withObjects adds x, y, z, shape and index, and group if the scene has any.
func (c *castJob) withObjects(columns []Column, at func(row int) soa.Vec, object func(row int) (soa.Shape, int)) []Column {
	columns = append(append(columns, Points("", Length, at)...), objectColumns(c.scene, object)...)
	if !c.scene.HasGroups() {
		return columns[:len(columns)-1]
	}
	return columns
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
