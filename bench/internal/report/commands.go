package report

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gazegrid/gazegrid/bench/internal/race"
)

// firstRelease is the commit that gains are measured against.
const firstRelease = "0eb0dfb"

// commands are the gazegrid command as it is, and as it was first released, in the folder that they run in.
type commands struct{ dir, own, released string }

func buildCommands(ctx context.Context, root, dir string) (*commands, error) {
	c, old := &commands{dir, filepath.Join(dir, "own"), filepath.Join(dir, "released")}, filepath.Join(dir, "source")
	for _, step := range [][]string{
		{"go", "build", "-C", root, "-pgo=off", "-o", c.own, "./cmd/gazegrid"},
		{"git", "clone", "--quiet", "--no-checkout", root, old},
		{"git", "-C", old, "checkout", "--quiet", firstRelease},
		{"go", "build", "-C", old, "-pgo=off", "-o", c.released, "./cmd/gazegrid"},
	} {
		if said, err := exec.CommandContext(ctx, step[0], step[1:]...).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("%s: %w: %s", strings.Join(step, " "), err, said)
		}
	}
	return c, nil
}

// commandRuns are the seconds that each command took to trace a job.
type commandRuns struct {
	own, released []float64
	slowdowns     []float64 // of a gaze, against the best case
	gazes         int64
	differ        float64 // the sum of the differences of the last column, over the sum of that
}

func (r *commandRuns) perGaze() float64 { return race.SpreadOf(r.own).Median / float64(r.gazes) }

func (r *commandRuns) slowdown() float64 { return race.SpreadOf(r.slowdowns).Median }

func (r *commandRuns) gain() float64 {
	var gains []float64
	for run, seconds := range r.released {
		gains = append(gains, seconds/r.own[run])
	}
	return race.SpreadOf(gains).Median
}

// race runs a job's best case, the job and the first release's in turns, so that noise touches all alike.
// A quick job gets up to five times the runs. It fails if the two answers differ by 1%.
func (c *commands) race(ctx context.Context, best, j job, runs int) (*commandRuns, error) {
	r, start := new(commandRuns), time.Now()
	for run := 0; run < runs || runs > 1 && run < 5*runs && time.Since(start) < time.Duration(2*runs)*time.Second; run++ {
		easy, err := c.run(ctx, c.own, best.line)
		if err != nil {
			return nil, err
		}
		own := easy
		if j != best {
			if own, err = c.run(ctx, c.own, j.line); err != nil {
				return nil, err
			}
		}
		r.slowdowns = append(r.slowdowns, own.Seconds/float64(own.Gazes)/(easy.Seconds/float64(easy.Gazes)))
		if r.own, r.gazes = append(r.own, own.Seconds), own.Gazes; j.fresh {
			continue
		}
		released, err := c.run(ctx, c.released, j.line)
		if err != nil {
			return nil, err
		}
		r.released = append(r.released, released.Seconds)
		if r.differ = own.apart(released); !(r.differ < 0.01) {
			return nil, fmt.Errorf("the answers differ by %.2g", r.differ)
		}
	}
	return r, nil
}

// outcome is what a command's --stats say, and the last column of its table.
type outcome struct {
	Seconds float64 `json:"trace_seconds"`
	Gazes   int64   `json:"gazes"`
	column  []float64
}

func (o *outcome) apart(other *outcome) float64 {
	if len(o.column) != len(other.column) {
		return math.Inf(1)
	}
	var difference, sum float64
	for row, value := range o.column {
		difference, sum = difference+math.Abs(value-other.column[row]), sum+value
	}
	return difference / sum
}

// run puts the usual flags before the job's own, which may overrule them.
func (c *commands) run(ctx context.Context, program, line string) (*outcome, error) {
	words := strings.Fields(line)
	flags := []string{words[0], "--workers=1", "--quiet", "--stats=stats.json", "--directions=64"}
	if !strings.Contains(line, "--sky") {
		flags = append(flags, "--sky=svf")
	}
	var said bytes.Buffer
	command := exec.CommandContext(ctx, program, append(flags, words[1:]...)...)
	command.Dir, command.Stderr = c.dir, &said
	table, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%w: %s", err, &said)
	}
	o := new(outcome)
	stats, unread := os.ReadFile(filepath.Join(c.dir, "stats.json"))
	rows, unparsed := csv.NewReader(bytes.NewReader(table)).ReadAll()
	if err := errors.Join(unread, unparsed, json.Unmarshal(stats, o)); err != nil {
		return nil, err
	}
	for _, row := range rows[1:] {
		value, _ := strconv.ParseFloat(row[len(row)-1], 64) // an eye without a reading counts as 0
		o.column = append(o.column, value)
	}
	return o, nil
}
