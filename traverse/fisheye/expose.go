package fisheye

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/pool"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

const (
	tile       = 8       // pixels go in squares of this side, so that neighbouring gazes are alike
	bandPixels = 1 << 20 // are traced at a time
	taskPixels = 1 << 8
)

// An exposure fills a picture, a band of rows at a time.
type exposure struct {
	*Picture
	Options Options
	grid    *traverse.Grid
	eye     soa.Vec

	pixels  []int32 // those of the band that are within the rim
	gazes   traverse.Gazes
	ends    traverse.Ends
	trapped atomic.Int64
}

func (e *exposure) run(ctx context.Context) error {
	rows := bandPixels / e.Size / tile * tile
	for first := 0; first < e.Size; first += rows {
		end := min(first+rows, e.Size)
		if err := e.aim(ctx, first, end); err != nil {
			return err
		}
		job := e.Options.Job
		if report := job.Progress; report != nil {
			job.Progress = func(done, total int64) { report(int64(first)+int64(end-first)*done/total, int64(e.Size)) }
		}
		expose := e.cast
		if !e.grid.Box().Table()[2][boundary.High].Stop {
			expose = e.walk
		}
		if err := expose(ctx, job); err != nil {
			return err
		}
	}
	e.Trapped = e.trapped.Load()
	return nil
}

// aim lists the pixels of some rows, and sets their gazes.
func (e *exposure) aim(ctx context.Context, first, end int) error {
	columns.Fill(e.Gaps[first*e.Size:end*e.Size], math.NaN())
	e.pixels = e.pixels[:0]
	for top := first; top < end; top += tile {
		for left := 0; left < e.Size; left += tile {
			e.listTile(left, top, min(left+tile, e.Size), min(top+tile, end))
		}
	}
	g, n := &e.gazes, len(e.pixels)
	for _, column := range [...]*[]float64{&g.Dir.X, &g.Dir.Y, &g.Dir.Z, &g.Range} {
		*column = columns.Reuse(*column, n)
	}
	g.Layers = columns.Reuse(g.Layers, n)
	columns.Fill(g.Layers, e.Options.Layers)
	site := sky.Site{North: e.Options.North}
	return e.eachPixel(ctx, nil, func(i int) {
		east, north := e.offset(int(e.pixels[i])%e.Size, int(e.pixels[i])/e.Size)
		dir := site.Towards(math.Atan2(east, north)/degree, math.Hypot(east, north))
		g.Dir.Set(i, dir)
		if g.Range[i] = 0; e.Options.Reach > 0 {
			g.Range[i] = e.Options.Reach / frame.Vec(dir).Level()
		}
	})
}

func (e *exposure) listTile(left, top, right, bottom int) {
	for row := top; row < bottom; row++ {
		for col := left; col < right; col++ {
			if x, y := e.Size-2*col-1, e.Size-2*row-1; x*x+y*y < e.Size*e.Size {
				e.pixels = append(e.pixels, int32(row*e.Size+col))
			}
		}
	}
}

func (e *exposure) eachPixel(ctx context.Context, report func(done, total int64), do func(i int)) error {
	var progress pool.Progress
	progress.Reset(int64(len(e.pixels)), report)
	return pool.Phase(ctx, "fisheye", e.Options.Workers, pool.Chunks(len(e.pixels), taskPixels), func(_, task int) {
		first, end := pool.Chunk(len(e.pixels), taskPixels, task)
		for i := first; i < end; i++ {
			do(i)
		}
		progress.Add(end - first)
	})
}

// cast needs a ceiling that absorbs, so that every gaze keeps its rise.
func (e *exposure) cast(ctx context.Context, job traverse.Job) error {
	if err := e.grid.CastFrom(ctx, e.eye, &e.gazes, &e.ends, job); err != nil {
		return err
	}
	return e.eachPixel(ctx, nil, func(i int) { e.record(i, e.ends.Reason[i], e.gazes.Dir.Z[i], e.ends.Transmittance[i]) })
}

// walk gives up a gaze that has gone dark, since under any other ceiling it might go on for long.
func (e *exposure) walk(ctx context.Context, job traverse.Job) error {
	err := e.eachPixel(ctx, job.Progress, func(i int) {
		if ctx.Err() != nil {
			return
		}
		passed := 1.0
		end := e.grid.Walk(traverse.Gaze{From: e.eye, Dir: e.gazes.Dir.At(i), Range: e.gazes.Range[i], Layers: e.Options.Layers},
			func(hit traverse.Hit) bool {
				passed *= hit.Transmittance
				return passed >= darkness
			})
		e.record(i, end.Reason, end.Dir.Z, passed)
	})
	job.Counts.Add(traverse.Counts{Gazes: int64(len(e.pixels)), Walked: int64(len(e.pixels))})
	return err
}

func (e *exposure) record(i int, reason traverse.Reason, rise, passed float64) {
	gap := &e.Gaps[e.pixels[i]]
	switch *gap = 0; {
	case passed < darkness:
	case reason == traverse.Trapped:
		e.trapped.Add(1)
	case trace.ReachesSky(frame.Fate(reason), rise):
		*gap = passed
	}
}
