package transport

import (
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
)

// A collider finds where a gaze has spent an optical depth, among objects that do not stop all light.
//
// A partly clear solid takes its share where the gaze enters it. If the gaze starts inside, as in a greenhouse,
// that is where it leaves instead, and none of the share is reflected. Light then takes the same course in either direction.
type collider struct {
	reached, depth float64 // the distance so far, and the depth that is left there
	passages       []passage
}

// A passage is a gaze's way through leaves, or with no extinction its way out of a partly clear solid.
type passage struct {
	traverse.Hit
	leaves            Leaves
	until, extinction float64
}

// spend moves on to a distance. If the depth runs out before, it stops there and returns what took the last of it.
func (w *wave) spend(distance float64, r *random) *passage {
	for w.reached < distance && len(w.passages) > 0 {
		next, extinction := distance, 0.0
		for i := range w.passages {
			next, extinction = min(next, w.passages[i].until), extinction+w.passages[i].extinction
		}
		spent := float64(extinction * max(next-w.reached, 0))
		if spent > w.depth {
			w.reached += w.depth / extinction
			return w.pick(extinction * r.uniform())
		}
		w.reached, w.depth = next, w.depth-spent
		for i := range w.passages {
			if p := &w.passages[i]; p.extinction == 0 && p.until <= next && next < distance-w.tolerance && w.cross(&p.Hit) {
				return p
			}
		}
		w.passages = slices.DeleteFunc(w.passages, func(p passage) bool { return p.until <= next })
	}
	w.reached = distance
	return nil
}

// cross reports whether the depth runs out at a surface or a skin.
func (c *collider) cross(hit *traverse.Hit) bool {
	c.depth += math.Log(hit.Transmittance)
	return c.depth < 0
}

// pick returns the passage at which the sum of their extinctions gets to some part of it.
func (c *collider) pick(part float64) (picked *passage) {
	for i := 0; i < len(c.passages) && part >= 0; i++ {
		if p := &c.passages[i]; p.extinction > 0 {
			picked, part = p, part-p.extinction
		}
	}
	return picked
}

// collide walks the last step of a path again, to where it has spent an optical depth. It fails if
// that is not before the step's end.
func (w *wave) collide(row int, depth float64, c *collision) (_ outcome, met bool) {
	r, p := &w.rays, &w.paths[row]
	from, heading := frame.Vec(r.From.At(row)), frame.Vec(r.Dir.At(row))
	w.reached, w.depth, w.passages = 0, depth, w.passages[:0]
	var within *passage
	var last traverse.Hit
	gaze := traverse.Gaze{From: r.From.At(row), Dir: r.Dir.At(row), Range: columns.At(r.Range, row), Layers: w.watch.Layers}
	gaze.Normals = w.anyClearSolid
	end := w.grid.Walk(gaze, func(hit traverse.Hit) bool {
		if within, last = w.spend(hit.Distance, &p.random), hit; within != nil {
			return false
		}
		lad, leaves := w.foliage(placingOf(&hit), hit.Shape, hit.Index)
		if lad == 0 && (hit.Transmittance == 0 || hit.Distance > w.tolerance || geom.IsSurface(hit.Shape)) {
			return !w.cross(&hit)
		}
		extinction := lad * leaves.Shadow(w.turns(from, heading, hit.Distance+hit.Length/2).flip(heading))
		w.passages = append(w.passages, passage{hit, leaves, hit.Distance + hit.Length, extinction})
		return true
	})
	if end.Reason != traverse.Blocked {
		within = w.spend(end.Distance, &p.random)
	}
	if within != nil {
		last = within.Hit
	} else if end.Reason != traverse.Blocked || last.Transmittance == 0 {
		return 0, false
	}
	turned := w.turns(from, heading, w.reached)
	heading, p.mirrored = turned.flip(heading), p.mirrored^turned
	c.at, c.placing, c.shape, c.index = frame.Vec(last.At), placingOf(&last), last.Shape, last.Index
	if within != nil {
		c.at, _ = w.fold(from.Add(turned.flip(heading).Times(w.reached))) // the next gaze folds it across periodic walls
	}
	switch {
	case within != nil && within.extinction > 0:
		c.faceSurface(within.leaves.normal(heading, &p.random), heading)
		c.face = leafFace
	case within != nil:
		return enclosed, true
	case geom.IsSurface(c.shape):
		return w.meetSurface(c, heading, true), true
	default:
		c.normal, c.face = frame.Vec(last.Normal), skinFace
	}
	return w.respond(c), true
}

func placingOf(hit *traverse.Hit) int {
	if hit.Placed {
		return hit.Placing
	}
	return -1
}
