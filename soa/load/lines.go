package load

import (
	"context"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// Lines is a table of pairs of points.
type Lines struct {
	A, B              soa.Vecs
	Ignore, IgnoreToo []string // as in [Gazes]

	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string
}

// ReadLines reads a table with x1,y1,z1,x2,y2,z2, and optionally ignore and ignore_too.
func ReadLines(ctx context.Context, path string, from Source) (*Lines, error) {
	l := new(Lines)
	var err error
	if l.Warnings, err = from.read(ctx, path, l.form().parse); err != nil {
		return nil, err
	}
	return l, nil
}

func (l *Lines) form() tableForm {
	return tableForm{required: slices.Concat(point1, point2), optional: columns{ignore, ignoreToo}, fill: func(_ *table.Table, rows *table.Rows) error {
		l.A, l.B = vectors(rows, point1), vectors(rows, point2)
		l.Ignore, l.IgnoreToo = rows.Labels(ignore), rows.Labels(ignoreToo)
		return nil
	}}
}
