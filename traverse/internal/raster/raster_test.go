package raster_test

import (
	"math"
	"testing"

	"github.com/gazegrid/gazegrid/traverse/internal/fixture"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// chord is the stretch of a tracer's line that is in one cell.
func chord(r raster.Raster, cell int, t *raster.Tracer) (enter, leave float64) {
	low, high := r.CellBounds(cell)
	enter, leave = t.Enter, t.Leave
	for a, pace := range t.Heading.Triple() {
		p, q := low.Sub(t.From).Triple()[a]/pace, high.Sub(t.From).Triple()[a]/pace
		enter, leave = max(enter, min(p, q)), min(leave, max(p, q))
	}
	return enter, leave
}

func TestATraceMeetsJustTheCellsThatItsLineGoesThrough(t *testing.T) {
	const cols, rows = 37, 21
	r := fixture.Seeded(1)
	columns := &raster.Field{Side: [2]float64{0.4, 0.7}, Top: raster.NewTop(cols, rows)}
	canopy := &raster.Field{Side: columns.Side, Top: raster.NewTop(cols, rows), Base: raster.NewHeightMap(cols, rows), Extinction: 1}
	block := &raster.Block{Cell: frame.V(0.4, 2, 2), Size: [3]int{cols, 7, 3}}
	for cell := range cols * rows {
		top := float32(0.1 + 10*math.Pow(r.Float64(), 8))
		columns.Top.Row(cell / cols)[cell%cols] = top
		canopy.Top.Row(cell / cols)[cell%cols], canopy.Base.Row(cell / cols)[cell%cols] = top, top/2
		block.Density = append(block.Density, top)
	}
	columns.Summarise()
	canopy.Summarise()
	for name, cells := range map[string]raster.Raster{"columns": columns, "canopy": canopy, "block": block} {
		met := 0
		low, _ := cells.Bounds()
		for range 500 {
			tracer := raster.Tracer{From: r.Point().Add(frame.V(0, low.Y, 0)), Heading: r.Heading(), Leave: 30, Until: 30, Tol: 1e-9, TieEpsilon: 1e-12, List: true}
			cells.Trace(&tracer)
			passages := map[int]raster.Passage{}
			for _, p := range tracer.Passages {
				passages[p.Cell] = p
			}
			met += len(passages)
			for cell := range cols * rows {
				enter, leave := chord(cells, cell, &tracer)
				if p, ok := passages[cell]; ok != (enter < leave) || ok && math.Abs(p.Distance-enter)+math.Abs(p.Length-(leave-enter)) > 1e-9 {
					t.Fatalf("%s: from %v along %v, cell %d is passed from %g to %g; got %+v", name, tracer.From, tracer.Heading, cell, enter, leave, p)
				}
			}
		}
		if met < 100 {
			t.Errorf("%s: only %d cells were met", name, met)
		}
	}
}
