package report

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"

	"github.com/gazegrid/gazegrid/bench/internal/race"
)

// inChild runs the engine once in a process of its own, which has its own peak of memory and makes
// its own choice of kernels.
func (r *report) inChild(ctx context.Context, h raceSpec, environment ...string) (*race.Result, error) {
	debug.FreeOSMemory()
	child := exec.CommandContext(ctx, r.Child[0], r.Child[1:]...)
	child.Stderr = r.log
	reply, err := r.runChild(h, child, environment...)
	if err != nil {
		return nil, err
	}
	result := new(race.Result)
	return result, json.Unmarshal(reply, result)
}

// runChild hands a race to a command that calls [Serve], and returns what that prints.
func (r *report) runChild(h raceSpec, child *exec.Cmd, environment ...string) ([]byte, error) {
	order, err := json.Marshal(r.shrunk(h))
	if err != nil {
		return nil, err
	}
	child.Env = append(os.Environ(), environment...)
	child.Stdin = bytes.NewReader(order)
	reply, err := child.Output()
	if err != nil {
		return nil, fmt.Errorf("%v, in a child process: %w", h, err)
	}
	return reply, nil
}

// Serve is the child's side: it reads one race, runs it and writes the result.
func Serve(ctx context.Context, in io.Reader, out, log io.Writer) error {
	var h raceSpec
	if err := json.NewDecoder(in).Decode(&h); err != nil {
		return err
	}
	if h.Counted {
		return h.runBetweenMarks(ctx, out)
	}
	result, err := h.run(ctx, log, []race.Entrant{{Tracer: race.Engine, Workers: runtime.GOMAXPROCS(0)}}, 1)
	if err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(result)
}
