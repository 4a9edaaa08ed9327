package study

import (
	"context"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

// listBounces has a row for each straight part of a gaze that is mirrored by what blocks it.
func (c *castJob) listBounces(ctx context.Context, most int) error {
	var ends traverse.Ends
	var gazes, bounces []int
	columns := append([]Column{
		{Name: "gaze", Int: func(row int) int { return gazes[row] }},
		{Name: "bounce", Int: func(row int) int { return bounces[row] }},
	}, c.endColumns(&ends)...)
	return c.inRuns(ctx, func(row int) (rows int) {
		gaze := c.gaze(row)
		gaze.Normals = true
		end := c.grid.First(gaze)
		if end.Reason == traverse.Outside {
			end = c.passBy(row)
		}
		for bounce := 0; ; bounce++ {
			gazes, bounces = append(gazes, row), append(bounces, bounce)
			appendEnd(&ends, &end)
			inside := end.Distance == 0 && bounce == 0
			if end.Reason != traverse.Blocked || bounce == most || inside || gaze.Range > 0 && gaze.Range <= end.Distance {
				c.ended[end.Reason]++
				return len(gazes)
			}
			gaze.Dir, gaze.Range = mirrored(end.Dir, end.Normal), max(gaze.Range-end.Distance, 0)
			end = c.grid.Bounce(end, gaze)
		}
	}, func() error {
		defer func() { ends, gazes, bounces = traverse.Ends{}, gazes[:0], bounces[:0] }()
		return c.sink(Rows{Columns: columns, Len: len(gazes), Total: Unknown})
	})
}

func appendEnd(to *traverse.Ends, e *traverse.End) {
	to.Reason, to.Distance = append(to.Reason, e.Reason), append(to.Distance, e.Distance)
	to.Transmittance, to.Incident = append(to.Transmittance, e.Transmittance), append(to.Incident, e.Incident)
	to.Shape, to.Index = append(to.Shape, e.Shape), append(to.Index, e.Index)
	to.Placing = append(to.Placing, objectOf(e.Shape, e.Index, e.Placed, e.Placing).placing)
	to.At.Add(e.At)
	to.Normal.Add(e.Normal)
}

func mirrored(dir, normal soa.Vec) soa.Vec {
	twice := 2 * (float64(dir.X*normal.X) + float64(dir.Y*normal.Y) + float64(dir.Z*normal.Z))
	return soa.Vec{X: dir.X - float64(twice*normal.X), Y: dir.Y - float64(twice*normal.Y), Z: dir.Z - float64(twice*normal.Z)}
}

// castLines reads a table of lines, and answers with the transmittance of each. It counts those that pass
// no light as blocked, and the others as having reached their range.
func (j *Job) castLines(ctx context.Context, w *World, path string, sink Sink) (ended Ended, err error) {
	table, err := read(ctx, j, load.ReadLines, path)
	if err != nil {
		return ended, err
	}
	j.warnAll(table.Warnings)
	grid, err := j.Grid(ctx, w)
	if err != nil {
		return ended, err
	}
	j.checks(w, grid).Starts("lines", table.A)
	j.checks(w, grid).Starts("lines' ends", table.B)
	ignore, ignoreToo := j.owners(w, "ignore", table.Ignore), j.owners(w, "ignore_too", table.IgnoreToo)
	passed, stop := make([]float64, table.A.Len()), Stopwatch(&j.Stats.TraceSeconds)
	for row := 0; row < len(passed) && ctx.Err() == nil; row++ {
		passed[row] = grid.Transmittance(traverse.Line{A: table.A.At(row), B: table.B.At(row), Ignore: cell(ignore, row), IgnoreToo: cell(ignoreToo, row)})
		if passed[row] > 0 {
			ended[traverse.Range]++
		} else {
			ended[traverse.Blocked]++
		}
		if row%runLength == 0 {
			j.Progress(float64(row) / float64(len(passed)))
		}
	}
	if stop(); ctx.Err() != nil {
		return ended, ctx.Err()
	}
	j.Stats.Gazes, j.Stats.Workers = int64(len(passed)), 1
	return ended, sink(Rows{Columns: []Column{Numbers("transmittance", Share, passed)}, Len: len(passed), Total: len(passed)})
}

// cell reads a column that may be empty.
func cell[T any](column []T, row int) (value T) {
	if row < len(column) {
		value = column[row]
	}
	return value
}
