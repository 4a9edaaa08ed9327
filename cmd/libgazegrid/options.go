package main

// #include "gazegrid.h"
import "C"

import (
	"cmp"
	"context"
	"encoding"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
)

func (c *call) sceneOptions(given *C.gazegrid_load_options) (o option.Scene, err error) {
	if given, err = sized("options", given, unsafe.Offsetof(given.terrain)); err != nil {
		return o, err
	}
	c.Encoding = C.GoString(given.encoding)
	o = option.Scene{
		Slope:    option.Numbers{float64(given.slope[0]), float64(given.slope[1])},
		Mesh:     option.Mesh{Up: cmp.Or(C.GoString(given.up), "z"), Scale: cmp.Or(float64(given.scale), 1), LOD: C.GoString(given.lod)},
		NoTrunks: given.no_trunks != 0,
		Leaves:   option.Leaves{CrownsAboveGround: given.crowns_above_ground != 0, LAD: unlessZero(given.lad)},

		SurfacesAboveGround: given.surfaces_above_ground != 0,
		VoxelsAboveGround:   given.voxels_above_ground != 0,
		Tolerance:           unlessZero(given.tolerance),
	}
	var faults [6]error
	o.Box, faults[0] = numbers("box", given.box, given.box_count)
	o.Leaves.CrownTop, faults[1] = c.optionalInput("crown_top", given.crown_top)
	o.Leaves.CrownBase, faults[2] = c.optionalInput("crown_base", given.crown_base)
	o.Terrain, faults[3] = c.inputs("terrain", given.terrain, given.terrain_count)
	faults[4] = parse("length_unit", given.length_unit, &o.LengthUnit)
	_, faults[5] = c.inputs("prototype", given.prototypes, given.prototype_count)
	err = cmp.Or(errors.Join(faults[:]...), parse("walls", given.walls, &o.Walls), parse("leaf_angles", given.leaf_angles, &o.Leaves.LeafAngles))
	return o, cmp.Or(err, asFields(o.Check()))
}

func skyOptions(given *C.gazegrid_sky_options) (*C.gazegrid_sky_options, error) {
	return sized("sky", given, unsafe.Offsetof(given.height))
}

// readSky takes the names of the default skies, and the check of the skies for their use.
func (c *call) readSky(ctx context.Context, given *C.gazegrid_sky_options, defaults string, check func(*option.Skies) error) (_ study.Sky, err error) {
	if given, err = skyOptions(given); err != nil {
		return study.Sky{}, err
	}
	o := option.Skies{
		Directions: cmp.Or(int(given.directions), option.Directions),
		Reach:      option.Reach(given.reach),
		Sun:        option.Sun{Track: option.Track{North: unlessZero(given.north)}, Clearness: unlessZero(given.clearness)},
	}
	if math.IsInf(float64(o.Reach), 1) {
		o.Reach = 0
	}
	if o.Sky, err = c.inputs("sky", given.sky, given.sky_count); err != nil {
		return study.Sky{}, err
	} else if o.Sky == nil {
		o.Sky = strings.Split(defaults, ",")
	}
	if i := slices.IndexFunc(o.Sky, func(name string) bool { return c.holds(name) && !slices.Contains(o.Files(), name) }); i >= 0 {
		return study.Sky{}, fmt.Errorf("%s is a built-in sky; give the table another name", o.Sky[i])
	}
	track := &o.Sun.Track
	if given.north == 360 {
		track.North = new(0.0)
	}
	track.Site = fixedNumbers(given.site, 2)
	o.Sun.Radiation, err = c.optionalInput("radiation", given.radiation)
	if err == nil {
		o.Sun.Weather, err = c.optionalInput("weather", given.weather)
	}
	o.Sun.Diffuse, o.Sun.Units = C.GoString(given.diffuse), C.GoString(given.units)
	o.Sun.Each, o.Scattering.Error = C.GoString(given.each), unlessZero(given.error)
	if given.albedo != nil {
		o.Scattering.Albedo = new(float64(*given.albedo))
	}
	var faults [2]error
	o.Sun.Time, faults[0] = instants(given)
	o.Scattering.Optics, faults[1] = c.inputs("optics", given.optics, given.optics_count)
	if err = cmp.Or(err, faults[0], faults[1], parse("from", given.from, &track.From), parse("to", given.to, &track.To)); err != nil {
		return study.Sky{}, err
	}
	if err := asFields(check(&o)); err != nil {
		return study.Sky{}, err
	}
	sky, err := c.ReadSky(ctx, &o)
	if err == nil {
		c.bands = sky.Bands()
	}
	return sky, err
}

func instants(given *C.gazegrid_sky_options) (times []option.Instant, err error) {
	texts, err := view[*C.char]("time", given.time, given.time_count)
	for _, text := range texts {
		var t option.Instant
		if err = parse("time", text, &t); err != nil || !t.Given {
			return nil, cmp.Or(err, errors.New("a time is NULL"))
		}
		times = append(times, t)
	}
	return times, err
}

// alsoFor returns the check of skies with that of a question.
func alsoFor(question func(*option.Skies) error) func(*option.Skies) error {
	return func(o *option.Skies) error { return errors.Join(o.Check(), question(o)) }
}

// unlessZero returns nil for the zero that stands for a default.
func unlessZero(value C.double) *float64 {
	if value == 0 {
		return nil
	}
	return new(float64(value))
}

// numbers copies a list, and returns nil for an empty one.
func numbers(name string, first *C.double, count C.size_t) (option.Numbers, error) {
	list, err := view[float64](name, first, count)
	return append(option.Numbers(nil), list...), err
}

// fixedNumbers copies a list that may be NULL.
func fixedNumbers(first *C.double, count C.size_t) option.Numbers {
	list, _ := numbers("", first, count)
	return list
}

// parse leaves the value alone for NULL.
func parse(name string, text *C.char, value encoding.TextUnmarshaler) error {
	if text == nil {
		return nil
	}
	if err := value.UnmarshalText([]byte(C.GoString(text))); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
