package cull

import (
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// A judge gives the exact answer for one row, or says what is wrong with it.
type judge func(row int) (bool, error)

// selectRows appends the rows of the columns that pass. The culler settles most. Those that it
// doubts, which include all bad ones, go to the judge, as do the few after the last whole vector.
func selectRows(rows []int32, culler *kernel.Culler, passes judge, columns ...[]float64) ([]int32, error) {
	if err := checkLengths(columns); err != nil {
		return rows, err
	}
	copy(culler.Columns[:], columns)
	given, length := len(rows), len(columns[0])
	for first, count := 0, 0; first < length; first += count {
		count = min(length-first, kernel.CullBlock) &^ (kernel.Width - 1)
		var kept []int32
		if count == 0 {
			kept, count = []int32{int32(first)}, 1
		} else if kept = culler.Cull(first, count); culler.Doubts == 0 {
			rows = append(rows, kept...)
			continue
		}
		for _, row := range kept {
			if count == 1 || culler.InDoubt(row) {
				if ok, err := passes(int(row)); err != nil {
					return rows[:given], err
				} else if !ok {
					continue
				}
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func selectPoints(rows []int32, culler *kernel.Culler, points Points, contains func(Point) bool) ([]int32, error) {
	passes := func(row int) (bool, error) { return contains(points.At(row)), points.check(row) }
	return selectRows(rows, culler, passes, points.X, points.Y)
}

func checkLengths(columns [][]float64) error {
	length := len(columns[0])
	for _, column := range columns {
		if len(column) != length {
			return fmt.Errorf("row %d: one column has %d rows and another %d", min(length, len(column)), length, len(column))
		}
	}
	if length > math.MaxInt32 {
		return fmt.Errorf("%d rows are more than an int32 can number", length)
	}
	return nil
}
