package tick

import (
	"context"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/traverse/sight"
)

func TestARaceFailsOnOneWrongPair(t *testing.T) {
	c, err := NewCrowd(Even, 1000, 1)
	if err != nil {
		t.Fatal(err)
	}
	cells := c.CellList(false)
	faulty := Search(func(ctx context.Context) (*sight.Views, error) {
		views, err := cells(ctx)
		views.Seen[500]++
		return views, err
	})
	entrants := []Entrant{c.Engine(sight.Options{}).Entrant("engine"), cells.Entrant("sound"), faulty.Entrant("faulty")}
	if _, err := Race(t.Context(), entrants, 1); err == nil || !strings.HasPrefix(err.Error(), "faulty finds") {
		t.Errorf("error %v, want one that names the faulty entrant", err)
	}
}
