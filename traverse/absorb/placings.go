package absorb

import (
	"cmp"
	"iter"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// A part is the scene's own objects, or those of one placing. Its bodies are in its own measures.
type part struct {
	placing int // -1 for the scene's own
	scene   *soa.Scene
	box     boundary.Box

	axes   [3]frame.Vec
	at     frame.Vec
	scale  float64
	layers uint32
}

// parts yields the scene's own objects, and then each placing.
func (v *sampler) parts() iter.Seq[*part] {
	return func(yield func(*part) bool) {
		if !yield(&part{placing: -1, scene: v.scene, box: v.grid.Box(), axes: [3]frame.Vec{east, north, up}, scale: 1}) {
			return
		}
		for p, row := &v.scene.Placings, 0; row < p.Len(); row++ {
			x, y, z := columns.At(p.Rotation, row).Axes()
			prototype := columns.At(p.Prototype, row)
			if !yield(&part{
				placing: row, scene: v.scene.Prototypes[prototype], box: v.prototypeBoxes[prototype],
				axes: [3]frame.Vec{frame.Vec(x), frame.Vec(y), frame.Vec(z)}, at: frame.Vec(p.At.At(row)),
				scale: cmp.Or(columns.At(p.Scale, row), 1), layers: columns.At(p.Layers, row),
			}) {
				return
			}
		}
	}
}

// bodies yields those that have any area, with the sizes and the layers that they have in the world. After the
// scene's own comes the floor.
func (p *part) bodies() iter.Seq[*body] {
	return func(yield func(*body) bool) {
		for b := range bodies(p.scene, p.box) {
			if p.placing >= 0 && b.shape == floor {
				return
			}
			for i := range b.pieces {
				if b.pieces[i].size *= p.scale * p.scale; b.lad > 0 {
					b.pieces[i].size *= p.scale
				}
			}
			if b.layers = cmp.Or(p.layers, b.layers); !yield(b) {
				return
			}
		}
	}
}

// place takes samples from the part's measures to the world's.
func (p *part) place(samples []sample) {
	turn := func(v frame.Vec) frame.Vec {
		return p.axes[0].Times(v.X).Add(p.axes[1].Times(v.Y)).Add(p.axes[2].Times(v.Z))
	}
	for i := 0; i < len(samples) && p.placing >= 0; i++ {
		s := &samples[i]
		s.at, s.normal = p.at.Add(turn(s.at).Times(p.scale)), turn(s.normal)
	}
}
