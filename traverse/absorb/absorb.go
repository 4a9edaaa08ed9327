// Package absorb measures the light that each object of a scene catches: each side of each leaf,
// each crown, each roof. Light that is caught is gone; nothing is scattered. By task:
//
//   - How much does each object get? [Measure], then [Light.Of].
//   - And a whole plant? [Catch.Plus], or for a placing [Light.OfPlacing].
//   - Each leaf of a planted field? [Options.Each].
//   - Where did all the light go? [Light.Balances].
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
package absorb

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse"
	"github.com/gazegrid/gazegrid/traverse/internal/frame"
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

	// Each, if set, is handed the light on the scene's own objects, with a placing of -1, and then that on the
	// objects of each placing in turn. Only its Of may be used, and only during the call. The result keeps no more
	// of a placing than its sum, so memory does not grow with the objects that are placed. An error ends the work.
	Each func(placing int, light *Light) error
}

// Catch is the light on one object, or on several together.
type Catch struct {
	// Area is that of one side of a surface, of the skin of a solid, or of one side of the leaves
	// that fill it. For an object that a wall cuts, it is estimated from the samples.
	Area float64

	// Front and Back are the light per unit of Area, as an eye of the sky watch reads it. The front
	// of a triangle is the side from which its corners run counter-clockwise, and that of a disc
	// the side of its normal. All of a solid's light counts as Front. Without area they are 0.
	Front, Back float64

	// Intercepted is the light taken out, as the open, level area that would get as much:
	// Area * (Front + Back), less the share that the object passes.
	Intercepted float64
}

// Plus returns the catch of two objects taken as one.
func (c Catch) Plus(other Catch) Catch {
	sum := Catch{Area: c.Area + other.Area, Intercepted: c.Intercepted + other.Intercepted}
	if sum.Area > 0 {
		sum.Front = (float64(c.Area*c.Front) + float64(other.Area*other.Front)) / sum.Area
		sum.Back = (float64(c.Area*c.Back) + float64(other.Area*other.Back)) / sum.Area
	}
	return sum
}

// Balance says where the light went, in the unit of [Catch.Intercepted]. Its parts are measured
// apart. With periodic sides, Objects and Floor add up to Incoming but for the error of sampling.
// Light also passes in and out by absorptive sides. Mirrors stand for mirrored copies of the scene
// under the one sky, so they keep the balance only if the sky is alike on both sides of them.
type Balance struct {
	Incoming float64 // by the top of the box
	Objects  float64 // intercepted by all the objects
	Floor    float64 // reaching the floor of the box
}

// Light is the result of [Measure].
type Light struct {
	Balances []Balance // for each weighting of the sky
	Trapped  int64     // how many gazes used up the wall budget; they count as dark

	totals   map[soa.Shape]*totals // the floor's too
	placings []Catch               // by placing and weighting
}

// totals holds the running totals of one shape's objects.
type totals struct {
	area, opacity []float64 // by object
	light         []float64 // by object, weighting and side; times area
}

// Of returns the catch of one object under one weighting of the sky. Like indexing a slice, it
// panics if there is no such object or weighting.
func (l *Light) Of(shape soa.Shape, index, weighting int) Catch {
	if shape == floor || l.totals[shape] == nil {
		panic(fmt.Sprintf("absorb: there are no objects of the shape %v", shape))
	}
	return l.catch(l.totals[shape], index, weighting)
}

// OfPlacing returns the catch of all the objects of one placing. It panics likewise.
func (l *Light) OfPlacing(placing, weighting int) Catch {
	return l.placings[placing*len(l.Balances):][:len(l.Balances)][weighting]
}

func newLight(scene *soa.Scene, balances []Balance) *Light {
	light := &Light{Balances: balances, totals: map[soa.Shape]*totals{}}
	for _, shape := range append([]soa.Shape{floor}, shapes...) {
		n := count(scene, shape)
		light.totals[shape] = &totals{make([]float64, n), make([]float64, n), make([]float64, 2*n*len(balances))}
	}
	return light
}

func (l *Light) catch(sums *totals, index, weighting int) Catch {
	width := 2 * len(l.Balances)
	area := sums.area[index]
	sides := sums.light[index*width : (index+1)*width : (index+1)*width][2*weighting:][:2]
	if area == 0 {
		return Catch{}
	}
	return Catch{area, sides[0] / area, sides[1] / area, sums.opacity[index] * (sides[0] + sides[1])}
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
	light := newLight(scene, make([]Balance, len(s.Weightings)))
	unsided := &sky.Sky{Dirs: s.Dirs, Weightings: slices.Clone(s.Weightings)}
	for k := range unsided.Weightings {
		unsided.Weightings[k].Sided = false // a sample faces along its surface's normal, and gets nothing from behind
	}
	v := &sampler{Options: opts, scene: scene, grid: grid, sky: unsided, light: light}
	if err := v.run(ctx); err != nil {
		return nil, err
	}
	for k := range light.Balances {
		b := &light.Balances[k]
		b.Incoming, b.Floor = incoming(grid.Box(), s, k), light.catch(light.totals[floor], 0, k).Intercepted
	}
	return light, nil
}

func check(scene *soa.Scene, grid *traverse.Grid, s *sky.Sky, opts Options) error {
	switch {
	case scene == nil || grid == nil || s == nil:
		return errors.New("absorb: the scene, the grid or the sky is nil")
	case opts.Samples < 0 || opts.Samples > mostSamples:
		return fmt.Errorf("absorb: Samples is %d; it must be from 0 to %d", opts.Samples, mostSamples)
	}
	for _, w := range s.Weightings {
		if w.Plain {
			return fmt.Errorf("absorb: %s is a plain mean over the sky, and no light that can be caught", w.Name)
		}
	}
	// A watch without eyes checks the sky and the options.
	opts.Progress, opts.Counts = nil, nil
	_, err := grid.SkyWatch(context.Background(), new(traverse.Eyes), s, opts.Watch)
	return err
}

// incoming returns the light of one weighting that enters by the top of the box.
func incoming(box boundary.Box, s *sky.Sky, weighting int) float64 {
	if box.Z.Kind != boundary.Absorb {
		return 0
	}
	across := 0.0
	for row, flux := range fluxes(s, weighting) {
		across += float64(flux * math.Max(0, unit(frame.Vec(s.Dirs.At(row))).Dot(frame.Vec{X: -box.SlopeX, Y: -box.SlopeY, Z: 1})))
	}
	return box.X.Length() * box.Y.Length() * across
}
