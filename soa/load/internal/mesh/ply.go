package mesh

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
)

// ReadPLY reads the faces of a Stanford polygon file, as text or in either byte order.
// Other elements and properties are passed over.
func ReadPLY(ctx context.Context, content string) (*Mesh, error) {
	elements, body, err := readPLYHeader(content)
	if err != nil {
		return nil, err
	}
	r := plyReader{body: body}
	if err := r.checkElements(elements); err != nil {
		return nil, err
	}
	for _, e := range elements {
		for row := 0; row < e.count && len(e.properties) > 0; row++ {
			if err := interrupted(ctx, row); err != nil {
				return nil, err
			}
			if err := r.readRow(e); err != nil {
				return nil, body.locate(fmt.Errorf("%s %d of %d: %w", e.name, row+1, e.count, err))
			}
		}
	}
	return &r.Mesh, nil
}

type plyReader struct {
	Mesh
	body        *plyBody
	vertexCount int
}

func (r *plyReader) checkElements(elements []plyElement) error {
	faces := false
	for _, e := range elements {
		has := func(want plyRole) bool {
			return slices.ContainsFunc(e.properties, func(p plyProperty) bool { return p.role == want })
		}
		switch {
		case e.name == "vertex" && (!has(plyX) || !has(plyY) || !has(plyZ)):
			return errors.New("the vertices lack x, y or z")
		case e.name == "vertex":
			r.vertexCount += e.count
		case e.name == "face" && e.count > 0:
			faces = has(plyCorners)
		case e.name == "tristrips" && e.count > 0:
			return errors.New("triangle strips are not read; save the mesh with plain faces")
		}
	}
	if !faces {
		return errors.New("the file has no faces; a point cloud must be meshed first")
	}
	return nil
}

func (r *plyReader) readRow(e plyElement) error {
	var byRole [plyCorners]float64
	r.body.startRow()
	for _, p := range e.properties {
		var err error
		if p.length.size > 0 {
			err = r.readList(p)
		} else {
			byRole[p.role], err = r.body.next(p.value)
		}
		if err != nil {
			return err
		}
	}
	if e.name == "vertex" {
		v := soa.Vec{X: byRole[plyX], Y: byRole[plyY], Z: byRole[plyZ]}
		if !(max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) <= math.MaxFloat64) {
			return fmt.Errorf("%v is not finite", v)
		}
		r.vertices = append(r.vertices, v)
	}
	return r.body.endRow()
}

func (r *plyReader) readList(p plyProperty) error {
	length, err := r.body.next(p.length)
	if err != nil {
		return err
	}
	if !isIndex(length, math.MaxInt32) {
		return fmt.Errorf("%g is not the length of a list", length)
	}
	for range int(length) {
		index, err := r.body.next(p.value)
		switch {
		case err != nil:
			return err
		case p.role != plyCorners:
		case !isIndex(index, r.vertexCount):
			return fmt.Errorf("it uses vertex %.0f, but the file has %d, counted from 0", index, r.vertexCount)
		default:
			r.corners = append(r.corners, int(index))
		}
	}
	if p.role == plyCorners {
		if length < 3 {
			return fmt.Errorf("a face needs 3 corners, and this has %g", length)
		}
		r.endFace("")
	}
	return nil
}

func isIndex(value float64, count int) bool {
	return value >= 0 && value < float64(count) && value == math.Trunc(value)
}
