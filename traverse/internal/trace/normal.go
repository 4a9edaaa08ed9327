package trace

import (
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// normalAt returns the normal at the occluder of a ray that has no lane, or zero if there is none.
func (t *tracer) normalAt(r *kernel.Ray) frame.Vec {
	if r.Row < 0 {
		return frame.Vec{}
	}
	if t.tree.Shapes[r.Source] == soa.Block {
		return facing(frame.Along(r.Face), r.Heading.Vec())
	}
	h := t.hitOf(r)
	return facing(t.triangleNormal(&h), r.Heading.Vec())
}

// normal returns the unit normal at a hit on a line, on the side that the line comes from. Where the
// line is inside an object without having crossed its surface, the normal points back along it.
func (t *tracer) normal(line *frame.Line, h *hit) frame.Vec {
	f, heading := t.tree.Frame, line.Heading.Vec()
	var normal frame.Vec
	enter := h.distance
	switch t.treeOf(h).Sources[h.source].Shape {
	case soa.Triangle:
		normal = t.triangleNormal(h)
	case soa.Disc:
		normal = t.discOf(h).Normal
	case soa.Column, soa.Canopy, soa.Voxel, soa.Terrain, soa.Block:
		normal, enter = t.cellNormal(h)
		normal = t.turned(h, normal)
	default:
		normal, enter = t.solidOf(h).Entry(f, line)
	}
	if enter < h.distance-f.Tol {
		normal = frame.Vec{}
	}
	return facing(normal, heading)
}

// cellNormal returns the normal at which the line that was last taken through a raster enters one of its cells,
// and the distance to there.
func (t *tracer) cellNormal(h *hit) (normal frame.Vec, enter float64) {
	r, rt := t.treeOf(h).Raster(h.source), &t.raster
	if r.Set.Shape == soa.Terrain {
		if surface, clearance := r.Field.Surface(int(h.primitive), rt.From.Add(rt.Heading.Times(h.distance*t.pace))); clearance > -2*rt.Tol {
			return surface, h.distance
		}
	}
	if r.Set.Shape == soa.Block && h.face >= 0 {
		return frame.Along(int(h.face)), h.distance
	}
	low, high := r.CellBounds(int(h.primitive))
	normal, enter = raster.EntryFace(rt.From, rt.Heading, low, high)
	return normal, enter / t.pace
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
