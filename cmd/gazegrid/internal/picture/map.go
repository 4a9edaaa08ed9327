// Package picture draws maps of light and outlines of meshes.
package picture

import (
	"math"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/traverse"
)

// panelPixels is the longer side of one map in the picture.
const panelPixels = 600

// Map gathers the readings of a map, a panel per sky. Its memory is bounded: a map with more cells
// than pixels is averaged over square blocks.
type Map struct {
	lattice    traverse.Map
	block      int // cells along the side of a block
	cols, rows int // of blocks
	panels     []panel
}

type panel struct {
	name         string
	sums, counts []float64 // per block
}

// NewMap returns a map with no readings yet.
func NewMap(lattice traverse.Map, names []string) *Map {
	block := (max(lattice.Cols, lattice.Rows)-1)/panelPixels + 1
	m := &Map{lattice: lattice, block: block, cols: (lattice.Cols-1)/block + 1, rows: (lattice.Rows-1)/block + 1}
	for _, name := range names {
		m.panels = append(m.panels, panel{name, make([]float64, m.cols*m.rows), make([]float64, m.cols*m.rows)})
	}
	return m
}

// Add takes the readings, per panel, of the eyes from first onwards. NaN is no reading.
func (m *Map) Add(first int, readings [][]float64) {
	for i, p := range m.panels {
		for eye, reading := range readings[i] {
			if !math.IsNaN(reading) {
				block := m.blockAt((first+eye)%m.lattice.Cols, (first+eye)/m.lattice.Cols)
				p.sums[block] += reading
				p.counts[block]++
			}
		}
	}
}

func (m *Map) blockAt(col, row int) int { return row/m.block*m.cols + col/m.block }

// mean is NaN for a block with no reading.
func (p panel) mean(block int) float64 { return p.sums[block] / p.counts[block] }

// unit is told by a word of the name.
func (p panel) unit() string {
	has := func(word string) bool { return strings.Contains(p.name+"_", "_"+word+"_") }
	switch {
	case has("w"):
		return "W/m²"
	case has("hours"):
		return "hours"
	case has("mj"):
		return "MJ/m²"
	case has("kwh"):
		return "kWh/m²"
	}
	return "share of open sky"
}

// byUnit groups the panels that can share a scale.
func (m *Map) byUnit() (groups [][]panel) {
	for _, p := range m.panels {
		i := slices.IndexFunc(groups, func(group []panel) bool { return group[0].unit() == p.unit() })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], p)
	}
	return groups
}

// brightest returns the highest mean of any block, or 1 if all is dark.
func brightest(panels []panel) float64 {
	top := 0.0
	for _, p := range panels {
		for block := range p.sums {
			if p.mean(block) > top {
				top = p.mean(block)
			}
		}
	}
	if top == 0 {
		return 1
	}
	return top
}
