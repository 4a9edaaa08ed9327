package transport

import (
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
)

// A stack is faces at one place, such as a leaf that lies on another or on the ground. A gaze from there would pass
// them all, so they answer together: each gets what those before it transmit. A face that is listed twice counts once.
type stack struct {
	surfaces  []surface
	responses []Response // of the whole, by band

	// arriving is, by surface and band, the light on its near side and on its far side, for a unit on the first's near side.
	arriving [][2]float64
}

type surface struct {
	collision
	far     []Response // of its other side
	opacity float64
}

// covers reports whether something may lie right behind a surface that transmits.
func (w *wave) covers(c *collision, tied bool) bool {
	return (tied || c.at.Z-w.box.Floor(c.at.X, c.at.Y) <= w.tolerance) &&
		slices.ContainsFunc(c.responses, func(r Response) bool { return r.Transmitted > 0 })
}

// pile makes a collision with a surface one with the stack that it is the first of, if there is any.
func (w *wave) pile(c *collision) {
	const standOff = 3 // tolerances
	heading, behind := c.normal.Times(-1), false
	w.surfaces = append(w.surfaces[:0], w.surfaceOf(*c, 1))
	end := w.grid.Walk(traverse.Gaze{
		From: soa.Vec(c.at.Add(c.normal.Times(standOff * w.tolerance))), Dir: soa.Vec(heading), Range: (standOff + 1) * w.tolerance, Layers: w.watch.Layers,
	}, func(hit traverse.Hit) bool {
		next := collision{shape: hit.Shape, index: hit.Index, placing: placingOf(&hit), face: skinFace}
		lad, _ := w.foliage(next.placing, next.shape, next.index)
		if next.shape == c.shape && next.index == c.index && next.placing == c.placing {
			behind = true
		} else if geom.IsSurface(next.shape) && behind && !slices.ContainsFunc(w.surfaces, func(s surface) bool { return w.repeats(&s.collision, &next) }) {
			next.faceSurface(w.front(next.placing, next.shape, next.index), heading)
			w.surfaces = append(w.surfaces, w.surfaceOf(next, 1-hit.Transmittance))
		} else if !geom.IsSurface(next.shape) && behind && lad == 0 && hit.Transmittance == 0 {
			w.surfaces = append(w.surfaces, w.surfaceOf(next, 1))
			return false
		}
		return true
	})
	if end.Reason == traverse.Bottom {
		w.surfaces = append(w.surfaces, w.surfaceOf(collision{shape: Floor, placing: -1, face: skinFace}, 1))
	}
	if c.stacked = len(w.surfaces) > 1; c.stacked {
		w.add()
		c.responses = w.responses
	}
}

func (w *wave) surfaceOf(c collision, opacity float64) surface {
	w.respond(&c)
	return surface{c, w.responsesOf(c.placing, c.shape, c.index, c.face.other()), opacity}
}

// repeats reports whether two triangles of one placing have the same corners.
func (o *Objects) repeats(a, b *collision) bool {
	if a.shape != soa.Triangle || b.shape != soa.Triangle || a.placing != b.placing {
		return false
	}
	t := &o.partOf(a.placing).Triangles
	corners := []soa.Vec{t.A.At(a.index), t.B.At(a.index), t.C.At(a.index)}
	return slices.Contains(corners, t.A.At(b.index)) && slices.Contains(corners, t.B.At(b.index)) && slices.Contains(corners, t.C.At(b.index))
}

// add sums the light that goes to and fro between the surfaces, by the adding method.
func (w *wave) add() {
	s, n := &w.stack, len(w.surfaces)
	s.responses, s.arriving = columns.Reuse(s.responses, w.Bands), columns.Reuse(s.arriving, n*w.Bands)
	for band := range w.Bands {
		// From the last surface forwards: what each passes on, and what all from there on send back.
		whole := 0.0
		for i := n - 1; i >= 0; i-- {
			near, far, opacity := s.surfaces[i].responses[band], s.surfaces[i].far[band], s.surfaces[i].opacity
			through := 1 - opacity*(1-near.Transmitted)
			passed := through / max(1-opacity*far.Reflected*whole, 1e-9)
			s.arriving[i*w.Bands+band] = [2]float64{passed, passed * whole}
			whole = opacity*near.Reflected + through*passed*whole
		}
		light := 1.0
		for i := range n {
			a := &s.arriving[i*w.Bands+band]
			*a, light = [2]float64{light, light * a[1]}, light*a[0]
		}
		s.responses[band] = Response{whole, light}
	}
}
