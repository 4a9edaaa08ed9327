package sweep

import (
	"context"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// cone is an opaque one as the rasteriser takes it. Its shadow is those of its two ends, and of the two
// triangles between the lines along which gazes graze it.
type cone struct {
	ends   [2]frame.Vec // in units, with heights counted from the lattice
	radii  [2]float64   // metric
	axes   [3]frame.Vec // metric unit vectors; the last runs from the base to the tip
	across [2]frame.Vec // the first two, in units
	taper  float64      // the gain in radius per length
}

func (p *Rasteriser) loadCones(l *Lattice, b bvhLeaf, height float64) {
	p.cones = p.cones[:0]
	for i := range b.Count {
		s := &b.set.Solids[b.First+i]
		if s.PeriodicCopy || len(s.Pieces) == 0 {
			continue
		}
		piece, base := &s.Pieces[0], s.At.Sub(frame.Vec{Z: height})
		radius, length, girth := 1/piece.Axes[0].Len(), 1/piece.Axes[2].Len(), piece.Girth
		c := cone{
			axes:  [3]frame.Vec{piece.Axes[0].Times(radius), piece.Axes[1].Times(radius), piece.Axes[2].Times(length)},
			radii: [2]float64{radius * math.Sqrt(girth[0]), radius * math.Sqrt(max(girth[0]+girth[1]+girth[2], 0))},
		}
		c.ends, c.across = [2]frame.Vec{base, base.Add(l.ToUnits(c.axes[2].Times(length)))}, [2]frame.Vec{l.ToUnits(c.axes[0]), l.ToUnits(c.axes[1])}
		c.taper = (c.radii[1] - c.radii[0]) / length
		p.cones = append(p.cones, c)
	}
}

func (p *Rasteriser) drawCones(ctx context.Context, l *Lattice, t *target) {
	r := &p.kernel
	for cones := range slices.Chunk(p.cones, kernel.LeafSize/2) {
		r.Count = 0
		for i := range cones {
			for k, radius := range cones[i].radii {
				p.add(cones[i].ends[k], cones[i].across[0].Times(radius), cones[i].across[1].Times(radius))
			}
		}
		r.Pad()
		p.drawImages(ctx, l, t, p.images, r.RasteriseDiscs)

		// In a mirror, a cone is grazed along other lines.
		for mirrors := range 4 {
			signs := frame.V(float64(1-mirrors%2*2), float64(1-mirrors/2*2), 1)
			p.mirrored = slices.DeleteFunc(append(p.mirrored[:0], p.images...), func(laps [2]int) bool {
				return l.Tilings[0].Sign(laps[0]) != signs.X || l.Tilings[1].Sign(laps[1]) != signs.Y
			})
			if len(p.mirrored) == 0 {
				continue
			}
			r.Count = 0
			for i := range cones {
				p.addSides(&cones[i], t.Heading.Mul(signs))
			}
			r.Pad()
			p.drawImages(ctx, l, t, p.mirrored, r.RasteriseTriangles)
		}
	}
}

// addSides adds none if the gazes run so nearly along the cone that one end hides the other.
func (p *Rasteriser) addSides(c *cone, heading frame.Vec) {
	x, y := heading.Dot(c.axes[0]), heading.Dot(c.axes[1])
	square, lean := float64(x*x)+float64(y*y), float64(c.taper*heading.Dot(c.axes[2]))
	rest := square - float64(lean*lean)
	if !(rest > 0) {
		return
	}
	towards, aside := lean/square, math.Sqrt(rest)/square
	left := c.across[0].Times(float64(x*towards) - float64(y*aside)).Add(c.across[1].Times(float64(y*towards) + float64(x*aside)))
	right := c.across[0].Times(float64(x*towards) + float64(y*aside)).Add(c.across[1].Times(float64(y*towards) - float64(x*aside)))
	first, third := c.ends[0].Add(left.Times(c.radii[0])), c.ends[1].Add(right.Times(c.radii[1]))
	p.add(first, c.ends[0].Add(right.Times(c.radii[0])), third)
	p.add(first, c.ends[1].Add(left.Times(c.radii[1])), third)
}
