package main

import (
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/cmd/internal/study"
)

// skySummary sums up the readings of a sky watch, for its summary.
type skySummary struct {
	eyes, intervals int
	skies           []spread
}

// spread is of the eyes that have a reading.
type spread struct {
	name                 string
	count                int
	sum, lowest, highest float64
}

func (s *spread) mean() float64 { return s.sum / float64(s.count) }

func newSkySummary(sky study.Sky) *skySummary {
	t := &skySummary{intervals: sky.Intervals()}
	for _, name := range sky.Names() {
		t.skies = append(t.skies, spread{name: name, lowest: math.Inf(1)})
	}
	return t
}

func (t *skySummary) add(readings [][]float64) {
	t.eyes += len(readings[0]) / t.intervals
	for i, column := range readings {
		s := &t.skies[i]
		for _, reading := range column {
			if !math.IsNaN(reading) {
				s.count, s.sum, s.lowest, s.highest = s.count+1, s.sum+reading, min(s.lowest, reading), max(s.highest, reading)
			}
		}
	}
}

func (t *skySummary) String() string {
	summary := study.Counted(t.eyes, "eye")
	if t.intervals > 1 {
		summary += " at " + study.Counted(t.intervals, "time")
	}
	const mostShown = 72
	for _, s := range t.skies[:min(len(t.skies), mostShown)] {
		if s.count > 0 {
			summary += fmt.Sprintf(", mean %s %.4f", s.name, s.mean())
		}
	}
	return summary
}

// describeError ends a summary with the standard error of any scattered light.
func describeError(stats study.Stats) string {
	if worst, scattered := stats.Scattering[study.StandardError]; scattered {
		return fmt.Sprintf("; scattered light has a standard error of %.2g of the open light", worst)
	}
	return ""
}
