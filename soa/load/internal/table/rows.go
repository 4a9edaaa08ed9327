package table

import (
	"context"
	"fmt"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// Rows is the body of a table, as columns.
type Rows struct {
	lines   []int // of a file's rows
	held    int   // how many rows came from memory
	columns []*values
}

// Len returns the number of rows.
func (r *Rows) Len() int { return len(r.lines) + r.held }

// Numbers returns a column, with NaN for empty cells, or nil if the table lacks it.
func (r *Rows) Numbers(c *Column) []float64 { return r.find(c).numbers }

// Labels returns a column of text, or nil if the table lacks it.
// The labels point into the file's content: clone those that outlive it.
func (r *Rows) Labels(c *Column) []string { return r.find(c).labels }

// Title returns what the table calls a column.
func (r *Rows) Title(c *Column) string { return r.find(c).title }

// Errorf returns an error that names the line of a row, or the row itself if it has none.
func (r *Rows) Errorf(row int, format string, args ...any) error {
	if r.held > 0 {
		return fmt.Errorf("row %d: %w", row, fmt.Errorf(format, args...))
	}
	return text.ErrorAt(r.lines[row], format, args...)
}

func (r *Rows) find(c *Column) *values {
	for _, v := range r.columns {
		if v.column == c {
			return v
		}
	}
	return new(values)
}

// readBody reads the rows a second time if a late one changes what the marks in earlier ones meant.
func (t *Table) readBody(ctx context.Context, rows *Rows) error {
	var marks decimalMarks
	summaries, body, err := t.readRows(ctx, rows, &marks)
	if err == nil && marks.thousands != "" {
		marks, rows.lines = decimalMarks{thousands: marks.thousands, grouped: marks.grouped}, rows.lines[:0]
		for _, v := range rows.columns {
			v.numbers, v.labels, v.withUnit = v.numbers[:0], v.labels[:0], 0
		}
		summaries, body, err = t.readRows(ctx, rows, &marks)
	}
	if err != nil {
		return err
	}
	if summaries.count > 0 {
		t.Warnf("line %d: the row %s is left out, as a summary of the others%s", summaries.line, text.Quote(summaries.first), summaries.more())
	}
	if hidden := body.hidden; hidden.count > 0 {
		t.Warnf("line %d: %s looks like a row, but is left out as a title or a comment%s", hidden.line, text.Quote(hidden.first), hidden.more())
	}
	return marks.check(t.body.separator)
}

// skipped counts lines that are left out, and keeps the first.
type skipped struct {
	count, line int
	first       string
}

func (t *skipped) add(content string, line int) {
	if t.count++; t.count == 1 {
		t.first, t.line = content, line
	}
}

func (t *skipped) more() string {
	if t.count == 1 {
		return ""
	}
	return fmt.Sprintf(", and so are %d more", t.count-1)
}

func (t *Table) readRows(ctx context.Context, rows *Rows, marks *decimalMarks) (summaries skipped, body scanner, err error) {
	body = t.body
	for cells := []string(nil); err == nil; {
		if cells, err = body.next(cells); cells == nil {
			break
		}
		switch {
		case rows.Len()%4096 == 0 && ctx.Err() != nil:
			err = ctx.Err()
		case t.repeats(cells):
		case isSummary(cells[0]):
			summaries.add(cells[0], body.start)
		default:
			if err = t.readRow(cells, &body, rows, marks); err != nil {
				err = text.ErrorAt(body.start, "%w", err)
			}
		}
	}
	return summaries, body, err
}

func (t *Table) readRow(cells []string, from *scanner, rows *Rows, marks *decimalMarks) error {
	if t.rowNames {
		cells = cells[1:]
	}
	if !t.fits(cells) {
		hint := ""
		switch {
		case len(cells) > len(t.titles) && from.separator == ',':
			hint = "; a decimal comma or a comma in a label needs quotes around its cell"
		case len(cells) == t.width+1 && rows.Len() == 0:
			hint = "; if the first cell is a row name, give its column a title"
		}
		return fmt.Errorf("the header has %d cells and this row has %d: %s%s", len(t.titles), len(cells), text.Quote(from.line), hint)
	}
	for _, v := range rows.columns {
		if err := v.take(cells[v.cell], from.start, marks); err != nil {
			return err
		}
		if v.rivals == nil {
			continue
		}
		if err := v.compareRivals(cells, t.titles); err != nil {
			return err
		}
	}
	rows.lines = append(rows.lines, from.start)
	return nil
}

// fits allows notes to the right of a spreadsheet's table, under empty titles. Between commas a
// number there is more likely to have been pushed out by a decimal comma.
func (t *Table) fits(cells []string) bool {
	if len(cells) < len(t.titles) {
		return false
	}
	extra := withoutEmptyTail(cells[len(t.titles):])
	return len(extra) == 0 || len(cells) == t.width && (t.body.separator != ',' || !beginsAsNumber(extra[0]))
}

// isSummary knows the first cell of a row that a spreadsheet adds below the data.
func isSummary(cell string) bool {
	if cell == "" || cell[0] < 'A' {
		return false
	}
	switch strings.TrimSuffix(strings.ToLower(cell), ":") {
	case "total", "totals", "subtotal", "grand total", "sum", "mean", "average":
		return true
	}
	return false
}
