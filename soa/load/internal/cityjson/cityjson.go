// Package cityjson reads CityJSON 1.0 to 2.0, and sequences of it.
package cityjson

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/mesh"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// A document is a whole model, the first line of a sequence, or one of its features.
type document struct {
	Type, Version string
	Transform     *struct{ Scale, Translate []float64 }
	Metadata      struct{ ReferenceSystem string }
	CityObjects   objects
	Vertices      [][]float64
	Templates     struct {
		Templates []geometry
		Vertices  [][]float64 `json:"vertices-templates"`
	} `json:"geometry-templates"`
}

type object struct {
	id       string
	Type     string
	Parents  []string
	Geometry []geometry
}

// objects keep the file's order.
type objects []object

// UnmarshalJSON is given valid JSON.
func (o *objects) UnmarshalJSON(content []byte) error {
	d := json.NewDecoder(bytes.NewReader(content))
	if opening, _ := d.Token(); opening != json.Delim('{') {
		return errors.New("CityObjects is not an object")
	}
	for d.More() {
		id, _ := d.Token()
		next := object{id: fmt.Sprint(id)}
		if err := d.Decode(&next); err != nil {
			return fmt.Errorf("the city object %s: %w", text.Quote(next.id), text.JSONError(err))
		}
		*o = append(*o, next)
	}
	return nil
}

// A reader keeps what the first line of a sequence says for the rest.
type reader struct {
	mesh.Model
	levels
	header    *document
	templates int // the first of the header's among the prototypes
	skipped   int // faces with fewer than three corners
}

// Read returns the model at a level of detail such as "2" or "1.3", or if that is empty at the finest.
func Read(ctx context.Context, content, level string) (*mesh.Model, error) {
	r := &reader{levels: levels{wanted: level, found: map[string]bool{}}}
	const recordSeparator = "\x1e" // of RFC 7464, which some sequences have
	d := json.NewDecoder(strings.NewReader(strings.ReplaceAll(text.Decode(content), recordSeparator, " ")))
	for number := 1; ctx.Err() == nil; number++ {
		var doc document
		err := d.Decode(&doc)
		if errors.Is(err, io.EOF) {
			return &r.Model, r.finish()
		} else if err = text.JSONError(err); err == nil {
			err = r.add(ctx, &doc)
		}
		if err != nil && number > 1 {
			return nil, fmt.Errorf("part %d of the sequence: %w", number, err)
		} else if err != nil {
			return nil, err
		}
	}
	return nil, ctx.Err()
}

func (r *reader) add(ctx context.Context, doc *document) (err error) {
	switch {
	case doc.Type == "CityJSON":
		err = r.begin(doc)
	case doc.Type != "CityJSONFeature":
		err = fmt.Errorf("its type is %s, and not CityJSON", text.Quote(doc.Type))
	case r.header == nil:
		err = errors.New("the sequence lacks its first line, of the type CityJSON, which says where its features are")
	}
	if err != nil {
		return err
	}
	transform := mesh.Identity
	if t := r.header.Transform; t != nil {
		if len(t.Scale) != 3 || len(t.Translate) != 3 {
			return errors.New("the transform needs a scale and a translate of three numbers each")
		}
		transform = mesh.Transform{{X: t.Scale[0]}, {Y: t.Scale[1]}, {Z: t.Scale[2]}, {X: t.Translate[0], Y: t.Translate[1], Z: t.Translate[2]}}
	}
	vertices, err := verticesOf(doc.Vertices, transform)
	if err != nil {
		return err
	}
	return r.addObjects(ctx, doc.CityObjects, vertices)
}

var epsgCode = regexp.MustCompile(`(?i)EPSG(?:[:/][\d.]*)?[:/](\d+)`)

func (r *reader) begin(doc *document) error {
	if major, _, _ := strings.Cut(doc.Version, "."); major != "1" && major != "2" {
		return fmt.Errorf("it is CityJSON %s, and versions 1.0 to 2.0 are read; convert it with: cjio IN upgrade save OUT.city.json", text.Quote(doc.Version))
	}
	if match := epsgCode.FindStringSubmatch(doc.Metadata.ReferenceSystem); match != nil {
		code, _ := strconv.Atoi(match[1])
		if r.Code != 0 && code != r.Code {
			return fmt.Errorf("it is in EPSG:%d, and an earlier part in EPSG:%d", code, r.Code)
		}
		r.Code = code
	}
	r.header, r.templates = doc, len(r.Prototypes)
	vertices, err := verticesOf(doc.Templates.Vertices, mesh.Identity)
	for i := 0; i < len(doc.Templates.Templates) && err == nil; i++ {
		r.Prototypes = append(r.Prototypes, new(mesh.Mesh))
		if err = r.addFaces(r.Prototypes[r.templates+i], &doc.Templates.Templates[i], vertices, mesh.Labels{}); err != nil {
			err = fmt.Errorf("template %d: %w", i, err)
		}
	}
	return err
}

func verticesOf(numbers [][]float64, transform mesh.Transform) ([]soa.Vec, error) {
	vertices := make([]soa.Vec, len(numbers))
	for i, v := range numbers {
		if len(v) != 3 {
			return nil, fmt.Errorf("vertex %d has %d coordinates, and needs 3", i, len(v))
		}
		vertices[i] = transform.Apply(soa.Vec{X: v[0], Y: v[1], Z: v[2]})
	}
	return vertices, nil
}

func (r *reader) finish() error {
	if r.skipped > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%d faces have fewer than 3 corners, and are left out", r.skipped))
	}
	warning, err := r.review()
	if warning != "" {
		r.Warnings = append(r.Warnings, warning)
	}
	return err
}
