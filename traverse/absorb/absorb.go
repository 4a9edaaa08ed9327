// Package absorb measures the light that each object of a scene catches: each side of each leaf,
// each crown, each roof. By task:
//
//   - How much does each object get? [Measure], then [Light.Of].
//   - And a whole plant? [Catch.Plus], or for a placing [Light.OfPlacing].
//   - Each leaf of a planted field? [Options.Each].
//   - Where did all the light go? [Light.Balances].
//   - With the light that leaves, walls and the ground scatter? [Options.Optics], then [Light.Band].
//
// # Sampling
//
// [Measure] spreads sample points over every object, and has them all watch the sky:
//
//   - A triangle or a disc is sampled on both sides.
//   - An opaque or partly clear solid is sampled on the outside of its skin. A column of a height
//     field has its top, and its sides down to its neighbours. Terrain has its surface, and a block the
//     faces that no other block covers.
//   - A solid filled with leaves, a canopy and a voxel are sampled through their volume. A point
//     takes G * LAD of the light that reaches it, so overlapping crowns share light exactly.
//
// Of two surfaces at one place, the lower shape, placing and index catches the light first.
// What a wall cuts off has no area and catches nothing, and nor does the face of the cut.
//
// # Scattering
//
// The samples give the light that comes straight from the sky. For the rest, photons enter by the open walls and bounce
// as in package scatter, and each object counts those that it stops. One that would stop too few, such as a sensor or a
// sliver, sends out paths from its samples instead. So do all where the watch has a reach, or the Z walls are not absorptive,
// or placings hold more objects than 256 MB can count for.
package absorb

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
	"github.com/gazegrid/gazegrid/traverse/internal/transport"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// Options tune [Measure]. The zero value is the usual choice.
type Options struct {
	// Watch tunes the sky watches. Progress counts sample points. An object that is on none of the
	// Layers is a sensor: it has its Front and Back, and intercepts nothing.
	traverse.Watch

	// Samples is the number of points on an object of mean area, up to 65,536. Larger objects get
	// more, and smaller ones down to a quarter as many. Zero picks from 4 to 4,096, fewer for more
	// objects and directions, but gives a crown at least 128 and another round solid 16.
	Samples int

	// EachPlacing, if set, is handed the light on the scene's own objects, with a placing of -1, and then that on the
	// objects of each placing in turn. Only its Of and Band may be used, and only during the call. The result keeps no more
	// of a placing than its sum, so memory does not grow with the objects that are placed. An error ends the work.
	EachPlacing func(placing int, light *Light) error

	// Optics, if set, let light scatter.
	Optics *soa.Optics

	// ScatterUnder, if set, keeps scattered light apart, and finds it under this sky instead, such as a coarser one.
	// In a band, the first sky's weightings then have only the light that comes straight, and these follow with the rest.
	ScatterUnder *sky.Sky

	// Error is the [Light.Error] to aim at, from 0.0001 to 1. Zero aims at 0.002, but stops at four million photons,
	// or at 16 for each object and weighting if that is more.
	Error float64
}

// Measure returns the light on every object of the scene that the grid was built from. No weighting
// of the sky may be Plain, since that is no flux.
//
// The result has the same bits for any number of workers. Beyond the result itself, memory is
// bounded: the samples are watched in batches.
//
// For a world from [traverse.Grid.With], the scene must list its placings and their prototypes.
func Measure(ctx context.Context, scene *soa.Scene, grid *traverse.Grid, s *sky.Sky, opts Options) (*Light, error) {
	if err := check(scene, grid, s, opts); err != nil {
		return nil, err
	}
	unsided := &sky.Sky{Dirs: s.Dirs, Weightings: slices.Clone(s.Weightings)}
	for k := range unsided.Weightings {
		unsided.Weightings[k].Sided = false // a sample faces along its surface's normal, and gets nothing from behind
	}
	v := &sampler{Options: opts, scene: scene, grid: grid, sky: unsided}
	if under := cmp.Or(opts.ScatterUnder, s); opts.Optics != nil && min(len(s.Weightings), len(under.Weightings)) > 0 {
		t, err := transport.New(scene, grid, under, opts.Optics, opts.Watch)
		if err != nil {
			return nil, fmt.Errorf("absorb: %w", err)
		}
		v.scattering = &scattering{Transport: t, wanted: opts.Error, stride: 1, weightings: len(under.Weightings)}
		if opts.ScatterUnder != nil {
			v.scattering.first = len(s.Weightings)
		}
	}
	v.light = v.newLight(scene, -1)
	if err := v.run(ctx); err != nil {
		return nil, err
	}
	light := v.light
	for k := range light.Balances {
		b := &light.Balances[k]
		b.Incoming, b.Floor = incoming(grid.Box(), s, k), light.catch(floor, 0, k, light.responses(floor, 0)).Intercepted
	}
	if v.scattering != nil {
		v.scattering.settle(light)
	}
	return light, nil
}

func check(scene *soa.Scene, grid *traverse.Grid, s *sky.Sky, opts Options) error {
	if opts.Samples < 0 || opts.Samples > mostSamples {
		return fmt.Errorf("absorb: Samples is %d; it must be from 0 to %d", opts.Samples, mostSamples)
	}
	if err := errors.Join(transport.Check(scene, grid, s, opts.Watch), transport.CheckError(opts.Error)); err != nil {
		return fmt.Errorf("absorb: %w", err)
	}
	return nil
}

// incoming returns the light of one weighting that enters by the top of the box.
func incoming(box boundary.Box, s *sky.Sky, weighting int) float64 {
	if box.Z.Kind != boundary.Absorb {
		return 0
	}
	across := 0.0
	for row, flux := range s.Fluxes(weighting) {
		across += float64(flux * math.Max(0, unit(frame.Vec(s.Dirs.At(row))).Dot(frame.Vec{X: -box.SlopeX, Y: -box.SlopeY, Z: 1})))
	}
	return box.X.Length() * box.Y.Length() * across
}
