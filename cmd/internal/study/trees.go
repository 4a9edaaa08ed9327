package study

import (
	"context"
	"fmt"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
)

// Trees answers with a table of trees as [load.Scene.Trees] has it, and their groups.
func (j *Job) Trees(ctx context.Context, path string, unit option.LengthUnit, sink Sink) error {
	world, err := j.ReadWorld(ctx, []string{path}, load.Options{Source: load.Source{LengthUnit: float64(unit)}}, nil)
	if err != nil {
		return err
	}
	trees := world.Scene.Crowns.Len()
	if trees == 0 {
		return fmt.Errorf("%s lists no trees, which need x,y,h_m,hbase_m,crown_radius", path)
	}
	var columns []Column
	for _, c := range world.Scene.Trees() {
		column := Numbers(c.Name, Exact, c.Numbers)
		if c.Labels != nil {
			column = Column{Name: c.Name, Text: func(row int) string { return c.Labels[row] }}
		}
		columns = append(columns, column)
	}
	if world.Scene.HasGroups() {
		columns = append(columns, Column{Name: "group", Text: func(row int) string { return world.Scene.Group(soa.Crown, row) }})
	}
	return sink(Rows{Columns: columns, Len: trees, Total: trees})
}
