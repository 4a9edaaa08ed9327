//go:build embree

package embree

/*
#cgo CFLAGS: -Ofast
#cgo amd64 CFLAGS: -march=native
#cgo LDFLAGS: -lembree4 -lm
#include "peer.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
)

// Linked says whether this program was built with Embree.
const Linked = true

// Version is that of the headers that the peer was compiled with.
func Version() string { return C.RTC_VERSION_STRING }

type linked struct {
	peer        *C.struct_peer
	rows        []int32 // nil among placings, where no object has a copy
	objectBytes int64
}

// Load hands Embree a level scene of opaque triangles or of leaf-filled ellipsoids. Placings become instances.
func Load(scene *soa.Scene, box boundary.Box, quality Quality, threads int) (Scene, error) {
	if scene.Placings.Len() > 0 {
		return LoadPlaced(scene, box, Instancing{Quality: quality}, threads)
	}
	s, err := load(scene, box, quality, threads)
	if err != nil {
		return nil, err
	}
	return s, nil
}

func load(scene *soa.Scene, box boundary.Box, quality Quality, threads int) (*linked, error) {
	objects, err := flatten(scene, box)
	if err != nil {
		return nil, err
	}
	var walls [3]C.struct_walls
	for i, axis := range box.Axes() {
		walls[i] = C.struct_walls{low: C.float(axis.Min), high: C.float(axis.Max), kind: C.int(axis.Kind)}
	}
	s := &linked{rows: objects.rows, peer: C.peer_load(&walls[0], C.int(quality), C.int(threads), C.bool(objects.crowns),
		C.bool(objects.unwalled), first[C.float](objects.numbers), C.size_t(len(objects.rows)))}
	if s.peer == nil {
		return nil, errors.New("embree: it could not start, or ran out of memory")
	}
	s.objectBytes = int64(s.peer.bytes)
	return s, nil
}

func (s *linked) Build() error {
	if code := C.peer_build(s.peer); code != C.RTC_ERROR_NONE {
		return fmt.Errorf("embree: the build failed with error %d", code)
	}
	return nil
}

func (s *linked) Bytes() (tree, objects int64) {
	return int64(s.peer.bytes) - s.objectBytes, s.objectBytes
}

func (s *linked) Cast(mode Mode, firstHit bool, from, dir []Point, ends []End) {
	C.peer_cast(s.peer, mode.query(firstHit), first[C.float](from), first[C.float](dir[:len(from)]),
		C.size_t(len(from)), first[C.struct_end](ends[:len(from)]))
}

func (s *linked) CastFrom(mode Mode, eye Point, dirs []Point, ends []End) {
	C.peer_cast_from(s.peer, mode.query(true), first[C.float](eye[:]), first[C.float](dirs),
		C.size_t(len(dirs)), first[C.struct_end](ends[:len(dirs)]))
}

func (s *linked) WatchByEye(mode Mode, eyes, dirs []Point, sums []float32) {
	C.peer_watch_by_eye(s.peer, mode.query(false), first[C.float](eyes), C.size_t(len(eyes)),
		first[C.float](dirs), C.size_t(len(dirs)), first[C.float](sums[:len(eyes)]))
}

func (s *linked) Watch(mode Mode, eyes, dirs []Point, sums []float32) {
	C.peer_watch(s.peer, mode.query(false), first[C.float](eyes), C.size_t(len(eyes)),
		first[C.float](dirs), C.size_t(len(dirs)), first[C.float](sums[:len(eyes)]))
}

func (s *linked) Shoot(job Photons, headings []Point, counts []uint32) {
	C.peer_shoot(s.peer, C.struct_photons{
		reflectance: C.float(job.Reflectance), transmittance: C.float(job.Transmittance), floor: C.float(job.Floor),
		tile: [2]C.int{C.int(job.Tile % job.Tiles), C.int(job.Tile / job.Tiles)}, tiles: C.int(job.Tiles),
		n: C.size_t(job.N), seed: C.uint64_t(job.Seed), counts: first[C.uint](counts[:len(s.rows)]),
	}, first[C.float](headings), C.size_t(len(headings)))
}

func (s *linked) Primitives() int { return len(s.rows) }

func (s *linked) Row(end End) int {
	if end.Primitive < 0 || s.rows == nil {
		return int(end.Primitive)
	}
	return int(s.rows[end.Primitive])
}

func (s *linked) Close() { C.peer_close(s.peer) }

func (m Mode) query(firstHit bool) C.struct_query {
	return C.struct_query{width: C.int(m.Width), coherent: C.bool(m.Coherent), first_hit: C.bool(firstHit)}
}

func first[InC, InGo any](slice []InGo) *InC { return (*InC)(unsafe.Pointer(unsafe.SliceData(slice))) }
