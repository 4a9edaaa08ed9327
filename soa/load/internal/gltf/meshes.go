package gltf

import (
	"fmt"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/mesh"
)

type primitive struct {
	Attributes              map[string]int
	Indices, Material, Mode *int
	Targets                 []struct{}
}

// The modes that have faces. Those before are points and lines.
const triangles, strip, fan = 4, 5, 6

func (r *reader) prototypeOf(number int) (int, error) {
	if prototype, known := r.prototypes[number]; known {
		return prototype, nil
	}
	stated, err := item(r.Meshes, number, "mesh")
	if err != nil {
		return 0, err
	}
	m := new(mesh.Mesh)
	for i := range stated.Primitives {
		if err := r.addPrimitive(m, &stated.Primitives[i], mesh.Labels{Group: stated.Name}); err != nil {
			return 0, fmt.Errorf("mesh %d: %w", number, err)
		}
	}
	r.prototypes[number], r.Prototypes = len(r.Prototypes), append(r.Prototypes, m)
	return r.prototypes[number], nil
}

func (r *reader) addPrimitive(m *mesh.Mesh, p *primitive, labels mesh.Labels) (err error) {
	mode := triangles
	if p.Mode != nil {
		mode = *p.Mode
	}
	number, placed := p.Attributes["POSITION"]
	if mode < triangles || !placed {
		return nil
	} else if mode > fan {
		return fmt.Errorf("a primitive has the unknown mode %d", mode)
	} else if len(p.Targets) > 0 {
		r.warn("morph targets are not applied, so their meshes stand as they are stored")
	}
	if labels.Material, err = r.materialOf(p); err != nil {
		return err
	}
	corners, err := r.cornersOf(p, number)
	step := 1
	if mode == triangles {
		step = 3
	}
	if err == nil {
		err = r.spend(3 * 3 * len(corners) / step)
	}
	for i := 0; i+2 < len(corners) && err == nil; i += step {
		face := [3]soa.Vec(corners[i:])
		if mode == fan {
			face[0] = corners[0]
		} else if mode == strip && i%2 == 1 {
			face[1], face[2] = face[2], face[1]
		}
		if joins := face[0] == face[1] || face[1] == face[2] || face[2] == face[0]; mode != strip || !joins {
			err = m.AddFace(labels, face[:])
		}
	}
	return err
}

func (r *reader) materialOf(p *primitive) (string, error) {
	if p.Material == nil {
		return "", nil
	}
	material, err := item(r.Materials, *p.Material, "material")
	if err != nil {
		return "", err
	}
	if material.AlphaMode == "MASK" || material.AlphaMode == "BLEND" {
		r.warn("some materials are see-through or cut out by their alpha, and are taken as whole and opaque")
	}
	return material.Name, nil
}

// cornersOf returns the vertices in the order of any indices.
func (r *reader) cornersOf(p *primitive, positions int) (corners []soa.Vec, err error) {
	var indices []float64
	count := -1
	if p.Indices != nil {
		if indices, err = r.numbers(*p.Indices, 1); err != nil {
			return nil, err
		}
		count = len(indices)
	}
	coordinates, err := r.positions(positions)
	if count < 0 {
		count = len(coordinates) / 3
	}
	for i := 0; i < count && err == nil; i++ {
		vertex := float64(i)
		if p.Indices != nil {
			vertex = indices[i]
		}
		if !(vertex >= 0 && vertex < float64(len(coordinates)/3)) {
			return nil, fmt.Errorf("a face uses vertex %g, but there are %d", vertex, len(coordinates)/3)
		}
		corners = append(corners, vec(coordinates[3*int(vertex):]))
	}
	return corners, err
}

// positions keeps what it decodes, since many primitives may share them.
func (r *reader) positions(number int) (_ []float64, err error) {
	if r.decoded[number] == nil {
		r.decoded[number], err = r.numbers(number, 3)
	}
	return r.decoded[number], err
}
