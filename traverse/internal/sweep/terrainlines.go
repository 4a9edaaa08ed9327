package sweep

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/raster"
)

// terrainLines is what a [FieldSweeper] needs for terrain, beyond what it does for columns.
type terrainLines struct {
	hops     []kernel.PatchHop
	envelope kernel.Envelope
	line     []float32 // the tops of its patches, and then their solids
}

// A patchEntry is a patch by its offsets from the eye's, and how many lines a gaze has gone when it gets there.
type patchEntry struct {
	across, along int
	travel        float64
}

// plan adds a hop over all but the last of some patches, and returns its place.
func (t *terrainLines) plan(c *fieldDirection, pitch int, entries []patchEntry) int32 {
	within := func(e patchEntry, travel float64) (along, across float64) {
		across = float64(c.sign) * (c.begun + travel)
		return c.at + float64(c.slant*travel) - float64(e.along), across - float64(min(c.sign, 0)+e.across)
	}
	rise := func(travel float64, entry patchEntry) float32 {
		if entry.travel > max(c.reach, 0) {
			return noEye
		}
		return float32(min(travel*c.drop, noEye))
	}
	along, across := within(entries[0], entries[0].travel)
	hop := kernel.PatchHop{Entry: [2]float32{float32(along), float32(across)}, EntryRise: rise(entries[0].travel, entries[0])}
	for k, next := range entries[1:] {
		e := entries[k]
		patch, length := e.across*pitch+e.along, next.travel-e.travel
		along, across = within(e, next.travel)
		from, step, share := patch+pitch*int(math.Round(across)), 1, along
		if next.across == e.across { // it leaves by a side
			from, step, share = patch+int(math.Round(along)), pitch, across
		}
		pass := kernel.PatchPass{
			Patch: int32(patch), From: int32(from), To: int32(from + step), Share: float32(share), Rise: rise(next.travel, e),
			Bulge: float32(-c.slant * float64(c.sign) * length * length),
		}
		if next.travel <= c.reach {
			pass.Within = -1
		}
		for i := k; i < len(hop.Passes); i++ {
			hop.Passes[i], pass.Bulge = pass, 0
		}
	}
	t.hops = append(t.hops, hop)
	return int32(len(t.hops) - 1)
}

// envelop gives the bounds some of the patches of a line, and returns the index of the first.
func (t *terrainLines) envelop(b *kernel.HorizonBounds, field *raster.Field, c *fieldDirection, row, from, to int) int {
	const rim = 4 // patches that the outer strips reach beyond the run
	tops, solids := field.Lines(c.along)
	e, count := &t.envelope, (max(to-from, 0)+2*rim+kernel.Width-1)&^(kernel.Width-1)
	nearRow := row - min(c.sign, 0)
	near := tops.Index(from-rim, nearRow)
	t.line = columns.Reuse(t.line, 2*count+kernel.Width)
	e.Near, e.Far, e.Sure, e.Drop = tops.Heights[near:], tops.Heights[near+c.sign*tops.Pitch:], solids.Heights[near:], b.OverDrop
	e.Tops, e.Solids = t.line[:count], t.line[count:][:count]
	e.Fill()
	for _, patch := range [...]int{0, tops.Size[0] - 2} { // the outer half of each lies beyond the edge
		if i := patch - from + rim; uint(i) < uint(count) {
			e.Solids[i] = raster.Empty
		}
	}
	if nearRow <= 0 || nearRow >= tops.Size[1]-1 {
		columns.Fill(e.Solids, raster.Empty)
	}
	b.Heights, b.Solid = t.line, count
	return rim
}
