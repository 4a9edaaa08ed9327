package table

import (
	"slices"
	"strconv"
	"strings"
)

// matchSeparator lets the rows under a comment have a separator of their own, since NumPy writes
// its header as it was typed.
func (t *Table) matchSeparator() {
	own := t.body
	if cells, _ := own.next(nil); !t.comment || len(cells) != 1 {
		return
	}
	for _, separator := range separators {
		if cells := split(own.line, separator); len(cells) == len(t.titles) {
			t.body.separator = separator
			return
		}
	}
}

// findNumberSigns lets rows begin with ids such as #1. Among ids that are plain numbers, such a row has
// more likely been made a comment.
func (t *Table) findNumberSigns() {
	for c, at := range t.places {
		if c.ID && at.cell == 0 {
			ahead := t.body
			cells, _ := ahead.next(nil)
			t.body.numbered = cells == nil || !beginsAsNumber(cells[0])
		}
	}
}

// takeUnitsRow consumes the first row if it holds no number, and some unit or only a rule of dashes.
func (t *Table) takeUnitsRow() {
	after := t.body
	cells, err := after.next(nil)
	if err != nil {
		return // for Read to report
	}
	isUnit := func(cell string) bool {
		return isMeasure(bareUnit(cell)) || cell == "%" || strings.IndexAny(cell, "([") == 0
	}
	if strings.Trim(strings.Join(cells, ""), "-:") == "" {
		t.body = after
		return
	}
	if slices.ContainsFunc(cells, beginsAsNumber) || !slices.ContainsFunc(cells, isUnit) {
		return
	}
	t.body = after
	for _, at := range t.places {
		if at.cell >= len(cells) || isEmpty(cells[at.cell]) {
			continue
		}
		unit := bareUnit(cells[at.cell])
		if at.unit != "" && at.unit != unit && (!isMeasure(unit) || size(at.unit) != size(unit)) {
			unit = at.unit + " or " + unit // which no column knows, so it is refused if read
		}
		at.unit = unit
	}
}

// findRowNames knows the tables of R's write.table and of pandas, whose header is one cell short.
// A stray separator also makes a row too long, so the first cells must be quoted, or count up where
// no decimal comma could be to blame.
func (t *Table) findRowNames() error {
	const sample = 20
	ahead := t.body
	var rows, start int
	quoted, counting, numbered, filled := true, true, true, false
	for ; rows < sample; rows++ {
		cells, _ := ahead.next(nil)
		if cells == nil {
			break
		}
		if len(cells) <= t.width {
			return nil
		}
		if rows == 0 && cells[0] != "0" {
			start = 1
		}
		quoted = quoted && strings.HasPrefix(ahead.line, `"`)
		counting = counting && cells[0] == strconv.Itoa(start+rows)
		numbered = numbered && beginsAsNumber(cells[0]) && strings.Count(ahead.line, `"`) < 2*len(t.titles)
		filled = filled || len(withoutEmptyTail(cells)) > len(t.titles)
	}
	if rows > 0 && !filled && quoted && numbered { // R quotes its row numbers, and no other number
		return t.Errorf("the rows have one cell more than the header, which could be R's row names first or an empty cell last; " +
			"save the table with row.names = FALSE, or without separators at the ends of lines")
	}
	t.rowNames = filled && (quoted || counting && rows > 1 && ahead.separator != ',')
	return nil
}
