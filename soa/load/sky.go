package load

import (
	"context"
	"errors"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/format"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

// Sky is a table of the directions that light comes from.
type Sky struct {
	Dirs    soa.Vecs  // towards the sky
	Weights []float64 // the flux across each beam

	// Warnings are likely mistakes that did not stop the reading.
	Warnings []string
}

// ReadSky reads a table with dx,dy,dz,weight, or Caribu's .light.
// No light may come from below, and some must reach level ground.
func ReadSky(ctx context.Context, path string, from Source) (*Sky, error) {
	sky := new(Sky)
	var err error
	sky.Warnings, err = from.read(ctx, path, func(ctx context.Context, f file) ([]string, error) {
		if f.format == format.Light {
			return nil, sky.fillFromCaribu(ctx, f.content)
		}
		return sky.form().parse(ctx, f)
	})
	if err != nil {
		return nil, err
	}
	return sky, nil
}

func (s *Sky) form() tableForm {
	return tableForm{required: slices.Concat(direction, columns{weight}), fill: s.fill}
}

func (s *Sky) fill(_ *table.Table, rows *table.Rows) error {
	s.Dirs, s.Weights = vectors(rows, direction), rows.Numbers(weight)
	if err := refuseNegative(rows, weight); err != nil {
		return err
	}
	if err := refuseZero(rows, direction); err != nil {
		return err
	}
	lit := false
	for row, rise := range s.Dirs.Z {
		if rise < 0 {
			return rows.Errorf(row, "dz is %g, which points down; directions point towards the sky", rise)
		}
		lit = lit || rise > 0 && s.Weights[row] > 0
	}
	if !lit {
		return errors.New("no light reaches level ground: every row has a weight or a dz of 0")
	}
	return nil
}
