package watch

import (
	"math/bits"
	"slices"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
)

// A pane is a patch of a tile. It starts on a whole word of the tile's shadows.
type pane struct {
	window
	tile *tile
}

func (p *pane) point(eye int32) frame.Vec { return p.tile.Eye(p.at(int(eye))) }
func (p *pane) normals() []frame.Vec      { return nil }
func (p *pane) rows(rows []int32) []int32 { return p.window.rows(rows, p.tile.Size[0]) }

func (p *pane) corner() [2]int {
	return [2]int{p.first[0] - p.tile.window.first[0], p.first[1] - p.tile.window.first[1]}
}

func (p *pane) giveTo(b *sweep.Beam) {
	if p.tile.flat() {
		b.TakeWindow(&p.tile.lattice, p.corner(), p.size)
		return
	}
	places := make([]frame.Vec, p.len())
	for eye := range places {
		places[eye] = placeOf(p.tile.index.Frame, p.point(int32(eye)))
	}
	b.Take(p.tile.index.Geometry, places)
}

func (p *pane) shadow(dir int) *sweep.Shadow {
	if !p.tile.paints(dir) {
		return nil
	}
	return &p.tile.shadows[dir-p.tile.first]
}

// word returns where one of the pane's lines starts in a shadow.
func (p *pane) word(s *sweep.Shadow, line int) int {
	along, across := s.Along&1, ^s.Along&1
	return (p.first[across]-p.tile.window.first[across]+line)*s.Pitch + (p.first[along]-p.tile.window.first[along])/32
}

// lit appends the eyes that a shadow leaves lit.
func (p *pane) lit(s *sweep.Shadow, eyes []int32) []int32 {
	along, across := s.Along, 1-s.Along
	strides := [2]int32{1, int32(p.size[0])}
	for line := range p.size[across] {
		words := s.Dark[p.word(s, line):]
		for i := 0; i < p.size[along]; i += 32 {
			first, stride := int32(line)*strides[across]+int32(i)*strides[along], strides[along]
			for lit := ^words[i/32] & (1<<min(p.size[along]-i, 32) - 1); lit != 0; lit &= lit - 1 {
				eyes = append(eyes, first+int32(bits.TrailingZeros32(lit))*stride)
			}
		}
	}
	return eyes
}

// depths refills a list with the depth of a shadow at each eye, added to any that it has so far.
func (p *pane) depths(s *sweep.Shadow, eyes []int32, before, list []uint32) []uint32 {
	list = slices.Grow(list[:0], len(eyes)+kernel.Width)[:len(eyes)]
	all, cols := s.Depths[32*p.word(s, 0):], uint32(p.size[0])
	strides := [2]uint32{1, uint32(32 * s.Pitch)}
	for i, eye := range eyes {
		list[i] = all[uint32(eye)%cols*strides[s.Along&1]+uint32(eye)/cols*strides[^s.Along&1]]
	}
	for i, depth := range before {
		list[i] = min(list[i]+depth, kernel.Dark)
	}
	return list
}
