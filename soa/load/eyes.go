package load

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// Eyes is a table of points that watch the sky.
type Eyes struct {
	At     soa.Vecs
	Normal soa.Vecs // empty if the file has none; a row that leaves it out faces up
	ID     []string // empty if the file has none

	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string
}

// ReadEyes reads a table with x,y,z, and optionally nx,ny,nz and id.
func ReadEyes(ctx context.Context, path string, from Source) (*Eyes, error) {
	eyes := new(Eyes)
	var err error
	eyes.Warnings, err = from.read(ctx, path, eyes.form().parse)
	if err != nil {
		return nil, err
	}
	return eyes, nil
}

func (e *Eyes) form() tableForm {
	return tableForm{position, slices.Concat(normal, columns{eyeID}), e.fill}
}

func (e *Eyes) fill(t *table.Table, rows *table.Rows) error {
	e.At, e.Normal, e.ID = vectors(rows, position), vectors(rows, normal), rows.Labels(eyeID)
	warnOfDegrees(t, rows, sensorSpread)
	if !t.Has(normal...) {
		return nil
	}
	if err := t.Require(normal...); err != nil {
		return err
	}
	for row := range rows.Len() {
		switch n := e.Normal.At(row); {
		case math.IsNaN(n.X) && math.IsNaN(n.Y) && math.IsNaN(n.Z):
			e.Normal.Set(row, soa.Vec{Z: 1})
		case math.IsNaN(n.X) || math.IsNaN(n.Y) || math.IsNaN(n.Z):
			return rows.Errorf(row, "give all of nx, ny and nz, or none")
		}
	}
	return refuseZero(rows, normal)
}
