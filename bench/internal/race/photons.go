package race

import (
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/bench/internal/embree"
	"github.com/gazegrid/gazegrid/bench/internal/scenes"
	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// PathTracer finds the light on each triangle of an endless scene, with photons on Embree.
type PathTracer struct {
	embree.Scene
	embree.Photons
	world    *scenes.World
	threads  int
	headings []embree.Point // each stands for an equal share of the light
}

// NewPathTracer builds the tree. The sky has one weighting.
func NewPathTracer(w *scenes.World, s *sky.Sky, optics embree.Photons, quality embree.Quality, threads int) (*PathTracer, error) {
	scene, err := embree.Load(&w.Scene, w.Box, quality, threads)
	if err != nil {
		return nil, err
	}
	p := &PathTracer{Scene: scene, Photons: optics, world: w, threads: threads}
	const shares = 1 << 16
	sum := 0.0
	for row, flux := range s.Fluxes(0) {
		d := vec.V(s.Dirs.At(row)).Unit()
		for sum += flux * d.Z; float64(len(p.headings))+0.5 < sum*shares; {
			p.headings = append(p.headings, embree.Point{float32(-d.X), float32(-d.Y), float32(-d.Z)})
		}
	}
	return p, scene.Build()
}

// Light returns that on both sides of each triangle, per unit of its area, from about so many photons.
func (p *PathTracer) Light(photons float64, seed uint64) []float64 {
	const perTile = 8192
	tiles := int(math.Ceil(math.Sqrt(photons / perTile)))
	each := int(photons) / (tiles * tiles)
	counts := make([][]uint32, p.threads)
	var next atomic.Int64
	var threads sync.WaitGroup
	for thread := range counts {
		counts[thread] = make([]uint32, p.Primitives())
		threads.Go(func() {
			for tile := int(next.Add(1) - 1); tile < tiles*tiles; tile = int(next.Add(1) - 1) {
				job := p.Photons
				job.Tile, job.Tiles, job.N, job.Seed = tile, tiles, each, rand.NewPCG(seed, uint64(tile)).Uint64()
				p.Shoot(job, p.headings, counts[thread])
			}
		})
	}
	threads.Wait()
	t, box := &p.world.Scene.Triangles, p.world.Box
	light := make([]float64, t.Len())
	for _, own := range counts {
		for primitive, count := range own {
			light[p.Row(embree.End{Primitive: int32(primitive)})] += float64(count)
		}
	}
	for row := range light {
		a := vec.V(t.A.At(row))
		doubled := vec.V(t.B.At(row)).Minus(a).Cross(vec.V(t.C.At(row)).Minus(a))
		light[row] *= box.X.Length() * box.Y.Length() / float64(each*tiles*tiles) * 2 / math.Sqrt(doubled.Dot(doubled))
	}
	return light
}
