package main

// #include "gazegrid.h"
import "C"

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"
	"unsafe"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
)

func rowsOnly(sink study.Sink) study.LightSink {
	return func(rows study.Rows, _ [][]float64) error { return sink(rows) }
}

//export gazegridSky
func gazegridSky(handle C.gazegrid_world, table *C.gazegrid_input, skies *C.gazegrid_sky_options, results *C.gazegrid_results, job *C.gazegrid_job) C.int {
	return ask(handle, results, job, func(ctx context.Context, c *call, world *study.World, sink study.Sink) error {
		name, err := c.input("eyes", table)
		if err != nil {
			return err
		}
		whole, err := skyOptions(skies)
		if err != nil {
			return err
		}
		height := (*float64)(whole.height)
		sky, err := c.readSky(ctx, skies, option.EyeSkies, func(o *option.Skies) error { return errors.Join(o.CheckForEyes(), option.CheckHeight(height)) })
		if err != nil {
			return err
		}
		return c.SkyWatch(ctx, world, name, height, sky, rowsOnly(sink))
	})
}

//export gazegridSkyMap
func gazegridSkyMap(handle C.gazegrid_world, given *C.gazegrid_map, skies *C.gazegrid_sky_options, results *C.gazegrid_results, job *C.gazegrid_job) C.int {
	return ask(handle, results, job, func(ctx context.Context, c *call, world *study.World, sink study.Sink) error {
		laid, err := sized("map", given, unsafe.Offsetof(given.level))
		if err != nil {
			return err
		}
		o := option.Map{Step: unlessZero(laid.step), Extent: fixedNumbers(laid.extent, 4), Height: unlessZero(laid.height), Level: laid.level != 0}
		sky, err := c.readSky(ctx, skies, option.EyeSkies, alsoFor(func(*option.Skies) error { return o.Check() }))
		if err != nil {
			return err
		}
		m, err := world.LayMap(o)
		if err != nil {
			return asFields(err)
		}
		onTop := laid.on_top != 0
		laid.epsg = C.int64_t(world.Scene.CoordinateSystem.EPSG())
		laid = cmp.Or(given, laid) // one of an earlier size has these fields too
		laid.rows, laid.cols, laid.west, laid.north = C.size_t(m.Rows), C.size_t(m.Cols), C.double(m.West), C.double(m.North)
		laid.cell_x, laid.cell_y = C.double(m.Step), C.double(cmp.Or(m.StepY, m.Step))
		if err := haveRoom(results, m.Len()*sky.Intervals()); err != nil {
			return err
		}
		return c.SkyMap(ctx, world, m, onTop, sky, rowsOnly(sink))
	})
}

//export gazegridCast
func gazegridCast(handle C.gazegrid_world, table *C.gazegrid_input, given *C.gazegrid_cast_options, results *C.gazegrid_results, job *C.gazegrid_job) C.int {
	return ask(handle, results, job, func(ctx context.Context, c *call, world *study.World, sink study.Sink) error {
		options, fault := sized("options", given, unsafe.Offsetof(given.normals))
		name, err := c.input("gazes", table)
		if err := errors.Join(fault, err); err != nil {
			return err
		}
		o := option.Cast{
			Hits: options.hits != 0, Normals: options.normals != 0, Incident: options.incident != 0,
			Bounces: int(min(max(options.bounces, -1), math.MaxInt32)), Lines: options.lines != 0,
		}
		if err := asFields(o.Check()); err != nil {
			return err
		}
		_, err = c.Cast(ctx, world, name, o, sink)
		return err
	})
}

//export gazegridAbsorb
func gazegridAbsorb(handle C.gazegrid_world, given *C.gazegrid_absorb_options, skies *C.gazegrid_sky_options, results *C.gazegrid_results, job *C.gazegrid_job) C.int {
	return ask(handle, results, job, func(ctx context.Context, c *call, world *study.World, sink study.Sink) error {
		options, err := sized("options", given, unsafe.Offsetof(given.patch))
		if err != nil {
			return err
		}
		o := option.Absorb{By: cmp.Or(C.GoString(options.by), "object"), Samples: int(options.samples), Patch: unlessZero(options.patch)}
		sky, err := c.readSky(ctx, skies, option.FluxSkies, alsoFor(o.Check))
		if err == nil {
			_, err = c.Absorb(ctx, world, o, sky, sink)
		}
		return err
	})
}

//export gazegridSee
func gazegridSee(handle C.gazegrid_world, table *C.gazegrid_input, given *C.gazegrid_see_options, results *C.gazegrid_results, job *C.gazegrid_job) C.int {
	return ask(handle, results, job, func(ctx context.Context, c *call, world *study.World, sink study.Sink) error {
		options, fault := sized("options", given, unsafe.Offsetof(given.least_transmittance))
		name, err := c.input("agents", table)
		if err := errors.Join(fault, err); err != nil {
			return err
		}
		o := option.Sight{Range: unlessZero(options._range), Angle: cmp.Or(float64(options.angle), 360), LeastTransmittance: float64(options.least_transmittance)}
		if err := asFields(o.Check()); err != nil {
			return err
		}
		agents, err := c.ReadAgents(ctx, name, o)
		if err != nil {
			return err
		}
		return c.See(ctx, world, name, agents, sink)
	})
}

//export gazegridTrees
func gazegridTrees(table *C.gazegrid_input, given *C.gazegrid_load_options, results *C.gazegrid_results, job *C.gazegrid_job) C.int {
	return serve(job, func(ctx context.Context, c *call) error {
		options, fault := c.sceneOptions(given)
		name, err := c.input("trees", table)
		if err := errors.Join(fault, err); err != nil {
			return err
		}
		return c.deliver(ctx, results, func(sink study.Sink) error { return c.Trees(ctx, name, options.LengthUnit, sink) })
	})
}

//export gazegridSun
func gazegridSun(given *C.gazegrid_sky_options, results *C.gazegrid_results, job *C.gazegrid_job) C.int {
	return serve(job, func(ctx context.Context, c *call) error {
		options, err := skyOptions(given)
		if err != nil {
			return err
		}
		site := fixedNumbers(options.site, 2)
		times, err := instants(options)
		if err := errors.Join(err, asFields(option.CheckSite(site))); err != nil {
			return err
		}
		timeOf := func(row int) time.Time { return times[row].Time }
		return c.deliver(ctx, results, func(sink study.Sink) error { return study.SunPositions(site, len(times), timeOf, sink) })
	})
}
