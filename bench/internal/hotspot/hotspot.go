// Package hotspot turns a profile into a short table of where the time or the memory goes.
package hotspot

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"

	"github.com/google/pprof/profile"
)

type totals map[string]int64

func (t totals) largestFirst() []string {
	return slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(cmp.Compare(t[b], t[a]), cmp.Compare(a, b)) })
}

// Print lists the functions that cost most by themselves, at most top of them for each value of the
// label "phase". The measure is a sample type of the profile, such as "cpu" or "alloc_space".
func Print(out io.Writer, encoded []byte, measure string, top int) error {
	p, err := profile.ParseData(encoded)
	if err != nil {
		return err
	}
	column, err := p.SampleIndexByName(measure)
	if err != nil {
		return err
	}
	var total int64
	phases, functions := totals{}, map[string]totals{}
	for _, sample := range p.Sample {
		phase, cost := "no phase", sample.Value[column]
		if labels := sample.Label["phase"]; len(labels) > 0 {
			phase = labels[0]
		}
		if functions[phase] == nil {
			functions[phase] = totals{}
		}
		functions[phase][innermost(sample)] += cost
		phases[phase] += cost
		total += cost
	}

	unit := "MB"
	if p.SampleType[column].Unit == "nanoseconds" {
		unit = "ms"
	}
	line := func(cost int64, name string) {
		fmt.Fprintf(out, "%9.0f %s %5.1f%%  %s\n", float64(cost)/1e6, unit, 100*float64(cost)/float64(max(total, 1)), name)
	}
	line(total, measure)
	for _, phase := range phases.largestFirst() {
		line(phases[phase], "  "+phase)
		names := functions[phase].largestFirst()
		for _, name := range names[:min(top, len(names))] {
			line(functions[phase][name], "    "+name)
		}
	}
	return nil
}

func innermost(sample *profile.Sample) string {
	if len(sample.Location) == 0 || len(sample.Location[0].Line) == 0 {
		return "unknown"
	}
	return path.Base(sample.Location[0].Line[0].Function.Name)
}
