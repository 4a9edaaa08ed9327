package transport

import (
	"fmt"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
)

// A face is the part of an object that light meets.
type face uint8

// The faces. The first two are the sides of a surface.
const (
	frontFace face = iota
	backFace
	leafFace // a leaf of those that fill a solid
	skinFace // of any other solid
	faces
)

// other returns the face behind one, which for all but a surface is the same.
func (f face) other() face { return [...]face{backFace, frontFace, leafFace, skinFace}[f] }

// A Response is what a face does with the light of one band that it stops.
type Response struct{ Reflected, Transmitted float64 }

// materials holds the responses by material, face and band. Black and the floor come before those of the optics.
type materials struct {
	Albedo                     float64 // the most that any face scatters in any band
	groundAlbedo, objectAlbedo float64 // the same for the floor, and for all else

	responses  []Response
	materialOf func(placing int, shape soa.Shape, index int) int
	listed     int
}

const black, floor = -1, -2

func newMaterials(o *soa.Optics) materials {
	m := materials{materialOf: o.MaterialOf, listed: len(o.Materials), groundAlbedo: slices.Max(o.Floor)}
	for i, material := range append([]soa.Material{{Reflectance: o.Floor}, {Reflectance: make([]float64, o.Bands())}}, o.Materials...) {
		for face := range faces {
			for band := range o.Bands() {
				front, back, through := material.InBand(band)
				r := [...]Response{frontFace: {front, through}, backFace: {back, through}, leafFace: {(front + back) / 2, through}, skinFace: {front, 0}}[face]
				if m.responses = append(m.responses, r); i > 0 {
					m.objectAlbedo = max(m.objectAlbedo, r.Reflected+r.Transmitted)
				}
			}
		}
	}
	m.Albedo = max(m.groundAlbedo, m.objectAlbedo)
	return m
}

// Floor stands for the box's floor among the shapes. It is the value that names none.
const Floor soa.Shape = 0

// responsesOf returns those of one face of an object, by band.
func (t *Transport) responsesOf(placing int, shape soa.Shape, index int, met face) []Response {
	material := min(t.listed-1, 0)
	if shape == Floor || shape == soa.Terrain {
		material = floor
	} else if t.materialOf != nil {
		if material = t.materialOf(placing, shape, index); material < black || material >= t.listed {
			t.fault.Store(new(fmt.Errorf("optics: %v %d is of material %d, but there are %d", shape, index, material, t.listed)))
			material = black
		}
	}
	return t.responses[((material-floor)*int(faces)+int(met))*t.Bands:][:t.Bands]
}

// Sides returns the responses of an object's front and back. Only a surface has a back of its own.
func (t *Transport) Sides(placing int, shape soa.Shape, index int) [2][]Response {
	front, back := skinFace, skinFace
	if geom.IsSurface(shape) {
		front, back = frontFace, backFace
	} else if lad, _ := t.foliage(placing, shape, index); lad > 0 {
		front = leafFace
	}
	return [2][]Response{t.responsesOf(placing, shape, index, front), t.responsesOf(placing, shape, index, back)}
}

func (t *Transport) ground() []Response { return t.responses[:t.Bands] }
