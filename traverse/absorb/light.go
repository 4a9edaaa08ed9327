package absorb

import (
	"fmt"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/transport"
)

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
	// Area * (Front + Back), less the share that the object passes. In a [Light.Band] it is also
	// less what the object scatters, and so is what that absorbs.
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
//
// In a [Light.Band], Objects and Floor are what those absorb, and Incoming counts all open walls.
// Then those two and [Light.Leaving] add up to it with absorptive sides too, unless the watch has a reach.
type Balance struct {
	Incoming float64 // by the top of the box
	Objects  float64 // intercepted by all the objects
	Floor    float64 // reaching the floor of the box
}

// Light is the result of [Measure]: the light that comes straight from the sky, or all that of one band.
type Light struct {
	Balances []Balance // for each weighting of the sky
	Trapped  int64     // how many gazes used up the wall budget; they count as dark

	// Leaving is, for a band and by weighting, what goes out by the open walls. It includes what ends on a face that has
	// no samples: where a wall cuts a solid, the inside of a partly clear one, and the rim of a terrain.
	Leaving []float64

	// Error is the standard error of the scattered light in an object's Front and Back together, as a share of the
	// light on an open, level eye. It is the root mean square over the objects, in the worst band and weighting.
	Error float64

	totals   []totals // by shape; the floor's too
	placings []Catch  // by placing and weighting
	placing  int      // that the totals are of, or -1

	bands      []*Light
	band       int
	scattering *scattering // nil unless this is a band
}

// totals holds the running totals of one shape's objects.
type totals struct {
	area, opacity []float64 // by object
	light         []float64 // by object, weighting and side; times area
	scattered     []float64 // by object, weighting, side and band; likewise
}

func (v *sampler) newLight(scene *soa.Scene, placing int) *Light {
	weightings, scattered := len(v.sky.Weightings), 0
	light := &Light{Balances: make([]Balance, weightings), totals: make([]totals, 1+len(shapes)), placing: placing}
	for s := v.scattering; s != nil && len(light.bands) < s.Bands; scattered += s.weightings {
		light.bands = append(light.bands, &Light{
			Balances: make([]Balance, s.first+s.weightings), totals: light.totals, placing: placing, band: len(light.bands), scattering: s,
		})
	}
	for shape := range light.totals {
		n := transport.Count(scene, soa.Shape(shape))
		light.totals[shape] = totals{make([]float64, n), make([]float64, n), make([]float64, 2*n*weightings), make([]float64, 2*n*scattered)}
	}
	return light
}

// Band returns all the light of one band of the optics, scattered or not. Like indexing a slice, it panics if there is none such.
func (l *Light) Band(band int) *Light { return l.bands[band] }

// Of returns the catch of one object under one weighting of the sky. It panics likewise.
func (l *Light) Of(shape soa.Shape, index, weighting int) Catch {
	if shape == floor || int(shape) >= len(l.totals) {
		panic(fmt.Sprintf("absorb: there are no objects of the shape %v", shape))
	}
	return l.catch(shape, index, weighting, l.responses(shape, index))
}

// OfPlacing returns the catch of all the objects of one placing. It panics likewise.
func (l *Light) OfPlacing(placing, weighting int) Catch {
	return l.placings[placing*len(l.Balances):][:len(l.Balances)][weighting]
}

func (l *Light) catch(shape soa.Shape, index, weighting int, responses [2][]transport.Response) Catch {
	sums, s, straight := &l.totals[shape], l.scattering, len(l.Balances)
	area, opacity, _ := sums.area[index], sums.opacity[index], l.Balances[weighting]
	if area == 0 {
		return Catch{}
	} else if s != nil && s.first > 0 {
		straight = s.first
	}
	var sides [2]float64
	if weighting < straight {
		sides = [2]float64(sums.light[2*(index*straight+weighting):])
	}
	taken := sides[0] + sides[1]
	if s != nil {
		taken = 0
		for side := range sides {
			if weighting >= s.first {
				sides[side] += sums.scattered[(2*(index*s.weightings+weighting-s.first)+side)*s.Bands+l.band]
			}
			r := responses[side][l.band]
			taken += float64(sides[side] * max(1-r.Reflected-r.Transmitted, 0))
		}
	}
	return Catch{area, sides[0] / area, sides[1] / area, opacity * taken}
}

// add takes the light on a part's objects into the balances, and for a placing keeps its sum.
func (l *Light) add(part *Light) {
	views := append([]*Light{part}, part.bands...)
	wholes := make([][]Catch, len(views))
	for i, view := range views {
		wholes[i] = make([]Catch, len(view.Balances))
	}
	for _, shape := range shapes {
		for index, area := range part.totals[shape].area {
			if area == 0 {
				continue
			}
			responses := views[len(views)-1].responses(shape, index)
			for i, view := range views {
				for k, whole := range wholes[i] {
					wholes[i][k] = whole.Plus(view.catch(shape, index, k, responses))
				}
			}
		}
	}
	for i, view := range append([]*Light{l}, l.bands...) {
		for k, whole := range wholes[i] {
			if view.Balances[k].Objects += whole.Intercepted; part.placing >= 0 {
				view.placings = append(view.placings, whole)
			}
		}
	}
}
