package table

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// vocabulary finds columns by their names, reduced to lower-case letters and digits.
type vocabulary map[string]meaning

type meaning struct {
	column *Column
	exact  bool
}

func newVocabulary(known []*Column) vocabulary {
	words := vocabulary{}
	for _, c := range known {
		for _, alias := range c.Aliases {
			words[key(alias)] = meaning{column: c}
		}
		words[key(c.Name)] = meaning{column: c, exact: true}
	}
	return words
}

// find returns the column that a title names, if any, and the unit that the title gives in
// brackets or as its last word.
func (v vocabulary) find(title string) (_ meaning, unit string) {
	name := fold(title)
	if open := strings.IndexAny(name, "(["); open > 0 {
		name, unit = name[:open], bareUnit(name[open:])
	} else if bare, ok := strings.CutSuffix(name, "%"); ok {
		name, unit = bare, "%"
	}
	if found, ok := v[key(name)]; ok {
		return found, unit
	}
	parts := strings.FieldsFunc(name, isPunctuation)
	// "in" is left out: r_in is more often an inner radius than inches.
	last := len(parts) - 1
	if last < 1 || !isMeasure(parts[last]) || parts[last] == "in" {
		return meaning{}, ""
	}
	// Only an angle takes such a word: x_deg is a longitude, and no x.
	found := v[strings.Join(parts[:last], "")]
	if found.column != nil && found.column.Unit != Degrees && degreesIn[parts[last]] != 0 {
		return meaning{}, ""
	}
	return found, parts[last]
}

func fold(s string) string { return strings.ToLower(norm.NFKC.String(s)) }

func bareUnit(s string) string { return strings.Trim(fold(s), "()[] ") }

func key(name string) string { return strings.Join(strings.FieldsFunc(fold(name), isPunctuation), "") }

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// misspellings warns of unknown titles that are one letter off a column that the header lacks.
func (h *header) misspellings(known []*Column, words vocabulary) (warnings []string) {
	const shortest = 5 // shorter names are all close to each other
	for _, title := range h.titles {
		if found, _ := words.find(title); found.column != nil {
			continue
		}
		for _, c := range known {
			if name := key(c.Name); h.places[c] == nil && len(name) >= shortest && oneLetterOff(key(title), name) {
				warnings = append(warnings, fmt.Sprintf("column %s is ignored; did you mean %s?", text.Quote(title), c.Name))
			}
		}
	}
	return warnings
}

// oneLetterOff allows one letter added, dropped or changed, or two neighbours swapped.
func oneLetterOff(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
