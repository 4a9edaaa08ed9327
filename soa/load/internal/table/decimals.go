package table

import (
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// decimalMarks reads numbers with points or commas, and remembers enough to tell at the end
// whether one of the marks might have grouped thousands instead.
type decimalMarks struct {
	point, comma sighting // the first of each
	sureComma    bool     // some comma cannot be a mark of thousands
}

type sighting struct {
	cell string
	line int
}

// read also allows full-width digits and a typeset minus.
func (m *decimalMarks) read(cell string, line int) (float64, bool) {
	if m.comma.line != 0 && strings.Contains(cell, ",") {
		return m.readComma(cell, line)
	}
	number, ok := text.Number(cell)
	if !ok {
		if cell = strings.Map(narrow, cell); strings.Contains(cell, ",") {
			return m.readComma(cell, line)
		}
		number, ok = text.Number(cell)
	}
	if m.point.line == 0 && strings.Contains(cell, ".") {
		m.point = sighting{cell, line}
	}
	return number, ok
}

func (m *decimalMarks) readComma(cell string, line int) (float64, bool) {
	whole, fraction, _ := strings.Cut(strings.Map(narrow, cell), ",")
	if m.comma.line == 0 {
		m.comma = sighting{cell, line}
	}
	if !m.sureComma {
		digits := strings.TrimLeft(whole, "+-")
		m.sureComma = len(fraction) != 3 || len(digits) > 3 || digits == "" || digits[0] == '0'
	}
	return text.Number(whole + "." + fraction)
}

func narrow(r rune) rune {
	switch {
	case r == '−':
		return '-'
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	}
	return r
}

// check refuses a table whose marks could be read two ways. Semicolons imply decimal commas.
func (m *decimalMarks) check(separator byte) error {
	switch {
	case m.comma.line == 0:
		return nil
	case m.point.line != 0:
		return text.ErrorAt(m.comma.line, "%s has a comma, but %s on line %d has a point; use one decimal mark, and none for thousands",
			text.Quote(m.comma.cell), text.Quote(m.point.cell), m.point.line)
	case !m.sureComma && separator != ';':
		return text.ErrorAt(m.comma.line, "the comma in %s could mark decimals or thousands; use decimal points, and no mark for thousands",
			text.Quote(m.comma.cell))
	}
	return nil
}
