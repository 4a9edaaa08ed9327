package traverse

import (
	"context"
	"errors"

	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Watcher is a caller's own way to add up a sky watch. Its methods are given the rows of the eye and of
// the sky's direction. All gazes of one eye go to one Watcher, in the order of the directions.
type Watcher interface {
	// Meet is handed each hit of a gaze, nearest first, and returns whether the gaze goes on.
	Meet(eye, dir int, hit Hit) bool

	// End is told how the gaze ended. Every gaze of an eye outside the box ends as Outside.
	End(eye, dir int, end End, reachedSky bool)
}

// SkyWalk is a sky watch in which the caller does the sums. Each worker calls newWatcher once, and has
// the result to itself. The sky's weightings, the eyes' normals and the method play no part.
func (g *Grid) SkyWalk(ctx context.Context, eyes *Eyes, s *sky.Sky, opts Watch, newWatcher func() Watcher) error {
	if newWatcher == nil {
		return errors.New("newWatcher is nil")
	}
	if err := errors.Join(eyes.check(), opts.check(s)); err != nil {
		return err
	}
	n, dirs := eyes.At.Len(), s.Dirs.Len()
	chunk := max(min(n/(8*pool.Size(opts.Workers)), 4096/dirs), 1)
	var progress pool.Progress
	progress.Reset(int64(n)*int64(dirs), opts.Progress)
	type worker struct {
		Watcher
		single *trace.Single
		gazes  int64
	}
	workers := pool.Each(opts.Workers, func() *worker { return &worker{Watcher: newWatcher(), single: trace.NewSingle(g.index)} })
	err := pool.Phase(ctx, "watch", opts.Workers, pool.Chunks(n, chunk), func(number, task int) {
		w := workers.Of(number)
		first, last := pool.Chunk(n, chunk, task)
		for eye := first; eye < last; eye++ {
			_, inside := g.index.Inside(inner(eyes.At.At(eye)))
			inside = inside || eyes.Anywhere && g.index.BeyondOpenWalls(inner(eyes.At.At(eye)))
			for dir := range dirs {
				gaze := opts.gaze(eyes, eye, s, dir)
				var end End
				if inside {
					end = walk(ctx, w.single, &gaze, func(hit Hit) bool { return w.Meet(eye, dir, hit) })
					w.gazes++
				} else {
					outside := trace.Unstarted(&trace.Gaze{From: inner(gaze.From), Dir: inner(gaze.Dir)}, frame.Outside)
					end.copyFrom(&outside)
				}
				if ctx.Err() != nil {
					return
				}
				w.End(eye, dir, end, inside && trace.ReachesSky(frame.Fate(end.Reason), end.Dir.Z))
			}
		}
		progress.Add((last - first) * dirs)
	})
	for _, w := range workers.Made {
		if w != nil && err == nil {
			opts.Counts.addWalks(w.gazes, w.single.TakeWork())
		}
	}
	return err
}

func (o *Watch) gaze(eyes *Eyes, eye int, s *sky.Sky, dir int) Gaze {
	gaze := Gaze{From: eyes.At.At(eye), Dir: s.Dirs.At(dir), Layers: o.Layers}
	if o.Reach > 0 {
		heading, _ := inner(gaze.Dir).Unit()
		gaze.Range = o.Reach / heading.Level()
	}
	return gaze
}
