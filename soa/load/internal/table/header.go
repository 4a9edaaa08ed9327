package table

import (
	"errors"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// Bounds on the search for a header.
const (
	headerWithin  = 1000    // lines, of titles and comments
	longestHeader = 1 << 20 // bytes; a longer line is a title, or a file that is no table
)

// header is a row read as the names of columns.
type header struct {
	line    int
	comment bool
	titles  []string
	width   int // the titles, with empty ones at the end
	places  map[*Column]*place
	unknown []unknownTitle

	coloured bool // it has r,g,b, whose r is no radius
}

// place is where a header has a column.
type place struct {
	cell     int
	unit     string
	exact    bool   // by its name, not by an alias
	rivals   []int  // other cells with as good a claim
	mixed    bool   // a rival has another unit
	outvoted string // a title with a weaker claim
}

// findHeader picks the line that names the most known columns before the numbers begin, and returns
// a scanner for what follows. A comment serves, as NumPy writes it, only if no other line does.
func findHeader(content string, words vocabulary) (header, scanner, error) {
	var best header
	var body scanner
	var first string
	bestScore := 0
	for lines := (text.Lines{Rest: content}); lines.Rest != "" && lines.Number < headerWithin; {
		from := lines
		line, _ := lines.Next()
		if first == "" {
			first = trim(line)
		}
		var comment bool
		from.Rest, comment = strings.CutPrefix(strings.TrimLeft(from.Rest, " "), "#")
		if bestScore > 0 && !comment && countNumbers(split(line, body.separator)) >= 2 {
			break
		}
		head, after := readHeader(from, words)
		score := len(head.places)
		if head.comment = comment; !comment {
			score += len(words)
		}
		if len(head.places) >= 2 && score > bestScore {
			best, body, bestScore, lines = head, after, score, after.Lines
		}
	}
	switch {
	case first == "":
		return best, body, errors.New("the file is empty")
	case bestScore == 0 && strings.Contains(content, "\x00"):
		return best, body, errors.New("the file is not text, so it cannot be a table")
	case bestScore == 0:
		limit := ""
		if len(first) > longestHeader {
			limit = ", on a line over the limit of 1 MiB"
		}
		return best, body, errors.New("no header with known column names, such as x,y,z, was found; the file begins " + text.Quote(first) + limit)
	}
	for above := (text.Lines{Rest: content}); above.Number+1 < best.line; {
		line, _ := above.Next()
		body.passOver(line, above.Number)
	}
	return best, body, nil
}

// separators ends with blanks as the last resort, since names may hold spaces.
var separators = []byte{',', ';', '\t', '|', blanks}

// readHeader tries each separator on the next row.
func readHeader(from text.Lines, words vocabulary) (best header, after scanner) {
	// Titles may hold line ends, but each line above the header must not cost a search of the file.
	const overhang = 1 << 12
	line, _, _ := strings.Cut(from.Rest, "\n")
	if len(line) > longestHeader {
		return best, after
	}
	window := from.Rest[:min(len(from.Rest), len(line)+overhang)]
	for _, separator := range separators {
		if separator == blanks && len(best.places) >= 2 {
			break
		}
		s := scanner{separator: separator}
		cells, rest, _ := s.splitQuoted(nil, window)
		if len(cells) < 2 || rest == "" && len(window) < len(from.Rest) {
			continue
		}
		if head := matchTitles(withoutEmptyTail(cells), words); len(head.places) > len(best.places) {
			row := window[:len(window)-len(rest)]
			if head.line, s.width = from.Number+1, len(head.titles); separator != blanks {
				head.width = len(cells)
			}
			s.Lines = text.Lines{Rest: from.Rest[len(row):], Number: head.line + breaksIn(row)}
			best, after = head, s
		}
	}
	return best, after
}

func split(line string, separator byte) []string {
	s := scanner{separator: separator}
	cells, _, _ := s.splitQuoted(nil, line)
	return withoutEmptyTail(cells)
}

func matchTitles(titles []string, words vocabulary) header {
	head := header{titles: titles, width: len(titles), places: map[*Column]*place{}}
	for cell, title := range titles {
		if title == "" {
			continue
		}
		found, unit := words.find(title)
		switch held := head.places[found.column]; {
		case found.column == nil:
			head.unknown = append(head.unknown, newUnknownTitle(title))
		case slices.EqualFunc(titles[cell:min(cell+3, len(titles))], []string{"r", "g", "b"}, strings.EqualFold):
			head.coloured = true
		case held == nil:
			head.places[found.column] = &place{cell: cell, unit: unit, exact: found.exact}
		case found.exact == held.exact:
			held.rivals, held.mixed = append(held.rivals, cell), held.mixed || unit != held.unit
		case found.exact:
			*held = place{cell: cell, unit: unit, exact: true, outvoted: titles[held.cell]}
		default:
			held.outvoted = title
		}
	}
	return head
}

func countNumbers(cells []string) (count int) {
	for _, cell := range cells {
		if beginsAsNumber(cell) {
			count++
		}
	}
	return count
}

// beginsAsNumber holds for 1.5, -1 234,5 and 20 m, but not for the unit 1/m or the range 0-1.
func beginsAsNumber(cell string) bool {
	word, _ := text.Word(cell)
	_, ok := text.LocalNumber(word)
	return ok
}

// repeats reports whether a row is the header again, as in files that were joined.
func (h *header) repeats(cells []string) bool {
	return cells[0] == h.titles[0] && slices.Equal(withoutEmptyTail(cells), h.titles)
}
