package load

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// Trajectory is the path of a moving scanner.
type Trajectory struct {
	Time []float64 // rising, by the clock of the scan
	At   soa.Vecs

	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string
}

// ReadTrajectory reads a table with time,x,y,z, in any order of rows.
func ReadTrajectory(ctx context.Context, path string, from Source) (_ *Trajectory, err error) {
	t := new(Trajectory)
	if t.Warnings, err = from.read(ctx, path, tableForm{required: append(columns{gpsTime}, position...), fill: t.fill}.parse); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Trajectory) fill(header *table.Table, rows *table.Rows) error {
	times, at := rows.Numbers(gpsTime), vectors(rows, position)
	order := make([]int, rows.Len())
	for row := range order {
		order[row] = row
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(times[i], times[j]) })
	for _, row := range order {
		if last := len(t.Time) - 1; last < 0 || t.Time[last] != times[row] {
			t.Time = append(t.Time, times[row])
			t.At.Add(at.At(row))
		} else if t.At.At(last) != at.At(row) {
			return rows.Errorf(row, "the scanner is in two places at the time %.15g; save the times with more digits", times[row])
		}
	}
	if warnOfDegrees(header, rows, sensorSpread); len(t.Time) < 2 {
		return errors.New("a trajectory needs two times or more")
	}
	return nil
}

// Where returns the scanner's place on the straight line between two rows. It is false before the first and after the last.
func (t *Trajectory) Where(time float64) (_ soa.Vec, known bool) {
	after, exact := slices.BinarySearch(t.Time, time)
	if exact {
		return t.At.At(after), true
	} else if after == 0 || after == len(t.Time) {
		return soa.Vec{}, false
	}
	share := (time - t.Time[after-1]) / (t.Time[after] - t.Time[after-1])
	between := func(column []float64) float64 {
		return column[after-1] + float64(share*(column[after]-column[after-1]))
	}
	return soa.Vec{X: between(t.At.X), Y: between(t.At.Y), Z: between(t.At.Z)}, true
}
