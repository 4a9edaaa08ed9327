package transport

import (
	"context"
	"math"
	"unsafe"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/columns"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/geom"
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// waveSize is how many paths take a step together. Their columns fit in the cache.
const waveSize = 1024

// A wave is one worker's paths. Each step casts a gaze for all of them, and keeps those that go on.
type wave struct {
	*Transport
	ctx context.Context

	live    int
	paths   [waveSize]path
	weights []float64 // by path and band
	rays    rays

	collider
	stack
	gatherer

	counts  traverse.Counts
	trapped int64
}

type path struct {
	random   random
	bounces  int32
	owner    int32  // the block of [Transport.Gather] that it belongs to
	mirrored parity // the copy of the scene that it is in
}

// rays is a batch of gazes with unit directions, and their ends.
type rays struct {
	traverse.Gazes
	traverse.Ends
}

func (r *rays) resize(n int) {
	for _, column := range [...]*[]float64{&r.From.X, &r.From.Y, &r.From.Z, &r.Dir.X, &r.Dir.Y, &r.Dir.Z} {
		columns.Resize(column, n)
	}
}

func (r *rays) set(row int, from, dir frame.Vec) {
	r.From.Set(row, soa.Vec(from))
	r.Dir.Set(row, soa.Vec(dir))
}

// cast answers the first gazes of a batch, within the watch's reach and layers. It fails if the context has ended.
func (w *wave) cast(r *rays, n int, cast func(context.Context, *traverse.Gazes, *traverse.Ends, traverse.Job) error) bool {
	r.resize(n)
	defer r.resize(waveSize)
	if w.watch.Layers != 0 {
		r.Layers = columns.Reuse(r.Layers, n)
		columns.Fill(r.Layers, w.watch.Layers)
	}
	if w.watch.Reach > 0 {
		r.Range = columns.Reuse(r.Range, n)
		for row := range n {
			r.Range[row] = w.watch.Reach / frame.Vec(r.Dir.At(row)).Level()
		}
	}
	return cast(w.ctx, &r.Gazes, &r.Ends, traverse.Job{Workers: 1, Counts: &w.counts}) == nil
}

// begin empties the wave.
func (w *wave) begin() {
	w.live, w.weights = 0, columns.Reuse(w.weights, waveSize*w.Bands)
	w.rays.resize(waveSize)
	w.rays.Normals, w.rays.Gazes.Incident, w.rays.Ties = w.anySolid, w.anyClear, true
}

// launch adds a path, and returns its weights for the caller to set.
func (w *wave) launch(p path, from, dir frame.Vec) []float64 {
	w.paths[w.live] = p
	w.rays.set(w.live, from, dir)
	w.live++
	return w.weightsOf(w.live - 1)
}

func (w *wave) weightsOf(row int) []float64 { return w.weights[row*w.Bands:][:w.Bands] }

// advance casts the gazes of all paths, and returns how many there were. It leaves the wave
// empty, for [wave.scatter] to fill with those that go on.
func (w *wave) advance() (paths int) {
	if paths, w.live = w.live, 0; !w.cast(&w.rays, paths, w.grid.Cast) {
		return 0
	}
	for row, shape := range w.rays.Shape { // so that the cache misses overlap
		if shape == soa.Triangle && len(w.rays.Placing) == 0 {
			kernel.Prefetch((*int32)(unsafe.Pointer(&w.parts[0].normals[w.rays.Index[row]])))
		}
	}
	return paths
}

// An outcome is how a step of a path ends.
type outcome uint8

const (
	stopped  outcome = iota // by a face of an object, or by the floor
	risen                   // out of the box, to the sky
	fallen                  // out of the box, to open ground
	enclosed                // by a solid that it began in
	lost                    // to the wall budget
)

// A collision is where a face stops a path.
type collision struct {
	at, normal     frame.Vec // the normal faces the path
	responses      []Response
	placing, index int
	shape          soa.Shape
	face           face
	stacked        bool // the responses are those of the wave's stack
}

// meet says how the last step of a path has ended, and fills in any collision.
func (w *wave) meet(row int, c *collision) outcome {
	r, p := &w.rays, &w.paths[row]
	from, heading := frame.Vec(r.From.At(row)), frame.Vec(r.Dir.At(row))
	if w.anyClear {
		if draw := p.random.uniform(); draw > r.Ends.Incident[row] {
			if outcome, met := w.collide(row, -math.Log(draw), c); met {
				return outcome
			}
		}
	}
	if turned := w.turns(from, heading, r.Distance[row]); turned != 0 {
		heading, p.mirrored = turned.flip(heading), p.mirrored^turned
	}
	c.at, c.shape, c.index, c.placing = frame.Vec(r.At.At(row)), r.Shape[row], r.Index[row], columns.AtOr(r.Placing, row, -1)
	switch reason := r.Reason[row]; {
	case reason == traverse.Blocked && geom.IsSurface(c.shape):
		return w.meetSurface(c, heading, r.Tied[row])
	case reason == traverse.Blocked:
		// The engine turns the heading round if the gaze has not crossed the skin.
		if c.normal, c.face = frame.Vec(r.Normal.At(row)), skinFace; c.normal.Dot(heading) < -(1-1e-12) && r.Distance[row] <= w.tolerance {
			return enclosed
		}
		if c.shape == soa.Terrain {
			w.standOnTerrain(c)
		}
	case reason == traverse.Bottom:
		c.normal, c.face = w.up, skinFace
	case reason == traverse.Trapped:
		w.trapped++
		return lost
	case reason == traverse.Invalid:
		return lost
	case heading.Z > 0:
		return risen
	default:
		return fallen
	}
	return w.respond(c)
}

// standOnTerrain keeps a path from sinking: a gaze from terrain is lifted a little, so its end is as much below.
// At a crease the normal may be that of the next patch, and so have been turned down to face the gaze.
func (w *wave) standOnTerrain(c *collision) {
	up := frame.Along(2)
	if c.placing >= 0 {
		up = w.turned(c.placing, up)
	}
	if c.at = c.at.Add(up.Times(w.tolerance / 2)); c.normal.Dot(up) < -1e-9 {
		c.normal = c.normal.Times(-1)
	}
}

func (c *collision) faceSurface(front, heading frame.Vec) {
	behind := math.Float64bits(-front.Dot(heading)) >> 63
	c.normal, c.face = front.Times(1-2*float64(int64(behind))), face(behind)
}

func (w *wave) respond(c *collision) outcome {
	c.responses, c.stacked = w.responsesOf(c.placing, c.shape, c.index, c.face), false
	return stopped
}

func (w *wave) meetSurface(c *collision, heading frame.Vec, tied bool) outcome {
	c.faceSurface(w.front(c.placing, c.shape, c.index), heading)
	if w.respond(c); w.covers(c, tied) {
		w.pile(c)
	}
	return stopped
}

// longPath is the number of bounces after which half of the paths end, and the others count double.
// No light is lost by that, and a path in a closed white room comes to an end.
const longPath = 256

// scatter lets a path go on from a collision, or ends it by Russian roulette. Paths
// whose brightest band would be below the least weight go on with that weight, and so less often.
func (w *wave) scatter(row int, c *collision, least float64) {
	p, weights := w.paths[row], w.weightsOf(row)
	var reflected, transmitted float64
	for band, r := range c.responses[:len(weights)] {
		reflected, transmitted = greater(reflected, weights[band]*r.Reflected), greater(transmitted, weights[band]*r.Transmitted)
	}
	whole := greater(reflected+transmitted, least)
	if p.bounces++; p.bounces%longPath == 0 {
		whole *= 2
	}
	choice, a, b := p.random.three()
	if choice *= whole; !(choice < reflected+transmitted) {
		return
	}
	// Which side it leaves by is a toss that no branch could predict.
	through := math.Float64bits(reflected-choice) >> 63
	next := w.launch(p, c.at, lambert(c.normal.Times(1-2*float64(int64(through))), a, b))
	gain := whole / [2]float64{reflected, transmitted}[through]
	for band, r := range c.responses[:len(next)] {
		next[band] = weights[band] * gain * [2]float64{r.Reflected, r.Transmitted}[through]
	}
}

// greater takes numbers that are not negative, whose bits keep their order. It needs no branch.
func greater(a, b float64) float64 {
	return math.Float64frombits(max(math.Float64bits(a), math.Float64bits(b)))
}
