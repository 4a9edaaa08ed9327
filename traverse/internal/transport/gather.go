package transport

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
)

// A Probe is an eye that sends out blocks of paths. Those of a block leave it evenly spread, and blocks are
// independent, so their spread gives the error. The paths follow from the seed and the block's number.
type Probe struct {
	At frame.Vec

	// Normal is of unit length. If it is zero the probe stands for a unit of the area of Leaves, with both its sides.
	Normal frame.Vec
	Leaves Leaves

	Seed                    uint64
	First, Blocks, PerBlock int
}

// Gather returns the moments by probe, weighting and band, and how many gazes were trapped.
func (t *Transport) Gather(ctx context.Context, probes []Probe) (moments []Moments, trapped int64, err error) {
	const taskPaths, taskSums = 8 * waveSize, 1 << 18
	width := len(t.sources) * t.Bands
	var pieces []Probe
	var owners []int // of the pieces
	starts, paths, blocks := []int{0}, 0, 0
	for i, probe := range probes {
		most := max(min(taskPaths/probe.PerBlock, taskSums/width), 1)
		for end := probe.First + probe.Blocks; probe.First < end; probe.First += most {
			probe.Blocks = min(most, end-probe.First)
			pieces, owners = append(pieces, probe), append(owners, i)
			if paths, blocks = paths+probe.Blocks*probe.PerBlock, blocks+probe.Blocks; paths >= taskPaths || blocks*width >= taskSums {
				starts, paths, blocks = append(starts, len(pieces)), 0, 0
			}
		}
	}
	starts = append(starts, len(pieces))
	found := make([]Moments, len(pieces)*width)
	trapped, err = t.run(ctx, len(starts)-1, func(w *wave, task int) {
		w.gather(pieces[starts[task]:starts[task+1]], found[starts[task]*width:])
	})
	moments = make([]Moments, len(probes)*width)
	for i, more := range found {
		moments[owners[i/width]*width+i%width].Add(more)
	}
	return moments, trapped, err
}

// A gatherer is what a wave needs to gather.
type gatherer struct {
	sums   []float64 // by block, weighting and band
	shares []float64 // by block: one over its number of paths

	// The gazes at the sky: what each brings if it is clear, by band, and where among the sums.
	shadows rays
	worth   []float64
	places  []int
}

// gather runs the paths of some probes to their ends.
func (w *wave) gather(probes []Probe, moments []Moments) {
	width, blocks := len(w.sources)*w.Bands, 0
	for i := range probes {
		blocks += probes[i].Blocks
	}
	w.begin()
	w.sums = columns.Reuse(w.sums, blocks*width)
	clear(w.sums)
	w.shadows.resize(waveSize)
	w.worth, w.places = columns.Reuse(w.worth, waveSize*w.Bands), w.places[:0]
	owner := int32(0)
	for i := range probes {
		for block := range probes[i].Blocks {
			for w.live+probes[i].PerBlock > waveSize {
				w.gatherStep()
			}
			w.launchBlock(&probes[i], probes[i].First+block, owner)
			owner++
		}
	}
	for w.live > 0 {
		w.gatherStep()
	}
	w.castShadows()
	sums := w.sums
	for i := range probes {
		for range probes[i].Blocks {
			for k, sum := range sums[:width] {
				moments[i*width+k].Add(Moments{sum, sum * sum})
			}
			sums = sums[width:]
		}
	}
}

// launchBlock sends the paths that fall apart from those that rise, since they find such different light.
// Over open ground there is then no noise at all.
func (w *wave) launchBlock(probe *Probe, block int, owner int32) {
	seeds := random(Seed(probe.Seed, uint64(block)))
	w.shares = append(w.shares[:owner], 1/float64(probe.PerBlock))
	below, falling := (1-probe.Normal.Z)/2, probe.PerBlock
	switch {
	case probe.PerBlock == 1 && !w.onlyFromBelow:
		w.launchBetween(probe, &seeds, owner, 1, 0, 1)
		return
	case below == 0:
		falling = 0
	case below < 1 && !w.onlyFromBelow:
		falling = min(max(int(math.Round(below*float64(probe.PerBlock))), 1), probe.PerBlock-1)
	}
	w.launchBetween(probe, &seeds, owner, falling, 0, below)
	w.launchBetween(probe, &seeds, owner, probe.PerBlock-falling, below, 1)
}

// launchBetween spreads some paths over a share of all that a probe sees, counted from below.
func (w *wave) launchBetween(probe *Probe, seeds *random, owner int32, paths int, low, high float64) {
	shiftA, shiftB, _ := seeds.three()
	level, upwards := probe.Normal.Across()
	for n := range paths {
		a, b := (float64(n)+shiftA)/float64(paths), evenly(n, golden, shiftB)
		weight := (high - low) * float64(probe.PerBlock) / float64(paths)
		var dir frame.Vec
		if probe.Normal == (frame.Vec{}) {
			dir = onSphere(1-(low+float64(a*(high-low))), b)
			weight *= 4 * probe.Leaves.Shadow(dir)
		} else {
			// Seen along the normal, even points of a disc follow Lambert's law, and the horizon cuts all its upright chords alike.
			point := onSphere(0.5, b).Times(math.Sqrt(a))
			chord := math.Sqrt(1 - float64(point.X*point.X))
			height := 2*(low+float64((point.Y/chord+1)/2*(high-low))) - 1
			dir = level.Times(point.X).Add(upwards.Times(chord * height)).Add(probe.Normal.Times(chord * math.Sqrt(max(1-float64(height*height), 0))))
		}
		p := path{random: random(seeds.bits()), owner: owner}
		if w.mirrors&mirroredZ != 0 {
			w.lookInFloor(probe, &p, w.shares[owner])
		}
		columns.Fill(w.launch(p, probe.At, dir), weight)
	}
}

// lookInFloor counts the sky that a probe sees by looking down into a mirror, which a sky watch does not.
func (w *wave) lookInFloor(probe *Probe, p *path, share float64) {
	for weighting := range w.sources {
		if s := &w.sources[weighting].across; s.total > 0 {
			dir := mirroredZ.flip(w.dirs[s.draw(p.random.uniform())])
			shown := max(dir.Dot(probe.Normal), 0)
			if probe.Normal == (frame.Vec{}) {
				shown = probe.Leaves.Shadow(dir)
			}
			columns.Fill(w.addShadow(probe.At, dir, p.owner, weighting), share*s.total*shown)
		}
	}
}

func (w *wave) gatherStep() {
	var c collision
	for row := range w.advance() {
		switch w.meet(row, &c) {
		case stopped:
			w.lookAtSky(row, &c)
			w.scatter(row, &c, w.Albedo/2)
		case fallen:
			owner := int(w.paths[row].owner)
			sums := w.sums[owner*len(w.sources)*w.Bands:]
			for weighting := range w.sources {
				for band, weight := range w.weightsOf(row) {
					sums[weighting*w.Bands+band] += float64(w.shares[owner] * weight * w.ground()[band].Reflected * w.sources[weighting].level.total)
				}
			}
		}
	}
}
