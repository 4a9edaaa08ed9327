// Package table reads tables as people and programs save them.
//
// [Open] finds the header and the separator, given the columns that the caller knows. The caller
// looks at which are there, and [Table.Read] parses those that it wants in one pass.
// What could mean two things is refused.
package table

import (
	"context"
	"fmt"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// Column describes a column that a table may have. Its address is its identity.
type Column struct {
	Name    string   // wins if a table also has one of the aliases
	Aliases []string // in any letter case, with or without spaces and punctuation
	Unit    Unit     // the unit that numbers are converted to
	Text    bool     // it holds labels, not numbers
	ID      bool     // its labels name the rows, and are kept as they are
}

// Table is a table whose header has been read.
type Table struct {
	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string

	// SceneUnit, unless it is zero, is the length in metres that stated units are converted to.
	SceneUnit float64

	header
	body     scanner
	read     *Rows
	held     []Held // the body, if it is in memory
	rowNames bool   // each row begins with a cell that the header does not name
}

// Open finds the header among the first lines of a file's content.
func Open(content string, known []*Column) (*Table, error) {
	head, body, err := findHeader(text.Decode(content), newVocabulary(known))
	if err != nil {
		return nil, err
	}
	t := &Table{header: head, body: body}
	t.matchSeparator()
	t.findNumberSigns()
	t.takeUnitsRow()
	return t, t.findRowNames()
}

// Has reports whether the table has any of the columns.
func (t *Table) Has(columns ...*Column) bool {
	for _, c := range columns {
		if t.places[c] != nil {
			return true
		}
	}
	return false
}

// HasOne reports whether just one of the table's columns could be the given one.
func (t *Table) HasOne(c *Column) bool { return t.Has(c) && t.places[c].rivals == nil }

// Require returns an error that names those of the columns that the table lacks, if any.
func (t *Table) Require(columns ...*Column) error { return t.require("", columns) }

// RequireFor is [Table.Require] that also says what the table seems to list.
func (t *Table) RequireFor(kind string, columns ...*Column) error {
	return t.require(", which a table of "+kind+" needs", columns)
}

func (t *Table) require(why string, columns []*Column) error {
	var missing []string
	for _, c := range columns {
		if !t.Has(c) {
			missing = append(missing, c.Name)
		}
	}
	if missing == nil {
		return nil
	}
	return t.Errorf("the header %s lacks %s%s%s", text.Quote(strings.Join(t.titles, ",")), strings.Join(missing, ", "), why, t.Hint(columns...))
}

// Warnf adds a warning.
func (t *Table) Warnf(format string, args ...any) {
	t.Warnings = append(t.Warnings, fmt.Sprintf(format, args...))
}

// Errorf returns an error that names the header's line.
func (t *Table) Errorf(format string, args ...any) error {
	if t.held != nil {
		return fmt.Errorf(format, args...)
	}
	return text.ErrorAt(t.line, format, args...)
}

// Read parses the body. Required columns must be there, with a value in every row.
// It may be called once. A table without rows is an error.
func (t *Table) Read(ctx context.Context, required []*Column, optional ...*Column) (*Rows, error) {
	if err := t.Require(required...); err != nil {
		return nil, err
	}
	// A row takes a line, and a byte for each cell.
	most := min(strings.Count(t.body.Rest, "\n"), len(t.body.Rest)/len(t.titles)) + 1
	rows := &Rows{lines: make([]int, 0, most)}
	if t.held != nil {
		most = t.held[0].len()
	}
	for i, c := range append(required[:len(required):len(required)], optional...) {
		if !t.Has(c) {
			if title, ok := t.misspelling(c); ok {
				t.Warnf("column %s is ignored; did you mean %s?", text.Quote(title), c.Name)
			}
			continue
		}
		v, err := t.newValues(c, most)
		if err != nil {
			return nil, err
		}
		v.required = i < len(required)
		rows.columns = append(rows.columns, v)
	}
	var err error
	if t.held != nil {
		err = t.readHeld(rows)
	} else {
		err = t.readBody(ctx, rows)
	}
	for i := 0; i < len(rows.columns) && err == nil; i++ {
		err = t.review(rows.columns[i], rows)
	}
	if err != nil {
		return nil, err
	}
	if t.read = rows; rows.Len() == 0 {
		return nil, t.Errorf("no rows follow the header")
	}
	return rows, nil
}

func (t *Table) newValues(c *Column, capacity int) (*values, error) {
	at := t.places[c]
	title := t.titles[at.cell]
	v := &values{column: c, title: title, place: at, sceneUnit: t.SceneUnit}
	if at.rivals != nil && (at.mixed || t.held != nil) {
		return nil, t.Errorf("%w", v.rivalry(t.titles[at.rivals[0]]))
	}
	if c.Text {
		v.labels = make([]string, 0, capacity)
		return v, nil
	}
	if at.outvoted != "" {
		t.Warnf("column %s is ignored, since %s is there", text.Quote(at.outvoted), text.Quote(title))
	}
	var known bool
	if v.factor, known = v.from(at.unit); !known {
		return nil, t.Errorf("column %s has the unknown unit %s; give it in %s", text.Quote(title), text.Quote(at.unit), c.Unit)
	}
	if v.factor != 1 {
		t.Warnf("column %s is converted from %s to %s", text.Quote(title), at.unit, v.target())
	}
	v.numbers = make([]float64, 0, capacity)
	return v, nil
}
