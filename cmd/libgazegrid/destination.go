package main

// #include "gazegrid.h"
import "C"

import (
	"unsafe"

	"github.com/gazegrid/gazegrid/cmd/internal/study"
)

var typeNames = map[C.int32_t]string{C.GAZEGRID_DOUBLE: "DOUBLE", C.GAZEGRID_INT64: "INT64", C.GAZEGRID_LABEL: "LABEL"}

// destination is one column of results on its way out.
type destination struct {
	name   string
	kind   C.int32_t
	cells  any // a slice of float64, int64 or int32; nil once it is known to be unwanted
	labels []string
	places map[string]int32 // of texts among the labels
}

func newDestination(c study.Column) *destination {
	switch {
	case c.Number != nil:
		return &destination{name: c.Name, kind: C.GAZEGRID_DOUBLE, cells: []float64{}}
	case c.Int != nil && c.Labels == nil:
		return &destination{name: c.Name, kind: C.GAZEGRID_INT64, cells: []int64{}}
	}
	return &destination{name: c.Name, kind: C.GAZEGRID_LABEL, cells: []int32{}, labels: c.Labels, places: map[string]int32{"": -1}}
}

func (o *destination) take(c study.Column, rows int) {
	switch cells := o.cells.(type) {
	case []float64:
		o.cells = extend(cells, rows, c.Number)
	case []int64:
		o.cells = extend(cells, rows, c.Int)
	case []int32:
		if c.Text != nil {
			c.Int = func(row int) int { return o.placeOf(c.Text(row)) }
		}
		o.cells = extend(cells, rows, c.Int)
	}
}

func extend[T, From int | int32 | int64 | float64](cells []T, rows int, cell func(row int) From) []T {
	for row := range rows {
		cells = append(cells, T(cell(row)))
	}
	return cells
}

func (o *destination) placeOf(label string) int {
	place, known := o.places[label]
	if !known {
		place = int32(len(o.labels))
		o.places[label], o.labels = place, append(o.labels, label)
	}
	return int(place)
}

// moveTo puts the cells so far, and those to come, in the caller's memory. For nil it drops them.
func (o *destination) moveTo(at unsafe.Pointer, rows int) {
	if at == nil {
		o.cells = nil
	}
	switch cells := o.cells.(type) {
	case []float64:
		o.cells = moved(cells, at, rows)
	case []int64:
		o.cells = moved(cells, at, rows)
	case []int32:
		o.cells = moved(cells, at, rows)
	}
}

func moved[T any](cells []T, at unsafe.Pointer, rows int) []T {
	return append(unsafe.Slice((*T)(at), rows)[:0], cells...)
}
