package race

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
)

// trialGazes is the size of the sample on which a setting is tried.
const trialGazes = 1 << 17

// tune tries every setting, and leaves the peer with the fastest and its tree.
func (p *peer) tune(ctx context.Context, qualities []embree.Quality) error {
	layouts := p.layouts(p.workers)
	bestRate := 0.0
	for _, quality := range qualities {
		rival := *p
		rival.quality = quality
		rival.scene = nil
		rate, err := rival.tuneTracing(ctx, layouts)
		if err == nil && rate > bestRate {
			bestRate = rate
			*p, rival = rival, *p
		}
		rival.Close()
		if err != nil {
			return err
		}
	}
	return nil
}

// tuneTracing builds the tree, picks the mode and the layout, and returns their gazes a second.
func (p *peer) tuneTracing(ctx context.Context, layouts []*layout) (bestRate float64, err error) {
	if _, err := p.build(); err != nil {
		return 0, err
	}
	modes := embree.Modes()
	if p.Workload.oneByOne() {
		modes = []embree.Mode{{Width: 1}}
	}
	// The first round finds the caches cold, and a short trial is easily disturbed.
	rounds := min(max(trialGazes/p.work(), 2), 8)
	var best setting
	for range rounds {
		for _, p.layout = range layouts {
			for _, p.mode = range modes {
				rate, err := p.trial(ctx)
				if err != nil {
					return 0, err
				}
				if rate > bestRate {
					best, bestRate = p.setting, rate
				}
			}
		}
	}
	p.setting = best
	return bestRate, nil
}

// trial returns the gazes a second on an evenly spaced sample of the task, or on all of a small one.
func (p *peer) trial(ctx context.Context) (float64, error) {
	if p.work() <= trialGazes {
		took, err := p.Run(ctx)
		return float64(p.work()) / took.Seconds(), err
	}
	l := p.layout
	byDirection := p.sky != nil && !l.byEye
	gazesPerRow := p.gazesEach()
	if byDirection {
		gazesPerRow = 1
	}
	samples := max(trialGazes/(l.pieceRows*gazesPerRow), p.workers)
	if !byDirection {
		samples = min(samples, l.pieces())
	}
	var gazes atomic.Int64
	traceSample := func(i int) {
		piece := i * l.pieces() / samples
		low, high := l.piece(piece)
		gazes.Add(int64((high - low) * gazesPerRow))
		if !byDirection {
			p.trace(piece)
			return
		}
		// Multiples of the golden ratio spread the samples over the sky. Two may share a piece, so each has its own sums.
		_, turn := math.Modf(float64(i) * math.Phi)
		dir := int(turn * float64(len(l.dirs)))
		p.scene.Watch(p.mode, l.from[low:high], l.dirs[dir:dir+1], make([]float32, high-low))
	}
	took, err := timed(func() error { return share(ctx, p.workers, samples, traceSample) })
	return float64(gazes.Load()) / took.Seconds(), err
}
