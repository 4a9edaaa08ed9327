package main

import (
	"context"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/output"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
)

// writeRows has fill add the cells of each row in turn.
func writeRows(ctx context.Context, table *output.CSV, rows int, fill func(row int)) error {
	for row := range rows {
		if row%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		fill(row)
		if err := table.EndRow(); err != nil {
			return err
		}
	}
	return table.Flush()
}

func writePoint(table *output.CSV, p soa.Vec, digits int) {
	table.Number(p.X, digits)
	table.Number(p.Y, digits)
	table.Number(p.Z, digits)
}

func writeReadings(table *output.CSV, light *traverse.Light, eye int) {
	for _, readings := range light.Readings {
		table.Number(readings[eye], output.Share)
	}
}
