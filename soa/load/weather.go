package load

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/gazegrid/gazegrid/soa/load/internal/epw"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// Weather is the light of some intervals of time. Its columns are those of Weather in package sky.
type Weather struct {
	Start    []time.Time
	Step     time.Duration
	DNI, DHI []float64
	Typical  bool

	// Site is that of an EPW file, with a North of 0. A table has none.
	Site *Site

	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string
}

// ReadWeather reads an EPW file, or a table with time,dni,dhi in W/m². A table's time has its offset, and is
// the start of an interval as long as the least gap between two rows. What is missing is NaN.
func ReadWeather(ctx context.Context, path string, from Source) (*Weather, error) {
	w := new(Weather)
	var err error
	w.Warnings, err = from.read(ctx, path, w.parse)
	if err != nil {
		return nil, err
	}
	return w, nil
}

func (w *Weather) parse(ctx context.Context, f file) ([]string, error) {
	if !epw.Is(f.content) {
		return w.parseTable(ctx, f)
	}
	e, err := epw.Read(ctx, f.content)
	if err != nil {
		return nil, err
	}
	*w = Weather{Start: e.Start, Step: e.Step, DNI: e.DNI, DHI: e.DHI, Typical: e.Typical, Site: &Site{Latitude: e.Latitude, Longitude: e.Longitude}}
	return w.screen(func(row int, err error) error { return fmt.Errorf("line %d: %w", e.Line[row], err) })
}

func (w *Weather) parseTable(ctx context.Context, f file) ([]string, error) {
	warnings, err := w.form().parse(ctx, f)
	if err != nil && w.DNI == nil {
		err = fmt.Errorf("%w; weather is an EPW file, or a table with time,dni,dhi", err)
	}
	return warnings, err
}

func (w *Weather) form() tableForm {
	return tableForm{required: columns{startTime}, optional: columns{directNormal, diffuseLevel}, fill: w.fill}
}

func (w *Weather) fill(t *table.Table, rows *table.Rows) error {
	if err := t.RequireFor("weather", directNormal, diffuseLevel); err != nil {
		return err
	}
	w.DNI, w.DHI = rows.Numbers(directNormal), rows.Numbers(diffuseLevel)
	for row, written := range rows.Labels(startTime) {
		start, err := ParseTime(written)
		if err != nil {
			return rows.Errorf(row, "%w", err)
		}
		if w.Start = append(w.Start, start); row == 0 {
			continue
		}
		gap := start.Sub(w.Start[row-1])
		if gap <= 0 {
			return rows.Errorf(row, "time is %s, which is not after the row before; put a typical year's months in one year", text.Quote(written))
		} else if row == 1 || gap < w.Step {
			w.Step = gap
		}
	}
	if len(w.Start) == 1 {
		w.Step = time.Hour
	} else if w.Step > 3*time.Hour {
		return fmt.Errorf("its rows are %v apart, and the sun moves too far in that time; give at least one for every three hours", w.Step)
	}
	warnings, err := w.screen(func(row int, err error) error { return rows.Errorf(row, "%w", err) })
	t.Warnings = append(t.Warnings, warnings...)
	return err
}

// screen makes the usual marks of a missing value NaN, and the slight negative readings of a night zero.
func (w *Weather) screen(at func(row int, err error) error) (warnings []string, err error) {
	const offset, brightest, dullest = -20, 1500, 2 // W/m²
	most := 0.0
	for i, column := range [][]float64{w.DNI, w.DHI} {
		name, known := []string{"dni", "dhi"}[i], false
		for row, value := range column {
			switch {
			case math.IsNaN(value) || slices.Contains([]float64{9999, 99999, -99, -999, -9900, -9999}, value):
				column[row] = math.NaN()
			case value < offset || value > brightest:
				return nil, at(row, fmt.Errorf("%s is %g; it must be in W/m², from 0 to %d", name, value, brightest))
			default:
				column[row], most = max(value, 0), max(most, value)
				known = true
			}
		}
		if !known {
			return nil, fmt.Errorf("every value of %s is missing", name)
		}
	}
	if most < dullest {
		warnings = append(warnings, fmt.Sprintf("no light is over %g; dni and dhi must be in W/m²", most))
	}
	return warnings, nil
}

// ParseTime reads a time that has its offset, such as 2025-06-21T12:00+02:00 or 2025-06-21 10:00:00Z.
func ParseTime(s string) (time.Time, error) {
	written := strings.Replace(strings.ToUpper(strings.TrimSpace(s)), " ", "T", 1)
	for _, clock := range []string{"15:04:05", "15:04"} {
		for _, offset := range []string{"Z07:00", "Z0700", "Z07"} {
			// In UTC, so that the machine's own zone and its summer time never come into it.
			if parsed, err := time.ParseInLocation("2006-01-02T"+clock+offset, written, time.UTC); err == nil {
				return parsed, nil
			}
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time with its offset, such as 2025-06-21T12:00:00+02:00, or 2025-06-21T10:00:00Z for UTC", s)
}
