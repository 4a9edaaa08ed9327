package load

import (
	"context"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// Gazes is a table of lines of sight.
type Gazes struct {
	From, Dir soa.Vecs
	Range     []float64 // empty if the file has none; zero is no limit

	// Ignore and IgnoreToo name owners, for [Scene.Owner]. Each is empty if the file has none.
	Ignore, IgnoreToo []string

	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string
}

// ReadGazes reads a table with x,y,z,dx,dy,dz, and optionally range, ignore and ignore_too. A zero
// direction is kept: such a gaze ends as invalid.
func ReadGazes(ctx context.Context, path string, from Source) (*Gazes, error) {
	gazes := new(Gazes)
	var err error
	gazes.Warnings, err = from.read(ctx, path, gazes.form().parse)
	if err != nil {
		return nil, err
	}
	return gazes, nil
}

func (g *Gazes) form() tableForm {
	return tableForm{required: slices.Concat(position, direction), optional: columns{gazeRange, ignore, ignoreToo}, fill: g.fill, unless: ambiguous}
}

func (g *Gazes) fill(t *table.Table, rows *table.Rows) error {
	g.From, g.Dir, g.Range = vectors(rows, position), vectors(rows, direction), rows.Numbers(gazeRange)
	g.Ignore, g.IgnoreToo = rows.Labels(ignore), rows.Labels(ignoreToo)
	warnOfDegrees(t, rows, sensorSpread)
	for row := range g.Range {
		g.Range[row], _ = given(g.Range, row)
	}
	return refuseNegative(rows, gazeRange)
}
