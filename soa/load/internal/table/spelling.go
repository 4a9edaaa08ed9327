package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// Hint returns what to add to an error about columns that the table lacks: titles that may have been
// meant for them. It is empty if there are none.
func (t *Table) Hint(columns ...*Column) (hint string) {
	for _, c := range columns {
		if title, ok := t.misspelling(c); ok {
			hint += fmt.Sprintf("; is %s meant to be %s?", text.Quote(title), c.Name)
		} else if !t.Has(c) && c.Name == "r" && t.coloured {
			hint += "; r,g,b is taken for a colour, so name a radius in full"
		} else if !t.Has(c) && c.Name == "x" && slices.ContainsFunc(t.unknown, isGeographic) {
			hint += "; places must be projected, with x and y in columns of their own"
		}
	}
	return strings.ReplaceAll(hint, "?;", ";")
}

// unknownTitle is a title that names no known column.
type unknownTitle struct {
	title     string
	key, stem string // all its words but a unit, and the first of them
}

func isGeographic(s unknownTitle) bool {
	return slices.Contains([]string{"lon", "long", "lng", "longitude", "wkt", "geometry"}, s.key)
}

func newUnknownTitle(title string) unknownTitle {
	name, _, _ := strings.Cut(fold(title), "(")
	words := strings.FieldsFunc(name, isPunctuation)
	if last := len(words) - 1; last < 0 {
		return unknownTitle{title: title}
	} else if last > 0 && isMeasure(words[last]) {
		words = words[:last]
	}
	return unknownTitle{title, strings.Join(words, ""), words[0]}
}

// misspelling returns an unknown title that is close to a name of a column that the table lacks,
// or begins with it, as dbh_2019 does.
func (t *Table) misspelling(c *Column) (title string, found bool) {
	if t.Has(c) {
		return "", false
	}
	for _, name := range append([]string{c.Name}, c.Aliases...) {
		name = key(name)
		for _, s := range t.unknown {
			if oneLetterOff(s.key, name) || !c.Text && len(name) >= shortestHint && s.stem == name {
				return s.title, true
			}
		}
	}
	return "", false
}

// shortestHint is the fewest letters in a name that others are compared with.
const shortestHint = 3

// oneLetterOff allows two neighbours swapped or a letter doubled. In a longer name, any one letter
// may also be added, dropped or changed: short names are all that close to each other.
func oneLetterOff(written, name string) bool {
	const long = 5
	a, b := written, name
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	doubled := len(a) == len(b)+1 && len(a) < len(written) && a[0] == written[len(written)-len(a)-1]
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	if len(name) >= long {
		return swapped || len(a) <= 1 && len(b) <= 1
	}
	return len(name) >= shortestHint && (swapped || doubled && b == "")
}
