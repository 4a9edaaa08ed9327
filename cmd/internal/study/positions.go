package study

import (
	"time"

	"github.com/gazegrid/gazegrid/cmd/internal/option"
	"github.com/gazegrid/gazegrid/traverse/sky"
)

// SunPositions answers with time, azimuth and zenith at a valid site.
func SunPositions(at option.Numbers, rows int, timeOf func(row int) time.Time, sink Sink) error {
	const digits = 7
	site := sky.Site{Latitude: at[0], Longitude: at[1]}
	var times [runLength]time.Time
	var azimuths, zeniths [runLength]float64
	columns := []Column{
		{Name: "time", Text: func(row int) string { return times[row].Format(time.RFC3339Nano) }},
		Numbers("azimuth", digits, azimuths[:]),
		Numbers("zenith", digits, zeniths[:]),
	}
	for first := 0; first < max(rows, 1); first += runLength {
		run := Rows{Columns: columns, Len: min(runLength, rows-first), Total: rows}
		for row := range run.Len {
			times[row] = timeOf(first + row)
			azimuths[row], zeniths[row] = site.Sun(times[row])
		}
		if err := sink(run); err != nil {
			return err
		}
	}
	return nil
}
