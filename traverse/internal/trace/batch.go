package trace

import (
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// Batch is gazes as columns, which [Gaze] explains. All but From and Dir may be empty.
type Batch struct {
	From, Dir    soa.Vecs
	Near, Range  []float64
	Layers       []uint32
	Swept        []float64
	SweptColumns []bool
	Normals      bool

	Eye  frame.Vec // stands in for From if that is empty
	Goal Goal
}

// Ends has a row for each gaze of a batch; [End] explains the columns. For the goal Sky there is only
// Transmittance, and Normal is there only if the batch asks for it.
type Ends struct {
	Fate          []frame.Fate
	Distance      []float64
	At, Normal    soa.Vecs
	Transmittance []float64
	Shape         []soa.Shape
	Row           []int
}

func (b *Batch) read(row int, g *Gaze) {
	g.From, g.Dir = b.Eye, frame.Vec(b.Dir.At(row))
	if b.From.Len() > 0 {
		g.From = frame.Vec(b.From.At(row))
	}
	g.Near, g.Range = columns.At(b.Near, row), columns.At(b.Range, row)
	g.Layers, g.Normals = columns.At(b.Layers, row), b.Normals
	g.Swept, g.SweptColumns = columns.At(b.Swept, row), columns.At(b.SweptColumns, row)
}

func (e *Ends) write(row int, end *End) {
	e.Fate[row], e.Shape[row], e.Row[row] = end.Fate, end.Shape, end.Row
	e.Distance[row], e.Transmittance[row] = end.Distance, end.Transmittance
	e.At.Set(row, soa.Vec(end.At))
	if e.Normal.Len() > 0 {
		e.Normal.Set(row, soa.Vec(end.Normal))
	}
}
