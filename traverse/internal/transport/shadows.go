package transport

import (
	"math"

	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
)

// lookAtSky sends a gaze from a collision in one direction of each weighting.
func (w *wave) lookAtSky(row int, c *collision) {
	p, weights := &w.paths[row], w.weightsOf(row)
	var brightest Response
	for band, r := range c.responses {
		brightest = Response{max(brightest.Reflected, weights[band]*r.Reflected), max(brightest.Transmitted, weights[band]*r.Transmitted)}
	}
	if brightest == (Response{}) {
		return
	}
	level := math.Abs(c.normal.Z) == 1
	for weighting := range w.sources {
		s := &w.sources[weighting].across
		if level {
			s = &w.sources[weighting].level
		}
		if s.total == 0 {
			continue
		}
		mirrored, flux := p.mirrored&^mirroredZ, s.total*w.shares[p.owner]
		if w.mirrors&mirroredZ != 0 { // the sky may be seen either way up
			mirrored, flux = mirrored|parity(p.random.bits())&mirroredZ, 2*flux
		}
		dir := mirrored.flip(w.dirs[s.draw(p.random.uniform())])
		cosine := dir.Dot(c.normal)
		if !level {
			flux *= math.Abs(cosine)
		}
		if cosine > 0 && brightest.Reflected > 0 || cosine < 0 && brightest.Transmitted > 0 {
			worth, through := w.addShadow(c.at, dir, p.owner, weighting), math.Float64bits(cosine)>>63
			for band, r := range c.responses {
				worth[band] = flux * weights[band] * [2]float64{r.Reflected, r.Transmitted}[through]
			}
		}
	}
}

// addShadow returns the gaze's worth, for the caller to set.
func (w *wave) addShadow(from, dir frame.Vec, owner int32, weighting int) []float64 {
	if len(w.places) == waveSize {
		w.castShadows()
	}
	row := len(w.places)
	w.shadows.set(row, from, dir)
	w.places = append(w.places, (int(owner)*len(w.sources)+weighting)*w.Bands)
	return w.worth[row*w.Bands:][:w.Bands]
}

func (w *wave) castShadows() {
	s, places := &w.shadows, w.places
	if w.places = places[:0]; !w.cast(s, len(places), w.grid.CastAny) {
		return
	}
	for row, place := range places {
		if s.Reason[row] == traverse.Trapped {
			w.trapped++
		}
		rise := s.Dir.Z[row]
		if w.mirrors&mirroredZ != 0 {
			rise = w.turns(frame.Vec(s.From.At(row)), frame.Vec(s.Dir.At(row)), s.Distance[row]).flip(frame.V(0, 0, rise)).Z
		}
		if trace.ReachesSky(frame.Fate(s.Reason[row]), rise) {
			for band, worth := range w.worth[row*w.Bands:][:w.Bands] {
				w.sums[place+band] += float64(worth * s.Transmittance[row])
			}
		}
	}
}
