package report

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gazegrid/gazegrid/bench/internal/race"
)

// A headline sums up some races against Embree. It is read from the page, so it also has the parts that were not run this time.
type headline struct {
	name, anchor string
	rows         []rows
	leads        []float64
}

// rows are those of a section that fit a pattern. The lead over Embree is the ratio at some place among each row's.
type rows struct {
	section, pattern string
	place            int
}

func headlines() []headline {
	const (
		gazes     = `^(Any|First) hit, `
		fewLeaves = `^(1|10|100)k `
		fewEyes   = `^[^|]*\| (\d+|[1-4](\.\d+)?k) `
	)
	of := func(name, anchor string, from ...rows) headline {
		return headline{name: name, anchor: anchor, rows: from}
	}
	return []headline{
		of("Light map under leaves or crowns", "against-embree", rows{"embree", `^Light map, (crop|forest|crowns)`, 0}),
		of("Sky view of a city raster", "against-embree", rows{"embree", `^Light map, city`, 0}),
		of("Light on each of a million leaves", "against-embree", rows{"embree", `^Scattered eyes`, 0}),
		of("Building the index of a million leaves", "against-embree", rows{"embree", `^Build.*medium`, 0}),
		of("Scattered light on each leaf", "scattering-bands-and-hours", rows{"light", `samples`, 0}),
		of("Moving 2,000 placings", "copies-and-moving-worlds", rows{"worlds", `^Moving`, 0}),
		of("Unrelated gazes among a million leaves", "against-embree", rows{"embree", gazes, 0}),
		of("Unrelated gazes in other scenes", "any-gaze", rows{"anygaze", gazes, 0}, rows{"worlds", gazes + `.*Embree`, 0}, rows{"objects", fewLeaves, 1}),
		of("A camera", "any-gaze", rows{"anygaze", `^Camera`, 0}),
		of("Building the index of a mesh, or of fewer leaves", "any-gaze", rows{"anygaze", `^Build, `, 0}, rows{"objects", fewLeaves, 0}),
		of("One gaze at a time", "any-gaze", rows{"anygaze", "^One `\\w+`, ", 0}, rows{"worlds", `^One .*Embree`, 0}),
		of("Sky watches with few eyes, or on a city mesh", "any-gaze", rows{"anygaze", `^Scattered eyes`, 0}, rows{"eyes", fewEyes, 2}),
	}
}

var ratioCell = regexp.MustCompile(`\| \**([\d.]+)x`)

func (h *headline) read(page string) error {
	for _, from := range h.rows {
		_, text, _, err := cutSection(page, from.section)
		if err != nil {
			return err
		}
		wanted := regexp.MustCompile(from.pattern)
		for row := range strings.Lines(text) {
			ratios := ratioCell.FindAllStringSubmatch(row, -1)
			if len(ratios) <= from.place || !wanted.MatchString(strings.TrimPrefix(row, "| ")) {
				continue
			}
			lead, err := strconv.ParseFloat(ratios[from.place][1], 64)
			if err != nil {
				return err
			}
			h.leads = append(h.leads, lead)
		}
	}
	slices.Sort(h.leads)
	return nil
}

// summarise returns the table that opens the page, and adds its chart.
func (r *report) summarise(page string) (string, error) {
	t := newTable("Job", "Races", "Won", "Times Embree's speed")
	var raced leadChart
	for _, h := range headlines() {
		if err := h.read(page); err != nil {
			return "", err
		}
		if len(h.leads) == 0 {
			continue
		}
		lost, _ := slices.BinarySearch(h.leads, 1)
		span := boldLoss(h.leads[0])
		if len(h.leads) > 1 {
			span += " to " + boldLoss(h.leads[len(h.leads)-1])
		}
		t.add(fmt.Sprintf("[%s](#%s)", h.name, h.anchor), strconv.Itoa(len(h.leads)), strconv.Itoa(len(h.leads)-lost), span)
		raced = append(raced, h)
	}
	if len(raced) > 0 {
		r.figures = append(r.figures, raced)
	}
	return t.String(), nil
}

func boldLoss(lead float64) string {
	if lead < 1 {
		return "**" + race.Times(lead) + "**"
	}
	return race.Times(lead)
}
