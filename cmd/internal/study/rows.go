package study

import (
	"github.com/gazegrid/gazegrid/soa"
)

// Rows is a run of the rows of an answer. An answer is one run or more, all with the same columns.
type Rows struct {
	Columns []Column
	Len     int
	Total   int // in the whole answer, or Unknown

	// Corners is set for the objects of [Job.Absorb]. They are NaN for all but triangles.
	Corners func(row int) [3]soa.Vec
}

// Unknown is the total of an answer that is counted only as it is found.
const Unknown = -1

// Sink takes an answer, run by run. It cannot read a run once it has returned.
type Sink func(Rows) error

// Column reads the cells of a run. It has one of the three functions.
type Column struct {
	Name   string
	Number func(row int) float64 // NaN is an empty cell
	Digits int                   // of a number, that are worth writing

	Int    func(row int) int // -1 is an empty cell
	Labels []string          // if set, the Int is a place among these

	Text func(row int) string
}

// The significant digits of numbers.
const (
	Exact  = -1 // as many as it takes to read back the same value
	Length = 13 // a micrometre at 5,000 km
	Share  = 9
)

// Numbers returns a column that reads a slice.
func Numbers(name string, digits int, values []float64) Column {
	return Column{Name: name, Digits: digits, Number: func(row int) float64 { return values[row] }}
}

// Points returns the columns x, y and z, with an ending on their names.
func Points(ending string, digits int, at func(row int) soa.Vec) []Column {
	return []Column{
		{Name: "x" + ending, Digits: digits, Number: func(row int) float64 { return at(row).X }},
		{Name: "y" + ending, Digits: digits, Number: func(row int) float64 { return at(row).Y }},
		{Name: "z" + ending, Digits: digits, Number: func(row int) float64 { return at(row).Z }},
	}
}

// runLength bounds the rows that are held for an answer that is found a row at a time.
const runLength = 1 << 12
