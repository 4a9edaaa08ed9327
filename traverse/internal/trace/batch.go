package trace

import (
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// Batch is gazes as columns, which [Gaze] explains. All but From and Dir may be empty.
type Batch struct {
	From, Dir    soa.Vecs
	Near, Range  []float64
	Layers       []uint32
	Ignored      [2][]uint32
	Swept        []float64
	SweptColumns []bool
	Normals      bool

	Eye       frame.Vec // stands in for From if that is empty
	AllLayers uint32    // and this for Layers
	Goal      Goal

	// Coherent says that neighbouring rows are likely to go much the same way.
	Coherent bool
}

// FewestCoherent is the shortest run of like gazes that makes a batch coherent.
const FewestCoherent = 2 * kernel.FewestInBundle

// Ends has a row for each gaze of a batch; [End] explains the columns. For the goal Sky there is only
// Transmittance, and Normal is there only if the batch asks for it, and Placing if the tree has any.
type Ends struct {
	Fate          []frame.Fate
	Distance      []float64
	At, Normal    soa.Vecs
	Transmittance []float64
	Shape         []soa.Shape
	Placing, Row  []int
	Tied          []bool // empty, or cleared by the caller: only a lane meets a tie
}

// Read sets a gaze to one row.
func (b *Batch) Read(row int, g *Gaze) {
	g.From, g.Dir = b.Eye, frame.Vec(b.Dir.At(row))
	if b.From.Len() > 0 {
		g.From = frame.Vec(b.From.At(row))
	}
	g.Near, g.Range = columns.At(b.Near, row), columns.At(b.Range, row)
	g.Layers, g.Normals = columns.AtOr(b.Layers, row, b.AllLayers), b.Normals
	g.Ignored = Ignored{columns.At(b.Ignored[0], row), columns.At(b.Ignored[1], row)}
	g.Swept, g.SweptColumns = columns.At(b.Swept, row), columns.At(b.SweptColumns, row)
}

func (e *Ends) write(row int, end *End) {
	e.Fate[row], e.Shape[row], e.Row[row] = end.Fate, end.Shape, end.Row
	e.Distance[row], e.Transmittance[row] = end.Distance, end.Transmittance
	e.At.Set(row, soa.Vec(end.At))
	if len(e.Placing) > 0 {
		e.Placing[row] = end.Placing
	}
	if e.Normal.Len() > 0 {
		e.Normal.Set(row, soa.Vec(end.Normal))
	}
}

// standIns are what the kernels read for missing columns.
type standIns struct {
	eye    [3][kernel.StartRows]float64
	zero   [kernel.StartRows]float64
	layers [kernel.StartRows]uint32
}

func input[T any](column, standIn []T) kernel.Input[T] {
	if len(column) == 0 {
		return kernel.Input[T]{Rows: standIn}
	}
	return kernel.Input[T]{Rows: column, Mask: -1}
}

// legsIn returns the columns as the kernels read them.
func (b *Batch) legsIn(s *standIns) (in kernel.LegsIn) {
	for a, from := range [...][]float64{b.From.X, b.From.Y, b.From.Z} {
		columns.Fill(s.eye[a][:], b.Eye.Triple()[a])
		in.From[a] = input(from, s.eye[a][:])
	}
	for a, dir := range [...][]float64{b.Dir.X, b.Dir.Y, b.Dir.Z} {
		in.Dir[a] = input(dir, nil)
	}
	columns.Fill(s.layers[:], b.AllLayers)
	in.Near, in.Range = input(b.Near, s.zero[:]), input(b.Range, s.zero[:])
	in.Layers = input(b.Layers, s.layers[:])
	if len(b.Swept) > 0 { // a gaze has not both, and they are the same to all but a raster
		in.Near = input(b.Swept, nil)
	}
	return in
}

func (e *Ends) legsOut() kernel.LegsOut {
	return kernel.LegsOut{
		Fate: e.Fate, Distance: e.Distance, Transmittance: e.Transmittance,
		At: [...][]float64{e.At.X, e.At.Y, e.At.Z}, Shape: e.Shape, Row: e.Row,
	}
}
