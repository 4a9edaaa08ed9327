//go:build embree

package embree

// #include "peer.h"
import "C"

import (
	"errors"
	"slices"

	"github.com/gazegrid/gazegrid/bench/internal/scenes"
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
)

// LoadPlaced is [Load] for a scene of opaque triangles with placings, all inside a box whose walls absorb.
func LoadPlaced(scene *soa.Scene, box boundary.Box, how Instancing, threads int) (Placed, error) {
	level, prototypes, p := &soa.Scene{Triangles: scene.Triangles}, scene.Prototypes, &scene.Placings
	numbers := make([]uint32, p.Len())
	for row := range numbers {
		numbers[row] = uint32(p.Prototype[row])
	}
	if how.LevelToo {
		numbers, prototypes, level = append(numbers, uint32(len(prototypes))), append(slices.Clone(prototypes), level), new(soa.Scene)
	}
	s, err := load(level, box, how.Quality, threads)
	if err != nil {
		return nil, err
	}
	ok := bool(s.peer.unwalled)
	for _, prototype := range prototypes {
		var o objects
		for t, row := &prototype.Triangles, 0; row < t.Len(); row++ {
			o.add(row, vec.V(t.A.At(row)), vec.V(t.B.At(row)), vec.V(t.C.At(row)))
		}
		ok = ok && prototype.Len() == len(o.rows) && bool(C.peer_add_prototype(s.peer, C.int(max(how.Quality, Medium)), first[C.float](o.numbers), C.size_t(len(o.rows))))
	}
	if !ok || !bool(C.peer_add_instances(s.peer, first[C.uint](numbers), C.size_t(len(numbers)), C.bool(how.Array))) {
		s.Close()
		return nil, errors.New("embree: the peer takes placings of opaque triangles, between walls that absorb")
	}
	if s.rows = nil; how.Dynamic {
		C.rtcSetSceneFlags(s.peer.scene, C.RTC_SCENE_FLAG_DYNAMIC)
	}
	s.Move(Matrices(p))
	return s, nil
}

// Matrices returns those of some placings, and then one that moves nothing.
func Matrices(p *soa.Placings) (matrices []float32) {
	var o objects
	for row := range p.Len() {
		m := scenes.Matrix(p, row)
		o.add(row, m[:]...)
	}
	return append(o.numbers, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)
}

func (s *linked) Move(matrices []float32) {
	C.peer_move(s.peer, first[C.float](matrices[:C.MATRIX*s.peer.n_instances]))
}
