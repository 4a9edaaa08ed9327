package load

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/raster"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// Source says where the inputs of a reader are. The zero value is the file system.
type Source struct {
	// Open, if set, stands in for the file system, to read from memory or from an archive.
	Open func(path string) (io.ReadCloser, error)

	// Tables and Rasters stand in for the files of their names, and are copied. A raster's values
	// are its Top.
	Tables  map[string]Table
	Rasters map[string]soa.HeightField

	// Encoding is that of text files, by a name such as "shift_jis" or "iso-8859-2". Empty is the one that
	// their content suggests.
	Encoding string

	// LengthUnit is the scene's unit of length, in metres. Columns that name a unit are converted to it.
	// Zero is the unit that a scene's rasters state, or else the metre.
	LengthUnit float64
}

// Table is a table in memory. Its columns have the names, units and meanings that they would have
// in a file, and an error names the row, counted from 0.
type Table []Column

// Column has either numbers, with NaN for no value, or labels.
type Column struct {
	Name    string
	Numbers []float64
	Labels  []string
}

func (t Table) open(known columns) (*table.Table, error) {
	held := make([]table.Held, len(t))
	for i, c := range t {
		held[i] = table.Held(c)
	}
	return table.Hold(held, known)
}

// rasterOf copies the tops of a field.
func rasterOf(f soa.HeightField) (*raster.Raster, error) {
	if f.Cols < 1 || f.Rows < 1 || float64(f.Cols)*float64(f.Rows) != float64(len(f.Top)+len(f.Top32)) {
		return nil, fmt.Errorf("%d heights do not fill %d columns by %d rows", len(f.Top)+len(f.Top32), f.Cols, f.Rows)
	}
	if len(f.CrownTop)+len(f.CrownBase) > 0 {
		return nil, errors.New("only the raster's Top is read; give its crowns as rasters of their own")
	}
	r := &raster.Raster{West: f.West, North: f.North, CellX: f.CellX, CellY: f.CellY, Cols: f.Cols, Rows: f.Rows}
	r.Values = make([]float64, f.Len())
	for i := range r.Values {
		r.Values[i] = raster.Masked(f.TopOf(i), math.NaN())
	}
	return r, r.CheckGrid()
}
