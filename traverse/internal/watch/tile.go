package watch

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/sweep"
)

const (
	// mostShadows bounds the directions that are cast on a tile before their light is added up.
	mostShadows = 256

	// mostDepths bounds the pixels of those shadows together, if each pixel has an optical depth.
	mostDepths = 1 << 25

	// The sides of a map's patches. The sums of a small one stay in cache. A large one suits solids,
	// since each is cast again on every patch that it shades.
	smallSide, largeSide = 128, 256

	// shadowQuarters is the share of a direction's progress, in quarters, that casting it on the tile stands for.
	shadowQuarters = 3
)

// tile is a window of a map on which shadows are cast in one piece. Its patches then read them.
type tile struct {
	*watch
	Map
	side    int // of the largest patch
	window  window
	lattice sweep.Lattice
	field   *sweep.FieldLattice // set if a height field is swept, in place of rasterising surfaces
	first   int                 // the direction of the first shadow
	shadows []sweep.Shadow
	patches []window
}

// casts reports whether a direction gets a shadow on the tile.
func (t *tile) casts(dir int) bool { return t.dirs[dir].Sweeps && t.dirs[dir].needed }

// setWindow readies the tile for a window, and reports whether shadows can be cast on it.
func (t *tile) setWindow(r window, tiers *sweep.Tiers) bool {
	x := t.index
	first := t.Eye(r.first[0], r.first[1])
	if !t.flat() {
		first.Z = x.Box.Floor(first.X, first.Y)
	}
	origin, _ := x.Inside(first)
	t.window = r
	t.lattice = sweep.Lattice{
		Tiers: tiers, Origin: origin.Triple(), Size: r.size,
		Step: [2]float64{t.Step[0] * x.PerWorld[0], t.Step[1] * x.PerWorld[1]},
	}
	t.field = sweep.NewFieldLattice(&t.lattice)
	if t.field == nil {
		return t.flat() && t.lattice.Rasterisable()
	}
	// The next phase reports a context that has ended.
	_ = pool.Phase(t.ctx, "heightfield", t.Workers, pool.Chunks(r.size[1], sweep.Band), func(_, band int) {
		t.field.Place(band, func(col, row int) float64 { return t.height(r.first[0]+col, r.first[1]+row) })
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
	if t.field.HasCanopy() || t.lattice.Dims() {
		batch = min(mostDepths/t.window.len(), batch)
	}
	for t.first = 0; t.first < len(t.dirs); t.first += batch {
		end := min(t.first+batch, len(t.dirs))
		if err := t.castShadows(end); err != nil {
			return err
		}
		if err := t.run(len(t.patches), t.first, end, t.patch); err != nil {
			return err
		}
	}
	return nil
}

// castShadows fills the shadows of the directions from t.first up to end. A task of the rasteriser is a
// bundle of directions whose bitmaps fit in cache together.
func (t *tile) castShadows(end int) error {
	var cast []int
	for dir := end - 1; dir >= t.first; dir-- {
		if t.casts(dir) {
			cast = append(cast, dir)
		}
	}
	credit := 0
	for _, patch := range t.patches {
		credit += patch.len() * shadowQuarters / 4
	}
	const bytesInUse = 32 << 10 // the part of a bitmap that nearby BVH leaves shade
	workers := pool.Size(t.Workers)
	together := kernel.CacheBytes() / 2 / bytesInUse
	if t.lattice.Dims() { // a pixel then takes a word, not a bit
		together = max(kernel.CacheBytes()/min(8*t.window.len(), 16*bytesInUse), 1)
	}
	bundles := min(pool.Chunks(pool.Chunks(len(cast), together), workers)*workers, len(cast))
	if t.field != nil {
		return pool.Phase(t.ctx, "heightfield", workers, len(cast), func(worker, i int) {
			t.workers.Of(worker).fieldSweeper.Sweep(t.ctx, t.field, &t.dirs[cast[i]].Direction, &t.shadows[cast[i]-t.first])
			t.report(credit)
		})
	}
	return pool.Phase(t.ctx, "rasterise", workers, bundles, func(worker, bundle int) {
		k := t.workers.Of(worker)
		if k.rasteriser == nil {
			k.rasteriser = new(sweep.Rasteriser)
		}
		var dirs []*sweep.Direction
		var shadows []*sweep.Shadow
		for i := bundle; i < len(cast); i += bundles { // high and low directions together, for even loads
			dirs = append(dirs, &t.dirs[cast[i]].Direction)
			shadows = append(shadows, &t.shadows[cast[i]-t.first])
		}
		k.rasteriser.Rasterise(t.ctx, &t.lattice, dirs, shadows, t.SweepOnly)
		k.swept, k.rasteriser.Swept = k.swept+k.rasteriser.Swept, 0
		t.report(credit * len(dirs))
	})
}
