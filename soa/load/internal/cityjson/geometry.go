package cityjson

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/mesh"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

type geometry struct {
	Type            string
	LOD, Boundaries json.RawMessage
	Semantics       struct {
		Surfaces []struct{ Type string }
		Values   json.RawMessage
	}

	Template             int
	TransformationMatrix []float64
}

const instanceType = "GeometryInstance"

// nestings says in how many lists a geometry's lists of faces are.
var nestings = map[string]int{"MultiSurface": 0, "CompositeSurface": 0, "Solid": 1, "MultiSolid": 2, "CompositeSolid": 2}

// addFaces gives those with a semantic surface its name as their material too.
func (r *reader) addFaces(to *mesh.Mesh, g *geometry, vertices []soa.Vec, labels mesh.Labels) error {
	nesting, known := nestings[g.Type]
	if !known && r.levelOf(g) != "" {
		return fmt.Errorf("a geometry has the unknown type %s", text.Quote(g.Type))
	} else if !known {
		return nil
	}
	names := make([]string, len(g.Semantics.Surfaces))
	for i, surface := range g.Semantics.Surfaces {
		names[i] = strings.ToLower(strings.TrimSuffix(strings.TrimPrefix(surface.Type, "+"), "Surface"))
	}
	return eachShell(g.Boundaries, g.Semantics.Values, nesting, func(faces [][][]int, values []*int) error {
		for i, face := range faces {
			own := labels
			if i < len(values) && values[i] != nil {
				if *values[i] < 0 || *values[i] >= len(names) {
					return fmt.Errorf("a face is of the semantic surface %d, and there are %d", *values[i], len(names))
				}
				own.Surface, own.Material = names[*values[i]], names[*values[i]]
			}
			if err := r.addFace(to, face, vertices, own); err != nil {
				return err
			}
		}
		return nil
	})
}

// eachShell goes down the boundaries and their semantic values together. Any list of the latter may be null.
func eachShell(boundaries, values json.RawMessage, nesting int, take func(faces [][][]int, values []*int) error) error {
	if nesting == 0 {
		var faces [][][]int
		var numbers []*int
		if err := unpack(boundaries, values, &faces, &numbers); err != nil {
			return err
		}
		return take(faces, numbers)
	}
	var parts, theirs []json.RawMessage
	err := unpack(boundaries, values, &parts, &theirs)
	theirs = append(theirs, make([]json.RawMessage, len(parts))...)
	for i := 0; i < len(parts) && err == nil; i++ {
		err = eachShell(parts[i], theirs[i], nesting-1, take)
	}
	return err
}

func unpack(boundaries, values json.RawMessage, intoBoundaries, intoValues any) error {
	if json.Unmarshal(boundaries, intoBoundaries) != nil {
		return errors.New("its boundaries are not whole numbers, nested as the geometry's type has them")
	} else if values != nil && json.Unmarshal(values, intoValues) != nil {
		return errors.New("its semantic values are not nested as its boundaries are")
	}
	return nil
}

func (r *reader) addFace(to *mesh.Mesh, face [][]int, vertices []soa.Vec, labels mesh.Labels) error {
	rings := make([][]soa.Vec, len(face))
	for i, ring := range face {
		for _, vertex := range ring {
			if vertex < 0 || vertex >= len(vertices) {
				return fmt.Errorf("a face uses vertex %d, but there are %d", vertex, len(vertices))
			}
			rings[i] = append(rings[i], vertices[vertex])
		}
	}
	if len(rings) == 0 || len(rings[0]) < 3 {
		r.skipped++
		return nil
	}
	return to.AddFace(labels, rings[0], rings[1:]...)
}

func (r *reader) addInstance(g *geometry, vertices []soa.Vec, labels mesh.Labels) error {
	var anchor []int
	m := g.TransformationMatrix
	switch templates := len(r.header.Templates.Templates); {
	case g.Template < 0 || g.Template >= templates:
		return fmt.Errorf("it uses template %d, but there are %d", g.Template, templates)
	case json.Unmarshal(g.Boundaries, &anchor) != nil || len(anchor) != 1 || anchor[0] < 0 || anchor[0] >= len(vertices):
		return errors.New("the boundaries of an instance must be one of the vertices")
	case len(m) != 16:
		return fmt.Errorf("its transformationMatrix has %d numbers, and needs 16", len(m))
	}
	var own mesh.Transform
	for column := range own {
		own[column] = soa.Vec{X: m[column], Y: m[4+column], Z: m[8+column]}
	}
	place := mesh.Identity
	place[3] = vertices[anchor[0]]
	r.Copies = append(r.Copies, mesh.Copy{Prototype: r.templates + g.Template, Transform: place.After(own), Labels: labels})
	return nil
}
