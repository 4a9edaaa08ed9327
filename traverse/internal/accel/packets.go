package accel

import (
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// fillPacket copies some triangles.
func (t *Tree) fillPacket(p *kernel.Packet, members []kernel.Bounds) {
	set := t.Sources[0]
	p.Corners[0][0] = 0 // Go's check for nil would read first, and a new page would then fault twice
	for slot := range kernel.PacketSize {
		primitive := uint32(members[min(slot, len(members)-1)][kernel.Tag])
		c := &set.Triangles[primitive]
		p.Corners[0][slot], p.Corners[1][slot], p.Corners[2][slot] = c[0][0], c[1][0], c[2][0]
		p.Corners[3][slot], p.Corners[4][slot], p.Corners[5][slot] = c[0][1], c[1][1], c[2][1]
		p.Corners[6][slot], p.Corners[7][slot], p.Corners[8][slot] = c[0][2], c[1][2], c[2][2]
		p.Primitives[slot], p.Rows[slot] = primitive, set.Rows[primitive]
		if share, _ := set.Passes(primitive); share > 0 {
			p.Primitives[slot] |= kernel.Translucent
		}
		if slot < len(members) {
			p.Layers[slot] = columns.AtOr(set.Layers, int(primitive), 1)
		}
	}
}

// fillQuadrics copies the pieces of leaf-filled solids, and bounds those of other solids and of discs.
func (t *Tree) fillQuadrics(q *kernel.Quadrics, members []kernel.Bounds, pieces []piece) {
	for slot := range kernel.PacketSize {
		p := pieces[members[min(slot, len(members)-1)][kernel.Tag]-firstPieceTag]
		set := t.Sources[p.source]
		q.Sources[slot], q.Primitives[slot] = int32(p.source), p.primitive
		if slot < len(members) {
			q.Layers[slot] = columns.AtOr(set.Layers, int(p.primitive), 1)
		}
		if set.Shape == soa.Disc {
			disc := &set.Discs[p.primitive]
			bound := disc.Bound(t.Tol)
			q.Set(slot, disc.At, &bound, 0)
			continue
		}
		solid := &set.Solids[p.primitive]
		own := &solid.Pieces[p.index]
		origin := solid.At.Add(t.ToUnits(own.Origin))
		if _, extinction := set.Passes(p.primitive); extinction > 0 && solid.WellShaped(t.Frame) {
			q.Set(slot, origin, own, extinction)
			continue
		}
		bound := own.Bound(t.Tol)
		q.Set(slot, origin, &bound, 0)
	}
}
