package watch

import (
	"math/bits"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
)

// mapPatch is a patch that is a window of a tile. It starts on a whole word of the tile's shadows.
type mapPatch struct {
	window
	tile        *tile
	unitNormals []frame.Vec
}

// patch returns one of the tile's patches, which may use a worker's memory.
func (t *tile) patch(k *worker, i int) patch {
	r := t.patches[i]
	k.normals = k.normals[:0]
	for row := 0; row < r.size[1] && len(t.Normals) > 0; row++ {
		k.normals = appendUnits(k.normals, t.Normals[(r.first[1]+row)*t.Size[0]+r.first[0]:][:r.size[0]]...)
	}
	return &mapPatch{r, t, k.normals}
}

func appendUnits(units []frame.Vec, normals ...soa.Vec) []frame.Vec {
	for _, normal := range normals {
		unit, _ := frame.Vec(normal).Unit()
		units = append(units, unit)
	}
	return units
}

func (p *mapPatch) point(eye int32) frame.Vec { return p.tile.Eye(p.at(int(eye))) }

func (p *mapPatch) locate(eyes []int32, into soa.Vecs) {
	for i, eye := range eyes {
		into.Set(i, soa.Vec(p.point(eye)))
	}
}
func (p *mapPatch) normals() []frame.Vec      { return p.unitNormals }
func (p *mapPatch) rows(rows []int32) []int32 { return p.window.rows(rows, p.tile.Size[0]) }

// corner returns the column and the row of the patch's first eye within the tile.
func (p *mapPatch) corner() [2]int {
	return [2]int{p.first[0] - p.tile.window.first[0], p.first[1] - p.tile.window.first[1]}
}

func (p *mapPatch) loadBeam(b *sweep.Beam) {
	if p.tile.flat() {
		b.SetWindow(&p.tile.lattice, p.corner(), p.size)
		return
	}
	b.SetEyes(p.tile.index.Geometry, p.places(nil, frame.Vec{}))
}

func (p *mapPatch) places(list []frame.Vec, outside frame.Vec) []frame.Vec {
	list = slices.Grow(list, p.len())
	for row := range p.size[1] {
		for col := range p.size[0] {
			list = append(list, placeOf(p.tile.index.Frame, p.tile.Eye(p.first[0]+col, p.first[1]+row), outside))
		}
	}
	return list
}

func (p *mapPatch) shadow(dir int) *sweep.Shadow {
	if !p.tile.casts(dir) {
		return nil
	}
	return &p.tile.shadows[dir-p.tile.first]
}

// word returns the word of a shadow at which one of the patch's lines starts.
func (p *mapPatch) word(s *sweep.Shadow, line int) int {
	along, across := s.Along&1, ^s.Along&1
	return (p.first[across]-p.tile.window.first[across]+line)*s.Pitch + (p.first[along]-p.tile.window.first[along])/32
}

// list appends the eyes whose bits in one of a shadow's bitmaps differ from those of a word.
func (p *mapPatch) list(s *sweep.Shadow, bitmap []uint32, unlike uint32, eyes []int32) []int32 {
	along, across := s.Along, 1-s.Along
	strides := [2]int32{1, int32(p.size[0])}
	for line := range p.size[across] {
		words := bitmap[p.word(s, line):]
		for i := 0; i < p.size[along]; i += 32 {
			first, stride := int32(line)*strides[across]+int32(i)*strides[along], strides[along]
			for lit := (words[i/32] ^ unlike) & (1<<min(p.size[along]-i, 32) - 1); lit != 0; lit &= lit - 1 {
				eyes = append(eyes, first+int32(bits.TrailingZeros32(lit))*stride)
			}
		}
	}
	return eyes
}

// depths refills list with a shadow's optical depth at each eye, plus that in before, if any.
func (p *mapPatch) depths(s *sweep.Shadow, eyes []int32, before, list []uint32) []uint32 {
	list = slices.Grow(list[:0], len(eyes)+kernel.Width)[:len(eyes)]
	all, cols := s.Depths[32*p.word(s, 0):], uint32(p.size[0])
	strides := [2]uint32{1, uint32(32 * s.Pitch)}
	perCol, perRow, inverse := strides[s.Along&1], strides[^s.Along&1], 1<<32/uint64(cols)+1 // a division would take longer than all else
	for i, eye := range eyes {
		row := uint32(uint64(eye) * inverse >> 32)
		list[i] = all[(uint32(eye)-row*cols)*perCol+row*perRow]
	}
	for i, depth := range before {
		list[i] = min(list[i]+depth, kernel.Dark)
	}
	return list
}
