// Package study answers what users ask, as tables. The command and the C library share it, so that
// both give one answer, with the same columns and warnings.
package study

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/soa/load"
	"github.com/gazegrid/gazegrid/traverse"
)

// Job is one run: where its inputs are, who hears from it, and what it has counted.
type Job struct {
	load.Source
	Stats    Stats
	Progress func(share float64) // called by any worker, one at a time
	Warn     func(message string)
	Spell    func(message string) string // if set, rewrites the flags that a message names

	counts traverse.Counts
}

// Stats is the content of --stats.
type Stats struct {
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

	// Scattering has the [StandardError], and the [BalanceParts] of each band.
	Scattering map[string]float64 `json:"scattering,omitempty"`
}

// NewJob takes zero workers for all cores. It caps them, since each has memory of its own and far
// more than cores gain nothing.
func NewJob(workers int, progress func(float64), warn func(string)) *Job {
	const perCore = 16
	workers = min(cmp.Or(workers, runtime.GOMAXPROCS(0)), perCore*runtime.NumCPU())
	return &Job{Stats: Stats{Kernel: traverse.Kernel(), Workers: workers}, Progress: progress, Warn: warn}
}

// Conclude completes the stats of a job that went well, and warns of trapped gazes.
func (j *Job) Conclude() {
	j.Stats.Gazes += j.counts.Gazes
	j.warnOf(j.Stats.Trapped, "gaze", "ran out of wall crossings: trapped, and never taken for sky")
}

// Watch returns the engine's settings for a sky watch that is the whole of the work.
func (j *Job) Watch(reach option.Reach) traverse.Watch {
	return traverse.Watch{Job: j.part(0, 1, 1), Reach: float64(reach)}
}

// part returns the engine's settings for the items from first up to end, out of a total.
func (j *Job) part(first, end, total int) traverse.Job {
	return traverse.Job{Workers: j.Stats.Workers, Counts: &j.counts, Progress: func(done, all int64) {
		j.Progress((float64(first) + float64(end-first)*float64(done)/float64(max(all, 1))) / float64(total))
	}}
}

// spelled returns a message that names flags as the job's caller knows them.
func (j *Job) spelled(message string) string {
	if j.Spell == nil {
		return message
	}
	return j.Spell(message)
}

func (j *Job) warnAll(warnings []string) {
	for _, warning := range warnings {
		j.Warn(warning)
	}
}

func (j *Job) warnOf(n int64, noun, what string) {
	if n > 0 {
		j.Warn(Counted(n, noun) + " " + what)
	}
}

// read times one of the loader's readers.
func read[T any](ctx context.Context, j *Job, reader func(context.Context, string, load.Source) (T, error), path string) (T, error) {
	defer Stopwatch(&j.Stats.ReadSeconds)()
	return reader(ctx, path, j.Source)
}

// Stopwatch adds the time until stop is called to a total.
func Stopwatch(seconds *float64) (stop func()) {
	start := time.Now()
	return func() { *seconds += time.Since(start).Seconds() }
}

// Counted returns a phrase such as "1 eye" or "40,000 eyes".
func Counted[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return message.NewPrinter(language.BritishEnglish).Sprintf("%d %s", n, noun)
}
