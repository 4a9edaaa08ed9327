package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/gazegrid/gazegrid/cmd/gazegrid/internal/output"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

// job is what the commands share while they run: outputs, timings and messages.
type job struct {
	console
	flags    jobFlags
	table    io.Writer // all the CSV outputs as one; nil if there is none
	rasters  []rasterFile
	pictures []io.Writer // the other outputs
	files    *output.Files
	progress progress
	stats    stats
	counts   traverse.Counts
	summary  string
}

// stats is the content of --stats.
type stats struct {
	Kernel       string  `json:"kernel"`
	Workers      int     `json:"workers"`
	Objects      int     `json:"objects"`
	Agents       int     `json:"agents,omitzero"`
	Pairs        *int    `json:"pairs,omitzero"`
	Gazes        int64   `json:"gazes"`
	Trapped      int64   `json:"trapped"`
	ReadSeconds  float64 `json:"read_seconds"`
	BuildSeconds float64 `json:"build_seconds"`
	TraceSeconds float64 `json:"trace_seconds"`
}

// runJob opens the outputs first, so that a bad path costs no work, and keeps them only if all goes well.
func runJob(c console, flags jobFlags, inputs []string, work func(*job) error) error {
	j := &job{console: c, flags: flags, stats: stats{Kernel: traverse.Kernel(), Workers: int(flags.Workers)}}
	if flags.Workers == 0 {
		j.stats.Workers = runtime.GOMAXPROCS(0)
	}
	files := output.NewFiles(inputs)
	defer files.Discard()
	j.files = files
	if err := j.openOutputs(); err != nil {
		return err
	}
	statsFile, err := createIfNamed(files, flags.Stats)
	if err != nil {
		return err
	}
	profile, err := createIfNamed(files, flags.CPUProfile)
	if err != nil {
		return err
	}
	if err := j.profiled(profile, work); err != nil {
		return err
	}
	if statsFile != nil {
		encoder := json.NewEncoder(statsFile)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(j.stats); err != nil {
			return err
		}
	}
	if err := files.Commit(); err != nil {
		return err
	}
	j.report()
	return nil
}

func createIfNamed(files *output.Files, path string) (io.Writer, error) {
	if path == "" {
		return nil, nil
	}
	return files.Create(path)
}

func (j *job) openOutputs() error {
	var tables []io.Writer
	if len(j.flags.Output) == 0 {
		tables = append(tables, j.out)
	}
	for _, path := range j.flags.Output {
		if path == "-" {
			tables = append(tables, j.out)
			continue
		}
		file, err := j.files.Create(path)
		if err != nil {
			return err
		}
		switch {
		case isRaster(path):
			j.rasters = append(j.rasters, rasterFile{file, path})
		case isPicture(path):
			j.pictures = append(j.pictures, file)
		default:
			tables = append(tables, file)
		}
	}
	if tables != nil {
		j.table = io.MultiWriter(tables...)
	}
	return nil
}

func (j *job) profiled(profile io.Writer, work func(*job) error) error {
	if profile != nil {
		if err := pprof.StartCPUProfile(profile); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	defer j.progress.clear()
	err := work(j)
	j.stats.Gazes += j.counts.Gazes
	return err
}

// stopwatch adds the time until stop is called to a total.
func stopwatch(seconds *float64) (stop func()) {
	start := time.Now()
	return func() { *seconds += time.Since(start).Seconds() }
}

func (j *job) readScene(ctx context.Context, paths []string, opts load.Options) (*load.Scene, error) {
	defer stopwatch(&j.stats.ReadSeconds)()
	if err := j.files.Protect(opts.Canopy.Top, opts.Canopy.Base); err != nil {
		return nil, err
	}
	scene, err := load.ReadScene(ctx, paths, opts)
	if err == nil {
		j.warn(scene.Warnings...)
	}
	return scene, err
}

func (j *job) build(ctx context.Context, scene *load.Scene) (*traverse.Grid, error) {
	defer stopwatch(&j.stats.BuildSeconds)()
	j.stats.Objects = scene.Len()
	grid, err := traverse.Build(ctx, &scene.Scene, scene.Box, traverse.Options{Workers: j.stats.Workers})
	if !j.flags.Quiet {
		j.progress.start(j.err)
	}
	return grid, err
}

// part returns the engine's settings for the items from first up to end, out of a total.
func (j *job) part(first, end, total int) traverse.Job {
	return traverse.Job{Workers: j.stats.Workers, Counts: &j.counts, Progress: func(done, all int64) {
		j.progress.show((float64(first) + float64(end-first)*float64(done)/float64(max(all, 1))) / float64(total))
	}}
}

func (j *job) warn(warnings ...string) {
	for _, warning := range warnings {
		j.progress.clear()
		fmt.Fprintln(j.err, "gazegrid: warning:", warning)
	}
}

func (j *job) report() {
	s := j.stats
	if s.Trapped > 0 {
		j.warn(counted(s.Trapped, "gaze") + " ran out of wall crossings: trapped, and never taken for sky")
	}
	if j.flags.Quiet {
		return
	}
	work := slices.DeleteFunc([]string{counted(s.Agents, "agent"), counted(s.Objects, "object"), counted(s.Gazes, "gaze")},
		func(phrase string) bool { return phrase[0] == '0' })
	fmt.Fprintf(j.err, "%s in %.2f s: %s\n", strings.Join(work, ", "), s.ReadSeconds+s.BuildSeconds+s.TraceSeconds, j.summary)
}

// counted returns a phrase such as "1 eye" or "40,000 eyes".
func counted[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return message.NewPrinter(language.BritishEnglish).Sprintf("%d %s", n, noun)
}
