package main

// #include "gazegrid.h"
import "C"

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
)

//export gazegridVoxelize
func gazegridVoxelize(scans *C.gazegrid_input, count C.size_t, given *C.gazegrid_voxelize_options, results *C.gazegrid_results, job *C.gazegrid_job) C.int {
	return serve(job, func(ctx context.Context, c *call) error {
		options, err := sized("options", given)
		if err != nil {
			return err
		}
		o := option.Scans{Cell: fixedNumbers(&options.cell[0], 3), Returns: cmp.Or(C.GoString(options.returns), "shared")}
		var names []string
		var scanners [][3]float64
		var faults [4]error
		names, faults[0] = c.inputs("scan", scans, count)
		o.Box, faults[1] = numbers("box", options.box, options.box_count)
		scanners, faults[2] = view[[3]float64]("scanner", options.scanner, options.scanner_count)
		o.Trajectory, faults[3] = c.optionalInput("trajectory", options.trajectory)
		for _, at := range scanners {
			o.Scanner = append(o.Scanner, slices.Clone(at[:]))
		}
		if err := cmp.Or(errors.Join(faults[:]...), asFields(o.Check(len(names)))); err != nil {
			return err
		}
		c.Encoding = C.GoString(options.encoding)
		v, err := c.Voxelize(ctx, names, &o)
		if err != nil {
			return err
		}
		options.nx, options.ny, options.nz, options.epsg = C.size_t(v.NX), C.size_t(v.NY), C.size_t(v.NZ), C.int64_t(v.CoordinateSystem.EPSG())
		return c.deliver(ctx, results, func(sink study.Sink) error { return sink(v.Rows()) })
	})
}
