package naive

import (
	"cmp"
	"math"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
)

// pose scales, rotates and then moves.
type pose struct {
	scale    float64
	rotation soa.Rotation
	at       vec.V
}

// turn is Rodrigues's formula. With a sign of -1 it turns back.
func (p pose) turn(v vec.V, sign float64) vec.V {
	axis := vec.New(p.rotation.X, p.rotation.Y, p.rotation.Z)
	if axis == (vec.V{}) {
		return v
	}
	sin, cos := math.Sincos(2 * sign * math.Atan2(axis.Length(), p.rotation.W))
	axis = axis.Unit()
	return v.Times(cos).Plus(axis.Cross(v).Times(sin)).Plus(axis.Times(axis.Dot(v) * (1 - cos)))
}

func (p pose) apply(v vec.V) vec.V { return p.turn(v, 1).Times(p.scale).Plus(p.at) }
func (p pose) undo(v vec.V) vec.V  { return p.turn(v.Minus(p.at), -1).Times(1 / p.scale) }

// posed is a solid in a pose.
type posed struct {
	form convex
	pose
}

func (p posed) bounds() ball {
	own := p.form.bounds()
	return ball{p.apply(own.centre), own.radius * p.scale}
}

func (p posed) contains(at vec.V) bool { return p.form.contains(p.undo(at)) }

func (p posed) cuts(from, dir vec.V) []float64 {
	cuts := p.form.cuts(p.undo(from), p.turn(dir, -1))
	for i := range cuts {
		cuts[i] *= p.scale
	}
	return cuts
}

// addPlacings writes every placing out. It takes no height fields in prototypes, and only leaves that face all ways.
func (w *World) addPlacings(scene *soa.Scene) {
	for p, row := &scene.Placings, 0; row < p.Len(); row++ {
		to := pose{cmp.Or(optional(p.Scale, row), 1), optional(p.Rotation, row), vec.V(p.At.At(row)).Minus(w.room.origin)}
		own := new(World) // with no walls, so that it lists each object once
		own.addObjects(scene.Prototypes[optional(p.Prototype, row)])
		adopt := func(o *object) *object {
			o.placed, o.placing, o.owner, o.layers = true, row, optional(p.Owner, row), cmp.Or(optional(p.Layers, row), o.layers)
			return o
		}
		for _, s := range own.surfaces {
			f := s.form
			f.anchor, f.normal, f.radius = to.apply(f.anchor), to.turn(f.normal, 1), f.radius*to.scale
			f.u, f.v = to.turn(f.u, 1).Times(to.scale), to.turn(f.v, 1).Times(to.scale)
			w.surfaces = place(w.surfaces, &w.room, f, adopt(s.object))
		}
		for _, s := range own.solids {
			w.solids = place(w.solids, &w.room, newSolid(posed{s.form.convex, to}), adopt(s.object))
		}
	}
}
