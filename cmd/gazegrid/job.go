package main

import (
	"context"
	"io"
	"os"

	"github.com/gazegrid/gazegrid/cmd/internal/study"
	"github.com/gazegrid/gazegrid/soa/load"
)

// job is what the commands share while they run: outputs, timings and messages.
type job struct {
	*study.Job
	console
	outputs
	flags    jobFlags
	progress progress
	summary  string
}

// runJob opens the outputs first, so that a bad path costs no work, and keeps them only if all goes well.
func runJob(c console, flags jobFlags, inputs []string, work func(*job) error) error {
	j := &job{console: c, flags: flags}
	j.Job = study.NewJob(int(flags.Workers), j.progress.show, j.warn)
	if j.Encoding = flags.Encoding; !flags.Quiet {
		j.progress.allow(c.err)
	}
	defer j.files.Discard()
	if err := j.files.Protect(inputs...); err != nil {
		return err
	}
	if err := j.openOutputs(); err != nil {
		return err
	}
	if err := j.measured(work); err != nil {
		return err
	}
	if j.out.failure != nil { // the profiler does not report it
		return j.out.failure
	}
	if err := j.files.Commit(); err != nil {
		return err
	}
	j.report()
	return nil
}

// mustExist fails at once for a table that is missing. Tables are read after the scene, which sets their unit.
func mustExist(ctx context.Context, path string) error {
	if _, err := os.Stat(path); err == nil || path == "" || path == "-" {
		return nil
	}
	_, err := load.Describe(ctx, path, load.Source{}) // for the loader's own message
	return err
}

// readWorld also protects the files that the loader reads of its own accord, such as a raster's .prj.
func (j *job) readWorld(ctx context.Context, paths []string, opts load.Options, tolerance *float64) (*study.World, error) {
	var opened []string
	opts.Top32, opts.Memory = true, memoryLimit()
	j.Open = func(path string) (io.ReadCloser, error) {
		opened = append(opened, path)
		return openInput(path)
	}
	world, err := j.ReadWorld(ctx, paths, opts, tolerance)
	if err != nil {
		return nil, err
	}
	j.Stats.Objects += world.Objects()
	return world, j.files.Protect(opened...)
}
