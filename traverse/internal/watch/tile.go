package watch

import (
	"math/bits"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
)

const (
	// mostShadows bounds the directions that are painted before their light is added up.
	mostShadows = 256

	// The sides of a map's patches: one whose sums stay in cache, and one that few solids overlap.
	smallSide, largeSide = 128, 256

	// paintQuarters is the part of a direction's work that painting counts as.
	paintQuarters = 3
)

// A tile is as much of a map as is painted at once.
type tile struct {
	*watch
	Map
	side    int // of the largest patch
	window  window
	lattice sweep.Lattice
	first   int // the direction of the first shadow
	shadows []sweep.Shadow
	patches []window
}

func (t *tile) paints(dir int) bool { return t.dirs[dir].Sweeps && t.dirs[dir].needed }

func (t *tile) watchAll() error {
	side := t.side
	for side > 32 && side*side > t.patchSize(t.window.len())*3/2 {
		side /= 2
	}
	t.patches = t.window.split(side)
	for t.first = 0; t.first < len(t.dirs); t.first += mostShadows {
		end := min(t.first+mostShadows, len(t.dirs))
		if err := t.paint(end); err != nil {
			return err
		}
		if err := t.run(len(t.patches), t.first, end, func(_ *worker, i int) patch { return &pane{t.patches[i], t} }); err != nil {
			return err
		}
	}
	return nil
}

// paint shares the directions out in groups whose canvases fit in cache together.
func (t *tile) paint(end int) error {
	var painted []int
	for dir := end - 1; dir >= t.first; dir-- {
		if t.paints(dir) {
			painted = append(painted, dir)
		}
	}
	credit := 0
	for _, patch := range t.patches {
		credit += patch.len() * paintQuarters / 4
	}
	const bytesInUse = 32 << 10 // of a canvas, around the bricks of the moment
	workers := pool.Size(t.Workers)
	groups := min(pool.Chunks(pool.Chunks(len(painted), kernel.CacheBytes()/2/bytesInUse), workers)*workers, len(painted))
	return pool.Phase(t.ctx, "paint", workers, groups, func(worker, group int) {
		k := t.workers.Of(worker)
		if k.painter == nil {
			k.painter = new(sweep.Painter)
		}
		var dirs []*sweep.Direction
		var shadows []*sweep.Shadow
		for i := group; i < len(painted); i += groups { // high and low ones together, for even loads
			dirs, shadows = append(dirs, &t.dirs[painted[i]].Direction), append(shadows, &t.shadows[painted[i]-t.first])
		}
		k.painter.Paint(t.ctx, &t.lattice, dirs, shadows, t.SweepOnly)
		k.swept, k.painter.Swept = k.swept+k.painter.Swept, 0
		t.tell(credit * len(dirs))
	})
}

// A pane is a patch of a tile. It starts on a whole word of the tile's shadows.
type pane struct {
	window
	tile *tile
}

func (p *pane) point(eye int32) frame.Vec { return p.tile.Eye(p.at(int(eye))) }
func (p *pane) normals() []frame.Vec      { return nil }
func (p *pane) rows(rows []int32) []int32 { return p.window.rows(rows, p.tile.Size[0]) }
func (p *pane) giveTo(b *sweep.Beam)      { b.TakeWindow(&p.tile.lattice, p.corner(), p.size) }

func (p *pane) corner() [2]int {
	return [2]int{p.first[0] - p.tile.window.first[0], p.first[1] - p.tile.window.first[1]}
}

func (p *pane) shadow(dir int, eyes []int32) (painted *sweep.Shadow, lit []int32, some bool, credit int) {
	if !p.tile.paints(dir) {
		return nil, eyes, false, 4
	}
	s := &p.tile.shadows[dir-p.tile.first]
	if len(s.Dark) == 0 {
		return s, eyes, false, 4 - paintQuarters
	}
	along, across, corner := s.Along, 1-s.Along, p.corner()
	strides := [2]int32{1, int32(p.size[0])}
	for line := range p.size[across] {
		words := s.Dark[(corner[across]+line)*s.Pitch+corner[along]/32:]
		for i := 0; i < p.size[along]; i += 32 {
			first, stride := int32(line)*strides[across]+int32(i)*strides[along], strides[along]
			for lit := ^words[i/32] & (1<<min(p.size[along]-i, 32) - 1); lit != 0; lit &= lit - 1 {
				eyes = append(eyes, first+int32(bits.TrailingZeros32(lit))*stride)
			}
		}
	}
	return s, eyes, true, 4 - paintQuarters
}
