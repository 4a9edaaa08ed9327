package cull

import (
	"fmt"
	"math"

	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
)

// An exactTest gives the exact answer for one row, or says what is wrong with it.
type exactTest func(row int) (bool, error)

// admit appends a row if it passes.
func (passes exactTest) admit(rows []int32, row int) ([]int32, error) {
	ok, err := passes(row)
	if ok {
		rows = append(rows, int32(row))
	}
	return rows, err
}

// selectRows appends the rows of the columns that pass. The culler settles most. Those that it
// doubts, which include all bad ones, go to the exact test, as do the few after the last whole vector.
func selectRows(rows []int32, culler *kernel.Culler, passes exactTest, columns ...[]float64) ([]int32, error) {
	if err := checkLengths(columns); err != nil {
		return rows, err
	}
	copy(culler.Columns[:], columns)
	given, length := len(rows), len(columns[0])
	whole := length - length%kernel.Width
	var err error
	for first := 0; first < whole; first += kernel.CullBlock {
		kept := culler.Cull(first, min(whole-first, kernel.CullBlock))
		if culler.Doubts == 0 {
			rows = append(rows, kept...)
			continue
		}
		for _, row := range kept {
			if !culler.InDoubt(row) {
				rows = append(rows, row)
			} else if rows, err = passes.admit(rows, int(row)); err != nil {
				return rows[:given], err
			}
		}
	}
	for row := whole; row < length; row++ {
		if rows, err = passes.admit(rows, row); err != nil {
			return rows[:given], err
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
