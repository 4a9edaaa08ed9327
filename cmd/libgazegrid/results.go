package main

/*
#include <stdlib.h>
#include "gazegrid.h"

static inline void *ask_for_place(gazegrid_results *results, const char *name, int32_t type) {
	return results->allocate == NULL ? NULL : results->allocate(results->context, name, type, results->rows);
}

static inline void tell_labels(gazegrid_results *results, const char *name, char **labels, size_t count) {
	if (results->labels != NULL) results->labels(results->context, name, (const char *const *)labels, count);
}

static inline void tell_figure(gazegrid_results *results, const char *name, double value) {
	results->figure(results->context, name, value);
}
*/
import "C"

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unsafe"

	"github.com/gazegrid/gazegrid/cmd/internal/study"
)

var errNoRoom = errors.New("no room")

// haveRoom tells the caller how many rows an answer has, and fails if its own columns are shorter.
func haveRoom(results *C.gazegrid_results, rows int) error {
	if results.rows = C.size_t(rows); results.column_count > 0 && results.rows > results.capacity {
		return fmt.Errorf("%w: there are %d rows, and the capacity is %d", errNoRoom, rows, results.capacity)
	}
	return nil
}

// delivery takes an answer to the caller's columns: straight there if its length is known from the start.
type delivery struct {
	*call
	results      *C.gazegrid_results
	destinations []*destination
	rows         int
	placed       bool
}

func (c *call) deliver(ctx context.Context, results *C.gazegrid_results, answer func(study.Sink) error) error {
	if results == nil {
		return errors.New("results is NULL")
	}
	whole, err := sized("results", results, unsafe.Offsetof(results.figure))
	if err != nil {
		return err
	}
	d := delivery{call: c, results: results}
	if err := answer(func(run study.Rows) error { return d.take(ctx, run) }); err != nil {
		return err
	}
	if !d.placed {
		if err := d.place(d.rows); err != nil {
			return err
		}
	}
	for _, o := range d.destinations {
		if o.kind == C.GAZEGRID_LABEL && o.cells != nil {
			d.tellLabels(o)
		}
	}
	if len(c.bands) > 0 {
		d.tellLabels(&destination{name: "band", labels: c.bands})
	}
	for _, key := range slices.Sorted(maps.Keys(c.Stats.Scattering)) {
		if whole.figure != nil {
			name := C.CString(key)
			d.caller.Do(func() { C.tell_figure(results, name, C.double(c.Stats.Scattering[key])) })
			C.free(unsafe.Pointer(name))
		}
	}
	return nil
}

func (d *delivery) take(ctx context.Context, run study.Rows) error {
	if d.destinations == nil {
		for _, column := range run.Columns {
			d.destinations = append(d.destinations, newDestination(column))
		}
		if run.Total != study.Unknown {
			if err := d.place(run.Total); err != nil {
				return err
			}
		}
	}
	for i := 0; i < len(d.destinations) && ctx.Err() == nil; i++ {
		d.destinations[i].take(run.Columns[i], run.Len)
	}
	d.rows += run.Len
	return ctx.Err()
}

// place moves each column to where the caller wants it.
func (d *delivery) place(rows int) error {
	places, err := d.givenPlaces()
	if err != nil {
		return err
	}
	if err := haveRoom(d.results, rows); err != nil {
		return err
	}
	for _, o := range d.destinations {
		at, given := places[o.name]
		if !given {
			name := C.CString(o.name)
			d.caller.Do(func() { at = C.ask_for_place(d.results, name, o.kind) })
			C.free(unsafe.Pointer(name))
		}
		o.moveTo(at, rows)
	}
	d.placed = true
	return nil
}

func (d *delivery) givenPlaces() (map[string]unsafe.Pointer, error) {
	outputs, err := view[C.gazegrid_output]("the results' columns", d.results.columns, d.results.column_count)
	var names []string
	for _, o := range d.destinations {
		names = append(names, o.name)
	}
	places := map[string]unsafe.Pointer{}
	for _, output := range outputs {
		name := C.GoString(output.name)
		_, twice := places[name]
		switch i := slices.Index(names, name); {
		case twice:
			return nil, fmt.Errorf("the column %s has two places", name)
		case i < 0:
			return nil, fmt.Errorf("the results have no column %q, but %s", name, strings.Join(names, ", "))
		case d.destinations[i].kind != output._type:
			return nil, fmt.Errorf("the column %s is GAZEGRID_%s", name, typeNames[d.destinations[i].kind])
		}
		places[name] = output.values
	}
	return places, err
}

func (d *delivery) tellLabels(o *destination) {
	texts := make([]*C.char, 1+len(o.labels)+1) // the name, the labels, and a NULL
	for i, text := range append([]string{o.name}, o.labels...) {
		texts[i] = C.CString(text)
	}
	d.caller.Do(func() { C.tell_labels(d.results, texts[0], &texts[1], C.size_t(len(o.labels))) })
	for _, text := range texts {
		C.free(unsafe.Pointer(text))
	}
}
