package table

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// values is one column being read.
type values struct {
	column *Column
	title  string
	*place
	required  bool
	factor    float64
	sceneUnit float64
	numbers   []float64
	labels    []string

	withUnit  int      // cells that have a unit of their own
	converted sighting // the first of those whose unit is not the column's
}

// take appends a cell.
func (v *values) take(cell string, line int, marks *decimalMarks) error {
	if v.column.Text {
		if cell == "NA" && !v.column.ID {
			cell = ""
		}
		v.labels = append(v.labels, strings.ReplaceAll(cell, "\u00a0", " "))
		return nil
	}
	number, ok := marks.read(cell, line)
	if number *= v.factor; !ok {
		number, ok = v.readWithUnit(cell, line, marks)
	}
	switch {
	case ok && math.Abs(number) <= text.Largest:
	case ok:
		return fmt.Errorf("%s is %s, which is too large for a measure; for no value, leave the cell empty", v.title, text.Quote(cell))
	case !isEmpty(cell):
		return fmt.Errorf("%s is %s, %s", v.title, text.Quote(cell), v.fault(cell))
	case v.required:
		return fmt.Errorf("%s has no value", v.title)
	default:
		number = math.NaN()
	}
	v.numbers = append(v.numbers, number)
	return nil
}

// fault says why a cell is no number.
func (v *values) fault(cell string) string {
	switch {
	case cell[0] == '#':
		return "which is a spreadsheet's error, and no number"
	case strings.ContainsAny(cell, "0123456789"):
		return "which is not a plain, finite number such as -1234.5"
	case !v.required:
		return "which is not a finite number; for no value, leave the cell empty"
	}
	return "which is not a finite number"
}

// readWithUnit reads a cell such as "41 cm" or "50%".
func (v *values) readWithUnit(cell string, line int, marks *decimalMarks) (float64, bool) {
	start := strings.IndexFunc(cell, func(r rune) bool {
		return unicode.IsLetter(r) && r != 'e' && r != 'E' || r == '%' || r == '°'
	})
	if start < 1 || v.column.Unit == "" {
		return 0, false
	}
	unit := fold(cell[start:])
	factor, known := v.from(unit)
	if !known || isEmpty(unit) {
		return 0, false
	}
	if v.withUnit++; factor != v.factor && v.converted.line == 0 {
		v.converted = sighting{cell: cell, line: line}
	}
	number, ok := marks.read(trim(cell[:start]), line)
	return number * factor, ok
}

// compareRivals lets a meaning have several columns as long as they agree, as when a GIS adds its X and Y.
func (v *values) compareRivals(cells, titles []string) error {
	for _, other := range v.rivals {
		if own, rival := cells[v.cell], cells[other]; own != rival {
			a, isNumber := text.LocalNumber(own)
			if b, ok := text.LocalNumber(rival); !isNumber || !ok || a != b {
				return fmt.Errorf("%w, since they differ: %s and %s", v.rivalry(titles[other]), text.Quote(own), text.Quote(rival))
			}
		}
	}
	return nil
}

func (v *values) rivalry(other string) error {
	return fmt.Errorf("both %s and %s could be %s; rename or remove one", text.Quote(v.title), text.Quote(other), v.column.Name)
}

// review looks at a whole column.
func (t *Table) review(v *values, rows *Rows) error {
	const noData = -9999
	if row := slices.Index(v.numbers, noData*v.factor); row >= 0 {
		t.Warnf("%v", rows.Errorf(row, "%s is %d, which is read as a number; for no value, leave the cell empty", v.title, noData))
	}
	if v.converted.line == 0 {
		return nil
	}
	bare := -v.withUnit
	for _, number := range v.numbers {
		if !math.IsNaN(number) {
			bare++
		}
	}
	if bare > 0 {
		return text.ErrorAt(v.converted.line, "%s is %s, but %d of the column's numbers have no unit; give one to all or to none",
			v.title, text.Quote(v.converted.cell), bare)
	}
	t.Warnf("cells of column %s, such as %s, are converted to %s", text.Quote(v.title), text.Quote(v.converted.cell), v.target())
	return nil
}

// isEmpty knows the ways to write that there is no value. NaN is not one: it is a failed sum.
func isEmpty(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "#n/a", "<na>", "null", "none", "-", "–", "—":
		return true
	}
	return false
}
