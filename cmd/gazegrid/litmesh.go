package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/picture"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
)

// litMesh gathers the triangles among the rows of absorb.
type litMesh struct {
	picture.Mesh
	others int // objects of other shapes
}

func (m *litMesh) add(rows study.Rows) error {
	const most = 1 << 26
	if rows.Total > most {
		return fmt.Errorf("a .ply takes %d triangles at most, and the scene has %s; write a .csv", most, study.Counted(rows.Total, "object"))
	}
	values := slices.DeleteFunc(slices.Clone(rows.Columns), func(c study.Column) bool {
		return c.Number == nil || slices.Contains([]string{"x", "y", "z", "nx", "ny", "nz"}, c.Name)
	})
	m.Names = m.Names[:0]
	for _, c := range values {
		m.Names = append(m.Names, c.Name)
	}
	front, back := values[slices.Index(m.Names, "front")], values[slices.Index(m.Names, "back")]
	for row := range rows.Len {
		corners := rows.Corners(row)
		if math.IsNaN(corners[0].X) {
			m.others++
			continue
		}
		m.Corners, m.Light = append(m.Corners, corners), append(m.Light, float32(front.Number(row)+back.Number(row)))
		for _, c := range values {
			m.Values = append(m.Values, float32(c.Number(row)))
		}
	}
	return nil
}

func (j *job) writeMesh(m *litMesh) error {
	if m.Corners == nil {
		return errors.New("a .ply shows triangles, and the scene has none; write a .csv")
	} else if m.others > 0 {
		j.warn("a .ply shows only triangles, and so lacks " + study.Counted(m.others, "object"))
	}
	return m.WritePLY(io.MultiWriter(j.pictures...))
}
