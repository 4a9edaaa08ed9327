package main

// #include "gazegrid.h"
import "C"

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/gazegrid/gazegrid/cmd/internal/study"
)

// Worlds are known by number, so that a stale or made-up one is an error and no crash.
var (
	worlds    sync.Map
	lastWorld atomic.Uint64
)

//export gazegridLoad
func gazegridLoad(scene *C.gazegrid_input, count C.size_t, options *C.gazegrid_load_options, handle *C.gazegrid_world, job *C.gazegrid_job) C.int {
	return serve(job, func(ctx context.Context, c *call) error {
		if handle == nil {
			return errors.New("world is NULL")
		}
		*handle = 0
		names, err := c.inputs("scene", scene, count)
		if err != nil {
			return err
		}
		opts, err := c.sceneOptions(options)
		if err != nil {
			return err
		}
		world, err := c.ReadWorld(ctx, names, opts.ForLoad(), opts.Tolerance)
		if err != nil {
			return err
		}
		if _, err := c.Grid(ctx, world); err != nil {
			return err
		}
		*handle = C.gazegrid_world(lastWorld.Add(1))
		worlds.Store(*handle, world)
		return nil
	})
}

//export gazegridFree
func gazegridFree(handle C.gazegrid_world) C.int {
	world, found := worlds.LoadAndDelete(handle)
	if !found {
		return C.GAZEGRID_BAD_INPUT
	}
	const manyObjects = 1 << 16
	if world.(*study.World).Scene.Len() >= manyObjects {
		debug.FreeOSMemory() // the host cannot reuse what Go keeps, and may have a limit
	}
	return C.GAZEGRID_OK
}

// ask serves a question whose answer goes to the caller's results.
func ask(handle C.gazegrid_world, results *C.gazegrid_results, job *C.gazegrid_job, question func(context.Context, *call, *study.World, study.Sink) error) C.int {
	return serve(job, func(ctx context.Context, c *call) error {
		world, found := worlds.Load(handle)
		if !found {
			return fmt.Errorf("world %d was freed, or never made", handle)
		}
		c.Use(world.(*study.World))
		return c.deliver(ctx, results, func(sink study.Sink) error { return question(ctx, c, world.(*study.World), sink) })
	})
}
