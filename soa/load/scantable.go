package load

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/format"
	"github.com/gazegrid/gazegrid/soa/load/internal/las"
	"github.com/gazegrid/gazegrid/soa/load/internal/table"
)

func (s *Scan) parseTable(ctx context.Context, f file) ([]string, error) {
	if f.format != format.Table {
		return nil, fmt.Errorf("it is read as %s, and a scan is LAS or a table of points; CloudCompare and PDAL save both", f.format)
	}
	return tableForm{required: position, optional: columns{pointClass, returnCount, gpsTime, gazeEnd, shapeMet}, fill: s.fill}.parse(ctx, f)
}

func (s *Scan) fill(t *table.Table, rows *table.Rows) error {
	at, times := vectors(rows, position), rows.Numbers(gpsTime)
	for row := range rows.Len() {
		kind, counts, err := kindOfReturn(rows, row)
		count, _ := given(rows.Numbers(returnCount), row)
		switch {
		case err != nil:
			return rows.Errorf(row, "%w", err)
		case count < 0 || count > math.MaxUint8 || count != math.Trunc(count):
			return rows.Errorf(row, "%s is %g; it must be a whole number up to 255", rows.Title(returnCount), count)
		case !counts:
			continue
		}
		s.returns.At.Add(at.At(row))
		s.returns.Kind, s.returns.NumberOfReturns = append(s.returns.Kind, kind), append(s.returns.NumberOfReturns, uint8(count))
		if times != nil {
			s.times = append(s.times, times[row])
		}
	}
	kept := &s.returns.At
	if kept.Len() == 0 {
		return errors.New("all its points are noise, or gazes that did not start")
	}
	warnOfDegrees(t, rows, sensorSpread)
	s.Min = soa.Vec{X: slices.Min(kept.X), Y: slices.Min(kept.Y), Z: slices.Min(kept.Z)}
	s.Max = soa.Vec{X: slices.Max(kept.X), Y: slices.Max(kept.Y), Z: slices.Max(kept.Z)}
	s.Points, s.hasTimes = rows.Len(), times != nil
	return nil
}

// kindOfReturn goes by where a gaze ended, and otherwise by the class.
func kindOfReturn(rows *table.Rows, row int) (_ soa.ReturnKind, counts bool, err error) {
	switch end := strings.ToLower(labelOf(rows, gazeEnd, row)); end {
	case "", "blocked":
	case "bottom":
		return soa.GroundReturn, true, nil
	case "top", "side", "range":
		return soa.NoReturn, true, nil
	case "invalid", "outside", "trapped":
		return 0, false, nil
	default:
		return 0, false, fmt.Errorf("end is %q; it must be blocked, bottom, top, side or range, as a cast gives it", end)
	}
	if strings.EqualFold(labelOf(rows, shapeMet, row), soa.Terrain.String()) {
		return soa.GroundReturn, true, nil
	}
	class, _ := given(rows.Numbers(pointClass), row)
	kind, counts := las.KindOf(int(min(max(class, 0), math.MaxUint8)))
	return kind, counts, nil
}
