package scatter

import (
	"context"
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/transport"
)

// An estimate is what an eye's paths have found so far. Its probe is for the next round.
type estimate struct {
	transport.Probe
	eye     int
	moments []transport.Moments // by weighting and band
}

func (w *watch) newEstimate(eye int, at, normal frame.Vec) estimate {
	const fewestBlocks, largestBlock = 8, 34
	// With fewer paths, a patch of light that is worth the error could be missed by all, and show in no spread.
	paths := max(2*w.Albedo, 0.25) / w.Error
	e := estimate{eye: eye, moments: make([]transport.Moments, len(w.light.Readings)*w.Bands)}
	e.At, e.Normal, e.PerBlock = at, normal, int(min(max(paths/fewestBlocks, 2), largestBlock))
	e.Blocks = max(fewestBlocks, int(math.Ceil(paths/float64(e.PerBlock))))
	for _, x := range [...]float64{at.X, at.Y, at.Z, normal.X, normal.Y, normal.Z} {
		e.Seed = transport.Seed(e.Seed, math.Float64bits(x+0))
	}
	return e
}

// refine gives eyes rounds of paths, until each has had enough.
func (w *watch) refine(ctx context.Context, open []estimate) error {
	for len(open) > 0 {
		probes := make([]transport.Probe, len(open))
		for i := range open {
			probes[i] = open[i].Probe
		}
		moments, trapped, err := w.Gather(ctx, probes)
		if err != nil {
			return err
		}
		w.light.Trapped += trapped
		left := open[:0]
		for i, e := range open {
			for k := range e.moments {
				e.moments[k].Add(moments[i*len(e.moments)+k])
			}
			if e.First += e.Blocks; w.planRound(&e) {
				left = append(left, e)
			} else {
				w.finish(&e)
			}
		}
		open = left
	}
	return nil
}

// variance returns the greatest of an eye's readings, in squared shares of the open light.
func (w *watch) variance(e *estimate) (worst float64) {
	for k, m := range e.moments {
		if unit := w.Unit(k / w.Bands); unit > 0 {
			worst = max(worst, m.Variance(e.First)/(unit*unit))
		}
	}
	return worst
}

// planRound sets the number of blocks that an eye gets next, and reports whether it needs any.
func (w *watch) planRound(e *estimate) bool {
	done, most := float64(e.First), 16/(w.Error*w.Error*float64(e.PerBlock))
	// A variance from few blocks may be too small by chance.
	needed := done * w.variance(e) * (1 + 3/math.Sqrt(done)) / (w.Error * w.Error)
	e.Blocks = int(math.Ceil(min(max(needed-done, done/8), 7*done)))
	return needed > done && done < most
}

func (w *watch) finish(e *estimate) {
	for k, m := range e.moments {
		w.light.Readings[k/w.Bands][k%w.Bands][e.eye] = m.Sum / float64(e.First)
	}
	w.light.Error = max(w.light.Error, math.Sqrt(w.variance(e)))
	w.light.Paths += int64(e.First) * int64(e.PerBlock)
}
