// Package epw reads the site and the light of EnergyPlus weather files.
package epw

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// File has a row for each interval. The light is as written, with 9999 for what is missing.
type File struct {
	Latitude, Longitude float64

	Start    []time.Time
	Step     time.Duration
	DNI, DHI []float64
	Line     []int

	// Typical says that its dates run once through the calendar. Their years are then replaced by one leap year.
	Typical bool
}

// The places of fields in a row of data.
const year, month, day, hour, direct, diffuse = 0, 1, 2, 3, 14, 15

// Is reports whether content begins as such a file does.
func Is(content string) bool {
	head := strings.ToUpper(strings.TrimLeft(text.Decode(content[:min(len(content), 64)]), " \t\r\n\""))
	return strings.HasPrefix(head, "LOCATION") && !strings.Contains(head, "DNI")
}

// Read reads a whole file. A row with hour H covers the hour up to H, in local standard time.
func Read(ctx context.Context, content string) (*File, error) {
	r := reader{File: File{Typical: true}}
	number := 0
	for line := range strings.Lines(text.Decode(content)) {
		number++
		fields := strings.Split(strings.TrimRight(line, ", \t\r\n"), ",")
		for i, field := range fields {
			fields[i] = strings.Trim(field, " \t\"")
		}
		var err error
		switch {
		case len(fields) == 1 && fields[0] == "":
		case r.zone == nil:
			err = r.location(fields)
		case r.perHour > 0:
			err, r.Line = r.row(fields), append(r.Line, number)
		case strings.EqualFold(fields[0], "DATA PERIODS"):
			err = r.periods(fields)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		} else if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if len(r.Start) == 0 {
		return nil, errors.New("no rows follow a line of DATA PERIODS; the file may be cut off")
	}
	return &r.File, r.date()
}

type reader struct {
	File
	zone    *time.Location
	perHour int
	last    [4]int // the year, month, day and hour of the row before
	part    int    // of that hour
	years   []int
}

// location counts from the end, since names may have commas.
func (r *reader) location(fields []string) error {
	if len(fields) >= 10 {
		if n, err := text.Numbers(fields[len(fields)-4:]); err == nil && math.Abs(n[0]) <= 90 && math.Abs(n[1]) <= 180 && math.Abs(n[2]) <= 14 {
			r.Latitude, r.Longitude, r.zone = n[0], n[1], time.FixedZone("", int(math.Round(3600*n[2])))
			return nil
		}
	}
	return errors.New("LOCATION must end with the latitude, longitude, time zone and elevation, with commas between its fields")
}

func (r *reader) periods(fields []string) error {
	if len(fields) > 2 {
		if n, ok := text.Number(fields[2]); ok && n >= 1 && n == math.Floor(n) && math.Mod(60, n) == 0 {
			r.perHour, r.Step = int(n), time.Hour/time.Duration(n)
			return nil
		}
	}
	return errors.New("the third field of DATA PERIODS must be the rows in an hour, which divide 60")
}

// row tells the parts of an hour by their order, since makers fill in the minute in several ways.
func (r *reader) row(fields []string) error {
	if len(fields) <= diffuse+1 { // the last field of a file that is cut off may be so too
		return fmt.Errorf("it has only %d fields; the file may be cut off", len(fields))
	}
	var when [4]int
	for i := range when {
		n, ok := text.Number(fields[i])
		if !ok || n != math.Floor(n) || n < 0 || n > 9999 {
			return fmt.Errorf("%s is no year, month, day or hour", text.Quote(fields[i]))
		}
		when[i] = int(n)
	}
	if r.part++; when != r.last {
		r.last, r.part = when, 0
	}
	const leapYear = 2000
	start := time.Date(leapYear, time.Month(when[month]), when[day], when[hour]-1, 0, 0, 0, r.zone)
	switch {
	case when[hour] < 1 || when[hour] > 24:
		return fmt.Errorf("the hour is %d; it must be from 1 to 24, and is the end of the interval", when[hour])
	case int(start.Month()) != when[month] || start.Day() != when[day]:
		return fmt.Errorf("there is no day %d in month %d", when[day], when[month])
	case r.part == r.perHour:
		return fmt.Errorf("this hour has more rows than the %d that DATA PERIODS states", r.perHour)
	}
	start = start.Add(time.Duration(r.part) * r.Step)
	r.Typical = r.Typical && (len(r.Start) == 0 || start.After(r.Start[len(r.Start)-1]))
	r.Start, r.years = append(r.Start, start), append(r.years, when[year])
	for i, column := range []*[]float64{&r.DNI, &r.DHI} {
		field := fields[direct+i]
		value, ok := text.Number(field)
		if field == "" || text.IsNaN(field) {
			value = math.NaN()
		} else if !ok {
			return fmt.Errorf("field %d is %s, which is no number", direct+i+1, text.Quote(field))
		}
		*column = append(*column, value)
	}
	return nil
}

// date gives the rows their own years, unless they are a typical one.
func (r *reader) date() error {
	for row := 0; !r.Typical && row < len(r.Start); row++ {
		t := r.Start[row]
		r.Start[row] = time.Date(r.years[row], t.Month(), t.Day(), t.Hour(), t.Minute(), 0, 0, r.zone)
		if row > 0 && !r.Start[row].After(r.Start[row-1]) {
			return fmt.Errorf("line %d: its time is not after that of the row before", r.Line[row])
		}
	}
	return nil
}
