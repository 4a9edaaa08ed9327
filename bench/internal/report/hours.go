package report

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/gazegrid/gazegrid/bench/internal/scenes"
)

// hours times the command for each hour of a year, and for the year's sum. Its statistics leave out the writing.
func (r *report) hours(ctx context.Context, costs *table) error {
	dir, err := os.MkdirTemp("", "gazegrid-hours")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	world, err := scenes.New("crowns", 350, seed)
	if err != nil {
		return err
	}
	eyes, program := max(10_000/r.Shrink, 1), filepath.Join(dir, "gazegrid")
	build := exec.CommandContext(ctx, "go", "build", "-pgo=off", "-o", program, "github.com/gazegrid/gazegrid/cmd/gazegrid")
	build.Stderr = r.log
	err = errors.Join(world.SaveYear(dir, eyes), build.Run())
	line := []string{
		"sky", world.FileName(), "--eyes=eyes.csv", "--sky=sun", "--weather=weather.csv", "--quiet", "--stats=stats.json",
		fmt.Sprintf("--site=%g,%g", scenes.WeatherSite.Latitude, scenes.WeatherSite.Longitude),
	}
	var seconds [2][]float64
	for run := 0; run < 2*min(r.Runs, 3) && err == nil; run++ {
		command := exec.CommandContext(ctx, program, append(line, []string{"--each=hour", "--quiet"}[run%2])...)
		command.Dir, command.Stderr = dir, r.log
		var stats struct {
			Read  float64 `json:"read_seconds"`
			Build float64 `json:"build_seconds"`
			Trace float64 `json:"trace_seconds"`
		}
		failed := command.Run()
		content, unread := os.ReadFile(filepath.Join(dir, "stats.json"))
		err = errors.Join(failed, unread, json.Unmarshal(content, &stats))
		seconds[run%2] = append(seconds[run%2], stats.Read+stats.Build+stats.Trace)
	}
	if err == nil {
		addCost(costs, "8,760 hours at "+count(eyes)+" eyes", "The year's sum", seconds, 5)
	}
	return err
}
