package raster

import (
	"math"
	"sync"

	"github.com/gazegrid/gazegrid/traverse/internal/columns"
)

// Margin is how far beyond its edges a map may be read. It is empty there.
const Margin = 24

// Empty is the height of a cell that has nothing.
var Empty = float32(math.Inf(-1))

// HeightMap is a raster of heights, row by row.
type HeightMap struct {
	Size    [2]int // columns and rows
	Pitch   int
	Heights []float32

	once   sync.Once
	turned *HeightMap
}

// NewHeightMap returns an empty map.
func NewHeightMap(cols, rows int) *HeightMap {
	size := [2]int{cols, rows}
	return heightMapIn(make([]float32, cellsWithRim(size)), size)
}

func cellsWithRim(size [2]int) int { return (size[1]+2*Margin)*(size[0]+Margin) + Margin }

// heightMapIn returns an empty map at the start of some memory.
func heightMapIn(memory []float32, size [2]int) *HeightMap {
	s := &HeightMap{Size: size, Pitch: size[0] + Margin, Heights: memory[:cellsWithRim(size)]}
	columns.Fill(s.Heights, Empty)
	return s
}

// Index returns where a cell is in Heights.
func (s *HeightMap) Index(col, row int) int { return (row+Margin)*s.Pitch + col + Margin }

// At returns the height of a cell.
func (s *HeightMap) At(col, row int) float32 { return s.Heights[s.Index(col, row)] }

// Row returns the heights of a row.
func (s *HeightMap) Row(row int) []float32 { return s.Heights[s.Index(0, row):][:s.Size[0]] }

// Along returns the map if the axis is x. For y it returns the map with its rows and columns
// exchanged, which is made when it is first wanted.
func (s *HeightMap) Along(axis int) *HeightMap {
	if axis == 0 {
		return s
	}
	s.once.Do(s.turn)
	return s.turned
}

func (s *HeightMap) turn() {
	const band = 16 // rows that are read together, so that writes fill whole cache lines
	s.turned = NewHeightMap(s.Size[1], s.Size[0])
	for first := 0; first < s.Size[1]; first += band {
		s.turnRows(s.turned, first, min(first+band, s.Size[1]))
	}
}

// turnRows copies some rows to the columns of another map.
func (s *HeightMap) turnRows(turned *HeightMap, first, end int) {
	for col := range s.Size[0] {
		into, from := turned.Row(col)[first:end], s.Heights[s.Index(col, first):]
		for i := range into {
			into[i] = from[i*s.Pitch]
		}
	}
}

// Bytes returns the memory that a map, or nil, holds.
func (s *HeightMap) Bytes() int64 {
	if s == nil {
		return 0
	}
	return 4 * int64(cap(s.Heights))
}
