package mesh

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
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
				return nil, body.locate(fmt.Errorf("%s %d of %d: %w", strings.Trim(text.Quote(e.name), `"`), row+1, e.count, err))
			}
		}
	}
	if word, _ := text.Word(body.Rest); word != "" {
		body.startRow()
		return nil, body.locate(errors.New("the file holds more than its header lists"))
	}
	return &r.Mesh, nil
}

type plyReader struct {
	Mesh
	body        *plyBody
	vertexCount int
}

// checkElements also makes room for them, once the file is seen to be long enough.
func (r *plyReader) checkElements(elements []plyElement) error {
	const spare = 64 // bytes, so that a short row is refused as that, with its line
	faces, room := 0, len(r.body.Rest)+spare
	for _, e := range elements {
		switch size := r.body.leastSize(e); {
		case size > 0 && e.count > room/size:
			return fmt.Errorf("%w: its header promises %d of the element %s, more than it could hold", errCutShort, e.count, text.Quote(e.name))
		case e.count == 0:
		case e.name == "vertex" && (!e.has(plyX) || !e.has(plyY) || !e.has(plyZ)):
			return errors.New("the vertices lack x, y or z")
		case e.name == "face" && !e.has(plyCorners):
			return errors.New("the faces lack the list vertex_indices")
		case e.name == "tristrips":
			return errors.New("triangle strips are not read; save the mesh with plain faces")
		case e.name == "vertex":
			r.vertexCount += e.count
		case e.name == "face":
			faces += e.count
		}
		room -= e.count * r.body.leastSize(e)
	}
	r.reserve(r.vertexCount, faces)
	return nil
}

func (r *plyReader) readRow(e plyElement) error {
	var byRole [plyCorners]float64
	r.body.startRow()
	for _, p := range e.properties {
		var err error
		if p.length.Size > 0 {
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
		if err := checkVertex(v); err != nil {
			return err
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
			return fmt.Errorf("it uses vertex %.16g, but the file has %d, counted from 0", index, r.vertexCount)
		default:
			r.corners = append(r.corners, int(index))
		}
	}
	if p.role == plyCorners {
		return r.endFace(Labels{})
	}
	return nil
}

func isIndex(value float64, count int) bool {
	return value >= 0 && value < float64(count) && value == float64(int(value))
}
