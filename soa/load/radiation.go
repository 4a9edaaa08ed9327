package load

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gazegrid/gazegrid/soa/load/internal/table"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

// Radiation is the light that reaches open, level ground in each month, from January.
type Radiation struct {
	Total        [12]float64 // in MJ/m²
	DiffuseShare [12]float64 // 0 to 1

	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string
}

// Bounds on a month's MJ/m².
const (
	brightestMonth = 1600 // more than reaches the top of the atmosphere
	dullestSummer  = 300  // less than the best month brings anywhere, and more than it does in kWh/m²
)

// ReadRadiation reads a table with month,Hrad,DGratio. It needs each month once, in any order,
// by its number or its English name.
func ReadRadiation(ctx context.Context, path string, from Source) (*Radiation, error) {
	r := new(Radiation)
	var err error
	if r.Warnings, err = from.read(ctx, path, r.form().parse); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Radiation) form() tableForm {
	return tableForm{required: columns{month, monthTotal, diffuseShare}, fill: r.fill}
}

func (r *Radiation) fill(t *table.Table, rows *table.Rows) error {
	if err := refuseNegative(rows, monthTotal, diffuseShare); err != nil {
		return err
	}
	var seen [12]bool
	for row, name := range rows.Labels(month) {
		m, total, share := monthNamed(name), rows.Numbers(monthTotal)[row], rows.Numbers(diffuseShare)[row]
		switch {
		case m == 0:
			return rows.Errorf(row, "month is %s; it must be 1 to 12, or a name such as Jan", text.Quote(name))
		case seen[m-1]:
			return rows.Errorf(row, "%s is given twice; give one mean for each month", m)
		case share > 1:
			return rows.Errorf(row, "DGratio is %g; it is a share, from 0 to 1", share)
		case total > brightestMonth:
			return rows.Errorf(row, "Hrad is %g, more than the sun gives in a month; it must be in MJ/m²", total)
		}
		seen[m-1], r.Total[m-1], r.DiffuseShare[m-1] = true, total, share
	}
	if missing := slices.Index(seen[:], false); missing >= 0 {
		return fmt.Errorf("%s is missing; all twelve months are needed", time.Month(missing+1))
	}
	switch most := slices.Max(r.Total[:]); {
	case most == 0:
		return errors.New("every month has an Hrad of 0")
	case most < dullestSummer:
		t.Warnf(`no month has over %.4g MJ/m²; Hrad is the sum for a month, and in kWh/m² its name is "Hrad (kWh/m²)"`, most)
	}
	return nil
}

// monthNamed returns 0 for what is no month.
func monthNamed(name string) time.Month {
	number, _ := strconv.ParseFloat(strings.Replace(name, ",", ".", 1), 64)
	name = strings.ToLower(strings.TrimSuffix(name, "."))
	for m := time.January; m <= time.December; m++ {
		if number == float64(m) || len(name) >= 3 && strings.HasPrefix(strings.ToLower(m.String()), name) {
			return m
		}
	}
	return 0
}
