package report

import (
	"context"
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

// verdict returns the cell for a ratio's target, and notes a miss.
func (r *report) verdict(what string, ratio, target float64) string {
	if ratio < target {
		r.fallShort("%s: %s, short of the target of %gx.", what, race.Times(ratio), target)
	}
	return verdict(ratio, target)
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

// leadVerdict is verdict for a lead over Embree. It also notes a loss. A target of zero is none.
func (r *report) leadVerdict(what string, lead, target float64) string {
	if lead < 1 && lead >= target {
		r.fallShort("%s: %s.", what, race.Times(lead))
	}
	return r.verdict(what, lead, target)
}

func (r *report) fallShort(format string, values ...any) {
	r.shortfalls = append(r.shortfalls, fmt.Sprintf(format, values...))
}

func (r *report) listShortfalls(context.Context) (string, error) {
	if len(r.shortfalls) == 0 {
		return "In this run, every target was met and Embree won no race.\n", nil
	}
	return "- " + strings.Join(r.shortfalls, "\n- ") + "\n", nil
}
