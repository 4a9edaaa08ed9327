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

	// Compass says that the normals come from tilt and azimuth, with north along +Y.
	Compass bool

	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string
}

// ReadEyes reads a table with x,y,z, and optionally id, and nx,ny,nz or tilt,azimuth.
func ReadEyes(ctx context.Context, path string, from Source) (*Eyes, error) {
	return readEyes(ctx, path, from, position)
}

// ReadEyesAboveGround is [ReadEyes] for a table whose z is a height above the ground. Where it has none, that is 0.
func ReadEyesAboveGround(ctx context.Context, path string, from Source) (*Eyes, error) {
	return readEyes(ctx, path, from, position[:2])
}

func readEyes(ctx context.Context, path string, from Source, required columns) (*Eyes, error) {
	eyes := new(Eyes)
	var err error
	eyes.Warnings, err = from.read(ctx, path, eyes.form(required).parse)
	if err != nil {
		return nil, err
	}
	return eyes, nil
}

func (e *Eyes) form(required columns) tableForm {
	return tableForm{required: required, optional: slices.Concat(position[len(required):], normal, columns{eyeID, tilt, azimuth}), fill: e.fill, unless: needless}
}

// leans reports whether tilt and azimuth say how a table's eyes face.
func leans(t *table.Table) bool { return t.Has(tilt) && !t.Has(normal...) }

func needless(t *table.Table, c *table.Column) bool { return (c == tilt || c == azimuth) && !leans(t) }

func (e *Eyes) fill(t *table.Table, rows *table.Rows) error {
	e.At, e.Normal, e.ID = vectors(rows, position), vectors(rows, normal), rows.Labels(eyeID)
	if e.At.Z == nil {
		e.At.Z = make([]float64, rows.Len())
	}
	for row := range e.At.Z {
		e.At.Z[row], _ = given(e.At.Z, row)
	}
	warnOfDegrees(t, rows, sensorSpread)
	if leans(t) {
		return e.lean(rows)
	}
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

// lean turns tilts and azimuths into normals.
func (e *Eyes) lean(rows *table.Rows) error {
	const degree = math.Pi / 180
	e.Compass = true
	for row := range rows.Len() {
		lean, _ := given(rows.Numbers(tilt), row)
		bearing, hasBearing := given(rows.Numbers(azimuth), row)
		switch {
		case lean < 0 || lean > 180:
			return rows.Errorf(row, "tilt is %g; it must be from 0, facing up, to 180", lean)
		case !hasBearing && lean != 0 && lean != 180:
			return rows.Errorf(row, "the eye has a tilt, and needs an azimuth: the compass bearing that it leans to")
		}
		out, up := math.Sincos(lean * degree)
		east, north := math.Sincos(bearing * degree)
		e.Normal.Add(soa.Vec{X: out * east, Y: out * north, Z: up})
	}
	return nil
}
