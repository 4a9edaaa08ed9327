package scenes

import (
	"math"
	"math/rand/v2"

	"github.com/gazegrid/gazegrid/bench/internal/vec"
	"github.com/gazegrid/gazegrid/soa"
)

// A Scan is returns from an even canopy, in the order in which a scanner records them.
type Scan struct {
	Name  string
	Block soa.VoxelBlock
	soa.Returns
}

// Scans returns one from a tripod, one from a handheld scanner on a walk, and one from an aircraft.
func Scans(pulses int, seed uint64) []*Scan {
	rng, side := rand.New(rand.NewPCG(seed, 0)), int(math.Sqrt(float64(pulses)))
	plot := soa.VoxelBlock{Cell: soa.Vec{X: 0.5, Y: 0.5, Z: 0.5}, NX: 100, NY: 100, NZ: 60}
	tripod, handheld := &Scan{Name: "Terrestrial", Block: plot}, &Scan{Name: "Mobile", Block: plot}
	airborne := &Scan{Name: "Airborne", Block: soa.VoxelBlock{Cell: soa.Vec{X: 2, Y: 2, Z: 1}, NX: 150, NY: 150, NZ: 30}}
	for pulse := range side * side {
		slow, fast := (float64(pulse/side)+0.5)/float64(side), (float64(pulse%side)+0.5)/float64(side)
		east, north := math.Sincos(2 * math.Pi * slow)
		out, up := math.Sincos(0.7 * math.Pi * fast)
		tripod.fire(rng, vec.New(25.1, 24.8, 1.6), vec.New(out*east, out*north, up), 0)
		handheld.fire(rng, vec.New(25+15*east, 25+15*north, 1.3), vec.OnSphere(rng), 0)
		airborne.fire(rng, vec.New(150.3, 300*slow, 500), vec.New(0.6*(fast-0.5), 0.01, -1).Unit(), 470)
	}
	return []*Scan{tripod, handheld, airborne}
}

// fire ends a pulse on a leaf or on the ground, once it has dropped into the canopy.
func (s *Scan) fire(rng *rand.Rand, from, dir vec.V, drop float64) {
	const freePath = 15
	length, kind := rng.ExpFloat64()*freePath, soa.LeafReturn
	if dir.Z < 0 {
		if length -= drop / dir.Z; length > -from.Z/dir.Z {
			length, kind = -from.Z/dir.Z, soa.GroundReturn
		}
	}
	s.From.Add(from.Vec())
	s.At.Add(from.Plus(dir.Times(length)).Vec())
	s.Kind = append(s.Kind, kind)
}
