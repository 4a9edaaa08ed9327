package table

import (
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// blanks is the separator that stands for any run of spaces and tabs.
const blanks = ' '

// scanner splits text into rows of cells. Package csv cannot: it takes no runs of blanks as a separator, and no
// padding after a quote.
type scanner struct {
	text.Lines
	separator byte
	width     int     // the cells in a row
	line      string  // the first line of the row last read
	start     int     // its number
	numbered  bool    // a row may begin with an id such as #1
	hidden    skipped // titles and comments that are laid out like rows
}

// next returns the cells of the next row that holds anything, reusing the given slice.
// At the end of the text it returns none.
func (s *scanner) next(cells []string) ([]string, error) {
	for {
		before := s.Rest
		var ok bool
		if s.line, ok = s.Next(); !ok {
			return nil, nil
		}
		if s.start = s.Number; s.isRemark(s.line) {
			s.passOver(s.line, s.Number)
			continue
		}
		if strings.IndexByte(s.line, '"') < 0 {
			cells = s.splitPlain(cells[:0], s.line)
		} else {
			var rest string
			if cells, rest, ok = s.splitQuoted(cells[:0], before); !ok {
				return nil, s.Errorf("a quote is opened and not closed at the end of its cell")
			}
			breaks := breaksIn(before[:len(before)-len(rest)])
			if second, _, _ := strings.Cut(s.Rest, "\n"); breaks > 0 && s.looksLikeRow(s.line) && s.looksLikeRow(second) {
				return nil, s.Errorf("a quote here makes the next row part of this one's cell; remove it, or double it between quotes")
			}
			s.Number, s.Rest = s.Number+breaks, rest
		}
		if len(withoutEmptyTail(cells)) > 0 {
			return cells, nil
		}
	}
}

// breaksIn counts the line ends inside a row.
func breaksIn(row string) int { return strings.Count(strings.TrimSuffix(row, "\n"), "\n") }

func (s *scanner) passOver(line string, number int) {
	if s.looksLikeRow(line) {
		s.hidden.add(line, number)
	}
}

func (s *scanner) looksLikeRow(line string) bool {
	cells := s.splitPlain(nil, strings.TrimLeft(line, "#/ "))
	return len(cells) >= s.width && len(withoutEmptyTail(cells)) <= s.width && countNumbers(cells) >= max(2, s.width/2)
}

// isRemark knows comments and code fences. A spreadsheet's error, such as #N/A or #REF!, begins
// a row of data.
func (s *scanner) isRemark(line string) bool {
	line = trim(line)
	if line == "" || line[0] != '#' {
		return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "//")
	}
	first, _, more := strings.Cut(line[1:], string(s.separator))
	isError := first == "N/A" || first == strings.ToUpper(first) && strings.ContainsAny(first, "!?")
	isID := s.numbered && first != "" && strings.Trim(first, "0123456789") == ""
	return !more || !isError && !isID
}

func (s *scanner) splitPlain(cells []string, line string) []string {
	if s.separator == blanks {
		for word, rest := text.Word(line); word != ""; word, rest = text.Word(rest) {
			cells = append(cells, word)
		}
		return cells
	}
	start, separator := 0, s.separator
	for i := range len(line) {
		if line[i] == separator {
			cells, start = append(cells, trim(line[start:i])), i+1
		}
	}
	return append(cells, trim(line[start:]))
}

// splitQuoted splits off one row, whose quoted cells may hold separators and line ends.
func (s *scanner) splitQuoted(cells []string, rest string) (_ []string, after string, ok bool) {
	padding, ends := " \t", "\n"+string(s.separator)
	switch s.separator {
	case '\t':
		padding = " "
	case blanks:
		ends += "\t"
	}
	for {
		var cell string
		if rest = strings.TrimLeft(rest, padding); strings.HasPrefix(rest, `"`) {
			if cell, rest, ok = unquote(rest[1:]); !ok {
				return nil, "", false
			}
			if s.separator != blanks {
				rest = strings.TrimLeft(rest, padding)
			}
		} else if end := strings.IndexAny(rest, ends); end >= 0 {
			cell, rest = rest[:end], rest[end:]
		} else {
			cell, rest = rest, ""
		}
		cells = append(cells, trim(cell))
		switch {
		case rest == "" || rest[0] == '\n':
			return cells, strings.TrimPrefix(rest, "\n"), true
		case strings.IndexByte(ends, rest[0]) < 0:
			return nil, "", false
		}
		rest = rest[1:]
	}
}

// unquote reads up to the closing quote. A doubled quote stands for one.
func unquote(s string) (cell, rest string, ok bool) {
	for end := 0; ; end += 2 {
		step := strings.IndexByte(s[end:], '"')
		if step < 0 {
			return "", "", false
		}
		if end += step; !strings.HasPrefix(s[end+1:], `"`) {
			return strings.ReplaceAll(s[:end], `""`, `"`), s[end+1:], true
		}
	}
}

func trim(s string) string {
	if len(s) > 0 && s[0]-'!' <= '~'-'!' && s[len(s)-1]-'!' <= '~'-'!' {
		return s
	}
	return strings.Trim(s, " \t\n\x00\x1a\u00a0\u3000\ufeff")
}

func withoutEmptyTail(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}
