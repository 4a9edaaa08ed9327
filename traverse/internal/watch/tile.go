package watch

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
)

const (
	// mostShadows bounds the directions that are painted before their light is added up.
	mostShadows = 256

	// mostDepths bounds their pixels, where each has a depth.
	mostDepths = 1 << 25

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
	relief  *sweep.Relief // if the height field is what is painted
	first   int           // the direction of the first shadow
	shadows []sweep.Shadow
	patches []window
}

func (t *tile) paints(dir int) bool { return t.dirs[dir].Sweeps && t.dirs[dir].needed }

// lay readies the tile for a window, and reports whether anything can be painted on it.
func (t *tile) lay(r window, storeys *sweep.Storeys) bool {
	x := t.index
	first := t.Eye(r.first[0], r.first[1])
	if !t.flat() {
		first.Z = x.Box.Floor(first.X, first.Y)
	}
	origin, _ := x.Inside(first)
	t.window, t.lattice = r, sweep.Lattice{
		Storeys: storeys, Origin: origin.Triple(), Size: r.size,
		Step: [2]float64{t.Step[0] * x.PerWorld[0], t.Step[1] * x.PerWorld[1]},
	}
	if t.relief = sweep.NewRelief(&t.lattice); t.relief == nil {
		return t.flat() && t.lattice.Paintable()
	}
	// The next phase reports a context that has ended.
	_ = pool.Phase(t.ctx, "survey", t.Workers, pool.Chunks(r.size[1], sweep.Band), func(_, band int) {
		t.relief.Place(band, func(col, row int) float64 { return t.height(r.first[0]+col, r.first[1]+row) })
	})
	return true
}

func (t *tile) watchAll() error {
	side := t.side
	for side > 32 && side*side > t.patchSize(t.window.len())*3/2 {
		side /= 2
	}
	t.patches = t.window.split(side)
	batch := mostShadows
	if t.relief.Leafy() {
		batch = min(mostDepths/t.window.len(), batch)
	}
	for t.first = 0; t.first < len(t.dirs); t.first += batch {
		end := min(t.first+batch, len(t.dirs))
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
	if t.relief != nil {
		return pool.Phase(t.ctx, "survey", workers, len(painted), func(worker, i int) {
			t.workers.Of(worker).surveyor.Survey(t.ctx, t.relief, &t.dirs[painted[i]].Direction, &t.shadows[painted[i]-t.first])
			t.tell(credit)
		})
	}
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
