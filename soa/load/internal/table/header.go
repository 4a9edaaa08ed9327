package table

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// headerWithin is how many lines of titles and comments may come before the header.
const headerWithin = 1000

// header is a line read as the names of columns.
type header struct {
	line   int
	titles []string
	places map[*Column]*place
}

// place is where a header has a column.
type place struct {
	cell  int
	unit  string
	exact bool   // by its name, not by an alias
	rival string // another title with as good a claim
}

// findHeader picks the line that names the most known columns before the numbers begin, and returns
// a scanner for what follows. A comment serves, as NumPy writes it, only if no other line does.
func findHeader(content string, words vocabulary) (header, scanner, error) {
	var best header
	var body scanner
	var first string
	bestScore := 0
	for lines := (text.Lines{Rest: content}); lines.Rest != "" && lines.Number < headerWithin; {
		line, _ := lines.Next()
		if line = strings.TrimRight(line, " "); first == "" {
			first = trim(line)
		}
		bare, comment := strings.CutPrefix(strings.TrimLeft(line, " "), "#")
		if bestScore > 0 && !comment && countNumbers(split(line, body.separator)) >= 2 {
			break
		}
		head, separator := readHeader(bare, words)
		score := len(head.places)
		if !comment {
			score += len(words)
		}
		if len(head.places) >= 2 && score > bestScore {
			head.line = lines.Number
			best, bestScore = head, score
			body = scanner{Lines: lines, separator: separator, width: len(head.titles)}
		}
	}
	switch {
	case first == "":
		return best, body, errors.New("the file is empty")
	case bestScore == 0 && strings.Contains(content, "\x00"):
		return best, body, errors.New("the file is not text, so it cannot be a table")
	case bestScore == 0:
		return best, body, errors.New("no header with known column names, such as x,y,z, was found; the file begins " + text.Quote(first))
	}
	return best, body, nil
}

// readHeader tries each separator. Blanks are the last resort, since names may hold spaces.
func readHeader(line string, words vocabulary) (best header, separator byte) {
	for _, candidate := range []byte{',', ';', '\t', '|', blanks} {
		if candidate == blanks && len(best.places) >= 2 {
			break
		}
		if head := matchTitles(split(line, candidate), words); len(head.places) > len(best.places) {
			best, separator = head, candidate
		}
	}
	return best, separator
}

func split(line string, separator byte) []string {
	s := scanner{separator: separator}
	cells, _, _ := s.splitQuoted(nil, line)
	return withoutEmptyTail(cells)
}

func matchTitles(titles []string, words vocabulary) header {
	head := header{titles: titles, places: map[*Column]*place{}}
	for cell, title := range titles {
		found, unit := words.find(title)
		switch held := head.places[found.column]; {
		case found.column == nil:
		case held == nil || found.exact && !held.exact:
			head.places[found.column] = &place{cell: cell, unit: unit, exact: found.exact}
		case found.exact == held.exact:
			held.rival = title
		}
	}
	return head
}

func countNumbers(cells []string) (count int) {
	for _, cell := range cells {
		if _, ok := text.Number(strings.Replace(cell, ",", ".", 1)); ok {
			count++
		}
	}
	return count
}

// takeUnitsRow consumes the first row if it holds no number, and some unit or only dashes.
func (t *Table) takeUnitsRow() {
	after := t.body
	cells, err := after.next(nil)
	if err != nil {
		return // for Read to report
	}
	isUnit := func(cell string) bool {
		return isMeasure(bareUnit(cell)) || cell == "%" || strings.IndexAny(cell, "([") == 0
	}
	onlyDashes := strings.Trim(strings.Join(cells, ""), "-") == ""
	if !onlyDashes && (countNumbers(cells) > 0 || !slices.ContainsFunc(cells, isUnit)) {
		return
	}
	t.body = after
	for _, at := range t.places {
		if at.cell >= len(cells) || isEmpty(cells[at.cell]) {
			continue
		}
		unit := bareUnit(cells[at.cell])
		if at.unit != "" && size(at.unit) != size(unit) {
			unit = at.unit + " or " + unit // which no column knows, so it is refused if read
		}
		at.unit = unit
	}
}

// hasRowNames knows the tables of R's write.table, whose header is one cell short. A stray separator
// also makes a row too long, so the first cells must be quoted, or count up from 1 where no decimal
// comma could be to blame.
func (t *Table) hasRowNames() bool {
	const sample = 20
	ahead := t.body
	quoted, counting := true, t.body.separator != ','
	for row := 1; row <= sample; row++ {
		cells, _ := ahead.next(nil)
		if cells == nil {
			return row > 1 && quoted || row > 2 && counting
		}
		if len(withoutEmptyTail(cells)) <= len(t.titles) && row == 1 || len(cells) <= len(t.titles) {
			return false
		}
		quoted = quoted && strings.HasPrefix(ahead.line, `"`)
		counting = counting && cells[0] == strconv.Itoa(row)
	}
	return quoted || counting
}

// repeats reports whether a row is the header again, as in files that were joined.
func (h *header) repeats(cells []string) bool {
	return cells[0] == h.titles[0] && slices.Equal(withoutEmptyTail(cells), h.titles)
}
