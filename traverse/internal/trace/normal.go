package trace

import (
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
	"github.com/gazegrid/gazegrid/traverse/internal/shape"
)

// normalAt returns the normal at the occluder of a ray that has no lane, or zero if there is none.
func (t *tracer) normalAt(r *kernel.Ray) frame.Vec {
	if r.Row < 0 {
		return frame.Vec{}
	}
	return t.normalOfTriangle(r.Primitive, r.Heading.Vec())
}

// normalOfTriangle is [tracer.normal] for a triangle, which needs no more of the line than its heading.
func (t *tracer) normalOfTriangle(primitive uint32, heading frame.Vec) frame.Vec {
	return facing(shape.Normal(t.tree.Frame, &t.tree.Sources[0].Triangles[primitive]), heading)
}

// normal returns the unit normal at a hit on a line, on the side that the line comes from. Where the
// line is inside an object without having crossed its surface, the normal points back along it.
func (t *tracer) normal(line *frame.Line, h *hit) frame.Vec {
	f, set, heading := t.tree.Frame, t.tree.Sources[h.source], line.Heading.Vec()
	var normal frame.Vec
	enter := h.distance
	switch set.Shape {
	case soa.Triangle:
		normal = shape.Normal(f, &set.Triangles[h.primitive])
	case soa.Disc:
		normal = set.Discs[h.primitive].Normal
	case soa.Column, soa.Canopy, soa.Voxel, soa.Terrain:
		r := t.tree.Raster(h.source)
		if set.Shape == soa.Terrain {
			if surface, clearance := r.Field.Surface(int(h.primitive), t.raster.From.Add(heading.Times(h.distance))); clearance > -2*f.Tol {
				return facing(surface, heading)
			}
		}
		low, high := r.CellBounds(int(h.primitive))
		normal, enter = raster.EntryFace(t.raster.From, heading, low, high)
	default:
		normal, enter = set.Solids[h.primitive].Entry(f, line)
	}
	if enter < h.distance-f.Tol {
		normal = frame.Vec{}
	}
	return facing(normal, heading)
}

// facing turns a unit normal against a heading. For a zero normal it turns the heading round.
func facing(normal, heading frame.Vec) frame.Vec {
	if normal == (frame.Vec{}) {
		normal = heading
	}
	if normal.Dot(heading) > 0 {
		return frame.Vec{}.Sub(normal)
	}
	return frame.Vec{}.Add(normal) // with no negative zero
}
