package report

import (
	"fmt"
	"strings"

	"github.com/gazegrid/gazegrid/bench/internal/race"
)

// table is a Markdown table.
type table struct{ strings.Builder }

func newTable(headings ...string) *table {
	t := new(table)
	t.add(headings...)
	t.WriteString(strings.Repeat("|---", len(headings)) + "|\n")
	return t
}

func (t *table) add(cells ...string) { t.WriteString("| " + strings.Join(cells, " | ") + " |\n") }

func count(n int) string           { return race.Short(float64(n)) }
func bytesOf(n int64) string       { return race.Short(float64(n)) + "B" }
func rate(s *race.Standing) string { return race.Short(s.Rate().Median) }

func differing(s *race.Standing) string {
	if s.Differing == 0 {
		return "0"
	}
	return fmt.Sprintf("%.0e", s.Differing)
}

// verdict returns the cell for a ratio's target. A target of zero is none.
func verdict(ratio, target float64) string {
	switch {
	case target == 0:
		return ""
	case ratio >= target:
		return fmt.Sprintf("%gx, met", target)
	}
	return fmt.Sprintf("**%gx, missed**", target)
}
