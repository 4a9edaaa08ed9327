package load

import (
	"context"
	"fmt"
	"slices"

	"github.com/gazegrid/gazegrid/soa/load/internal/format"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// tableForm is a kind of table whose columns are known beforehand, and what takes its rows.
type tableForm struct {
	required, optional columns
	fill               func(*table.Table, *table.Rows) error
	unless             func(*table.Table, *table.Column) bool // if set, it tells optional columns that are not to be read
}

func (form tableForm) parse(ctx context.Context, f file) (warnings []string, err error) {
	if f.format != format.Table {
		return nil, fmt.Errorf("it is read as %s, and a table belongs here", f.format)
	}
	t, err := form.read(ctx, f)
	if err != nil {
		return nil, err
	}
	return t.Warnings, nil
}

func (form tableForm) read(ctx context.Context, f file) (*table.Table, error) {
	t, err := f.openTable(slices.Concat(form.required, form.optional))
	if err != nil {
		return nil, err
	}
	optional := slices.DeleteFunc(slices.Clone(form.optional), func(c *table.Column) bool { return form.unless != nil && form.unless(t, c) })
	rows, err := t.Read(ctx, form.required, optional...)
	if err != nil {
		return nil, err
	}
	return t, form.fill(t, rows)
}
